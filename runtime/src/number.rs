//! A JSON number.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde_core::{Serialize, Serializer};

use crate::Error;

/// A finite number that is exact for 64-bit integers and keeps `1` apart from `1.0` when written.
///
/// Equality, order and hash go by value.
///
/// ```
/// use schemabind::Number;
///
/// let one = Number::try_from(1.0)?;
/// assert_eq!(one, Number::from(1));
/// assert_eq!(one.to_string(), "1.0");
/// assert!(one < 1.5);
/// assert!(Number::try_from(f64::NAN).is_err());
/// # Ok::<(), schemabind::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Number(pub(crate) Num);

/// The three forms of a number.
#[derive(Debug, Clone, Copy)]
pub enum Num {
    /// Written as an integer.
    Int(i64),
    /// Written as an integer, and above `i64::MAX`.
    Uint(u64),
    /// Finite.
    Float(f64),
}

/// Beyond this, a double no longer stands for one integer.
const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;

impl Num {
    #[inline]
    pub(crate) fn unsigned(int: u64) -> Self {
        i64::try_from(int).map_or(Self::Uint(int), Self::Int)
    }

    #[inline]
    pub(crate) fn finite(float: f64) -> Result<Self, &'static str> {
        if float.is_finite() {
            Ok(Self::Float(float))
        } else {
            Err("this number is not finite, or too large for a double")
        }
    }

    /// Whether it is too large for `i64` to hold exactly.
    #[inline]
    pub(crate) fn is_huge(self) -> bool {
        match self {
            Self::Int(_) => false,
            Self::Uint(_) => true,
            Self::Float(float) => float.abs() > LARGEST_EXACT,
        }
    }

    /// Reads a JSON numeral. An integer is never rounded.
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let float = || text.parse().map_err(|_| "this is not a number");
        if text.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E')) {
            return Self::finite(float()?);
        }
        text.parse()
            .map(Self::Int)
            .or_else(|_| text.parse().map(Self::Uint))
            .or_else(|_| match float()? {
                nearest if nearest.to_string() == text => Ok(Self::Float(nearest)),
                _ => Err("this integer is beyond 64 bits and would be rounded"),
            })
    }

    /// Its value, if it is whole and far inside the range of `i128`.
    fn whole(self) -> Option<i128> {
        match self {
            Self::Int(int) => Some(int.into()),
            Self::Uint(int) => Some(int.into()),
            Self::Float(float) => {
                (float.fract() == 0.0 && float.abs() < 1e30).then_some(float as i128)
            }
        }
    }

    /// The digits and the power of ten of its shortest decimal form, without the sign.
    fn decimal(self) -> (u128, i32) {
        let float = match self {
            Self::Int(int) => return (int.unsigned_abs().into(), 0),
            Self::Uint(int) => return (int.into(), 0),
            Self::Float(float) => format!("{:e}", float.abs()),
        };
        let (mantissa, exponent) = float.split_once('e').unwrap_or_default();
        let digits = mantissa.bytes().filter(u8::is_ascii_digit);
        let (value, count) = digits.fold((0, 0), |(value, count), digit| {
            (value * 10 + u128::from(digit - b'0'), count + 1)
        });
        (value, exponent.parse().unwrap_or(0) + 1 - count)
    }

    /// Decided on the decimals as written, so that 0.07 is a multiple of 0.01.
    pub(crate) fn is_multiple_of(self, step: Self) -> bool {
        let ((digits, power), (step, step_power)) = (self.decimal(), step.decimal());
        match u32::try_from(step_power - power) {
            Ok(shift) => digits.is_multiple_of(
                10_u128
                    .checked_pow(shift)
                    .and_then(|scale| scale.checked_mul(step))
                    .unwrap_or(0),
            ),
            Err(_) => {
                step != 0
                    && (step_power..power).fold(digits % step, |rest, _| rest * 10 % step) == 0
            }
        }
    }
}

impl Number {
    /// The nearest double.
    #[inline]
    pub fn as_f64(self) -> f64 {
        match self.0 {
            Num::Int(int) => int as f64,
            Num::Uint(int) => int as f64,
            Num::Float(float) => float,
        }
    }

