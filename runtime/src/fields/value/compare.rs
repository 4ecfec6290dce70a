//! `==` between a [`Value`] and Rust's scalars.

use crate::{Number, Value};

macro_rules! equal_to {
    ($($scalar:ty),* => |$value:ident, $other:ident| $equal:expr) => {$(
        impl PartialEq<$scalar> for Value {
            fn eq(&self, $other: &$scalar) -> bool {
                let $value = self;
                $equal
            }
        }

        impl PartialEq<Value> for $scalar {
            fn eq(&self, value: &Value) -> bool {
                value == self
            }
        }
    )*};
}

equal_to!(str, &str, String => |value, text| value.as_str() == Some(AsRef::<str>::as_ref(text)));
equal_to!(bool => |value, other| value.as_bool() == Some(*other));
equal_to!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize => |value, int| value.as_number() == Some(Number::from(*int)));
equal_to!(f32, f64 => |value, float| Number::try_from(*float).is_ok_and(|number| value.as_number() == Some(number)));

/// For the references that iterators yield.
macro_rules! reference_equal_to {
    ($($scalar:ty)*) => {$(
        impl PartialEq<$scalar> for &Value {
            fn eq(&self, other: &$scalar) -> bool {
                **self == *other
            }
        }
    )*};
}
reference_equal_to!(bool i8 i16 i32 i64 isize u8 u16 u32 u64 usize f32 f64);
