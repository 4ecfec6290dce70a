//! Walks, measures and edits JSON documents.

use schemabind::{Number, Value};
use schemabind_model::load::{pointer_segments, pointer_to};

/// A value that a schema holds, as a document.
pub fn as_document(value: &schemabind_model::Value) -> Value {
    use schemabind_model::Value as Held;
    match value {
        Held::Null => Value::Null,
        Held::Bool(value) => Value::Bool(*value),
        Held::Number(number) => Value::Number(*number),
        Held::String(text) => text.into(),
        Held::Array(items) => items.iter().map(as_document).collect(),
        Held::Object(members) => members
            .iter()
            .map(|(key, it)| (key, as_document(it)))
            .collect(),
    }
}

/// Every number in a document.
pub fn all_numbers(value: &Value) -> Vec<Number> {
    match value {
        Value::Array(items) => items.iter().flat_map(all_numbers).collect(),
        Value::Object(members) => members.values().flat_map(all_numbers).collect(),
        _ => Vec::from_iter(value.as_number()),
    }
}

/// The items or members of a value, each with its index or key.
pub fn children(value: &Value) -> Vec<(String, &Value)> {
    let items = value.as_array().into_iter().flatten().enumerate();
    let members = value.as_object().into_iter().flatten();
    (items.map(|(position, item)| (position.to_string(), item)))
        .chain(members.map(|(key, member)| (key.to_owned(), member)))
        .collect()
}

/// Every value in a document with its JSON Pointer, outermost first.
pub fn all_values(document: &Value) -> Vec<(String, &Value)> {
    let mut found = vec![(String::new(), document)];
    let mut next = 0;
    while let Some((pointer, value)) = found.get(next).cloned() {
        let below = children(value).into_iter();
        found.extend(below.map(|(segment, child)| (pointer_to(&pointer, &segment), child)));
        next += 1;
    }
    found
}

/// The number of values in a document, counting every 16 bytes of text as one more.
pub fn size(value: &Value) -> usize {
    1 + match value {
        Value::String(text) => text.len() / 16,
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(members) => members.values().map(size).sum(),
        _ => 0,
    }
}

/// The number of arrays and objects around the innermost value, itself included.
pub fn depth(value: &Value) -> u64 {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Sets the value at `pointer`, or removes it. Nothing happens if what should hold it is missing.
pub fn put(document: &mut Value, pointer: &str, value: Option<Value>) {
    let Some((parent, _)) = pointer.rsplit_once('/') else {
        *document = value.unwrap_or_default();
        return;
    };
    let key = pointer_segments(pointer).next_back().unwrap_or_default();
    match (document.pointer_mut(parent), key.parse::<usize>(), value) {
        (Some(Value::Object(members)), _, Some(value)) => drop(members.insert(&*key, value)),
        (Some(Value::Object(members)), _, None) => drop(members.remove(&key)),
        (Some(Value::Array(items)), Ok(at), value) if at < items.len() => {
            items.splice(at..=at, value);
        }
        _ => {}
    }
}
