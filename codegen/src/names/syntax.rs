//! Checks the settings that end up in generated code. Each check gives the text to use, or the fault.

use schemabind_model::report::printable;
use syn::parse::Parse;
use syn::{GenericArgument, PathArguments, Type};

use super::is_identifier;

/// The names that the files of a project need for themselves.
pub(crate) const RESERVED_MODULES: [&str; 3] = ["machinery", "mod", "schemabind"];

/// The types that need no path.
const ALWAYS_IN_SCOPE: [&str; 22] = [
    "Box", "Option", "Result", "String", "Vec", "bool", "char", "f32", "f64", "i8", "i16", "i32",
    "i64", "i128", "isize", "str", "u8", "u16", "u32", "u64", "u128", "usize",
];

/// The parser recurses for each level of nesting.
const MAX_BYTES: usize = 1000;
const MAX_MARKS: usize = 100;

/// Accepts what can name a type, a field or a variant. A keyword may come with or without `r#`.
pub fn check_identifier(text: &str) -> Result<String, String> {
    let bare = text.strip_prefix("r#").unwrap_or(text);
    if is_identifier(bare) {
        Ok(bare.to_owned())
    } else {
        Err(format!("`{text}` is not a Rust identifier in ASCII"))
    }
}

/// Accepts what can name both a module and its file, on every file system.
pub fn check_module_name(text: &str) -> Result<String, String> {
    if RESERVED_MODULES.contains(&text) {
        return Err(format!("the name `{text}` is taken by the generator"));
    }
    if !text
        .bytes()
        .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
    {
        return Err(format!(
            "`{text}` cannot name a module: use a-z, 0-9 and `_`"
        ));
    }
    check_identifier(text)
}

/// Accepts the path of a function, a crate or a derive.
pub fn check_path(text: &str) -> Result<String, String> {
    checked::<syn::Path>(text, "a Rust path")
}

pub(crate) fn check_type(text: &str) -> Result<String, String> {
    let checked = checked::<syn::Type>(text, "a Rust type")?;
    let ty = syn::parse_str(&checked).map_err(|error| error.to_string())?;
    match unusable_part(&ty) {
        Some(cause) => Err(format!("`{checked}` cannot hold a value: {cause}")),
        None => Ok(checked),
    }
}

/// Why a type cannot be a field of a generated struct, as far as its syntax shows.
fn unusable_part(ty: &Type) -> Option<String> {
    let path = match ty {
        Type::Path(ty) => &ty.path,
        Type::Array(array) => return unusable_part(&array.elem),
        Type::Paren(inner) => return unusable_part(&inner.elem),
        Type::Tuple(tuple) => return tuple.elems.iter().find_map(unusable_part),
        Type::Macro(_) => return None,
        _ => return Some("it must be a named type that owns its data".to_owned()),
    };
    let first = path.segments.first()?;
    let name = first.ident.to_string();
    if path.segments.len() == 1 && !ALWAYS_IN_SCOPE.contains(&name.as_str()) {
        return Some(format!(
            "generated code imports nothing, so `{name}` needs its whole path"
        ));
    }
    let PathArguments::AngleBracketed(arguments) = &path.segments.last()?.arguments else {
        return None;
    };
    // A parameter may be unsized, as in `Box<str>`, so only names are looked at.
    arguments.args.iter().find_map(|argument| match argument {
        GenericArgument::Type(ty @ (Type::Path(_) | Type::Reference(_))) => unusable_part(ty),
        _ => None,
    })
}

/// Accepts what stands between `#[` and `]`.
pub(crate) fn check_attribute(text: &str) -> Result<String, String> {
    let checked = checked::<syn::Meta>(text, "a Rust attribute")?;
    if checked.split('(').next().map(str::trim) == Some("serde") {
        return Err(
            "`#[serde(…)]` has no meaning here, since the serde impls are not derived".to_owned(),
        );
    }
    Ok(checked)
}

/// Accepts a text that parses as a `T`, which messages call `wanted`.
fn checked<T: Parse>(text: &str, wanted: &str) -> Result<String, String> {
    let marks = text.matches(|c: char| c.is_ascii_punctuation() && c != '_');
    if text.len() > MAX_BYTES || marks.count() > MAX_MARKS {
        return Err(format!(
            "{wanted} has at most {MAX_BYTES} bytes and {MAX_MARKS} punctuation marks"
        ));
    }
    let text = text.trim();
    // It is copied into a line of code, whose rest a comment would swallow.
    let hides_what_follows = || {
        format!("({text})")
            .parse::<proc_macro2::TokenStream>()
            .is_err()
    };
    match syn::parse_str::<T>(text) {
        Ok(_) if printable(text) != text || hides_what_follows() => Err(format!(
            "{wanted} stands on one line, without a `//` comment"
        )),
        Ok(_) => Ok(text.to_owned()),
        Err(_) => Err(format!("`{text}` is not {wanted}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_cannot_reach_past_its_place() {
        for text in [
            "a::B // c",
            "a::\nB",
            "a::B /* \u{202e} */",
            "a::B; fn f() {}",
        ] {
            assert!(check_type(text).is_err(), "{text}");
        }
        assert_eq!(check_type(" Vec<u8>\n").as_deref(), Ok("Vec<u8>"));
        assert!(check_attribute(r#"doc = "https://example.com""#).is_ok());
    }
}
