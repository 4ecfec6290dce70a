//! The operators and macros of CEL that Rust's own do not match.

use super::{Dynamic, Eval, Fault, OVERFLOW};
use crate::tape::Node;
use crate::{Number, Text};

/// `a || b`: a true operand wins over an error in the other.
#[inline]
pub fn or(a: impl FnOnce() -> Eval<bool>, b: impl FnOnce() -> Eval<bool>) -> Eval<bool> {
    absorbing(true, a(), b)
}

/// `a && b`: a false operand wins over an error in the other.
#[inline]
pub fn and(a: impl FnOnce() -> Eval<bool>, b: impl FnOnce() -> Eval<bool>) -> Eval<bool> {
    absorbing(false, a(), b)
}

#[inline]
fn absorbing(decisive: bool, a: Eval<bool>, b: impl FnOnce() -> Eval<bool>) -> Eval<bool> {
    if a.is_ok_and(|a| a == decisive) {
        return a;
    }
    match b() {
        Ok(b) if b == decisive => Ok(b),
        b => a.and(b),
    }
}

/// `all`, which absorbs errors as `&&` does.
#[inline]
pub fn all<T>(items: impl Iterator<Item = T>, test: impl FnMut(T) -> Eval<bool>) -> Eval<bool> {
    search(false, items, test)
}

/// `exists`, which absorbs errors as `||` does.
#[inline]
pub fn exists<T>(items: impl Iterator<Item = T>, test: impl FnMut(T) -> Eval<bool>) -> Eval<bool> {
    search(true, items, test)
}

#[inline]
fn search<T>(
    decisive: bool,
    items: impl Iterator<Item = T>,
    test: impl FnMut(T) -> Eval<bool>,
) -> Eval<bool> {
    let mut outcome = Ok(!decisive);
    for result in items.map(test) {
        match result {
            Ok(found) if found == decisive => return result,
            _ => outcome = outcome.and(result),
        }
    }
    outcome
}

/// `exists_one`.
#[inline]
pub fn exists_one<T>(
    items: impl Iterator<Item = T>,
    test: impl FnMut(T) -> Eval<bool>,
) -> Eval<bool> {
    Ok(items
        .map(test)
        .map(|found| found.map(usize::from))
        .sum::<Eval<usize>>()?
        == 1)
}

/// `filter` and `map`: the list of what `pick` gives.
#[inline]
pub fn collect<'a, T>(
    items: impl Iterator<Item = T>,
    pick: impl FnMut(T) -> Eval<Option<Dynamic<'a>>>,
) -> Eval<Dynamic<'a>> {
    items
        .map(pick)
        .filter_map(Result::transpose)
        .collect::<Eval<_>>()
        .map(Dynamic::List)
}

/// `sum` of ints.
pub fn sum_ints(list: &Dynamic) -> Eval<i64> {
    list.items()?
        .try_fold(0, |sum, item| add(sum, item.to_int()?))
}

/// `sum` of doubles.
pub fn sum_doubles(list: &Dynamic) -> Eval<f64> {
    list.items()?
        .try_fold(0.0, |sum, item| Ok(sum + item.to_double()?))
}

/// `a + b` on ints.
#[inline]
pub fn add(a: i64, b: i64) -> Eval<i64> {
    a.checked_add(b).ok_or(OVERFLOW)
}

/// `a - b` on ints.
#[inline]
pub fn subtract(a: i64, b: i64) -> Eval<i64> {
    a.checked_sub(b).ok_or(OVERFLOW)
}

/// `a * b` on ints.
#[inline]
pub fn multiply(a: i64, b: i64) -> Eval<i64> {
    a.checked_mul(b).ok_or(OVERFLOW)
}

/// `a / b` on ints.
#[inline]
pub fn divide(a: i64, b: i64) -> Eval<i64> {
    a.checked_div(divisor(b)?).ok_or(OVERFLOW)
}

/// `a % b` on ints.
#[inline]
pub fn remainder(a: i64, b: i64) -> Eval<i64> {
    a.checked_rem(divisor(b)?).ok_or(OVERFLOW)
}

#[inline]
fn divisor(int: i64) -> Eval<i64> {
    if int == 0 {
        Err(Fault::Other("division by zero"))
    } else {
        Ok(int)
    }
}

/// `+` on strings.
#[inline]
pub fn concatenate<'a>(parts: &[&str]) -> Dynamic<'a> {
    Dynamic::Text(parts.iter().copied().collect::<Text>())
}

/// `+` on lists.
pub fn join<'a>(a: &Dynamic<'a>, b: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    Ok(Dynamic::List(a.items()?.chain(b.items()?).collect()))
}

/// `a == b` on values of a document.
#[inline]
pub fn same(a: Node, b: Node) -> bool {
    crate::rules::keys::same(a, b)
}

/// An int, to be compared with a number of either type.
#[inline]
pub fn exact(int: i64) -> Number {
    int.into()
}

/// `size` of a string.
#[inline]
pub fn length(text: &str) -> i64 {
    text.chars().count() as i64
}

/// `timestamp`, in nanoseconds since 1970.
pub fn timestamp(text: &str) -> Eval<i128> {
    crate::format::instant(text).ok_or(Fault::Expected("a date-time of RFC 3339"))
}

/// The verdict of a pattern.
#[inline]
pub fn matched(verdict: Option<bool>) -> Eval<bool> {
    verdict.ok_or(Fault::Other("a pattern took too many steps"))
}
