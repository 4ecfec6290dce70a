//! [`Value`] as a serde `Deserializer`, which also reads the fields of the user's own types.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::marker::PhantomData;

use schemabind_core::serde::NumberVisitor;
use serde_core::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde_core::de::{
    DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Unexpected, Visitor,
};
use serde_core::forward_to_deserialize_any;

use super::digits::{until_settled, visit_digits};
use crate::number::{Num, Numeral};
use crate::tape::Fill;
use crate::{Error, Map, Number, Value};

/// A borrowed value. Unlike `&Value`, it can show a string that stands on a tape.
#[derive(Clone, Copy)]
pub(crate) enum View<'a> {
    Null,
    Bool(bool),
    Number(Number),
    Text(&'a str),
    Array(&'a [Value]),
    Object(&'a Map),
}

impl Value {
    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        match self {
            Self::Null => View::Null,
            Self::Bool(value) => View::Bool(*value),
            Self::Number(number) => View::Number(*number),
            Self::String(text) => View::Text(text),
            Self::Array(items) => View::Array(items),
            Self::Object(entries) => View::Object(entries),
        }
    }
}

/// The numbers that a field has asked for as `f32` or `f64`, and that these cannot hold exactly.
pub(crate) type Rounded = RefCell<BTreeSet<Number>>;

/// Reads the field of a type that the user has chosen.
#[inline]
pub(crate) fn deserialize_field<T: DeserializeOwned>(
    view: View,
    rounded: &Rounded,
) -> Result<T, Error> {
    until_settled(|| T::deserialize(Reader::<Lent>::new(view, Role::Field(rounded))))
}

/// What a value is read as.
#[derive(Clone, Copy)]
enum Role<'a> {
    /// Itself, as serde_json would give it.
    Plain,
    /// The key of an object, whose text may spell a number or a boolean.
    Key,
    /// A field of the user's type, or a part of one. It gets a number as digits or digits as a
    /// number, whichever it asks for.
    Field(&'a Rounded),
}

/// How strings that live for `'a` reach a visitor that may keep them for `'de`.
trait Strings<'a, 'de> {
    fn visit<V: Visitor<'de>>(text: &'a str, visitor: V) -> Result<V::Value, Error>;
}

/// The value outlives the result, which may borrow from it.
struct Lent;

impl<'de> Strings<'de, 'de> for Lent {
    fn visit<V: Visitor<'de>>(text: &'de str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_borrowed_str(text)
    }
}

/// The value is dropped after it has been read.
struct Copied;

impl<'a, 'de> Strings<'a, 'de> for Copied {
    fn visit<V: Visitor<'de>>(text: &'a str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(text)
    }
}

struct Reader<'a, S> {
    view: View<'a>,
    role: Role<'a>,
    strings: PhantomData<S>,
}

impl<'a, S> Reader<'a, S> {
    fn new(view: View<'a>, role: Role<'a>) -> Self {
        Self {
            view,
            role,
            strings: PhantomData,
        }
    }

    /// The number that it is, or that it spells where text may stand for one.
    fn number(&self) -> Option<Number> {
        match self.view {
            View::Number(number) => Some(number),
            View::Text(text) if !matches!(self.role, Role::Plain) => {
                Numeral::whole_text(text).and_then(Numeral::number).ok()
            }
            _ => None,
        }
    }

    /// Notes the number if `is_exact` says that a float cannot hold it.
    fn note_float(&self, is_exact: impl FnOnce(Number) -> bool) {
        if let Role::Field(rounded) = self.role {
            rounded
                .borrow_mut()
                .extend(self.number().filter(|number| !is_exact(*number)));
        }
    }

