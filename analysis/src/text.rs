//! JSON values as text: for ids, for sentences and for terminals.

use schemabind::{Number, Value};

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

/// Files of accepted findings hold ids that are made from this text, so it must not change.
fn canonical_number(number: Number) -> String {
    let (is_negative, digits, exponent) = number.to_parts();
    match number.as_i128() {
        Some(whole) => whole.to_string(),
        None if survives_rounding(number) => serde_json::json!(number.as_f64()).to_string(),
        None => format!("{}{digits}e{exponent}", if is_negative { "-" } else { "" }),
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
