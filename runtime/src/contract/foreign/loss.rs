//! Finds out whether a value of the user's type has kept every digit that it was read from.
//!
//! serde has no way to ask, and a type such as `rust_decimal::Decimal` rounds in silence. So the
//! value is written again, and its numbers are compared with those that were read.

use schemabind_core::syntax::{Event, numerals};
use serde_core::Serialize;

use super::deserializer::{Rounded, View};
use super::known;
use crate::number::Num;
use crate::{Number, Value};

/// Whether `value` has lost a digit of `read`. The numbers that became floats do not count.
#[inline]
pub(super) fn loses_digits<T: Serialize>(read: View, value: &T, rounded: &Rounded) -> bool {
    let may_lose = match known::number_of::<T>() {
        0 => has_digits_to_lose(read),
        _ => numeral(read).is_some_and(|number| !number.is_some_and(is_short)),
    };
    // A value that cannot be written is refused then.
    may_lose && serde_json::to_string(value).is_ok_and(|json| written_differs(read, &json, rounded))
}

/// A feature of rust_decimal has it write doubles, so a short number must survive that too.
#[inline]
fn is_short(number: Number) -> bool {
    let is_plain = match number.0 {
        Num::Int(_) => true,
        Num::Decimal(decimal) => decimal.as_short_fraction().is_some(),
        Num::Float(_) => false,
    };
    is_plain && number.survives_double()
}

fn has_digits_to_lose(read: View) -> bool {
    match read {
        View::Array(items) => items.iter().any(|it| has_digits_to_lose(it.view())),
        View::Object(members) => members.values().any(|it| has_digits_to_lose(it.view())),
        // Every type for numbers holds such an integer, or refuses it.
        _ => numeral(read).is_some_and(|it| {
            it.and_then(Number::as_i64)
                .is_none_or(|int| i32::try_from(int).is_err())
        }),
    }
}

fn written_differs(read: View, json: &str, rounded: &Rounded) -> bool {
    match read {
        View::Array(_) | View::Object(_) => {
            (json.parse::<Value>()).is_ok_and(|written| differs(read, written.view(), rounded))
        }
        // A scalar needs no parser, since a numeral has no escapes.
        _ => differs(read, View::Text(json.trim_matches('"')), rounded),
    }
}

/// Whether two numbers at the same place differ. A type may write other places than it has read.
fn differs(read: View, written: View, rounded: &Rounded) -> bool {
    let in_values = |read: &Value, written: &Value| differs(read.view(), written.view(), rounded);
    match (read, written) {
        (View::Array(read), View::Array(written)) if read.len() == written.len() => {
            // A set may write its items in another order.
            read.iter().zip(written).any(|(a, b)| in_values(a, b)) && !is_reordered(read, written)
        }
        (View::Object(read), View::Object(written)) => {
            (read.iter()).any(|(key, a)| written.get(key).is_some_and(|b| in_values(a, b)))
        }
        _ => numeral(read)
            .zip(numeral(written))
            .is_some_and(|(read, written)| {
                read != written && !read.is_some_and(|number| rounded.borrow().contains(&number))
            }),
    }
}

/// Whether two lists hold the same numbers, at any depth and in any order.
fn is_reordered(read: &[Value], written: &[Value]) -> bool {
    fn collect(value: &Value, found: &mut Vec<Option<Number>>) {
        match value {
            Value::Array(items) => items.iter().for_each(|it| collect(it, found)),
            Value::Object(members) => members.values().for_each(|it| collect(it, found)),
            _ => found.extend(numeral(value.view())),
        }
    }
    let [read, written] = [read, written].map(|items| {
        let mut found = Vec::new();
        items.iter().for_each(|item| collect(item, &mut found));
        found.sort_unstable();
        found
    });
    read == written
}

/// The number that a scalar is or spells. Inside, `None` stands for one that is too long to hold.
#[inline]
fn numeral(scalar: View) -> Option<Option<Number>> {
    let spelled = match scalar {
        View::Number(number) => return Some(Some(number)),
        View::Text(text) if text.contains('_') => numerals::decimal(&text.replace('_', "")),
        View::Text(text) => numerals::decimal(text),
        _ => None,
    };
    spelled.map(|event| match event {
        Event::Number(number) => Some(number),
        _ => None,
    })
}
