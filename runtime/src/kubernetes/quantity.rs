//! Amounts of a resource, such as `1.5Gi` and `100m`.

use std::cmp::Ordering;

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, RoundingMode, ToPrimitive, Zero};

use crate::scan::split_decimal;
use crate::scan::split_sign;

/// From this power of ten on, a double is infinite.
const BEYOND_DOUBLES: i64 = 309;
/// A quantity is rounded up to this many decimal places.
const NANO: i64 = 9;

/// An exact amount. Quantities compare by value.
#[derive(Debug, Clone)]
pub struct Quantity {
    value: BigDecimal,
    /// Whether the server would hold the digits in 64 bits. Only then can it be an integer there.
    is_small: bool,
}

enum Suffix {
    PowerOfTen(i64),
    PowerOfTwo(usize),
}

impl Suffix {
    fn parse(text: &str) -> Option<Self> {
        let position = |names: &[&str]| names.iter().position(|name| *name == text);
        if let Some(index) = position(&["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]) {
            return Some(Self::PowerOfTwo(10 * (index + 1)));
        }
        if let Some(index) = position(&["n", "u", "m", "", "k", "M", "G", "T", "P", "E"]) {
            return Some(Self::PowerOfTen(3 * index as i64 - NANO));
        }
        let exponent: i64 = text.strip_prefix(['e', 'E'])?.parse().ok()?;
        // The server keeps only the low 32 bits.
        Some(Self::PowerOfTen((exponent as i32).into()))
    }
}

impl Quantity {
    /// The most digits that are worked with. The server has no limit, but time grows with their square.
    pub const MAX_DIGITS: usize = 10_000;

    /// Reads a decimal number with a suffix such as `m`, `Ki` or `e3`.
    pub fn parse(text: &str) -> Option<Self> {
        let (is_negative, rest) = split_sign(text);
        let (whole, fraction, suffix) = split_decimal(rest);
        let has_digits = !whole.is_empty() || !fraction.is_empty();
        let whole = whole.trim_start_matches('0');
        let length = whole.len().max(1) + fraction.len();
        if text.is_empty() {
            return None;
        }
        let digits: BigInt = format!("0{whole}{fraction}").parse().ok()?;
        let places = fraction.len() as i64;
        let suffix = Suffix::parse(suffix)?;
        // The server decides from the length of the text whether 64 bits are enough.
        let (mut value, is_small) = match suffix {
            Suffix::PowerOfTen(exponent) => {
                let scale = places - exponent;
                (
                    BigDecimal::new(digits, scale),
                    length <= 18 && scale <= NANO,
                )
            }
            Suffix::PowerOfTwo(exponent) => {
                let is_small = places == 0 && length + exponent * 3 / 10 <= 14;
                (BigDecimal::new(digits << exponent, places), is_small)
            }
        };
        if !is_small && !value.is_zero() {
            value = rounded_up(value);
        }
        if matches!(suffix, Suffix::PowerOfTwo(_)) {
            value = value.min(i64::MAX.into());
        }
        let value = if is_negative { -value } else { value };
        // It takes a text without digits, such as `Ki`, for zero, but only as a small number.
        (has_digits || is_small).then_some(Self { value, is_small })
    }

    /// -1, 0 or 1.
    pub fn sign(&self) -> i64 {
        self.value.cmp(&BigDecimal::zero()) as i64
    }

    /// The value, if it fits and was written without decimal places. So `1000m` is no integer.
    pub fn as_integer(&self) -> Option<i64> {
        if !self.is_small || self.scale() > 0 {
            return None;
        }
        let digits = self.value.as_bigint_and_scale().0.to_i64()?;
        if digits == 0 {
            return Some(0);
        }
        digits.checked_mul(10_i64.checked_pow(u32::try_from(-self.scale()).ok()?)?)
    }

    /// The digits times the power of ten, each rounded first, as the server does it.
    pub fn as_approximate_float(&self) -> f64 {
        let (digits, scale) = self.value.as_bigint_and_scale();
        digits.to_f64().unwrap_or(f64::NAN) * power_of_ten(-scale)
    }

