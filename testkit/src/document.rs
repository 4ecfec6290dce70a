//! Small questions about JSON documents.

use schemabind::{Number, Value};
use schemabind_model::load::{pointer_segments, pointer_to};

use crate::numbers::survives_rounding;

/// A text that two values share if and only if JSON Schema calls them equal.
pub fn canonical(value: &Value) -> String {
    match value {
        Value::Number(number) => canonical_number(*number),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(canonical).collect();
            format!("[{}]", items.join(","))
        }
        Value::Object(members) => {
            let member = |(key, value)| format!("{}:{}", serde_json::json!(key), canonical(value));
            let mut members: Vec<_> = members.iter().map(member).collect();
            members.sort_unstable();
            format!("{{{}}}", members.join(","))
        }
        _ => value.to_string(),
    }
}

/// The ids of findings hold this text, so a number that 0.1.0 could read keeps the form it had there.
fn canonical_number(number: Number) -> String {
    let (is_negative, digits, exponent) = number.to_parts();
    match number.as_i128() {
        Some(whole) => whole.to_string(),
        None if survives_rounding(number) => serde_json::json!(number.as_f64()).to_string(),
        None => format!("{}{digits}e{exponent}", if is_negative { "-" } else { "" }),
    }
}

/// Every number in a document.
pub fn numbers(value: &Value) -> Vec<Number> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Object(members) => members.values().flat_map(numbers).collect(),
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
pub fn places(document: &Value) -> Vec<(String, &Value)> {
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

/// A value as JSON, cut to fit in a sentence.
pub fn brief(value: &Value) -> String {
    shortened(value.to_string(), 60)
}

/// `text`, or its first `most` characters and an ellipsis.
pub fn shortened(text: String, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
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

/// The same JSON text, with escapes for the characters that a terminal would act on.
pub fn printable_json(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for c in json.chars() {
        // JSON has the lower ones only as white space between values.
        if c > ' ' && schemabind_model::report::steers_display(c) {
            text += &format!("\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    text
}
