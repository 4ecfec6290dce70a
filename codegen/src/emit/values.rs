//! Values of a schema as code.

use serde_json::{Number, Value};

use crate::code::{Code, code, list};
use crate::words::Words;
use schemabind_model::graph::{Kinds, values};

/// The runtime's constants for kinds, the widest first.
const KIND_NAMES: [(&str, u8); 10] = [
    ("NUMBER", 28),
    ("INTEGER", 12),
    ("NULL", 1),
    ("BOOLEAN", 2),
    ("PLAIN_INTEGER", 4),
    ("WHOLE_FLOAT", 8),
    ("FRACTION", 16),
    ("STRING", 32),
    ("ARRAY", 64),
    ("OBJECT", 128),
];

fn kind_names(kinds: Kinds, names: &[(&str, u8)]) -> Code {
    let (mut left, mut text) = (kinds.bits(), String::new());
    for (name, bits) in names {
        if left & bits == *bits {
            left &= !bits;
            text += name;
            text += if left == 0 { "" } else { " | " };
        }
    }
    Code::verbatim(text)
}

/// A set of kinds as a value.
pub(super) fn kinds(kinds: Kinds) -> Code {
    match kinds.is_empty() {
        true => code!("0"),
        false => kind_names(kinds, &KIND_NAMES),
    }
}

/// A pattern for the kind of a value that is one of `kinds`.
pub(super) fn kind_pattern(kinds: Kinds) -> Code {
    kind_names(kinds, &KIND_NAMES[2..])
}

pub(super) fn count(count: u64) -> Code {
    match count {
        u64::MAX => code!("u64::MAX"),
        _ => code!("{}", count),
    }
}

/// A `Num`. A whole number that 64 bits hold is an integer, however it was written.
pub(super) fn number(number: &Number) -> Code {
    match values::whole(number) {
        Some(whole) if i64::try_from(whole).is_ok() => code!("Int({})", whole),
        Some(whole) if u64::try_from(whole).is_ok() => code!("Uint({})", whole),
        _ => code!("Float({})", values::float(number)),
    }
}

/// A `Literal`.
pub(super) fn literal(value: &Value, words: &Words) -> Code {
    match value {
        Value::Null => code!("Literal::Null"),
        Value::Bool(value) => code!("Literal::Bool({})", value),
        Value::Number(value) => code!("Literal::Number({})", number(value)),
        Value::String(text) => code!("Literal::Word({})", words.word(text)),
        Value::Array(items) => code!("Literal::Array({})", literals(items, words)),
        Value::Object(members) => {
            let members: Vec<_> = sorted(members)
                .map(|(key, member)| code!("({}, {})", words.word(key), literal(member, words)))
                .collect();
            code!("Literal::Object(&[{}])", list(&members))
        }
    }
}

/// A slice of `Literal`s.
pub(super) fn literals<'v>(values: impl IntoIterator<Item = &'v Value>, words: &Words) -> Code {
    let values: Vec<_> = values
        .into_iter()
        .map(|value| literal(value, words))
        .collect();
    code!("&[{}]", list(&values))
}

/// The order of a `serde_json::Map` depends on a cargo feature, which the output must not.
fn sorted(members: &serde_json::Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    members
        .iter()
        .collect::<std::collections::BTreeMap<_, _>>()
        .into_iter()
}

/// Compact JSON, the same with any feature of serde_json.
pub(super) fn json_text(value: &Value) -> String {
    let mut value = value.clone();
    value.sort_all_objects();
    value.to_string()
}
