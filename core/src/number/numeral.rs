//! Reads numerals, which are numbers as JSON spells them.

use std::fmt;
use std::str::FromStr;

use super::decimal::MAX_DECIMAL_PLACES;
use super::{Decimal, Num, Number};
use crate::Error;

pub(crate) const NOT_FINITE: &str = "this number is not finite, so JSON cannot hold it";

/// Why there is no [`Number`] for a text or a double.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum NumberError {
    Malformed,
    NotFinite,
    TooLarge,
    TooSmall,
    TooManyDigits,
}

impl fmt::Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("this is not a JSON number"),
            Self::NotFinite => f.write_str(NOT_FINITE),
            Self::TooLarge => f.write_str("this number is too large for a double"),
            Self::TooSmall => write!(
                f,
                "this number has a digit past decimal place {MAX_DECIMAL_PLACES} and would be rounded"
            ),
            Self::TooManyDigits => {
                f.write_str("this number has more than 38 significant digits and would be rounded")
            }
        }
    }
}

impl From<NumberError> for Error {
    fn from(cause: NumberError) -> Self {
        Self::whole("json", cause.to_string())
    }
}

/// The parts of a numeral: `-`, `whole`, `.fraction` and `e exponent`.
#[derive(Clone, Copy)]
pub struct Numeral<'t> {
    is_negative: bool,
    whole: &'t [u8],
    fraction: &'t [u8],
    /// Saturated far past every limit.
    exponent: Option<i64>,
}

/// The digits that `text` starts with, and the rest. `None` if there is no digit.
fn split_digits(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let len = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (len > 0).then(|| text.split_at(len))
}

impl<'t> Numeral<'t> {
    /// The numeral that `text` starts with, and the rest.
    pub fn split_off(text: &'t [u8]) -> Option<(Self, &'t [u8])> {
        let unsigned = text.strip_prefix(b"-");
        let (whole, mut rest) = split_digits(unsigned.unwrap_or(text))?;
        if let [b'0', _, ..] = whole {
            return None;
        }
        let mut numeral = Self {
            is_negative: unsigned.is_some(),
            whole,
            fraction: &[],
            exponent: None,
        };
        if let [b'.', after_point @ ..] = rest {
            (numeral.fraction, rest) = split_digits(after_point)?;
        }
        if let [b'e' | b'E', signed @ ..] = rest {
            let (sign, unsigned) = match signed {
                [b'-', unsigned @ ..] => (-1, unsigned),
                [b'+', unsigned @ ..] | unsigned => (1, unsigned),
            };
            let digits;
            (digits, rest) = split_digits(unsigned)?;
            let push = |value: i64, digit: &u8| (value * 10 + i64::from(digit - b'0')).min(1 << 40);
            numeral.exponent = Some(sign * digits.iter().fold(0, push));
        }
        Some((numeral, rest))
    }

    /// The numeral that is all of `text`.
    pub fn whole_text(text: &'t str) -> Result<Self, NumberError> {
        match Self::split_off(text.as_bytes()) {
            Some((numeral, [])) => Ok(numeral),
            _ => Err(NumberError::Malformed),
        }
    }

    /// As many leading digits as `u128` holds, their exponent, and whether all later digits are zeros.
    fn truncated(self) -> (u128, i64, bool) {
        let mut digits = 0_u128;
        let mut left_out = self.whole.len() + self.fraction.len();
        let mut rest = self.whole.iter().chain(self.fraction).peekable();
        while let Some(longer) = rest
            .peek()
            .and_then(|digit| digits.checked_mul(10)?.checked_add((**digit - b'0').into()))
        {
            digits = longer;
            left_out -= 1;
            rest.next();
        }
        let exponent = self.exponent.unwrap_or(0) - self.fraction.len() as i64 + left_out as i64;
        (digits, exponent, rest.all(|digit| *digit == b'0'))
    }

    pub(super) fn decimal(self) -> Result<Decimal, NumberError> {
        let (digits, exponent, is_exact) = self.truncated();
        let decimal = Decimal::new(self.is_negative, digits, exponent)?;
        if !is_exact {
            return Err(NumberError::TooManyDigits);
        }
        Ok(decimal.spelled(self.fraction.len(), self.exponent))
    }

    /// Its value, if that is within the limits.
    #[inline]
    pub fn number(self) -> Result<Number, NumberError> {
        self.short()
            .map_or_else(|| self.decimal().map(Number::from_decimal), Ok)
    }

    /// The value, if it has no exponent and fits `i64` without its point. That takes a third of the work.
    #[inline]
    fn short(self) -> Option<Number> {
        if self.exponent.is_some() || self.whole.len() + self.fraction.len() > 18 {
            return None;
        }
        let push = |value: i64, digit: &u8| value * 10 + i64::from(digit - b'0');
        let digits = (self.fraction.iter()).fold(self.whole.iter().fold(0, push), push);
        Some(Number(match self.fraction.len() {
            // An `i64` has no negative zero.
            0 if self.is_negative && digits == 0 => return None,
            0 => Num::Int(if self.is_negative { -digits } else { digits }),
            len => Num::Decimal(Decimal::with_point(
                self.is_negative,
                digits as u128,
                len as u8,
            )),
        }))
    }
}

impl Number {
    /// The closest numbers at or below, and at or above, a numeral that may have too many digits.
    /// No `Number` lies between the two, so they can stand in for a bound without changing a verdict.
    #[doc(hidden)]
    pub fn neighbours(numeral: &str) -> Option<(Self, Self)> {
        let numeral = Numeral::whole_text(numeral).ok()?;
        let (digits, exponent, is_exact) = numeral.truncated();
        let number = |digits, exponent| {
            let decimal = Decimal::new(numeral.is_negative, digits, exponent);
            decimal.ok().map(Self::from_decimal)
        };
        // The neighbour that is nearer to zero is `inner`. As `u128::MAX` is no multiple of ten, it
        // stands between two numbers that have one digit less, and is the neighbour of both.
        let (inner, outer) = if is_exact {
            (number(digits, exponent), number(digits, exponent))
        } else if digits == u128::MAX {
            (
                number(digits, exponent),
                number(digits / 10 + 1, exponent + 1),
            )
        } else if digits == u128::MAX / 10 {
            (
                number(u128::MAX, exponent - 1),
                number(digits + 1, exponent),
            )
        } else {
            (number(digits, exponent), number(digits + 1, exponent))
        };
        let (inner, outer) = inner.zip(outer)?;
        Some((inner.min(outer), inner.max(outer)))
    }
}

/// Reads a number as JSON spells it. One past the limits is refused, never rounded.
impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Numeral::whole_text(text)?.number()?)
    }
}
