//! Any self-describing serde input to a tape.

use std::fmt;
use std::sync::LazyLock;

use serde_core::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::builder::Builder;
use super::vocabulary::OTHER;
use crate::number::Num;

/// Whether some crate has turned on serde_json's `arbitrary_precision`, under which a number arrives
/// as an object with one special key. Otherwise that key is as good as any other.
static NUMBERS_ARE_OBJECTS: LazyLock<bool> =
    LazyLock::new(|| "1e999".parse::<serde_json::Number>().is_ok());

/// Appends one value. Its errors only stop the deserializer: the builder's refusal says why.
pub(crate) struct Fill<'f, 'b>(pub &'f mut Builder<'b>);

impl Fill<'_, '_> {
    fn numeral<E>(self, text: &str) -> Result<(), E> {
        self.0.number_or_refusal(Num::parse(text));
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
        self.0.number(Num::Int(value));
        Ok(())
    }

    #[inline]
    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.0.number(Num::unsigned(value));
        Ok(())
    }

    fn visit_i128<E>(self, value: i128) -> Result<(), E> {
        self.numeral(&value.to_string())
    }

    fn visit_u128<E>(self, value: u128) -> Result<(), E> {
        self.numeral(&value.to_string())
    }

    #[inline]
    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.0.number_or_refusal(Num::finite(value));
        Ok(())
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0.text(text);
        Ok(())
    }

    #[inline(never)]
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let array = self.0.array().ok_or_else(stop)?;
        while items.next_element_seed(Fill(self.0))?.is_some() {
            if !self.0.has_room(0) {
                return Err(stop());
            }
        }
        self.0.close(array);
        Ok(())
    }

    #[inline(never)]
    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let own_key = self.0.key;
        let object = self.0.object().ok_or_else(stop)?;
        let mut first = true;
        while let Some(wraps) = members.next_key_seed(FillKey {
            builder: self.0,
            first,
        })? {
            if let Some(wrapped) = wraps {
                let text: String = members.next_value()?;
                self.0.unopen(object, own_key);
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
        self.0.close(object);
        Ok(())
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
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_str(self),
            false => deserializer.deserialize_any(self),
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
        Ok(match key {
            _ if word != OTHER || !self.first || !key.starts_with('$') => None,
            "$serde_json::private::Number" if *NUMBERS_ARE_OBJECTS => Some(Wrapped::Number),
            "$__toml_private_datetime" if std::any::type_name::<E>().starts_with("toml") => {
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
