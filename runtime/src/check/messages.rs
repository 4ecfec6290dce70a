//! The parts that messages are made of.

use std::fmt::Write;

use crate::number::{Num, Number};
use crate::tape::{Node, kind};

const SHOWN_CHARS: usize = 60;
const LISTED: usize = 12;

/// `text` as a JSON string, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((cut, _)) => quoted(&text[..cut]) + "…",
        None => serde_json::to_string(text).unwrap_or_default(),
    }
}

/// A number of the schema, in one spelling for each value: generated code keeps no other.
pub(super) fn constant(number: Num) -> Number {
    let (is_negative, digits, exponent) = Number(number).to_parts();
    Number::from_parts(is_negative, digits, exponent).unwrap_or(Number(number))
}

/// "a, b or c", cut short if there are many.
pub(super) fn alternatives(mut each: impl Iterator<Item = String>, count: usize) -> String {
    let mut list = each.next().unwrap_or_else(|| "nothing".to_owned());
    for (position, next) in (2..=LISTED).zip(each) {
        list += if position == count { " or " } else { ", " };
        list += &next;
    }
    if count > LISTED {
        let _ = write!(list, " or {} more", count - LISTED);
    }
    list
}

/// `"a", "b" or "c" with "d"`, if `conjunction` is "or". Each choice is a list of properties.
pub(super) fn property_choices<'a>(
    choices: impl Iterator<Item = Vec<&'a str>>,
    conjunction: &str,
) -> String {
    let mut distinct = Vec::new();
    for names in choices {
        let choice = names
            .into_iter()
            .map(quoted)
            .collect::<Vec<_>>()
            .join(" with ");
        if !distinct.contains(&choice) {
            distinct.push(choice);
        }
    }
    match distinct.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} {conjunction} {last}", earlier.join(", ")),
        _ => distinct.concat(),
    }
}

/// The message for an object that has none of several lists of properties.
pub(super) fn wanted_properties<'a>(choices: impl Iterator<Item = Vec<&'a str>>) -> String {
    format!("needs the property {}", property_choices(choices, "or"))
}

/// "1 item", "2 items".
pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// "a string or null".
pub(super) fn kind_names(kinds: u8) -> String {
    const NAMES: [(u8, &str); 8] = [
        (kind::OBJECT, "an object"),
        (kind::ARRAY, "an array"),
        (kind::STRING, "a string"),
        (kind::NUMBER, "a number"),
        (kind::INTEGER, "an integer"),
        (kind::PLAIN_INTEGER, "an integer without a decimal point"),
        (kind::BOOLEAN, "a boolean"),
        (kind::NULL, "null"),
    ];
    // A wider set comes before its parts, and takes their bits.
    let mut left = kinds;
    let mut names = Vec::new();
    for (set, name) in NAMES {
        if left & set == set {
            left &= !set;
            names.push(name.to_owned());
        }
    }
    let count = names.len();
    alternatives(names.into_iter(), count)
}

impl Node<'_> {
    /// The value as a message shows it. No message may show one in any other way, as this hides secrets.
    pub fn shown(self) -> String {
        match self.kind() {
            0 => "nothing".to_owned(),
            kind::ARRAY | kind::OBJECT | kind::NULL => kind_names(self.kind()),
            kind::STRING if self.is_secret() => "a hidden string".to_owned(),
            kind::BOOLEAN if self.is_secret() => "a hidden boolean".to_owned(),
            _ if self.is_secret() => "a hidden number".to_owned(),
            kind::STRING => quoted(self.text()),
            _ => serde_json::to_string(&self).unwrap_or_default(),
        }
    }
}
