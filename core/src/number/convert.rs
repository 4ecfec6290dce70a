//! Conversions between [`Number`] and Rust's numbers.

use super::{Decimal, Num, Number, NumberError, Numeral};
use crate::Error;

macro_rules! from_narrow_integers {
    ($($int:ty)*) => {$(
        impl From<$int> for Number {
            #[inline]
            fn from(int: $int) -> Self {
                Self(Num::Int(int.into()))
            }
        }
    )*};
}
from_narrow_integers!(i8 i16 i32 i64 u8 u16 u32);

macro_rules! from_wide_integers {
    ($($int:ty)*) => {$(
        impl From<$int> for Number {
            #[inline]
            fn from(int: $int) -> Self {
                Self(i64::try_from(int).map_or_else(
                    |_| Num::Decimal(Decimal::integer(int < 1, int.abs_diff(0) as u128)),
                    Num::Int,
                ))
            }
        }
    )*};
}
from_wide_integers!(isize i128 u64 usize u128);

macro_rules! to_integers {
    ($($int:ident by $exact:ident),*) => {$(
        /// Refuses a fraction, and an integer out of range.
        impl TryFrom<Number> for $int {
            type Error = Error;

            fn try_from(number: Number) -> Result<Self, Error> {
                let int = number.$exact().and_then(|int| int.try_into().ok());
                int.ok_or_else(|| Error::whole("range", format!("{number} is no {}", stringify!($int))))
            }
        }
    )*};
}
to_integers!(i8 by as_i64, i16 by as_i64, i32 by as_i64, i64 by as_i64, isize by as_i64, i128 by as_i128);
to_integers!(u8 by as_u64, u16 by as_u64, u32 by as_u64, u64 by as_u64, usize by as_u64, u128 by as_u128);

/// Refuses NaN and the infinities.
impl TryFrom<f64> for Number {
    type Error = Error;

    fn try_from(float: f64) -> Result<Self, Error> {
        Ok(Self::from_f64(float).ok_or(NumberError::NotFinite)?)
    }
}

/// The shortest decimal that rounds to the `f32`, so `0.1_f32` is 0.1. Refuses NaN and the infinities.
impl TryFrom<f32> for Number {
    type Error = Error;

    fn try_from(float: f32) -> Result<Self, Error> {
        Ok(Self::from_f32(float)?)
    }
}

impl Number {
    #[doc(hidden)]
    pub fn from_f32(float: f32) -> Result<Self, NumberError> {
        if !float.is_finite() {
            return Err(NumberError::NotFinite);
        }
        Numeral::whole_text(zmij::Buffer::new().format_finite(float))?.number()
    }

    /// The number for a double that a serde format has read.
    #[inline]
    #[doc(hidden)]
    pub fn from_parsed_f64(float: f64) -> Result<Self, NumberError> {
        // serde_json reads the integer `-0` as this double, and draft 4 must still take it.
        if float.to_bits() == (-0.0_f64).to_bits() {
            return Ok(Self(Num::Decimal(Decimal::integer(true, 0))));
        }
        Self::from_f64(float).ok_or(NumberError::NotFinite)
    }
}

/// The nearest double.
impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        number.as_f64()
    }
}
