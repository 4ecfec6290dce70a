//! `==`, `<` and their kin, and `in`, where Rust's own operators do not apply.

use std::cmp::Ordering;

use super::elements;
use crate::Number;
use crate::cel::{Dynamic, Eval, budget};
use crate::tape::{Node, kind};

/// `a == b`.
#[inline]
pub fn equal(a: &Dynamic, b: &Dynamic) -> Eval<bool> {
    Ok(a.equals(b))
}

/// `a == b` on values of a document.
#[inline]
pub fn same(a: Node, b: Node) -> Eval<bool> {
    // Values of different lengths differ at a glance.
    if a.len() == b.len() && a.len() > 0 {
        budget::spend(budget::steps_in(if a.size() < b.size() { a } else { b }))?;
    }
    Ok(a.same_key(b))
}

/// An int, to be compared with an integer of a document.
#[inline]
pub fn exact(int: i64) -> Number {
    int.into()
}

/// `value == null` on a value of a document.
#[inline]
pub fn is_null(value: Node) -> Eval<bool> {
    Ok(value.has(kind::NULL))
}

/// `a < b`.
pub fn less(a: &Dynamic, b: &Dynamic) -> Eval<bool> {
    Ok(a.order(b)?.is_some_and(Ordering::is_lt))
}

/// `a <= b`.
pub fn less_or_equal(a: &Dynamic, b: &Dynamic) -> Eval<bool> {
    Ok(a.order(b)?.is_some_and(Ordering::is_le))
}

/// `a > b`.
pub fn greater(a: &Dynamic, b: &Dynamic) -> Eval<bool> {
    Ok(a.order(b)?.is_some_and(Ordering::is_gt))
}

/// `a >= b`.
pub fn greater_or_equal(a: &Dynamic, b: &Dynamic) -> Eval<bool> {
    Ok(a.order(b)?.is_some_and(Ordering::is_ge))
}

/// `wanted in among`, with the operands the other way round.
pub fn includes(among: &Dynamic, wanted: &Dynamic) -> Eval<bool> {
    Ok(match among {
        Dynamic::List(list) => list.position(wanted).is_some(),
        _ if among.is_map() => among.get(wanted).is_some(),
        _ => elements(among)?.any(|(_, item)| item.equals(wanted)),
    })
}
