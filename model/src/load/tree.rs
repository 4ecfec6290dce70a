//! A JSON value that knows where each of its parts was written.

use std::sync::Arc;

use crate::value::Members;
use crate::{Number, Value};
use schemabind_core::pointer::pointer_segments;

use super::NUMBER_IN_RANGE;
use crate::maps::IndexMap;
use crate::report::Span;

/// A value and its place in a source.
#[derive(Debug, Clone, PartialEq)]
pub struct Json {
    /// Where it was written.
    pub span: Span,
    /// What was written.
    pub value: JsonValue,
}

/// The content of a [`Json`].
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum JsonValue {
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    Array(Vec<Arc<Json>>),
    Object(IndexMap<String, Member>),
    /// Something that JSON cannot hold. That is an error only where a keyword needs the value,
    /// so an example never refuses a file.
    Invalid {
        /// What was written, if it is a scalar.
        text: String,
        /// What should have stood there.
        wanted: &'static str,
    },
}

/// An entry of an object.
#[derive(Debug, Clone, PartialEq)]
pub struct Member {
    /// Where its key was written.
    pub key_span: Span,
    /// Its value.
    pub value: Arc<Json>,
}

impl Json {
    /// The value of `key`, if this is an object that has it.
    pub fn get(&self, key: &str) -> Option<&Arc<Json>> {
        Some(&self.as_object()?.get(key)?.value)
    }

    /// Whether this is an object in which `key` is true.
    pub fn is_set(&self, key: &str) -> bool {
        self.get(key)
            .is_some_and(|flag| flag.as_bool() == Some(true))
    }

    /// The value of `key`, if this is an object in which that is a string.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// The keys and values of an object. Any other value has none.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Arc<Json>)> {
        let members = self.as_object().into_iter().flatten();
        members.map(|(key, member)| (key.as_str(), &member.value))
    }

    /// The items of an array. Any other value has none.
    pub fn items(&self) -> &[Arc<Json>] {
        self.as_array().unwrap_or_default()
    }

    /// Whether this can be a schema: an object or a boolean.
    pub fn is_schema(&self) -> bool {
        matches!(self.value, JsonValue::Object(_) | JsonValue::Bool(_))
    }

    /// A copy of an object after `edit` has changed its entries. Any other value stays as it is.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut IndexMap<String, Member>)) -> Arc<Json> {
        let mut copy = self.clone();
        if let JsonValue::Object(members) = &mut copy.value {
            edit(members);
        }
        Arc::new(copy)
    }

    /// The first part that JSON cannot hold, and what should have stood there.
    pub fn first_invalid(&self) -> Option<(Span, &'static str)> {
        if let JsonValue::Invalid { wanted, .. } = self.value {
            return Some((self.span, wanted));
        }
        let mut parts = self
            .items()
            .iter()
            .chain(self.entries().map(|(_, value)| value));
        parts.find_map(|part| part.first_invalid())
    }

    /// The entries, if this is an object.
    pub fn as_object(&self) -> Option<&IndexMap<String, Member>> {
        match &self.value {
            JsonValue::Object(members) => Some(members),
            _ => None,
        }
    }

    /// The items, if this is an array.
    pub fn as_array(&self) -> Option<&[Arc<Json>]> {
        match &self.value {
            JsonValue::Array(items) => Some(items),
            _ => None,
        }
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            JsonValue::String(text) => Some(text),
            _ => None,
        }
    }

    /// The value, if this is a boolean.
    pub fn as_bool(&self) -> Option<bool> {
        match self.value {
            JsonValue::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if this is a number.
    pub fn as_number(&self) -> Option<Number> {
        match self.value {
            JsonValue::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The closest numbers at or below, and at or above this one. They differ if it has too many digits.
    pub fn as_neighbours(&self) -> Option<(Number, Number)> {
        match &self.value {
            JsonValue::Invalid {
                text,
                wanted: NUMBER_IN_RANGE,
            } => Number::neighbours(text),
            _ => self.as_number().map(|number| (number, number)),
        }
    }

    /// The value, if this is a whole number from zero up. One past 64 bits counts as the largest.
    pub fn as_count(&self) -> Option<u64> {
        let (below, above) = self.as_neighbours()?;
        let is_count = below.is_integer() && above.is_integer() && below >= Number::from(0);
        is_count.then(|| below.as_u64().unwrap_or(u64::MAX))
    }

    /// The entry or item that one segment of a JSON Pointer names.
    pub fn child(&self, segment: &str) -> Option<&Arc<Json>> {
        match &self.value {
            JsonValue::Array(items) => items.get(segment.parse::<usize>().ok()?),
            _ => self.get(segment),
        }
    }

    /// The value that a JSON Pointer leads to.
    pub fn at<'j>(self: &'j Arc<Self>, pointer: &str) -> Option<&'j Arc<Json>> {
        pointer_segments(pointer).try_fold(self, |json, segment| json.child(&segment))
    }

    /// The same, to change it. What shares a part on the way keeps the old one.
    pub(crate) fn at_mut(&mut self, pointer: &str) -> Option<&mut Json> {
        pointer_segments(pointer).try_fold(self, |json, segment| {
            Some(Arc::make_mut(match &mut json.value {
                JsonValue::Object(members) => &mut members.get_mut(&*segment)?.value,
                JsonValue::Array(items) => items.get_mut(segment.parse::<usize>().ok()?)?,
                _ => return None,
            }))
        })
    }

    /// The value without its places. Keys are sorted, so that their order in the file changes nothing.
    pub fn to_value(&self) -> Value {
        match &self.value {
            JsonValue::Null => Value::Null,
            JsonValue::Bool(value) => Value::Bool(*value),
            JsonValue::Number(number) => Value::Number(*number),
            JsonValue::String(text) | JsonValue::Invalid { text, .. } => Value::from(text),
            JsonValue::Array(items) => {
                Value::Array(items.iter().map(|item| item.to_value()).collect())
            }
            JsonValue::Object(_) => {
                let members = self
                    .entries()
                    .map(|(key, value)| (key.to_owned(), value.to_value()));
                let mut members: Members = members.collect();
                members.sort_keys();
                Value::Object(members)
            }
        }
    }
}
