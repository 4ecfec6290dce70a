//! Numbers as YAML and TOML spell them.

use super::Event;
use crate::Number;
use crate::number::Numeral;
use crate::scan::{all_digits, split_sign};

/// The number, if `text` is a JSON numeral but for a plus sign, leading zeros, or a point that
/// lacks digits on one side.
pub fn decimal(text: &str) -> Option<Event<'static>> {
    // Most numerals are JSON as they stand.
    if let Ok(number) = Numeral::whole_text(text).and_then(Numeral::number) {
        return Some(Event::Number(number));
    }
    let (is_negative, unsigned) = split_sign(text);
    let (mantissa, exponent) =
        unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
    let (whole, fraction) = mantissa.split_at(mantissa.find('.').unwrap_or(mantissa.len()));
    if matches!(mantissa, "" | ".") || !all_digits(whole) {
        return None;
    }
    let sign = if is_negative { "-" } else { "" };
    let whole = match whole.trim_start_matches('0') {
        "" => "0",
        digits => digits,
    };
    let fraction = if fraction == "." { ".0" } else { fraction };
    let json = compact_str::format_compact!("{sign}{whole}{fraction}{exponent}");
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
