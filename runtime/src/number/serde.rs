//! Numbers through serde, whose data model has no decimals.

use std::sync::LazyLock;

use serde_core::de::{Deserialize, Deserializer, Error as _};
use serde_core::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Num, Number, NumberError, Numeral};
use crate::{Error, Text, Value};

/// The name of the newtype in which a numeral reaches the runtime's own serializer.
pub(crate) const NUMERAL: &str = "$schemabind::numeral";

/// Whether some crate of the build has turned on serde_json's `arbitrary_precision`.
pub(crate) static SERDE_JSON_KEEPS_DIGITS: LazyLock<bool> =
    LazyLock::new(|| "1e999".parse::<serde_json::Number>().is_ok());

impl Number {
    /// Its JSON text.
    pub(crate) fn to_text(self) -> Text {
        compact_str::ToCompactString::to_compact_string(&self)
    }

    /// Whether its nearest double stands for the same value.
    pub(crate) fn survives_double(self) -> bool {
        Self(Num::Float(self.as_f64())) == self
    }

    /// Hands a decimal to a format that only has integers and doubles.
    fn serialize_binary<S: Serializer>(self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.is_integer() {
            return serializer.serialize_f64(self.as_f64());
        }
        // Draft 4 tells `2` from `2.0`, so a whole number changes its form only to keep its value.
        let is_double = self.survives_double();
        match (self.as_u64(), self.as_i64()) {
            _ if is_double && !self.is_integer_literal() => serializer.serialize_f64(self.as_f64()),
            (Some(int), _) => serializer.serialize_u64(int),
            (_, Some(int)) => serializer.serialize_i64(int),
            // Few formats have 128-bit integers.
            _ if is_double => serializer.serialize_f64(self.as_f64()),
            _ => match (self.as_u128(), self.as_i128()) {
                (Some(int), _) => serializer.serialize_u128(int),
                (_, Some(int)) => serializer.serialize_i128(int),
                _ => Err(S::Error::custom(
                    "this format cannot carry an integer beyond 128 bits",
                )),
            },
        }
    }
}

/// Text that serde_json writes has every digit. Other formats and `serde_json::Value` get the
/// nearest double of a fraction, and an integer that they cannot carry is an error.
impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Num::Int(int) => return serializer.serialize_i64(int),
            Num::Float(float) => return serializer.serialize_f64(float),
            Num::Decimal(_) => {}
        }
        // The error type tells the format, also through adapters such as `flatten`.
        let format = typeid::of::<S::Error>();
        let makes_doubles =
            typeid::of::<S::Ok>() == typeid::of::<serde_json::Value>() && !*SERDE_JSON_KEEPS_DIGITS;
        if format == typeid::of::<Error>() {
            serializer.serialize_newtype_struct(NUMERAL, self.to_text().as_str())
        } else if format == typeid::of::<serde_json::Error>() && !makes_doubles {
            let text = self.to_text();
            let raw: &RawValue = serde_json::from_str(&text).map_err(S::Error::custom)?;
            raw.serialize(serializer)
        } else {
            self.serialize_binary(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer)?
            .as_number()
            .ok_or_else(|| D::Error::custom("expected a number"))
    }
}

/// The nearest double, unless it is an integer of 64 bits or serde_json has `arbitrary_precision`.
impl From<Number> for serde_json::Number {
    fn from(number: Number) -> Self {
        let nearest = || Self::from_f64(number.as_f64()).expect("a `Number` is finite");
        match serde_json::to_value(number) {
            Ok(serde_json::Value::Number(converted)) => converted,
            _ => nearest(),
        }
    }
}

/// Only with serde_json's `arbitrary_precision` can a number be past the limits.
impl TryFrom<&serde_json::Number> for Number {
    type Error = Error;

    fn try_from(number: &serde_json::Number) -> Result<Self, Error> {
        let converted = if number.is_f64() && !*SERDE_JSON_KEEPS_DIGITS {
            number
                .as_f64()
                .ok_or(NumberError::NotFinite)
                .and_then(Self::from_parsed_f64)
        } else {
            Numeral::whole_text(&number.to_string()).and_then(Numeral::number)
        };
        Ok(converted?)
    }
}

/// Only with serde_json's `arbitrary_precision` can a number be past the limits.
impl TryFrom<serde_json::Number> for Number {
    type Error = Error;

    fn try_from(number: serde_json::Number) -> Result<Self, Error> {
        Self::try_from(&number)
    }
}
