//! Any JSON value.

mod compare;
mod convert;
mod index;

use std::fmt;

pub use index::ValueIndex;

use crate::pointer::pointer_segments;
use crate::{Map, Number, Text};

/// Any JSON value: the type of a place where the schema allows anything.
///
/// It has the methods of `serde_json::Value`, to and from which it converts. Unlike that, it keeps
/// the order of keys and every digit, compares numbers by value, and stores short strings inline.
/// It is a serde `Deserializer`, so any type can be read from it.
///
/// ```
/// use schemabind::{Contract, Value};
///
/// let mut value = Value::from_json(r#"{"b": [1.0, "x"], "a": null}"#)?;
/// assert_eq!(value["b"][1], "x");
/// value["a"] = 2.into();
/// assert_eq!(value.to_string(), r#"{"b":[1.0,"x"],"a":2}"#);
/// # Ok::<(), schemabind::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(Number),
    /// A string.
    String(Text),
    /// An array.
    Array(Vec<Value>),
    /// An object.
    Object(Map),
}

impl Value {
    /// Whether it is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether it is `true` or `false`.
    pub fn is_boolean(&self) -> bool {
        matches!(self, Self::Bool(_))
    }

    /// Whether it is a number.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// Whether it is an integer that `i64` holds.
    pub fn is_i64(&self) -> bool {
        self.as_i64().is_some()
    }

    /// Whether it is an integer that `u64` holds.
    pub fn is_u64(&self) -> bool {
        self.as_u64().is_some()
    }

    /// Whether it is a number that is written with a decimal point or an exponent.
    pub fn is_f64(&self) -> bool {
        self.as_number().is_some_and(Number::is_f64)
    }

    /// Whether it is a string.
    pub fn is_string(&self) -> bool {
        matches!(self, Self::String(_))
    }

    /// Whether it is an array.
    pub fn is_array(&self) -> bool {
        matches!(self, Self::Array(_))
    }

    /// Whether it is an object.
    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(_))
    }

    /// `()`, if it is `null`.
    pub fn as_null(&self) -> Option<()> {
        self.is_null().then_some(())
    }

    /// The boolean that it is.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self {
            Some(*value)
        } else {
            None
        }
    }

    /// The number that it is.
    pub fn as_number(&self) -> Option<Number> {
        if let Self::Number(number) = self {
            Some(*number)
        } else {
            None
        }
    }

    /// The integer that it is, if `i64` holds it. `2.0` counts.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_number()?.as_i64()
    }

    /// The integer that it is, if `u64` holds it. `2.0` counts.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_number()?.as_u64()
    }

    /// The nearest double, if it is a number.
    pub fn as_f64(&self) -> Option<f64> {
        self.as_number().map(Number::as_f64)
    }

    /// The string that it is.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self {
            Some(text)
        } else {
            None
        }
    }

    /// The items, if it is an array.
    pub fn as_array(&self) -> Option<&[Value]> {
        if let Self::Array(items) = self {
            Some(items)
        } else {
            None
        }
    }

    /// The items, to change them.
    pub fn as_array_mut(&mut self) -> Option<&mut Vec<Value>> {
        if let Self::Array(items) = self {
            Some(items)
        } else {
            None
        }
    }

    /// The entries, if it is an object.
    pub fn as_object(&self) -> Option<&Map> {
        if let Self::Object(entries) = self {
            Some(entries)
        } else {
            None
        }
    }

    /// The entries, to change them.
    pub fn as_object_mut(&mut self) -> Option<&mut Map> {
        if let Self::Object(entries) = self {
            Some(entries)
        } else {
            None
        }
    }

    /// The value under a key of an object, or at a position of an array.
    pub fn get(&self, index: impl ValueIndex) -> Option<&Value> {
        index.find(self)
    }

    /// The same, to change it.
    pub fn get_mut(&mut self, index: impl ValueIndex) -> Option<&mut Value> {
        index.find_mut(self)
    }

    /// The value that a JSON Pointer such as `/items/0/sku` leads to.
    pub fn pointer(&self, pointer: &str) -> Option<&Value> {
        let start = is_pointer(pointer).then_some(self)?;
        pointer_segments(pointer).try_fold(start, |value, segment| match value {
            Self::Array(items) => items.get(position(&segment)?),
            _ => value.get(&*segment),
        })
    }

    /// The same, to change it.
    pub fn pointer_mut(&mut self, pointer: &str) -> Option<&mut Value> {
        let start = is_pointer(pointer).then_some(self)?;
        pointer_segments(pointer).try_fold(start, |value, segment| match value {
            Self::Array(items) => items.get_mut(position(&segment)?),
            _ => value.get_mut(&*segment),
        })
    }

    /// Takes out the value, and leaves `null`.
    pub fn take(&mut self) -> Value {
        std::mem::take(self)
    }

    /// Sorts the entries of every object in it by their keys.
    pub fn sort_all_objects(&mut self) {
        match self {
            Self::Array(items) => items.iter_mut().for_each(Self::sort_all_objects),
            Self::Object(entries) => {
                entries.sort_keys();
                entries.values_mut().for_each(Self::sort_all_objects);
            }
            _ => {}
        }
    }
}

fn is_pointer(text: &str) -> bool {
    text.is_empty() || text.starts_with('/')
}

/// The position that a segment names. RFC 6901 allows no sign and no leading zero.
fn position(segment: &str) -> Option<usize> {
    let is_plain = segment == "0" || !segment.starts_with(['0', '+']);
    segment.parse().ok().filter(|_| is_plain)
}

/// Compact JSON, or indented JSON with `{:#}`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let json = if f.alternate() {
            serde_json::to_string_pretty(self)
        } else {
            serde_json::to_string(self)
        };
        f.write_str(&json.map_err(|_| fmt::Error)?)
    }
}
