//! Exact arithmetic on `digits × 10^exponent`. No step takes time or memory in the size of the exponent.

use std::cmp::Ordering;
use std::fmt::{self, Write};

use super::{LARGEST_EXACT, NumberError, Numeral};

/// No digit of a number stands further to the right of the point.
pub(super) const MAX_DECIMAL_PLACES: i64 = 9_999;

/// All that `u128` holds.
pub const POWERS_OF_TEN: [u128; 39] = {
    let mut powers = [1; 39];
    let mut at = 1;
    while at < powers.len() {
        powers[at] = powers[at - 1] * 10;
        at += 1;
    }
    powers
};

/// A value and its spelling. For `-1.2500e7`:
///
/// ```text
/// value      is_negative: true   digits: 12500   exponent: 3
/// spelling   fraction_len: 4     has_exponent: true   written_exponent: 7
/// ```
///
/// `digits` may lack some of the zeros that a numeral ends in, so `exponent` is at least
/// `written_exponent - fraction_len`, and the difference is the number of those zeros.
// With the alignment of `u128`, a `Number` would take 32 bytes and not 24.
#[derive(Debug, Clone, Copy)]
#[repr(Rust, packed(8))]
pub struct Decimal {
    digits: u128,
    exponent: i16,
    fraction_len: u16,
    written_exponent: i16,
    has_exponent: bool,
    pub(super) is_negative: bool,
}

/// `digits × 10^power`, if that fits.
#[inline]
fn scaled(digits: u128, power: u32) -> Option<u128> {
    match POWERS_OF_TEN.get(power as usize) {
        Some(scale) => digits.checked_mul(*scale),
        None => (digits == 0).then_some(0),
    }
}

impl Decimal {
    /// A plain integer.
    #[inline]
    pub(super) const fn integer(is_negative: bool, magnitude: u128) -> Self {
        Self::with_point(is_negative, magnitude, 0)
    }

    /// `digits` with a point before the last `fraction_len` of them.
    #[inline]
    pub const fn with_point(is_negative: bool, digits: u128, fraction_len: u8) -> Self {
        Self {
            digits,
            exponent: -(fraction_len as i16),
            fraction_len: fraction_len as u16,
            written_exponent: 0,
            has_exponent: false,
            is_negative,
        }
    }

    /// The shortest decimal that rounds to a finite double.
    pub(super) fn shortest(float: f64) -> Self {
        let mut buffer = zmij::Buffer::new();
        let decimal = Numeral::whole_text(buffer.format_finite(float)).and_then(Numeral::decimal);
        decimal.expect("a finite double is within the limits")
    }

    /// The value, if it is within the limits, in its usual spelling.
    pub(super) fn new(
        is_negative: bool,
        mut digits: u128,
        mut exponent: i64,
    ) -> Result<Self, NumberError> {
        if digits == 0 {
            return Ok(Self::integer(is_negative, 0));
        }
        while exponent < -MAX_DECIMAL_PLACES && digits.is_multiple_of(10) {
            digits /= 10;
            exponent += 1;
        }
        if exponent < -MAX_DECIMAL_PLACES {
            return Err(NumberError::TooSmall);
        }
        if exponent > f64::MAX_10_EXP.into() {
            return Err(NumberError::TooLarge);
        }
        let decimal = Self::within_limits(is_negative, digits, exponent as i16);
        // Only an exponent this large can take 39 digits past the largest double.
        if exponent + 39 > f64::MAX_10_EXP.into() && decimal.to_f64().is_infinite() {
            return Err(NumberError::TooLarge);
        }
        Ok(decimal)
    }

    /// The value in its usual spelling, which has an exponent only in place of many zeros.
    #[inline]
    pub(super) const fn within_limits(is_negative: bool, digits: u128, exponent: i16) -> Self {
        let after_first = if digits == 0 {
            0
        } else {
            digits.ilog10() as i16
        };
        let power_of_first = exponent + after_first;
        let has_exponent = power_of_first < -6 || (power_of_first > 20 && exponent > 0);
        let (fraction_len, written_exponent) = if has_exponent {
            (after_first as u16, power_of_first)
        } else if exponent < 0 {
            (exponent.unsigned_abs(), 0)
        } else {
            (0, 0)
        };
        Self {
            digits,
            exponent,
            fraction_len,
            written_exponent,
            has_exponent,
            is_negative,
        }
    }

    /// The same value, spelled as a numeral of it was, unless that spelling is absurdly long.
    pub(super) fn spelled(self, fraction_len: usize, written_exponent: Option<i64>) -> Self {
        let written = written_exponent.unwrap_or(0);
        if fraction_len as i64 > MAX_DECIMAL_PLACES || written.abs() > MAX_DECIMAL_PLACES {
            // A point or an exponent makes it no integer to draft 4, so one must stay.
            return Self {
                has_exponent: true,
                ..self
            };
        }
        Self {
            // Any exponent gives zero its value; this one asks for no more zeros.
            exponent: if self.digits == 0 {
                (written - fraction_len as i64) as i16
            } else {
                self.exponent
            },
            fraction_len: fraction_len as u16,
            written_exponent: written as i16,
            has_exponent: written_exponent.is_some(),
            ..self
        }
    }

    #[inline]
    pub(super) fn is_integer_literal(self) -> bool {
        self.fraction_len == 0 && !self.has_exponent
    }

    /// What [`Self::with_point`] would make it from, if it is a fraction of up to 18 places whose digits fit `i64`.
    #[inline]
    pub fn as_short_fraction(self) -> Option<(i64, u8)> {
        let digits = i64::try_from(self.digits)
            .ok()
            .filter(|digits| *digits != 0)?;
        let is_short = (1..=18).contains(&{ self.fraction_len })
            && !self.has_exponent
            && self.exponent == -(self.fraction_len as i16);
        is_short.then_some((
            if self.is_negative { -digits } else { digits },
            self.fraction_len as u8,
        ))
    }

