//! Checks the settings that end up in generated code.

use syn::parse::Parse;

use crate::emit::RESERVED_MODULES;

fn checked<T: Parse>(text: &str, wanted: &str) -> Result<String, String> {
    match syn::parse_str::<T>(text) {
        Ok(_) => Ok(text.trim().to_owned()),
        Err(_) => Err(format!("`{text}` is not {wanted}")),
    }
}

/// Accepts what can name a type, a field or a variant.
pub fn check_type_name(text: &str) -> Result<String, String> {
    let bare = text.strip_prefix("r#").unwrap_or(text);
    match bare.chars().all(|c| c == '_' || c.is_alphanumeric()) && text != "gen" {
        true => checked::<syn::Ident>(text, "a Rust identifier"),
        false => Err(format!("`{text}` is not a Rust identifier")),
    }
}

/// Accepts what can name both a module and its file, on every file system.
pub fn check_module_name(text: &str) -> Result<String, String> {
    if RESERVED_MODULES.contains(&text) {
        return Err(format!("the name `{text}` is taken by the generator"));
    }
    match text
        .bytes()
        .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
    {
        true => check_type_name(text),
        false => Err(format!(
            "`{text}` cannot name a module: use a-z, 0-9 and `_`"
        )),
    }
}

/// Accepts the path of a function, a crate or a derive.
pub fn check_path(text: &str) -> Result<String, String> {
    checked::<syn::Path>(text, "a Rust path")
}

pub(super) fn rust_type(text: &str) -> Result<String, String> {
    checked::<syn::Type>(text, "a Rust type")
}

/// The content of an attribute, which may be written with or without its brackets.
pub(super) fn attribute(text: &str) -> Result<String, String> {
    let content = text
        .trim()
        .strip_prefix("#[")
        .and_then(|rest| rest.strip_suffix(']'));
    checked::<syn::Meta>(content.unwrap_or(text), "a Rust attribute")
}
