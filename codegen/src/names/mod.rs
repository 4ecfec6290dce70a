//! From any text to Rust identifiers.
//!
//! Identifiers are ASCII, because rustc's lints on other scripts can only be allowed for a whole crate.

mod namespace;
mod split;
mod syntax;

pub(crate) use namespace::{Namespace, Rank, rank};
use split::each_word;
pub(crate) use syntax::{check_attribute, check_type};
pub use syntax::{check_identifier, check_module_name, check_path};

use proc_macro2::{Ident, Span};

const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

const LONGEST_KEYWORD: usize = 8;

/// Keywords that not even `r#` makes into identifiers.
const PATH_KEYWORDS: [&str; 5] = ["crate", "self", "Self", "super", "_"];

/// Names of the standard prelude, which a generated type would hide.
pub(crate) const PRELUDE: [&str; 27] = [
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

const SYMBOLS: [(char, &str); 33] = [
    (' ', "space"),
    ('!', "not"),
    ('"', "quote"),
    ('#', "hash"),
    ('$', "dollar"),
    ('%', "percent"),
    ('&', "and"),
    ('\'', "apostrophe"),
    ('(', "open paren"),
    (')', "close paren"),
    ('*', "star"),
    ('+', "plus"),
    (',', "comma"),
    ('-', "minus"),
    ('.', "dot"),
    ('/', "slash"),
    (':', "colon"),
    (';', "semicolon"),
    ('<', "less"),
    ('=', "equal"),
    ('>', "greater"),
    ('?', "question"),
    ('@', "at"),
    ('[', "open bracket"),
    ('\\', "backslash"),
    (']', "close bracket"),
    ('^', "caret"),
    ('_', "underscore"),
    ('`', "backtick"),
    ('{', "open brace"),
    ('|', "or"),
    ('}', "close brace"),
    ('~', "tilde"),
];

/// Longer texts are cut: they are sentences or URLs, not names.
const LONGEST: usize = 80;

/// The identifier for a name from this module, or one that [`is_identifier`] accepts.
pub(crate) fn ident(name: &str) -> Ident {
    if KEYWORDS.contains(&name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

/// Whether a name from the settings can be used as it is.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !PATH_KEYWORDS.contains(&name)
}

/// Whether it is a short run of ASCII letters and digits, as most names are.
fn is_plain(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9', after @ ..] = rest {
        rest = after;
    }
    rest.is_empty() && !text.is_empty() && text.len() <= LONGEST
}

/// `text` in ASCII, with a word for each symbol that `spell` picks, or for all if there is nothing else.
fn words(text: &str, spell: impl Fn(usize, char) -> bool) -> String {
    if is_plain(text) {
        return text.to_owned();
    }
    let ascii = if text.is_ascii() {
        text.into()
    } else {
        deunicode::deunicode_with_tofu_cow(text, " ")
    };
    let only_symbols = !ascii.contains(|c: char| c.is_ascii_alphanumeric());
    let mut words = String::new();
    for (position, c) in ascii.chars().take(LONGEST).enumerate() {
        let spelled = !c.is_ascii_alphanumeric() && (only_symbols || spell(position, c));
        let symbol = || SYMBOLS.iter().find(|(symbol, _)| *symbol == c);
        match spelled.then(symbol).flatten() {
            Some((_, word)) => words.extend([" ", word, " "]),
            None => words.push(c),
        }
    }
    match words.contains(|c: char| c.is_ascii_alphanumeric()) {
        true => words,
        false if text.is_empty() => "empty".to_owned(),
        false => text
            .chars()
            .take(4)
            .map(|c| format!("u{:04x} ", u32::from(c)))
            .collect(),
    }
}

/// [`words`] with every symbol spelled out; `None` where that can change nothing.
fn spelled_out(text: &str) -> Option<String> {
    (!is_plain(text)).then(|| words(text, |_, _| true))
}

/// Symbols that are part of a name, as in `c++` and `-1`, and do not just separate its words.
fn is_meaningful(text: &str) -> impl Fn(usize, char) -> bool {
    let negative = text
        .strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    move |position, c| {
        matches!(c, '+' | '*' | '<' | '>' | '!')
            || (c == '#' && position > 0)
            || (negative && position == 0)
    }
}

fn pascal_of(words: &str) -> String {
    let mut name = String::new();
    each_word(words, &mut |word| {
        // Keeps 1.10 apart from 11.0.
        if let ([.., b'0'..=b'9'], [b'0'..=b'9', ..]) = (name.as_bytes(), word.as_bytes()) {
            name.push('_');
        }
        let start = name.len();
        name += &word.to_ascii_lowercase();
        name[start..=start].make_ascii_uppercase();
    });
    name
}

/// `text` as a later part of a type's name; it may start with a digit.
pub(crate) fn pascal(text: &str) -> String {
    pascal_of(&words(text, is_meaningful(text)))
}

fn with_letter_first(name: String) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("V{name}")
    } else {
        name
    }
}

