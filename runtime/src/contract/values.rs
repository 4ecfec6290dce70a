//! The ways to a [`Value`] that lead over a tape, and so obey the limits.

use std::borrow::Borrow;
use std::str::FromStr;

use serde_core::Serialize;
use serde_core::de::{Deserialize, DeserializeSeed, Deserializer};

use super::Contract;
use super::binding::{Binding, Input, unchecked};
use super::foreign::Append;
use crate::limits::Limits;
use crate::tape::{Builder, Fill};
use crate::{Error, Map, Value};

/// What [`Contract::from_value`] takes: a [`Value`], a `serde_json::Value`, or a reference to either.
pub trait JsonValue: Sealed {}

impl<T: Sealed> JsonValue for T {}

/// Nobody outside can name it, and so nobody can implement [`JsonValue`].
pub trait Sealed {
    fn append_to(&self, out: &mut Builder);
}

impl<T: Borrow<serde_json::Value>> Sealed for T {
    fn append_to(&self, out: &mut Builder) {
        if let Err(cause) = Fill(out).deserialize(self.borrow()) {
            out.refuse("json", cause.to_string());
        }
    }
}

macro_rules! own_values {
    ($($value:ty),*) => {$(
        impl Sealed for $value {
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

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        super::binding::deserialize(deserializer)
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

/// Refuses a value past the default limits.
impl TryFrom<serde_json::Map<String, serde_json::Value>> for Map {
    type Error = Error;

    fn try_from(entries: serde_json::Map<String, serde_json::Value>) -> Result<Self, Error> {
        entries
            .into_iter()
            .map(|(key, value)| Ok((key, Value::try_from(value)?)))
            .collect()
    }
}

/// Reads JSON text.
impl FromStr for Value {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        Self::from_json(json)
    }
}
