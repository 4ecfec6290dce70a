//! Any self-describing serde input to a tape.

use std::any::type_name;
use std::fmt;

use schemabind_core::serde::SERDE_JSON_KEEPS_DIGITS;
use serde_core::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected,
    VariantAccess, Visitor,
};

use super::builder::Builder;
use super::token::kind;
use super::vocabulary::OTHER;
use crate::Number;
use crate::number::Numeral;

/// Appends one value to a builder that does not print. Its errors only stop the deserializer: the builder's refusal says why.
pub(crate) struct Fill<'f, 'b>(pub &'f mut Builder<'b>);

impl Fill<'_, '_> {
    fn numeral<E>(self, text: &str) -> Result<(), E> {
        self.0
            .number_or_refusal(Numeral::whole_text(text).and_then(Numeral::number));
        Ok(())
    }

    #[inline]
    fn integer<E>(self, int: impl Into<Number>) -> Result<(), E> {
        self.0.push_number(int.into());
        Ok(())
    }
}

#[cold]
fn stop<E: Error>() -> E {
    E::custom("the document is refused")
}

impl<'de> DeserializeSeed<'de> for Fill<'_, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Fill<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    #[inline]
    fn visit_unit<E>(self) -> Result<(), E> {
        self.0.null();
        Ok(())
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    #[inline]
    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.0.bool(value);
        Ok(())
    }

    #[inline]
    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.integer(value)
    }

    #[inline]
    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.integer(value)
    }

    fn visit_i128<E>(self, value: i128) -> Result<(), E> {
        self.integer(value)
    }

    fn visit_u128<E>(self, value: u128) -> Result<(), E> {
        self.integer(value)
    }

    #[inline]
    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        match Number::from_parsed_f64(value) {
            Ok(number) => self.0.push_number(number),
            refused => self.0.number_or_refusal(refused),
        }
        Ok(())
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0.push_text(text);
        Ok(())
    }

    /// The runtime's own deserializer has no other use for bytes, and hands over numerals in them.
    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<(), E> {
        match str::from_utf8(bytes) {
            Ok(numeral) if typeid::of::<E>() == typeid::of::<crate::Error>() => {
                self.numeral(numeral)
            }
            _ => Err(E::invalid_type(Unexpected::Bytes(bytes), &self)),
        }
    }

    /// ciborium shows a CBOR tag as a variant of the tag and the value. serde's derives never see the tag.
    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<(), A::Error> {
        let (name, variant) = data.variant::<String>()?;
        if name == "@@TAGGED@@" {
            variant.tuple_variant(2, SkipTag(self))
        } else {
            Err(Error::invalid_type(Unexpected::Enum, &self))
        }
    }

    #[inline(never)]
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let array = self.0.open(kind::ARRAY, self.0.key).ok_or_else(stop)?;
        while items.next_element_seed(Fill(self.0))?.is_some() {
            if !self.0.has_room(0) {
                return Err(stop());
            }
        }
        self.0.close_token(array);
        Ok(())
    }

    #[inline(never)]
    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let own_key = self.0.key;
        let kinds_before = self.0.kinds;
        let object = self.0.open(kind::OBJECT, own_key).ok_or_else(stop)?;
        let mut first = true;
        while let Some(wraps) = members.next_key_seed(FillKey {
            builder: self.0,
            first,
        })? {
            if let Some(wrapped) = wraps {
                let text: String = members.next_value()?;
                self.0.undo_open(object, own_key, kinds_before);
                return match wrapped {
                    Wrapped::Number => self.numeral(&text),
                    Wrapped::DateTime => self.visit_str(&text),
                };
            }
            members.next_value_seed(Fill(self.0))?;
            if !self.0.has_room(0) {
                return Err(stop());
            }
            first = false;
        }
        self.0.close_token(object);
        Ok(())
    }
}

/// Appends the value after a CBOR tag.
struct SkipTag<'f, 'b>(Fill<'f, 'b>);

impl<'de> Visitor<'de> for SkipTag<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a tag and a value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        parts.next_element::<IgnoredAny>()?;
        parts
            .next_element_seed(self.0)?
            .ok_or_else(|| Error::custom("a tag has no value"))
    }
}

/// A scalar that its format hands over as an object with one special key.
enum Wrapped {
    Number,
    DateTime,
}

/// Sets the next key. Binary formats have keys that are numbers or booleans; they count as their text.
struct FillKey<'f, 'b> {
    builder: &'f mut Builder<'b>,
    first: bool,
}

impl<'de> DeserializeSeed<'de> for FillKey<'_, '_> {
    type Value = Option<Wrapped>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        // Left to guess, a YAML reader turns the key `on` into `true`, and `010` into a number.
        // But under `flatten` or `untagged`, serde has buffered the guess, and cannot give text for it.
        let is_buffered = type_name::<D>().starts_with("serde::");
        if deserializer.is_human_readable() && !is_buffered {
            deserializer.deserialize_str(self)
        } else {
            deserializer.deserialize_any(self)
        }
    }
}

impl Visitor<'_> for FillKey<'_, '_> {
    type Value = Option<Wrapped>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key that is a string")
    }

    #[inline]
    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        let word = self.builder.key_text(key);
        // Any document may have such a key, so it is special only from a format that uses it.
        Ok(match key {
            _ if word != OTHER || !self.first || !key.starts_with('$') => None,
            "$serde_json::private::Number" if *SERDE_JSON_KEEPS_DIGITS => Some(Wrapped::Number),
            "$__toml_private_datetime" if type_name::<E>().starts_with("toml") => {
                Some(Wrapped::DateTime)
            }
            _ => None,
        })
    }

    fn visit_bool<E: Error>(self, key: bool) -> Result<Self::Value, E> {
        self.visit_str(&key.to_string())
    }

    fn visit_i64<E: Error>(self, key: i64) -> Result<Self::Value, E> {
        self.visit_str(&key.to_string())
    }

    fn visit_u64<E: Error>(self, key: u64) -> Result<Self::Value, E> {
        self.visit_str(&key.to_string())
    }
}
