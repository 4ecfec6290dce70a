//! Makes a document smaller while it keeps showing the same thing.

use schemabind::Value;

use crate::document::{children, places, size};

/// The total size of the candidates that are tried.
const MOST_WORK: usize = 300_000;

/// A document for which `shows` holds, as it does for `document`, and no single step is smaller.
pub fn shrink(mut document: Value, mut shows: impl FnMut(&Value) -> bool) -> Value {
    let mut work = 0;
    let mut position = 0;
    let mut changed = false;
    while work < MOST_WORK {
        let cost = size(&document) + 8;
        work += cost;
        let next = places(&document).into_iter().nth(position);
        let Some((pointer, value)) = next else {
            // A change late in the document can allow one earlier, so passes repeat until none does.
            if !std::mem::take(&mut changed) {
                break;
            }
            position = 0;
            continue;
        };
        let smaller = smaller_values(value).map_while(|smaller| {
            let mut candidate = document.clone();
            *candidate.pointer_mut(&pointer)? = smaller;
            work += cost;
            (work < MOST_WORK).then_some(candidate)
        });
        let found = { smaller }.find(|candidate| shows(candidate));
        match found {
            Some(candidate) => (document, changed) = (candidate, true),
            None => position += 1,
        }
    }
    document
}

/// Simpler values to put in the place of `value`, boldest first.
fn smaller_values(value: &Value) -> Box<dyn Iterator<Item = Value> + '_> {
    let inner = children(value).into_iter().map(|(_, child)| child);
    let inner = inner.filter(|child| child.is_array() || child.is_object());
    let inner = inner.take(8).cloned();
    match value {
        Value::Array(items) => Box::new(inner.chain(cuts(items.len()).map(|cut| {
            let kept = items.iter().enumerate().filter(|(at, _)| !cut.contains(at));
            kept.map(|(_, item)| item.clone()).collect()
        }))),
        Value::Object(members) => Box::new(inner.chain(cuts(members.len()).map(|cut| {
            let kept = members
                .iter()
                .enumerate()
                .filter(|(at, _)| !cut.contains(at));
            kept.map(|(_, (key, member))| (key, member.clone()))
                .collect()
        }))),
        Value::String(text) => {
            let length = text.chars().count();
            let plain = ["a".to_owned(), "a".repeat(length)];
            let plain = plain
                .into_iter()
                .filter(move |plain| length > 0 && plain != text.as_str());
            let cuts = cuts(length).filter(move |cut| cut.len() < length).take(32);
            let shorter = cuts.map(|cut| {
                let kept = text.chars().enumerate().filter(|(at, _)| !cut.contains(at));
                kept.map(|(_, letter)| letter).collect()
            });
            Box::new(plain.chain(shorter).map(Value::from))
        }
        Value::Number(number) => {
            let float = number.as_f64();
            let nearer = [
                0.0,
                1.0,
                (float / 2.0).trunc(),
                float.trunc() - float.signum(),
            ];
            let nearer = nearer
                .into_iter()
                .filter(move |it| it.abs() < float.abs().min(1e15));
            Box::new(nearer.map(|nearer| (nearer as i64).into()))
        }
        Value::Null | Value::Bool(_) => Box::new(inner),
    }
}

/// Stretches to cut out of a sequence: all of it, its halves, and so on down to single elements.
fn cuts(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let first = Some(length).filter(|length| *length > 0);
    let widths = std::iter::successors(first, |width| (*width > 1).then(|| width.div_ceil(2)));
    widths.flat_map(move |width| {
        let starts = (0..length).step_by(width).rev();
        starts.map(move |start| start..length.min(start + width))
    })
}
