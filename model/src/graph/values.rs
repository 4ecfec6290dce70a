//! JSON values compared as JSON Schema compares them: `1` equals `1.0`.

use std::cmp::Ordering;

use serde_json::{Number, Value};

/// The value of a whole number that fits in 128 bits.
pub fn whole(number: &Number) -> Option<i128> {
    let float = || {
        number
            .as_f64()
            .filter(|float| float.fract() == 0.0 && float.abs() < 1e38)
    };
    number
        .as_i128()
        .or_else(|| float().map(|float| float as i128))
}

/// The nearest double.
pub fn float(number: &Number) -> f64 {
    number.as_f64().unwrap_or_default()
}

/// Orders numbers by their exact values.
pub fn compare(a: &Number, b: &Number) -> Ordering {
    match (whole(a), whole(b)) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => float(a).total_cmp(&float(b)),
    }
}

/// Whether two values are equal.
pub fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => compare(a, b).is_eq(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| b.get(key).is_some_and(|b| equal(a, b)))
        }
        _ => a == b,
    }
}