/// The name of a type.
pub(crate) fn type_name(text: &str) -> String {
    let name = with_letter_first(pascal(text));
    if PRELUDE.contains(&&*name) {
        name + "Type"
    } else {
        name
    }
}

/// Names for a variant, best first.
pub(crate) fn variant_names(text: &str) -> Vec<String> {
    let plain = pascal(text);
    let spelled = spelled_out(text).map_or_else(|| plain.clone(), |words| pascal_of(&words));
    let cased = format!("{spelled}{}", pascal_of(case_of(text)));
    vec![
        usable_variant(plain),
        usable_variant(spelled),
        usable_variant(cased),
    ]
}

/// The first of [`variant_names`].
pub(crate) fn variant_name(text: &str) -> String {
    usable_variant(pascal(text))
}

fn usable_variant(name: String) -> String {
    if name == "Self" {
        name + "Value"
    } else {
        with_letter_first(name)
    }
}

fn snake_of(words: &str) -> String {
    let mut name = String::new();
    each_word(words, &mut |word| {
        name += if name.is_empty() { "" } else { "_" };
        name += word;
    });
    match name.to_ascii_lowercase() {
        name if matches!(name.as_bytes(), [b'0'..=b'9', ..]) => format!("_{name}"),
        name if name.len() <= LONGEST_KEYWORD && PATH_KEYWORDS.contains(&&*name) => name + "_",
        name => name,
    }
}

/// The name of a field, function or module.
pub(crate) fn snake(text: &str) -> String {
    snake_of(&words(text, is_meaningful(text)))
}

/// The name of a constant.
pub(crate) fn shouted(text: &str) -> String {
    match snake(text).to_ascii_uppercase() {
        name if name.starts_with('_') => format!("W{name}"),
        name => name,
    }
}

/// Names for a field, best first.
pub(crate) fn field_names(text: &str) -> Vec<String> {
    let plain = snake(text);
    let spelled = spelled_out(text).map_or_else(|| plain.clone(), |words| snake_of(&words));
    let cased = match case_of(text) {
        "" => spelled.clone(),
        case => format!("{}_{case}", spelled.trim_end_matches('_')),
    };
    vec![plain, spelled, cased]
}

fn case_of(text: &str) -> &'static str {
    let (has_lower, has_upper) = (text.to_uppercase() != text, text.to_lowercase() != text);
    match (has_lower, has_upper) {
        (false, false) => "",
        (true, false) => "lower",
        (false, true) => "upper",
        (true, true) if text.starts_with(char::is_uppercase) => "capital",
        (true, true) => "camel",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(texts: &[&str], names: fn(&str) -> Vec<String>) -> Vec<String> {
        Namespace::default().claim_all(
            &texts
                .iter()
                .map(|text| (rank(text), names(text)))
                .collect::<Vec<_>>(),
        )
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
