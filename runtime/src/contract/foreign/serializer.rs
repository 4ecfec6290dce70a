//! Any value that implements `Serialize` to a tape, in the JSON form that serde_json would give it.

use std::fmt::Display;

use schemabind_core::serde::NUMERAL;
use serde_core::ser::{self, Error as _, Serialize, Serializer};

use super::known;
use crate::number::{NumberError, Numeral};
use crate::tape::{Builder, Open, kind};
use crate::{Error, Number, Text, Value};

/// Appends one value.
pub(crate) struct Append<'a, 'b> {
    pub out: &'a mut Builder<'b>,
    /// For a field of the user's type, the kinds that its schema takes. Such a type may think of
    /// itself as a string where the schema says number, or the other way round.
    pub field_kinds: Option<u8>,
}

/// Stops the serializer once the builder holds a refusal, which says why.
fn refused() -> Error {
    Error::custom("the value is refused")
}

impl<'a, 'b> Append<'a, 'b> {
    #[inline]
    pub fn value<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(Append {
            out: self.out,
            ..self
        })?;
        if known::number_of::<T>() != 0 {
            self.out.note_source(known::number_of::<T>());
        }
        Ok(())
    }

    /// Whether the schema takes `wanted` and none of `given`.
    fn converts(&self, given: u8, wanted: u8) -> bool {
        self.field_kinds
            .is_some_and(|kinds| kinds & given == 0 && kinds & wanted != 0)
    }

    #[inline]
    fn number(self, number: Number) -> Result<(), Error> {
        if self.converts(kind::NUMBER, kind::STRING) {
            self.out.text(&number.to_text());
        } else {
            self.out.number(number);
        }
        Ok(())
    }

    fn float(self, number: Result<Number, NumberError>) -> Result<(), Error> {
        let number = number?;
        if self.field_kinds.is_some() {
            // A float cannot tell `2` from `2.0`, and more schemas take the first.
            self.number(number.without_needless_fraction())
        } else {
            self.number(number)
        }
    }

    /// Opens an array or an object, inside an object with the one key `variant` if there is one.
    fn open(self, kind: u8, variant: Option<&str>) -> Result<Compound<'a, 'b>, Error> {
        let mut around = None;
        if let Some(variant) = variant {
            around = Some(self.out.object().ok_or_else(refused)?);
            self.out.key_text(variant);
        }
        let own = if kind == kind::OBJECT {
            self.out.object()
        } else {
            self.out.array()
        };
        let own = own.ok_or_else(refused)?;
        Ok(Compound {
            append: self,
            own,
            around,
        })
    }
}

macro_rules! serialize_integers {
    ($($method:ident $int:ty,)*) => {$(
        #[inline]
        fn $method(self, int: $int) -> Result<(), Error> {
            self.number(int.into())
        }
    )*};
}

