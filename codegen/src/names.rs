//! From any text to Rust identifiers.
//!
//! Identifiers are ASCII, because rustc's lints on other scripts can only be allowed for a whole crate.

use std::collections::{HashMap, HashSet};

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::code::Code;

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
pub(crate) fn ident(name: &str) -> Code {
    let may_be_keyword =
        name.len() <= LONGEST_KEYWORD && matches!(name.as_bytes(), [b'a'..=b'z', ..]);
    match may_be_keyword && KEYWORDS.binary_search(&name).is_ok() {
        true => Code::verbatim(format!("r#{name}")),
        false => Code::verbatim(name),
    }
}

/// Whether a name from the settings can be used as it is.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !PATH_KEYWORDS.contains(&name)
}

/// `text` in ASCII, with a word for each symbol that `spell` picks, or for all if there is nothing else.
fn words(text: &str, spell: impl Fn(usize, char) -> bool) -> String {
    let ascii = if text.is_ascii() {
        text.into()
    } else {
        deunicode::deunicode_with_tofu_cow(text, " ")
    };
    let only_symbols = !ascii.contains(|c: char| c.is_ascii_alphanumeric());
    let mut words = String::new();
    for (position, c) in ascii.chars().take(LONGEST).enumerate() {
        let spelled = !c.is_ascii_alphanumeric() && (only_symbols || spell(position, c));
        match SYMBOLS.iter().find(|(symbol, _)| spelled && *symbol == c) {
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
    for word in words.split(|c: char| !c.is_ascii_alphanumeric()) {
        // Keeps 1.10 apart from 11.0.
        if name.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            name.push('_');
        }
        name += &word.to_upper_camel_case();
    }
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
    let usable = |name: String| {
        if name == "Self" {
            name + "Value"
        } else {
            with_letter_first(name)
        }
    };
    let spelled = pascal_of(&words(text, |_, _| true));
    let cased = format!("{spelled}{}", pascal_of(case_of(text)));
    [pascal(text), spelled, cased].map(usable).into()
}

fn snake_of(words: &str) -> String {
    match words.to_snake_case() {
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("_{name}"),
        name if PATH_KEYWORDS.contains(&&*name) => name + "_",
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
    let spelled = words(text, |_, _| true);
    vec![
        snake(text),
        snake_of(&spelled),
        snake_of(&format!("{spelled} {}", case_of(text))),
    ]
}

fn case_of(text: &str) -> &'static str {
    match (
        text.contains(char::is_lowercase),
        text.contains(char::is_uppercase),
    ) {
        (false, false) => "",
        (true, false) => "lower",
        (false, true) => "upper",
        (true, true) if text.starts_with(char::is_uppercase) => "capital",
        (true, true) => "camel",
    }
}

pub(crate) type Rank = (usize, usize);

/// Among texts that give the same name, the lowest rank keeps it, wherever it stands in the schema.
pub(crate) fn rank(text: &str) -> Rank {
    (
        text.chars().filter(|c| !c.is_ascii_alphanumeric()).count(),
        text.chars().filter(|c| c.is_uppercase()).count(),
    )
}

/// The names that are taken in one namespace.
#[derive(Default)]
pub(crate) struct Namespace {
    taken: HashSet<String>,
    next_number: HashMap<String, usize>,
}

impl Namespace {
    /// Takes `name` if it is free.
    pub fn take(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_owned())
    }

    /// Takes the first free one of `names`, or else the first with a number.
    pub fn claim(&mut self, names: &[String]) -> String {
        if let Some(free) = names.iter().find(|name| self.take(name)) {
            return free.clone();
        }
        let stem = names.first().map_or("", |name| name.trim_end_matches('_'));
        let apart = stem.starts_with(|c: char| !c.is_ascii_uppercase())
            || stem.ends_with(|c: char| c.is_ascii_digit());
        let number = self.next_number.entry(stem.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{stem}{}{number}", if apart { "_" } else { "" });
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }

    /// A name for each of `wishes`. All first choices go before any second, so that one clash renames no bystander.
    pub fn claim_all<R: Ord>(&mut self, wishes: &[(R, Vec<String>)]) -> Vec<String> {
        let mut order: Vec<_> = (0..wishes.len()).collect();
        order.sort_by_key(|position| &wishes[*position].0);
        let mut names = vec![String::new(); wishes.len()];
        order.retain(|position| {
            let first = wishes[*position].1.first().filter(|name| self.take(name));
            first.map(|name| names[*position] = name.clone()).is_none()
        });
        for position in order {
            names[position] = self.claim(&wishes[position].1);
        }
        names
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
                .all(|keyword| ident(keyword).as_str().starts_with("r#"))
        );
    }
}