    /// The exact sum, unless the exponents are more than [`Self::MAX_DIGITS`] apart.
    pub fn add(&self, other: &Self) -> Option<Self> {
        let are_small = self.is_small && other.is_small;
        // A zero does not pass its decimal places on.
        if are_small && other.value.is_zero() {
            return Some(self.clone());
        }
        if are_small && self.value.is_zero() {
            return Some(other.clone());
        }
        if self.scale().abs_diff(other.scale()) > Self::MAX_DIGITS as u64 {
            return None;
        }
        let scale = self.scale().max(other.scale());
        let digits = |it: &Self| it.value.with_scale(scale).into_bigint_and_scale().0;
        let sum = digits(self) + digits(other);
        Some(Self {
            is_small: are_small && sum.to_i64().is_some(),
            value: BigDecimal::new(sum, scale),
        })
    }

    /// The exact difference, likewise.
    pub fn sub(&self, other: &Self) -> Option<Self> {
        self.add(&Self {
            value: -&other.value,
            is_small: other.is_small,
        })
    }

    /// The number of its decimal places, which is negative for `1e3`.
    fn scale(&self) -> i64 {
        self.value.fractional_digit_count()
    }
}

/// A positive value with [`NANO`] decimal places. A huge exponent is never written out.
fn rounded_up(value: BigDecimal) -> BigDecimal {
    let scale = value.fractional_digit_count();
    if -scale >= BEYOND_DOUBLES {
        value
    } else if scale - value.digits() as i64 >= NANO {
        BigDecimal::new(1.into(), NANO)
    } else {
        value.with_scale_round(NANO, RoundingMode::Up)
    }
}

/// As Go works it out: from two tables, so it is not always the nearest double.
fn power_of_ten(exponent: i64) -> f64 {
    let nearest = |exponent: i64| format!("1e{exponent}").parse().unwrap_or(f64::NAN);
    let rest = exponent % 32;
    let coarse: f64 = nearest(exponent - rest);
    if exponent < 0 {
        coarse / nearest(-rest)
    } else {
        coarse * nearest(rest)
    }
}

impl From<i64> for Quantity {
    fn from(integer: i64) -> Self {
        Self {
            value: integer.into(),
            is_small: true,
        }
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Quantity {}

#[cfg(test)]
mod tests {
    use super::*;

    fn quantity(text: &str) -> Quantity {
        Quantity::parse(text).unwrap()
    }

    #[test]
    fn values_are_exact_down_to_a_billionth() {
        assert_eq!(quantity("1.5Ki"), quantity("1536"));
        assert_eq!(quantity("0.1n"), quantity("1e-9"));
        assert_eq!(quantity("9Ei"), i64::MAX.into());
        let sum = quantity("1e30").add(&1.into()).unwrap();
        assert_eq!(sum.sub(&quantity("1e30")), Some(1.into()));
    }

    #[test]
    fn a_long_exponent_is_never_written_out() {
        let huge = quantity("1e2000000000");
        assert!(huge > quantity("1234567890123456789e1000000000"));
        assert_eq!(huge.as_integer(), None);
        assert_eq!(huge.as_approximate_float(), f64::INFINITY);
        assert_eq!(huge.add(&1.into()), None);
        assert_eq!(huge.sub(&huge), Some(0.into()));
        assert_eq!(quantity("1e-2000000000"), quantity("1n"));
        assert_eq!(quantity("1e4294967297").as_integer(), Some(10));
    }

    #[test]
    fn only_a_small_whole_number_is_an_integer() {
        assert_eq!(quantity("1.5k").as_integer(), Some(1500));
        assert_eq!(quantity("1000m").as_integer(), None);
        assert_eq!(quantity("1.5Ki").as_integer(), None);
    }

    #[test]
    fn other_suffixes_are_refused() {
        for text in ["", "1K", "1 k", "1e", "1e9223372036854775808", "1.2.3"] {
            assert_eq!(Quantity::parse(text), None, "{text}");
        }
    }
}
