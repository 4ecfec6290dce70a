//! From any text to Rust identifiers.
//!
//! Identifiers are ASCII, because rustc's lints on other scripts can only be allowed for a whole crate.

mod namespace;
mod singular;
mod split;
mod syntax;

pub(crate) use namespace::{Namespace, Rank, rank};
pub(crate) use singular::singular;
use split::spelled_out;
pub(crate) use split::words;
pub(crate) use syntax::{RESERVED_MODULES, check_attribute, check_type};
pub use syntax::{check_identifier, check_module_name, check_path};

use proc_macro2::{Ident, Span};

const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// Keywords that not even `r#` makes into identifiers.
const PATH_KEYWORDS: [&str; 5] = ["crate", "self", "Self", "super", "_"];

/// Names of the standard prelude, which a generated type would hide.
const PRELUDE: [&str; 27] = [
    "AsRef",
    "Box",
    "Clone",
    "Copy",
    "Default",
    "Drop",
    "Eq",
    "Err",
    "Fn",
    "From",
    "Into",
    "Iterator",
    "None",
    "Ok",
    "Option",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Result",
    "Self",
    "Send",
    "Sized",
    "Some",
    "String",
    "Sync",
    "ToString",
    "Vec",
];

/// The identifier for a name from this module, or one that [`is_identifier`] accepts.
pub(crate) fn ident(name: &str) -> Ident {
    if KEYWORDS.contains(&name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

/// Whether a name from the settings can be used as it is.
fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !PATH_KEYWORDS.contains(&name)
}

/// `words` in Pascal case. The result may start with a digit.
pub(crate) fn pascal(words: &[String]) -> String {
    let mut name = String::new();
    for word in words {
        // Keeps 1.10 apart from 11.0.
        if let ([.., b'0'..=b'9'], [b'0'..=b'9', ..]) = (name.as_bytes(), word.as_bytes()) {
            name.push('_');
        }
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    name
}

/// An identifier cannot start with a digit.
fn with_letter_first(name: String) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("V{name}")
    } else {
        name
    }
}

/// The name of a type that is made of `words`.
pub(crate) fn type_name(words: &[String]) -> String {
    let name = with_letter_first(pascal(words));
    if PRELUDE.contains(&&*name) {
        name + "Type"
    } else {
        name
    }
}

/// The name of a variant.
pub(crate) fn variant_name(text: &str) -> String {
    variant_of(&words(text))
}

/// Names for a variant, best first.
pub(crate) fn variant_names(text: &str) -> Vec<String> {
    spellings(text).map(|words| variant_of(&words)).into()
}

fn variant_of(words: &[String]) -> String {
    match pascal(words) {
        name if name == "Self" => name + "Value",
        name => with_letter_first(name),
    }
}

/// The name of a field, function or module.
pub(crate) fn snake(text: &str) -> String {
    snake_of(&words(text))
}

/// Names for a field, best first.
pub(crate) fn field_names(text: &str) -> Vec<String> {
    spellings(text).map(|words| snake_of(&words)).into()
}

fn snake_of(words: &[String]) -> String {
    match words.join("_") {
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("_{name}"),
        name if PATH_KEYWORDS.contains(&&*name) => name + "_",
        name => name,
    }
}

/// The name of a constant.
pub(crate) fn shouted(text: &str) -> String {
    match snake(text).to_ascii_uppercase() {
        name if name.starts_with('_') => format!("W{name}"),
        name => name,
    }
}

/// Ever longer ways to write `text`, which tell it from texts that differ only in symbols or in case.
pub(crate) fn spellings(text: &str) -> [Vec<String>; 3] {
    let has_lower = text.to_uppercase() != text;
    let has_upper = text.to_lowercase() != text;
    let case = match (has_lower, has_upper) {
        (false, false) => None,
        (true, false) => Some("lower"),
        (false, true) => Some("upper"),
        (true, true) if text.starts_with(char::is_uppercase) => Some("capital"),
        (true, true) => Some("camel"),
    };
    let spelled = spelled_out(text);
    let mut cased = spelled.clone();
    cased.extend(case.map(str::to_owned));
    [words(text), spelled, cased]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(texts: &[&str], names: fn(&str) -> Vec<String>) -> Vec<String> {
        let claims: Vec<_> = texts.iter().map(|text| (rank(text), names(text))).collect();
        Namespace::default().claim_all(&claims)
    }

    #[test]
    fn variants_survive_symbols_digits_and_case() {
        let texts = [
            "c++", "c", "C", "<=", "", "1.10", "11.0", "-1", "self", "søt", "\u{1}",
        ];
        let names = [
            "CPlusPlus",
            "C",
            "CUpper",
            "LessEqual",
            "Empty",
            "V1_10",
            "V11_0",
            "Minus1",
            "SelfValue",
            "Sot",
            "U0001",
        ];
        assert_eq!(all(&texts, variant_names), names);
    }

    #[test]
    fn the_plainest_property_keeps_the_plain_name() {
        let texts = ["@id", "_id", "ID", "id", "3d", "self", "minPasses"];
        assert_eq!(
            all(&texts, field_names),
            [
                "at_id",
                "underscore_id",
                "id_upper",
                "id",
                "_3d",
                "self_",
                "min_passes"
            ]
        );
    }

    #[test]
    fn every_keyword_becomes_raw() {
        assert!(
            KEYWORDS
                .iter()
                .all(|keyword| ident(keyword).to_string().starts_with("r#"))
        );
    }
}