    /// The integer that it is, if `i64` holds it. `2.0` counts; a double beyond 2^53 does not.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        match self.0 {
            Num::Int(int) => Some(int),
            Num::Uint(_) => None,
            Num::Float(float) => (float.abs() <= LARGEST_EXACT && float as i64 as f64 == float)
                .then_some(float as i64),
        }
    }

    /// The integer that it is, if `u64` holds it. `2.0` counts; a double beyond 2^53 does not.
    #[inline]
    pub fn as_u64(self) -> Option<u64> {
        match self.0 {
            Num::Uint(int) => Some(int),
            _ => self.as_i64()?.try_into().ok(),
        }
    }

    /// Whether it is written without a decimal point or exponent.
    pub fn is_integer_literal(self) -> bool {
        !matches!(self.0, Num::Float(_))
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.0, other.0) {
            (Num::Int(a), Num::Int(b)) => a.cmp(&b),
            // Rounding to a double keeps the order, so only a tie needs a closer look.
            _ => match self.as_f64().partial_cmp(&other.as_f64()) {
                Some(order @ (Ordering::Less | Ordering::Greater)) => order,
                _ if self.as_f64().abs() < LARGEST_EXACT => Ordering::Equal,
                _ => self.0.whole().cmp(&other.0.whole()),
            },
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl PartialEq<f64> for Number {
    fn eq(&self, other: &f64) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd<f64> for Number {
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        (!other.is_nan()).then(|| self.cmp(&Self(Num::Float(*other))))
    }
}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0
            .whole()
            .unwrap_or_else(|| self.as_f64().to_bits().into())
            .hash(state);
    }
}

impl Default for Number {
    fn default() -> Self {
        Self(Num::Int(0))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            _ if f.precision().is_some() => self.as_f64().fmt(f),
            Num::Int(int) => int.fmt(f),
            Num::Uint(int) => int.fmt(f),
            Num::Float(float) => fmt::Debug::fmt(&float, f),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Num::Int(int) => serializer.serialize_i64(int),
            Num::Uint(int) => serializer.serialize_u64(int),
            Num::Float(float) => serializer.serialize_f64(float),
        }
    }
}

macro_rules! from_small_integers {
    ($($int:ty)*) => {$(
        impl From<$int> for Number {
            #[inline]
            fn from(int: $int) -> Self {
                Self(Num::Int(int.into()))
            }
        }
    )*};
}
from_small_integers!(i8 i16 i32 i64 u8 u16 u32);

impl From<u64> for Number {
    #[inline]
    fn from(int: u64) -> Self {
        Self(Num::unsigned(int))
    }
}

impl From<usize> for Number {
    fn from(int: usize) -> Self {
        Self::from(int as u64)
    }
}

/// Refuses NaN and the infinities.
impl TryFrom<f64> for Number {
    type Error = Error;

    fn try_from(float: f64) -> Result<Self, Error> {
        Num::finite(float)
            .map(Self)
            .map_err(|cause| Error::whole("json", cause.to_owned()))
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        number.as_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        Number(Num::parse(text).unwrap())
    }

    #[test]
    fn order_is_exact_where_doubles_tie() {
        let rising = [
            "-1e300",
            "-9223372036854775808",
            "-0.5",
            "0",
            "9007199254740992.0",
            "9007199254740993",
            "18446744073709551615",
            "1.8446744073709552e19",
            "1e300",
        ];
        for pair in rising.windows(2) {
            assert!(number(pair[0]) < number(pair[1]), "{pair:?}");
        }
        assert_eq!(number("-0.0"), number("0"));
    }

    #[test]
    fn multiples_go_by_the_written_decimals() {
        for (value, step, expected) in [
            ("0.07", "0.01", true),
            ("19.99", "0.01", true),
            ("0.075", "0.01", false),
            ("-4.5", "1.5", true),
            ("0", "1e300", true),
            ("1e308", "0.123456789", false),
            ("1e308", "0.5", true),
            ("1e-300", "1", false),
            ("18446744073709551615", "5", true),
        ] {
            assert_eq!(
                number(value).0.is_multiple_of(number(step).0),
                expected,
                "{value} / {step}"
            );
        }
    }

    #[test]
    fn a_long_integer_is_taken_only_if_nothing_is_lost() {
        assert_eq!(number("100000000000000000000"), 1e20);
        assert!(Num::parse("100000000000000000001").is_err());
    }
}
