//! Numbers through serde, whose data model has no decimals.

use std::fmt;
use std::sync::LazyLock;

use serde_core::de::value::MapAccessDeserializer;
use serde_core::de::{self, Deserialize, Deserializer, MapAccess, Unexpected, Visitor};
use serde_core::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use super::raw_json;
use crate::Error;
use crate::number::{Num, Number, NumberError, Numeral};

/// The name of the newtype in which a numeral reaches the runtime's own serializer.
pub const NUMERAL: &str = "$schemabind::numeral";

/// Whether some crate of the build has turned on serde_json's `arbitrary_precision`.
pub static SERDE_JSON_KEEPS_DIGITS: LazyLock<bool> =
    LazyLock::new(|| "1e999".parse::<serde_json::Number>().is_ok());

impl Number {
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

/// Text that serde_json reads keeps every digit. Other formats give what their parser has made of it.
impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if raw_json::has_text::<D>() {
            return NumberVisitor::numeral(raw_json::next_value(deserializer)?.get());
        }
        deserializer.deserialize_any(NumberVisitor)
    }
}

/// Takes a number in any of serde's forms.
pub struct NumberVisitor;

impl NumberVisitor {
    fn numeral<E: de::Error>(text: &str) -> Result<Number, E> {
        let number = Numeral::whole_text(text).and_then(Numeral::number);
        number.map_err(E::custom)
    }
}

macro_rules! visit_integers {
    ($($method:ident $int:ty,)*) => {$(
        fn $method<E>(self, int: $int) -> Result<Number, E> {
            Ok(int.into())
        }
    )*};
}

impl<'de> Visitor<'de> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number")
    }

    visit_integers!(visit_i64 i64, visit_u64 u64, visit_i128 i128, visit_u128 u128,);

    fn visit_f64<E: de::Error>(self, float: f64) -> Result<Number, E> {
        Number::from_parsed_f64(float).map_err(E::custom)
    }

    /// serde's own message would quote the text.
    fn visit_str<E: de::Error>(self, _: &str) -> Result<Number, E> {
        Err(E::invalid_type(Unexpected::Other("text"), &self))
    }

    /// The runtime's own deserializer hands over a numeral in bytes.
    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Number, E> {
        match str::from_utf8(bytes) {
            Ok(numeral) if typeid::of::<E>() == typeid::of::<Error>() => Self::numeral(numeral),
            _ => Err(E::invalid_type(Unexpected::Bytes(bytes), &self)),
        }
    }

    /// With `arbitrary_precision`, serde_json hands over a numeral in a map.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Number, A::Error> {
        let number = serde_json::Number::deserialize(MapAccessDeserializer::new(map))?;
        Self::numeral(&number.to_string())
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

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Number {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        serde_json::Number::json_schema(generator)
    }
}
