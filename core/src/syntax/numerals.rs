//! Numbers as YAML and TOML spell them.

use super::Event;
use crate::Number;
use crate::number::Numeral;
use crate::scan::{split_decimal, split_sign};

/// The number, if `text` is a JSON numeral but for a plus sign, leading zeros, or a point that
/// lacks digits on one side.
pub fn decimal(text: &str) -> Option<Event<'static>> {
    // Most numerals are JSON as they stand.
    if let Ok(number) = Numeral::whole_text(text).and_then(Numeral::number) {
        return Some(Event::Number(number));
    }
    let (is_negative, unsigned) = split_sign(text);
    let (whole, fraction, exponent) = split_decimal(unsigned);
    let has_point = unsigned[whole.len()..].starts_with('.');
    let has_digits = !whole.is_empty() || !fraction.is_empty();
    if !has_digits || !matches!(exponent.as_bytes(), [] | [b'e' | b'E', ..]) {
        return None;
    }
    let sign = if is_negative { "-" } else { "" };
    let whole = match whole.trim_start_matches('0') {
        "" => "0",
        digits => digits,
    };
    let point = match fraction {
        _ if !has_point => "",
        "" => ".0",
        _ => ".",
    };
    let json = compact_str::format_compact!("{sign}{whole}{point}{fraction}{exponent}");
    let number = Numeral::whole_text(&json).ok()?.number();
    Some(number.map_or_else(|_| Event::LongNumber(json.into()), Event::Number))
}

/// The integer that `digits` spell in `radix`, if they are such digits.
pub fn integer(digits: &str, radix: u32) -> Option<Event<'static>> {
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    Some(match u128::from_str_radix(digits, radix) {
        Ok(int) => Event::Number(Number::from(int)),
        Err(_) => Event::Invalid("this integer has more than 128 bits"),
    })
}

/// An infinity or NaN.
pub const NOT_FINITE: Event = Event::Invalid(crate::number::NOT_FINITE);
