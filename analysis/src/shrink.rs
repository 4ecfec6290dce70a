//! Makes a document smaller while it keeps showing the same thing.

use std::ops::Range;

use schemabind::Value;

use crate::document::{all_values, children, size};

/// The total size of the candidates that are tried.
const MOST_WORK: usize = 300_000;
/// How many of the arrays and objects in a value are tried in its place.
const MOST_INNER: usize = 8;
/// How many shorter texts are tried for a string.
const MOST_CUTS: usize = 32;

/// A document for which `shows` holds, as it does for `document`, and no single step is smaller.
pub fn shrink(mut document: Value, mut shows: impl FnMut(&Value) -> bool) -> Value {
    let mut work = 0;
    let mut position = 0;
    let mut has_changed = false;
    while work < MOST_WORK {
        let cost = size(&document) + 8;
        work += cost;
        let next = all_values(&document).into_iter().nth(position);
        let Some((pointer, value)) = next else {
            // A change late in the document can allow one earlier, so passes repeat until none does.
            if !std::mem::take(&mut has_changed) {
                break;
            }
            position = 0;
            continue;
        };
        let found = smaller_values(value)
            .map_while(|smaller| {
                let mut candidate = document.clone();
                *candidate.pointer_mut(&pointer)? = smaller;
                work += cost;
                (work < MOST_WORK).then_some(candidate)
            })
            .find(|candidate| shows(candidate));
        // After a change, the value in the same position may shrink further.
        if let Some(candidate) = found {
            document = candidate;
            has_changed = true;
        } else {
            position += 1;
        }
    }
    document
}

/// Simpler values to put in the place of `value`, boldest first.
fn smaller_values(value: &Value) -> Box<dyn Iterator<Item = Value> + '_> {
    let inner = (children(value).into_iter().map(|(_, child)| child))
        .filter(|child| child.is_array() || child.is_object())
        .take(MOST_INNER)
        .cloned();
    match value {
        Value::Array(items) => {
            let shorter = move |cut| without(items, cut).cloned().collect();
            Box::new(inner.chain(cuts(items.len()).map(shorter)))
        }
        Value::Object(members) => {
            let shorter = move |cut| {
                without(members, cut)
                    .map(|(key, it)| (key, it.clone()))
                    .collect()
            };
            Box::new(inner.chain(cuts(members.len()).map(shorter)))
        }
        Value::String(text) => Box::new(simpler_texts(text).map(Value::from)),
        Value::Number(number) => Box::new(nearer_to_zero(number.as_f64()).map(Value::from)),
        Value::Null | Value::Bool(_) => Box::new(std::iter::empty()),
    }
}

/// They are never empty, since an empty text makes a poor example.
fn simpler_texts(text: &str) -> impl Iterator<Item = String> {
    let length = text.chars().count();
    let plain = ["a".to_owned(), "a".repeat(length)].into_iter();
    let plain = plain.filter(move |plain| length > 0 && plain != text);
    let cuts = cuts(length).filter(move |cut| cut.len() < length);
    plain.chain((cuts.take(MOST_CUTS)).map(|cut| without(text.chars(), cut).collect()))
}

fn nearer_to_zero(number: f64) -> impl Iterator<Item = i64> {
    let half = (number / 2.0).trunc();
    let one_less = number.trunc() - number.signum();
    // Below 10^15, every whole double converts exactly.
    let is_nearer = move |it: &f64| it.abs() < number.abs().min(1e15);
    let nearer = [0.0, 1.0, half, one_less].into_iter().filter(is_nearer);
    nearer.map(|it| it as i64)
}

fn without<T>(all: impl IntoIterator<Item = T>, cut: Range<usize>) -> impl Iterator<Item = T> {
    let kept = (all.into_iter().enumerate()).filter(move |(at, _)| !cut.contains(at));
    kept.map(|(_, element)| element)
}

/// Stretches to cut out of a sequence: all of it, its halves, and so on down to single elements.
fn cuts(length: usize) -> impl Iterator<Item = Range<usize>> {
    let first = Some(length).filter(|length| *length > 0);
    let widths = std::iter::successors(first, |width| (*width > 1).then(|| width.div_ceil(2)));
    widths.flat_map(move |width| {
        let starts = (0..length).step_by(width).rev();
        starts.map(move |start| start..length.min(start + width))
    })
}
