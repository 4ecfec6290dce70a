//! A JSON number, with its exact value.

mod convert;
mod decimal;
mod numeral;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

pub use decimal::{Decimal, POWERS_OF_TEN};
pub(crate) use numeral::NOT_FINITE;
pub use numeral::{NumberError, Numeral};

/// A number with its exact decimal value. It is written as it was read: `19.90` keeps its zero.
///
/// It holds every 128-bit integer and every decimal of up to 38 significant digits, within the
/// range of a double and down to the 9,999th decimal place. One that is made from an `f64` is the
/// shortest decimal that rounds to that `f64`. Equality, order and hash go by value.
///
/// ```
/// # use schemabind_core as schemabind;
/// use schemabind::Number;
///
/// let price: Number = "99999999999999.90".parse()?;
/// assert_eq!(price.to_string(), "99999999999999.90");
/// assert!(price < "99999999999999.900000001".parse::<Number>()?);
/// assert_eq!(Number::try_from(1.0)?, Number::from(1));
/// assert!(Number::try_from(f64::NAN).is_err());
/// # Ok::<(), schemabind::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Number(#[doc(hidden)] pub Num);

/// The forms of a number. `Decimal` could hold them all; the others spare the common cases a conversion.
#[derive(Debug, Clone, Copy)]
pub enum Num {
    /// Written without a point or an exponent.
    Int(i64),
    /// A finite double, which stands for the shortest decimal that rounds to it.
    Float(f64),
    /// Any other.
    Decimal(Decimal),
}

impl Num {
    /// A constant of a schema, from the parts that [`Number::to_parts`] gave the generator.
    #[inline]
    pub const fn decimal(is_negative: bool, digits: u128, exponent: i16) -> Self {
        Self::Decimal(Decimal::within_limits(is_negative, digits, exponent))
    }
}

impl From<Number> for Num {
    fn from(number: Number) -> Self {
        number.0
    }
}

/// Up to here, every integer is a double. Beyond, a double may be the rounded form of another integer.
const LARGEST_EXACT: u64 = 1 << 53;

impl Number {
    /// The number for a double, unless that is NaN or infinite.
    #[inline]
    pub fn from_f64(float: f64) -> Option<Self> {
        float.is_finite().then_some(Self(Num::Float(float)))
    }

    /// The nearest double.
    #[inline]
    pub fn as_f64(self) -> f64 {
        match self.0 {
            Num::Int(int) => int as f64,
            Num::Float(float) => float,
            Num::Decimal(decimal) => decimal.to_f64(),
        }
    }

