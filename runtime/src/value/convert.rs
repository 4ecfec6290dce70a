//! Conversions to and from [`Value`].

use std::borrow::{Borrow, Cow};

use serde_core::de::{Deserialize, DeserializeSeed, Deserializer};
use serde_core::{Serialize, Serializer};

use crate::binding::{Binding, Input, unchecked};
use crate::limits::Limits;
use crate::tape::{Append, Builder, Fill};
use crate::{Contract, Error, Map, Number, Text, Value};

/// What [`Contract::from_value`] takes: a [`Value`], a `serde_json::Value`, or a reference to either.
///
/// It is not meant to be implemented elsewhere.
pub trait JsonValue {
    #[doc(hidden)]
    fn append_to(&self, out: &mut Builder);
}

impl<T: Borrow<serde_json::Value>> JsonValue for T {
    fn append_to(&self, out: &mut Builder) {
        if let Err(cause) = Fill(out).deserialize(self.borrow()) {
            out.refuse("json", cause.to_string());
        }
    }
}

macro_rules! own_values {
    ($($value:ty),*) => {$(
        impl JsonValue for $value {
            fn append_to(&self, out: &mut Builder) {
                out.value::<Value>(self);
            }
        }
    )*};
}
own_values!(Value, &Value, &mut Value);

/// The JSON form of anything that serde can write, with every digit of its numbers.
///
/// NaN, the infinities, repeated keys and a value of more than 1 GiB are refused.
pub fn to_value(value: impl Serialize) -> Result<Value, Error> {
    let mut fill = |out: &mut Builder| {
        if let Err(cause) = value.serialize(Append {
            out,
            field_kinds: None,
        }) {
            out.refuse("json", cause.first_message().to_owned());
        }
    };
    // The value exists already, so its depth is no danger.
    let limits = Limits {
        max_bytes: Limits::LARGEST_MAX_BYTES,
        max_depth: usize::MAX,
        ..Limits::DEFAULT
    };
    let binding = Binding {
        limits,
        ..Binding::ANY
    };
    unchecked(&binding, Input::Filler(&mut fill), |root| {
        root.map(|root| root.read())
    })
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::String(text) => text.as_str().serialize(serializer),
            Self::Array(items) => items.serialize(serializer),
            Self::Object(entries) => entries.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::binding::deserialize(deserializer)
    }
}

/// A number that serde_json cannot hold becomes the nearest double.
impl From<Value> for serde_json::Value {
    fn from(value: Value) -> Self {
        Self::from(&value)
    }
}

/// A number that serde_json cannot hold becomes the nearest double.
impl From<&Value> for serde_json::Value {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => Self::Number((*number).into()),
            Value::String(text) => text.as_str().into(),
            Value::Array(items) => items.iter().collect(),
            Value::Object(entries) => entries.iter().collect(),
        }
    }
}

/// Refuses a value past the default limits.
impl TryFrom<serde_json::Value> for Value {
    type Error = Error;

    fn try_from(value: serde_json::Value) -> Result<Self, Error> {
        Self::from_value(value)
    }
}

/// Refuses a value past the default limits.
impl TryFrom<&serde_json::Value> for Value {
    type Error = Error;

    fn try_from(value: &serde_json::Value) -> Result<Self, Error> {
        Self::from_value(value)
    }
}

macro_rules! from_payloads {
    ($($variant:ident: $($from:ty),*;)*) => {$($(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}
from_payloads! {
    Bool: bool;
    Number: Number, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize;
    String: Text, String, &String, &str, Cow<'_, str>;
    Object: Map;
}

macro_rules! from_floats {
    ($($float:ty)*) => {$(
        /// NaN and the infinities become `null`, as in serde_json. `Number::try_from` refuses them.
        impl From<$float> for Value {
            fn from(float: $float) -> Self {
                Number::try_from(float).ok().into()
            }
        }
    )*};
}
from_floats!(f32 f64);

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Null
    }
}

/// `None` is `null`.
impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Null, T::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Clone + Into<Value>> From<&[T]> for Value {
    fn from(items: &[T]) -> Self {
        items.iter().cloned().collect()
    }
}

/// An array.
impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Array(items.into_iter().map(T::into).collect())
    }
}

/// An object.
impl<K: Into<Text>, V: Into<Value>> FromIterator<(K, V)> for Value {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self::Object(
            entries
                .into_iter()
                .map(|(key, value)| (key, value.into()))
                .collect(),
        )
    }
}
