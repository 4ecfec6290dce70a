//! What a scalar means in YAML.

use crate::scan::split_sign;
use crate::syntax::{Event, YamlVersion, numerals};

/// The tag is not quoted: an unquoted password that starts with `!` is one.
pub(super) const FOREIGN_TAG: &str =
    "this value has a tag, which has no meaning in JSON; quote text that starts with `!`";

/// What a value's tag, or its quotes, say that it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tag {
    None,
    String,
    Null,
    Bool,
    Number,
    /// One that YAML defines and that no scalar of JSON has, such as `!!seq`.
    Other,
    /// An application's own, such as `!Ref`.
    Foreign,
}

impl Tag {
    pub fn of(tag: &granit_parser::Tag) -> Self {
        match tag.core_suffix() {
            Some("str") => Self::String,
            Some("null") => Self::Null,
            Some("bool") => Self::Bool,
            Some("int" | "float") => Self::Number,
            Some(_) => Self::Other,
            None if tag.original() == "!" => Self::String,
            None => Self::Foreign,
        }
    }

    /// What a scalar with this tag stands for.
    #[inline]
    pub fn meaning(self, text: &str, version: YamlVersion) -> Event<'_> {
        if self == Self::String {
            return Event::String(text);
        }
        match (self, by_spelling(text, version)) {
            (Self::Foreign, _) => Event::Invalid(FOREIGN_TAG),
            (Self::None, value)
            | (Self::Null, value @ Event::Null)
            | (Self::Bool, value @ Event::Bool(_))
            | (
                Self::Number,
                value @ (Event::Number(_) | Event::LongNumber(_) | Event::Invalid(_)),
            ) => value,
            _ => Event::Invalid("this does not fit its tag"),
        }
    }
}

fn by_spelling(text: &str, version: YamlVersion) -> Event<'_> {
    match version {
        YamlVersion::V1_1 => only_in_1_1(text).unwrap_or_else(|| in_core_schema(text)),
        YamlVersion::V1_2 => in_core_schema(text),
    }
}

fn in_core_schema(text: &str) -> Event<'_> {
    let (_, unsigned) = split_sign(text);
    let number = match text {
        "" | "~" | "null" | "Null" | "NULL" => return Event::Null,
        "true" | "True" | "TRUE" => return Event::Bool(true),
        "false" | "False" | "FALSE" => return Event::Bool(false),
        ".nan" | ".NaN" | ".NAN" => return numerals::NOT_FINITE,
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF") => return numerals::NOT_FINITE,
        _ if text.starts_with("0x") => numerals::integer(&text[2..], 16),
        _ if text.starts_with("0o") => numerals::integer(&text[2..], 8),
        _ if unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
            numerals::decimal(text)
        }
        _ => None,
    };
    number.unwrap_or(Event::String(text))
}

/// This follows Go's YAML library, which `kubectl` uses. That has no numbers in base 60.
fn only_in_1_1(text: &str) -> Option<Event<'static>> {
    match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Some(Event::Bool(true)),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => Some(Event::Bool(false)),
        _ if text.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first)) => {
            let numeral = text.replace('_', "");
            // Digits that are not octal, as in `089`, are read as decimal.
            with_radix(&numeral).or_else(|| numerals::decimal(&numeral))
        }
        _ => None,
    }
}

/// An integer whose leading zero chooses another radix than ten.
fn with_radix(numeral: &str) -> Option<Event<'static>> {
    let (is_negative, unsigned) = split_sign(numeral);
    let after_zero = unsigned.strip_prefix('0')?;
    let (radix, digits) = match after_zero.split_at_checked(1)? {
        ("b" | "B", digits) => (2, digits),
        ("o" | "O", digits) => (8, digits),
        ("x" | "X", digits) => (16, digits),
        _ => (8, after_zero),
    };
    // The conversion would take a second sign.
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let integer = if is_negative { -magnitude } else { magnitude };
    Some(Event::Number(integer.into()))
}