    pub(super) fn is_whole(self) -> bool {
        self.exponent >= 0 || self.whole_magnitude().is_some()
    }

    /// The absolute value, if it is whole and fits.
    pub(super) fn whole_magnitude(self) -> Option<u128> {
        let power = self.exponent.unsigned_abs().into();
        if self.exponent >= 0 || self.digits == 0 {
            return scaled(self.digits, power);
        }
        let unit = scaled(1, power)?;
        self.digits.is_multiple_of(unit).then(|| self.digits / unit)
    }

    /// The sign, the digits without trailing zeros, and their exponent.
    pub(super) fn normal_parts(self) -> (bool, u128, i32) {
        let mut digits = self.digits;
        let mut exponent = i32::from(self.exponent);
        if digits == 0 {
            return (false, 0, 0);
        }
        while digits.is_multiple_of(10) {
            digits /= 10;
            exponent += 1;
        }
        (self.is_negative, digits, exponent)
    }

    /// -1, 0 or 1.
    #[inline]
    fn signum(self) -> i8 {
        i8::from(self.digits != 0) * if self.is_negative { -1 } else { 1 }
    }

    #[inline]
    pub(super) fn compare(self, other: Self) -> Ordering {
        self.signum().cmp(&other.signum()).then_with(|| {
            // The side with the larger exponent is brought to the smaller one. If it then
            // overflows, it is the greater, since the other side does fit.
            let gap = self.exponent.abs_diff(other.exponent).into();
            // The fields of a packed struct can be copied, but not borrowed.
            let own = self.digits;
            let others = other.digits;
            let by_magnitude = if self.exponent >= other.exponent {
                scaled(own, gap).map_or(Ordering::Greater, |own| own.cmp(&others))
            } else {
                scaled(others, gap).map_or(Ordering::Less, |others| own.cmp(&others))
            };
            if self.is_negative {
                by_magnitude.reverse()
            } else {
                by_magnitude
            }
        })
    }

    pub(super) fn is_multiple_of(self, step: Self) -> bool {
        if self.digits == 0 || step.digits == 0 {
            return self.digits == 0;
        }
        let gap = u32::from(self.exponent.abs_diff(step.exponent));
        if self.exponent <= step.exponent {
            // A step that overflows is larger than the value.
            return scaled(step.digits, gap).is_some_and(|step| self.digits.is_multiple_of(step));
        }
        // The value is `digits × 2^gap × 5^gap`. Those twos and fives cancel the step's own.
        let mut divisor = step.digits >> step.digits.trailing_zeros().min(gap);
        for _ in 0..gap {
            if !divisor.is_multiple_of(5) {
                break;
            }
            divisor /= 5;
        }
        self.digits.is_multiple_of(divisor)
    }

    /// The nearest double.
    #[inline]
    pub(super) fn to_f64(self) -> f64 {
        let magnitude = match (u64::try_from(self.digits), self.exponent) {
            // Both operands are exact as doubles, so the division is the only rounding.
            (Ok(digits @ ..=LARGEST_EXACT), -18..=0) => {
                let unit = POWERS_OF_TEN[usize::from(self.exponent.unsigned_abs())];
                digits as i64 as f64 / unit as i64 as f64
            }
            _ => self.long_magnitude_to_f64(),
        };
        if self.is_negative {
            -magnitude
        } else {
            magnitude
        }
    }

    fn long_magnitude_to_f64(self) -> f64 {
        let Self {
            digits, exponent, ..
        } = self;
        if digits != 0 && (-19..=0).contains(&exponent) {
            // With the digits shifted up to bit 126 or 127, the quotient has over 60 bits, of which
            // the cast keeps 53. Setting the last bit for a remainder keeps it from looking like a tie.
            let shift = digits.leading_zeros().saturating_sub(1);
            let unit = POWERS_OF_TEN[usize::from(exponent.unsigned_abs())];
            let quotient = (digits << shift) / unit;
            let is_inexact = quotient * unit != digits << shift;
            let two_to_minus_shift = f64::from_bits(u64::from(1023 - shift) << 52);
            return (quotient | u128::from(is_inexact)) as f64 * two_to_minus_shift;
        }
        let text = compact_str::format_compact!("{digits}e{exponent}");
        text.parse().expect("digits and an exponent spell a float")
    }

    /// Appends its JSON text.
    pub(super) fn write(self, out: &mut impl Write) -> fmt::Result {
        let fraction_len = usize::from(self.fraction_len);
        let mut buffer = itoa::Buffer::new();
        let mut digits = match u64::try_from(self.digits) {
            Ok(short) => buffer.format(short),
            Err(_) => buffer.format(self.digits),
        };
        let dropped_zeros = i32::from(self.exponent) - i32::from(self.written_exponent)
            + i32::from(self.fraction_len);
        let padded;
        if dropped_zeros > 0 {
            padded = digits.to_owned() + &"0".repeat(dropped_zeros as usize);
            digits = &padded;
        }
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(fraction_len));
        if self.is_negative {
            out.write_char('-')?;
        }
        out.write_str(if whole.is_empty() { "0" } else { whole })?;
        if fraction_len > 0 {
            out.write_char('.')?;
            (fraction.len()..fraction_len).try_for_each(|_| out.write_char('0'))?;
            out.write_str(fraction)?;
        }
        if self.has_exponent {
            write!(out, "e{}", { self.written_exponent })?;
        }
        Ok(())
    }
}