    fn members(&self, entries: &'a Map) -> impl Iterator<Item = (Self, Self)> + use<'a, S> {
        let role = self.role;
        entries.iter().map(move |(key, value)| {
            (
                Self::new(View::Text(key), Role::Key),
                Self::new(value.view(), role),
            )
        })
    }
}

/// Visits the narrowest of serde's integers that holds `number`, or else its double.
fn visit_integer<'de, V: Visitor<'de>>(number: Number, visitor: V) -> Result<V::Value, Error> {
    if let Some(int) = number.as_u64() {
        visitor.visit_u64(int)
    } else if let Some(int) = number.as_i64() {
        visitor.visit_i64(int)
    } else if let Some(int) = number.as_u128() {
        visitor.visit_u128(int)
    } else if let Some(int) = number.as_i128() {
        visitor.visit_i128(int)
    } else {
        visitor.visit_f64(number.as_f64())
    }
}

/// Visits a number for a visitor that has not said which type it wants.
fn visit_any_number<'de, V: Visitor<'de>>(
    number: Number,
    role: Role,
    visitor: V,
) -> Result<V::Value, Error> {
    let in_serde_types = |visitor: V| {
        // Few visitors take 128-bit integers, so those are the last resort.
        let is_short = number.is_integer_literal() && (number.is_i64() || number.is_u64());
        if is_short || (number.is_integer() && !number.survives_double()) {
            visit_integer(number, visitor)
        } else {
            visitor.visit_f64(number.as_f64())
        }
    };
    match number.0 {
        // Our own visitors take the numeral as bytes, and so keep every digit.
        Num::Decimal(_)
            if [typeid::of::<Fill>(), typeid::of::<NumberVisitor>()]
                .contains(&typeid::of::<V>()) =>
        {
            visitor.visit_bytes(number.to_text().as_bytes())
        }
        Num::Decimal(_) if matches!(role, Role::Field(_)) => {
            visit_digits(number, visitor, in_serde_types)
        }
        _ => in_serde_types(visitor),
    }
}

macro_rules! deserialize_integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            // The text "1.0" would be written back as "1", which is another string.
            let keeps_spelling = |number: &Number| number.is_integer_literal() || matches!(self.view, View::Number(_));
            match self.number().filter(keeps_spelling) {
                Some(number) => visit_integer(number, visitor),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'a, 'de, S: Strings<'a, 'de>> Deserializer<'de> for Reader<'a, S> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view {
            View::Null => visitor.visit_unit(),
            View::Bool(value) => visitor.visit_bool(value),
            View::Number(number) => visit_any_number(number, self.role, visitor),
            View::Text(text) => S::visit(text, visitor),
            View::Array(items) => {
                let items = items.iter().map(|item| Self::new(item.view(), self.role));
                SeqDeserializer::new(items).deserialize_any(visitor)
            }
            View::Object(entries) => {
                MapDeserializer::new(self.members(entries)).deserialize_any(visitor)
            }
        }
    }

    deserialize_integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        // Going through a double would round twice.
        match self.number().map(|number| number.to_text().parse::<f32>()) {
            Some(Ok(float)) if float.is_finite() => {
                self.note_float(|number| Number::from_f32(float) == Ok(number));
                visitor.visit_f32(float)
            }
            Some(_) => Err(Error::custom("the number is too large for an f32")),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note_float(Number::survives_double);
        match self.number() {
            Some(number) => visitor.visit_f64(number.as_f64()),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view {
            View::Text(text @ ("true" | "false")) if matches!(self.role, Role::Key) => {
                visitor.visit_bool(text == "true")
            }
            _ => self.deserialize_any(visitor),
        }
    }

    #[inline]
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view {
            View::Text(text) => S::visit(text, visitor),
            View::Number(number) if matches!(self.role, Role::Field(_)) => {
                visitor.visit_str(&number.to_text())
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view {
            View::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    /// A variant is its name, or an object with its name as the one key.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.view {
            View::Text(name) => visitor.visit_enum(name.into_deserializer()),
            View::Object(entries) if entries.len() == 1 => visitor.visit_enum(
                MapAccessDeserializer::new(MapDeserializer::new(self.members(entries))),
            ),
            View::Object(_) => Err(Error::invalid_value(
                Unexpected::Map,
                &"an object with one key",
            )),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        char bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier
    }
}

impl<'a, 'de, S: Strings<'a, 'de>> IntoDeserializer<'de, Error> for Reader<'a, S> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Implements `Deserializer` for a value by passing every method on to a [`Reader`].
macro_rules! deserializer {
    ($value:ty, $strings:ty) => {
        impl<'de> Deserializer<'de> for $value {
            type Error = Error;

            deserializer! {
                @methods $strings,
                deserialize_any() deserialize_bool() deserialize_f32() deserialize_f64() deserialize_char()
                deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
                deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
                deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
                deserialize_option() deserialize_unit() deserialize_seq() deserialize_map()
                deserialize_identifier() deserialize_ignored_any() deserialize_tuple(len: usize)
                deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
                deserialize_tuple_struct(name: &'static str, len: usize)
                deserialize_struct(name: &'static str, fields: &'static [&'static str])
                deserialize_enum(name: &'static str, variants: &'static [&'static str])
            }
        }

        impl<'de> IntoDeserializer<'de, Error> for $value {
            type Deserializer = Self;

            fn into_deserializer(self) -> Self {
                self
            }
        }
    };
    (@methods $strings:ty, $($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> Result<V::Value, Error> {
            Reader::<$strings>::new(self.view(), Role::Plain).$method($($name,)* visitor)
        }
    )*};
}
deserializer!(&'de Value, Lent);
deserializer!(Value, Copied);
