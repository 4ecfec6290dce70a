//! The JSON values that a schema holds, such as a `const` or a `default`.
//!
//! The runtime has a `Value` too, but that is read through the tape, which a build script should
//! not have to compile.

use std::fmt;
use std::hash::{Hash, Hasher};

use schemabind_core::Number;
use schemabind_core::escape::push_escaped;

use crate::maps::IndexMap;

/// A JSON value. Two are equal if JSON Schema calls them so.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    Array(Vec<Value>),
    Object(Members),
}

/// The members of an object.
pub type Members = IndexMap<String, Value>;

/// Makes a [`Value`]. Inside it, an expression of more than one token stands in parentheses.
#[macro_export]
macro_rules! json {
    (null) => { $crate::value::Value::Null };
    ({$($key:literal: $value:tt),* $(,)?}) => {
        $crate::value::Value::Object([$(($key.to_owned(), $crate::json!($value))),*].into_iter().collect())
    };
    ([$($item:tt),*]) => { $crate::value::Value::Array(vec![$($crate::json!($item)),*]) };
    (($other:expr)) => { $crate::value::Value::from($other) };
    ($other:expr) => { $crate::value::Value::from($other) };
}

#[allow(missing_docs)]
impl Value {
    pub fn is_null(&self) -> bool {
        *self == Self::Null
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub fn is_string(&self) -> bool {
        matches!(self, Self::String(_))
    }

    pub fn is_array(&self) -> bool {
        matches!(self, Self::Array(_))
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(_))
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_array(&self) -> Option<&[Self]> {
        match self {
            Self::Array(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_object(&self) -> Option<&Members> {
        match self {
            Self::Object(members) => Some(members),
            _ => None,
        }
    }

    /// The member under `key`, if this is an object that has one.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.as_object()?.get(key)
    }

    /// The same object with one more member. Any other value counts as an empty object.
    #[must_use]
    pub fn with(self, key: &str, value: impl Into<Self>) -> Self {
        let mut members = match self {
            Self::Object(members) => members,
            _ => Members::default(),
        };
        members.insert(key.to_owned(), value.into());
        Self::Object(members)
    }

    /// Sorts the members of every object in it by their keys.
    pub fn sort_all_objects(&mut self) {
        match self {
            Self::Array(items) => items.iter_mut().for_each(Self::sort_all_objects),
            Self::Object(members) => {
                members.sort_keys();
                members.values_mut().for_each(Self::sort_all_objects);
            }
            _ => {}
        }
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Null => {}
            Self::Bool(value) => value.hash(state),
            Self::Number(number) => number.hash(state),
            Self::String(text) => text.hash(state),
            Self::Array(items) => items.hash(state),
            Self::Object(members) => {
                // Equal objects may have their members in any order.
                let mut members = Vec::from_iter(members);
                members.sort_unstable_by_key(|(key, _)| *key);
                members.hash(state);
            }
        }
    }
}

/// Compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let quoted = |text| {
            let mut json = String::new();
            push_escaped(&mut json, text);
            json
        };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::String(text) => f.write_str(&quoted(text)),
            Self::Array(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(","))
            }
            Self::Object(members) => {
                let members = members
                    .iter()
                    .map(|(key, value)| format!("{}:{value}", quoted(key)));
                write!(f, "{{{}}}", Vec::from_iter(members).join(","))
            }
        }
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
    Number: Number, i32, i64, u64;
    String: String, &String, &str;
    Object: Members;
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::Array(items.into_iter().map(T::into).collect())
    }
}

/// An object.
impl<K: Into<String>> FromIterator<(K, Value)> for Value {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(members: I) -> Self {
        let members = members.into_iter().map(|(key, value)| (key.into(), value));
        Self::Object(members.collect())
    }
}
