//! Amounts of a resource, such as `1.5Gi` and `100m`.

use std::cmp::Ordering;

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, RoundingMode, ToPrimitive, Zero};

use super::{split_decimal, split_sign};

/// The most digits, and the largest exponent. The server has no limit, but a sum takes time with both.
const MAX_DIGITS: usize = 1000;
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
        (exponent.unsigned_abs() <= MAX_DIGITS as u64).then_some(Self::PowerOfTen(exponent))
    }
}

impl Quantity {
    /// Reads a decimal number with a suffix such as `m`, `Ki` or `e3`.
    pub fn parse(text: &str) -> Option<Self> {
        let (is_negative, rest) = split_sign(text);
        let (whole, fraction, suffix) = split_decimal(rest);
        let has_digits = !whole.is_empty() || !fraction.is_empty();
        let whole = whole.trim_start_matches('0');
        let length = whole.len().max(1) + fraction.len();
        if text.is_empty() || length > MAX_DIGITS {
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
            value = value.with_scale_round(NANO, RoundingMode::Up);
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
        let is_whole = self.is_small && self.value.fractional_digit_count() <= 0;
        self.value.to_i64().filter(|_| is_whole)
    }

    /// The digits times the power of ten, each rounded first, as the server does it.
    pub fn as_approximate_float(&self) -> f64 {
        let (digits, scale) = self.value.as_bigint_and_scale();
        let power: f64 = format!("1e{}", -scale).parse().unwrap_or(f64::NAN);
        digits.to_f64().unwrap_or(f64::NAN) * power
    }

    /// The exact sum.
    pub fn add(&self, other: &Self) -> Self {
        let are_small = self.is_small && other.is_small;
        // A zero does not pass its decimal places on.
        if are_small && other.value.is_zero() {
            return self.clone();
        }
        if are_small && self.value.is_zero() {
            return other.clone();
        }
        let scale = |it: &Self| it.value.fractional_digit_count();
        let value = (&self.value + &other.value).with_scale(scale(self).max(scale(other)));
        let is_small = are_small && value.as_bigint_and_scale().0.to_i64().is_some();
        Self { value, is_small }
    }

    /// The exact difference.
    pub fn sub(&self, other: &Self) -> Self {
        self.add(&Self {
            value: -&other.value,
            is_small: other.is_small,
        })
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
        self.value == other.value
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
        assert_eq!(
            quantity("1e30").add(&1.into()).sub(&quantity("1e30")),
            1.into()
        );
    }

    #[test]
    fn only_a_small_whole_number_is_an_integer() {
        assert_eq!(quantity("1.5k").as_integer(), Some(1500));
        assert_eq!(quantity("1000m").as_integer(), None);
        assert_eq!(quantity("1.5Ki").as_integer(), None);
    }

    #[test]
    fn other_suffixes_and_huge_exponents_are_refused() {
        for text in ["", "1K", "1 k", "1e", "1e1001", "1.2.3"] {
            assert_eq!(Quantity::parse(text), None, "{text}");
        }
    }
}