    /// The integer that it is, if `i64` holds it. `2.0` counts; one made from a double beyond 2^53 does not.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        match self.0 {
            Num::Int(int) => Some(int),
            _ => self.as_i128()?.try_into().ok(),
        }
    }

    /// The integer that it is, if `u64` holds it. See [`Self::as_i64`].
    #[inline]
    pub fn as_u64(self) -> Option<u64> {
        match self.0 {
            Num::Int(int) => int.try_into().ok(),
            _ => self.as_u128()?.try_into().ok(),
        }
    }

    /// The integer that it is, if `i128` holds it. See [`Self::as_i64`].
    pub fn as_i128(self) -> Option<i128> {
        match self.sign_and_magnitude()? {
            (true, magnitude) => 0_i128.checked_sub_unsigned(magnitude),
            (false, magnitude) => magnitude.try_into().ok(),
        }
    }

    /// The integer that it is, if `u128` holds it. See [`Self::as_i64`].
    pub fn as_u128(self) -> Option<u128> {
        let (is_negative, magnitude) = self.sign_and_magnitude()?;
        (!is_negative || magnitude == 0).then_some(magnitude)
    }

    /// Whether it is negative, and its absolute value, if it is known to be that integer.
    fn sign_and_magnitude(self) -> Option<(bool, u128)> {
        match self.0 {
            Num::Int(int) => Some((int < 0, int.unsigned_abs().into())),
            Num::Float(float) => (self.is_integer() && float.abs() <= LARGEST_EXACT as f64)
                .then(|| (float < 0.0, u128::from(float.abs() as u64))),
            Num::Decimal(decimal) => Some((decimal.is_negative, decimal.whole_magnitude()?)),
        }
    }

    /// Whether it is whole, however it is written: `2`, `2.0` and `2e40` are.
    #[inline]
    pub fn is_integer(self) -> bool {
        match self.0 {
            Num::Int(_) => true,
            // Every double that is too large for the cast is whole.
            Num::Float(float) => float.abs() >= 9e18 || float as i64 as f64 == float,
            Num::Decimal(decimal) => decimal.is_whole(),
        }
    }

    /// Whether it is written without a decimal point or exponent.
    #[inline]
    pub fn is_integer_literal(self) -> bool {
        match self.0 {
            Num::Int(_) => true,
            Num::Float(_) => false,
            Num::Decimal(decimal) => decimal.is_integer_literal(),
        }
    }

    /// Whether [`Self::as_i64`] gives a value.
    #[inline]
    pub fn is_i64(self) -> bool {
        self.as_i64().is_some()
    }

    /// Whether [`Self::as_u64`] gives a value.
    pub fn is_u64(self) -> bool {
        self.as_u64().is_some()
    }

    /// Whether it is written with a decimal point or an exponent.
    pub fn is_f64(self) -> bool {
        !self.is_integer_literal()
    }

    /// Whether it is `step` times an integer. This is exact, so 0.07 is a multiple of 0.01.
    pub fn is_multiple_of(self, step: Self) -> bool {
        if let (Num::Int(int), Num::Int(step)) = (self.0, step.0) {
            return int.unsigned_abs().is_multiple_of(step.unsigned_abs());
        }
        self.decimal().is_multiple_of(step.decimal())
    }

    /// Whether it is negative, its digits without trailing zeros, and the power of ten that they are
    /// multiplied by. Equal numbers have equal parts; zero is `(false, 0, 0)`.
    #[doc(hidden)]
    pub fn to_parts(self) -> (bool, u128, i32) {
        self.decimal().normal_parts()
    }

    /// The number with these parts, if it is within the limits. A whole number below 1e21, or
    /// with the exponent 0, is written as a plain integer.
    #[doc(hidden)]
    pub fn from_parts(is_negative: bool, digits: u128, exponent: i32) -> Option<Self> {
        let decimal = Decimal::new(is_negative, digits, exponent.into());
        decimal.ok().map(Self::from_decimal)
    }

    /// The same value, written without a fraction if it is whole.
    #[doc(hidden)]
    pub fn without_needless_fraction(self) -> Self {
        if !self.is_integer() {
            return self;
        }
        if let Some(int) = self.as_i64() {
            return int.into();
        }
        let (is_negative, digits, exponent) = self.to_parts();
        Self::from_parts(is_negative, digits, exponent).unwrap_or(self)
    }

    /// The most compact form that keeps the value and the spelling of `decimal`.
    fn from_decimal(decimal: Decimal) -> Self {
        let number = Self(Num::Decimal(decimal));
        match number.as_i64() {
            // An `i64` has no negative zero.
            Some(int) if decimal.is_integer_literal() && (int < 0) == decimal.is_negative => {
                Self(Num::Int(int))
            }
            _ => number,
        }
    }

    #[inline]
    pub(crate) fn decimal(self) -> Decimal {
        match self.0 {
            Num::Int(int) => Decimal::integer(int < 0, int.unsigned_abs().into()),
            Num::Float(float) => Decimal::shortest(float),
            Num::Decimal(decimal) => decimal,
        }
    }

    /// Its JSON text.
    #[doc(hidden)]
    pub fn to_text(self) -> crate::Text {
        let mut text = crate::Text::default();
        self.write(&mut text).expect("a `Text` takes any text");
        text
    }

    /// Whether its nearest double stands for the same value.
    #[doc(hidden)]
    #[inline]
    pub fn survives_double(self) -> bool {
        let is_short = match self.0 {
            Num::Int(int) => int.unsigned_abs() <= LARGEST_EXACT,
            Num::Float(_) => true,
            // A double keeps any 15 digits.
            Num::Decimal(decimal) => (decimal.as_short_fraction())
                .is_some_and(|(digits, _)| digits.unsigned_abs() < 10_u64.pow(f64::DIGITS)),
        };
        is_short || Self(Num::Float(self.as_f64())) == self
    }

    /// Appends its JSON text.
    #[inline]
    #[doc(hidden)]
    pub fn write(self, out: &mut impl fmt::Write) -> fmt::Result {
        match self.0 {
            Num::Int(int) => out.write_str(itoa::Buffer::new().format(int)),
            Num::Float(float) => out.write_str(zmij::Buffer::new().format_finite(float)),
            Num::Decimal(decimal) => decimal.write(out),
        }
    }

    fn cmp_mixed(self, other: Self) -> Ordering {
        if matches!(self.0, Num::Float(_)) || matches!(other.0, Num::Float(_)) {
            // Rounding keeps the order, so only a tie needs the digits of the double.
            let order = self.as_f64().partial_cmp(&other.as_f64());
            if let Some(order @ (Ordering::Less | Ordering::Greater)) = order {
                return order;
            }
        }
        self.decimal().compare(other.decimal())
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.0, other.0) {
            (Num::Int(a), Num::Int(b)) => a.cmp(&b),
            // A double from serde against the usual bound, which is exact as a double.
            (Num::Float(a), Num::Int(b)) if b.unsigned_abs() <= LARGEST_EXACT => {
                a.partial_cmp(&(b as f64)).unwrap_or(Ordering::Equal)
            }
            // The same for a fraction from text. That saves 3% of writing or reading prices.
            (Num::Decimal(a), Num::Int(b))
                if let Some((digits, places)) = a.as_short_fraction() =>
            {
                let unit = POWERS_OF_TEN[usize::from(places)] as i64;
                i128::from(digits).cmp(&(i128::from(b) * i128::from(unit)))
            }
            _ => self.cmp_mixed(*other),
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
        let order = self.as_f64().partial_cmp(other)?;
        Some(order.then_with(|| match self.as_i64() {
            // A tie with an integer means that the double is whole, so the cast is exact.
            Some(int) => i128::from(int).cmp(&(*other as i128)),
            None => self.cmp(&Self(Num::Float(*other))),
        }))
    }
}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_parts().hash(state);
    }
}

impl Default for Number {
    fn default() -> Self {
        Self(Num::Int(0))
    }
}

/// Every digit. With a precision, as in `{:.2}`, the nearest double is formatted.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.precision().is_some() {
            return self.as_f64().fmt(f);
        }
        let text = self.to_text();
        let unsigned = text.strip_prefix('-');
        f.pad_integral(unsigned.is_none(), "", unsigned.unwrap_or(&text))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
