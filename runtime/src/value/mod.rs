//! Any JSON value.

mod serde;

use std::fmt;
use std::ops::Index;

use crate::{Map, Number, Text};

/// Any JSON value: the type of a place where the schema allows anything.
///
/// Unlike `serde_json::Value`, to and from which it converts, it keeps the order of keys, compares
/// numbers by value, and stores short strings inline.
///
/// ```
/// use schemabind::{Contract, Value};
///
/// let value = Value::from_json(r#"{"b": [1.0, "x"], "a": null}"#)?;
/// assert_eq!(value["b"][1].as_str(), Some("x"));
/// assert_eq!(value.to_string(), r#"{"b":[1.0,"x"],"a":null}"#);
/// # Ok::<(), schemabind::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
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

    /// The entries, if it is an object.
    pub fn as_object(&self) -> Option<&Map> {
        if let Self::Object(entries) = self {
            Some(entries)
        } else {
            None
        }
    }

    /// The value under `key`, if it is an object that has one.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.as_object()?.get(key)
    }
}

/// `null` where there is no such entry.
impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&Value::Null)
    }
}

/// `null` where there is no such item.
impl Index<usize> for Value {
    type Output = Value;

    fn index(&self, position: usize) -> &Value {
        self.as_array()
            .and_then(|items| items.get(position))
            .unwrap_or(&Value::Null)
    }
}

/// Compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

macro_rules! from_variants {
    ($($variant:ident: $($from:ty),*;)*) => {$($(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}
from_variants! {
    Bool: bool;
    Number: Number, i8, i16, i32, i64, u8, u16, u32, u64, usize;
    String: Text, String, &str;
    Array: Vec<Value>;
    Object: Map;
}
