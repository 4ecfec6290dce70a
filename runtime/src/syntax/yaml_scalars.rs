//! What an unquoted scalar means in YAML.

use super::{Content, YamlVersion, numerals};
use crate::scan::split_sign;

pub(super) fn by_spelling(text: &str, version: YamlVersion) -> Content {
    match version {
        YamlVersion::V1_1 => only_in_1_1(text).unwrap_or_else(|| in_core_schema(text)),
        YamlVersion::V1_2 => in_core_schema(text),
    }
}

fn in_core_schema(text: &str) -> Content {
    let (_, unsigned) = split_sign(text);
    let number = match text {
        "" | "~" | "null" | "Null" | "NULL" => return Content::Null,
        "true" | "True" | "TRUE" => return Content::Bool(true),
        "false" | "False" | "FALSE" => return Content::Bool(false),
        ".nan" | ".NaN" | ".NAN" => return numerals::not_finite(),
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF") => return numerals::not_finite(),
        _ if text.starts_with("0x") => numerals::integer(&text[2..], 16),
        _ if text.starts_with("0o") => numerals::integer(&text[2..], 8),
        _ => numerals::decimal(text),
    };
    number.unwrap_or_else(|| Content::String(text.into()))
}

/// This follows Go's YAML library, which `kubectl` uses. That has no numbers in base 60.
fn only_in_1_1(text: &str) -> Option<Content> {
    match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Some(Content::Bool(true)),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => Some(Content::Bool(false)),
        _ if text.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first)) => {
            let numeral = text.replace('_', "");
            // Digits that are not octal, as in `089`, are read as decimal.
            with_radix(&numeral).or_else(|| numerals::decimal(&numeral))
        }
        _ => None,
    }
}

/// An integer whose leading zero chooses another radix than ten.
fn with_radix(numeral: &str) -> Option<Content> {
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
    Some(Content::Number(integer.into()))
}
