//! Exact numbers: which of them other readers keep, their other spellings, and their neighbours.

use schemabind::Number;

/// Up to here, every integer is a double.
pub const LARGEST_SAFE: i64 = 1 << 53;
/// A whole number that ends in more zeros gets an exponent in place of a point.
const MOST_ZEROS: usize = 20;

/// Whether a reader that has only 64-bit integers and doubles, as serde_json does, gets this value.
pub fn survives_rounding(number: Number) -> bool {
    let is_machine_integer = number.is_integer_literal() && (number.is_i64() || number.is_u64());
    is_machine_integer || Number::from_f64(number.as_f64()) == Some(number)
}

/// Whether every reader of JSON, and every field for its kind of number, holds it.
pub fn is_portable(number: Number) -> bool {
    let safe = Number::from(-LARGEST_SAFE)..=Number::from(LARGEST_SAFE);
    survives_rounding(number) && safe.contains(&number)
}

/// A whole number written like `2`, or with `has_point` like `2.0`.
pub fn respelled(number: Number, has_point: bool) -> Option<Number> {
    let (is_negative, digits, exponent) = number.to_parts();
    let sign = if is_negative { "-" } else { "" };
    let zeros = "0".repeat(exponent.try_into().ok()?);
    let text = if !has_point {
        format!("{sign}{digits}{zeros}")
    } else if zeros.len() <= MOST_ZEROS {
        format!("{sign}{digits}{zeros}.0")
    } else {
        format!("{sign}{digits}e{exponent}")
    };
    text.parse().ok()
}

/// The numbers on either side that differ by one in the last digit, or in a digit after that.
pub fn exact_neighbours(number: Number) -> impl Iterator<Item = Number> {
    let (is_negative, digits, exponent) = number.to_parts();
    // The units come first, where they are not too far to the right.
    let places = [exponent.max(0), 0, 1].into_iter();
    let neighbour = move |places: i32, step: i128| {
        let scaled = digits.checked_mul(10_u128.checked_pow(places.unsigned_abs())?)?;
        Number::from_parts(
            is_negative,
            scaled.checked_add_signed(step)?,
            exponent - places,
        )
    };
    places
        .flat_map(move |places| [1, -1].map(|step| neighbour(places, step)))
        .flatten()
}