impl<'a, 'b> Serializer for Append<'a, 'b> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'a, 'b>;
    type SerializeTuple = Compound<'a, 'b>;
    type SerializeTupleStruct = Compound<'a, 'b>;
    type SerializeTupleVariant = Compound<'a, 'b>;
    type SerializeMap = Compound<'a, 'b>;
    type SerializeStruct = Struct<'a, 'b>;
    type SerializeStructVariant = Compound<'a, 'b>;

    serialize_integers! {
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
    }

    fn serialize_bool(self, value: bool) -> Result<(), Error> {
        self.out.bool(value);
        Ok(())
    }

    fn serialize_f32(self, float: f32) -> Result<(), Error> {
        self.float(Number::from_f32(float))
    }

    fn serialize_f64(self, float: f64) -> Result<(), Error> {
        self.float(Number::from_f64(float).ok_or(NumberError::NotFinite))
    }

    fn serialize_char(self, value: char) -> Result<(), Error> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Result<(), Error> {
        if self.converts(kind::STRING, kind::NUMBER)
            && let Ok(numeral) = Numeral::whole_text(text)
        {
            return self.number(numeral.number()?);
        }
        self.out.text(text);
        Ok(())
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.serialize_str(&compact_str::format_compact!("{value}"))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Error> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.value(value)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.out.null();
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<(), Error> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
    ) -> Result<(), Error> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        if name == NUMERAL {
            return self.number(scalar_text(value)?.parse()?);
        }
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        let mut object = self.open(kind::OBJECT, None)?;
        object.member(variant, value)?;
        object.close()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'a, 'b>, Error> {
        self.open(kind::ARRAY, None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'a, 'b>, Error> {
        self.open(kind::ARRAY, None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Compound<'a, 'b>, Error> {
        self.open(kind::ARRAY, None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'a, 'b>, Error> {
        self.open(kind::ARRAY, Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a, 'b>, Error> {
        self.open(kind::OBJECT, None)
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Struct<'a, 'b>, Error> {
        if name.starts_with("$serde_json::private::") {
            return Ok(Struct::JsonText(self.out));
        }
        self.open(kind::OBJECT, None).map(Struct::Object)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'a, 'b>, Error> {
        self.open(kind::OBJECT, Some(variant))
    }
}

/// The text of a string, number or boolean.
fn scalar_text<T: Serialize + ?Sized>(value: &T) -> Result<Text, Error> {
    use serde_json::Value as Json;
    match serde_json::to_value(value).map_err(Error::custom)? {
        Json::String(text) => Ok(text.into()),
        scalar @ (Json::Number(_) | Json::Bool(_)) => Ok(scalar.to_string().into()),
        _ => Err(Error::custom(
            "a key must be a string, a number or a boolean",
        )),
    }
}

/// An array or object that is being filled.
pub(crate) struct Compound<'a, 'b> {
    append: Append<'a, 'b>,
    own: Open,
    /// The object that names an enum's variant.
    around: Option<Open>,
}

impl Compound<'_, '_> {
    fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let (out, field_kinds) = (&mut *self.append.out, self.append.field_kinds);
        Append { out, field_kinds }.value(value)?;
        out.has_room(0).then_some(()).ok_or_else(refused)
    }

    fn member<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Result<(), Error> {
        self.append.out.key_text(key);
        self.value(value)
    }

    fn close(self) -> Result<(), Error> {
        self.append.out.close(self.own);
        if let Some(around) = self.around {
            self.append.out.close(around);
        }
        Ok(())
    }
}

macro_rules! serialize_arrays {
    ($($trait:ident $method:ident,)*) => {$(
        impl ser::$trait for Compound<'_, '_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
                self.value(item)
            }

            fn end(self) -> Result<(), Error> {
                self.close()
            }
        }
    )*};
}
serialize_arrays! {
    SerializeSeq serialize_element,
    SerializeTuple serialize_element,
    SerializeTupleStruct serialize_field,
    SerializeTupleVariant serialize_field,
}

impl ser::SerializeMap for Compound<'_, '_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.append.out.key_text(&scalar_text(key)?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.value(value)
    }

    fn end(self) -> Result<(), Error> {
        self.close()
    }
}

impl ser::SerializeStructVariant for Compound<'_, '_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        self.member(key, value)
    }

    fn end(self) -> Result<(), Error> {
        self.close()
    }
}

/// A struct that is being appended.
pub(crate) enum Struct<'a, 'b> {
    Object(Compound<'a, 'b>),
    /// serde_json's raw values, and its numbers under `arbitrary_precision`: the one field is JSON text.
    JsonText(&'a mut Builder<'b>),
}

impl ser::SerializeStruct for Struct<'_, '_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        match self {
            Self::Object(object) => object.member(key, value),
            Self::JsonText(out) => {
                out.value(&scalar_text(value)?.parse::<Value>()?);
                Ok(())
            }
        }
    }

    fn end(self) -> Result<(), Error> {
        match self {
            Self::Object(object) => object.close(),
            Self::JsonText(_) => Ok(()),
        }
    }
}
