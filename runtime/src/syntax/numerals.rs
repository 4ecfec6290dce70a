//! Numbers as YAML and TOML spell them.

use super::Content;
use crate::Number;
use crate::number::{NumberError, Numeral};
use crate::scan::{all_digits, split_sign};

/// The number, if `text` is a JSON numeral but for a plus sign, leading zeros, or a point that
/// lacks digits on one side.
pub(super) fn decimal(text: &str) -> Option<Content> {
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
    Some(number.map_or(Content::LongNumber(json), Content::Number))
}

/// The integer that `digits` spell in `radix`, if they are such digits.
pub(super) fn integer(digits: &str, radix: u32) -> Option<Content> {
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    Some(match u128::from_str_radix(digits, radix) {
        Ok(int) => Content::Number(Number::from(int)),
        Err(_) => Content::Invalid("this integer has more than 128 bits".to_owned()),
    })
}

pub(super) fn not_finite() -> Content {
    Content::Invalid(NumberError::NotFinite.to_string())
}
