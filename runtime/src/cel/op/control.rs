//! Logic and loops: the operations that decide which of their operands are evaluated.

use std::cell::LazyCell;

use crate::cel::collections::{Elements, List};
use crate::cel::{Dynamic, Eval, budget};
use crate::tape::Node;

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

/// A value that is computed when a loop first needs it, and then kept.
#[inline]
pub fn lazy<T, F: FnOnce() -> Eval<T>>(compute: F) -> LazyCell<Eval<T>, F> {
    LazyCell::new(compute)
}

/// The value of a [`lazy`].
#[inline]
pub fn force<T, F: FnOnce() -> Eval<T>>(lazy: &LazyCell<Eval<T>, F>) -> Eval<&T> {
    LazyCell::force(lazy).as_ref().map_err(|error| *error)
}

/// The positions and items of a document's list.
#[inline]
pub fn items(list: Node<'_>) -> Eval<impl Iterator<Item = (i64, Node<'_>)>> {
    Ok((0..).zip(list.to_items()?.take_while(is_paid)))
}

/// The keys and values of a document's map.
#[inline]
pub fn members(map: Node<'_>) -> Eval<impl Iterator<Item = (&str, Node<'_>)>> {
    let members = map.to_members()?.take_while(is_paid);
    Ok(members.map(|member| (member.key(), member)))
}

#[inline]
fn is_paid(_: &Node) -> bool {
    budget::spend(1).is_ok()
}

/// An operand that may be a long text.
pub trait Operand {
    /// The bytes that an operation may read of it.
    fn bytes_to_read(&self) -> usize;
}

impl Operand for str {
    #[inline]
    fn bytes_to_read(&self) -> usize {
        self.len()
    }
}

impl Operand for Dynamic<'_> {
    #[inline]
    fn bytes_to_read(&self) -> usize {
        self.text_bytes()
    }
}

/// The same operand, once the budget has paid for reading it.
#[inline]
pub fn metered<T: Operand + ?Sized>(operand: &T) -> Eval<&T> {
    budget::spend_on_text(operand.bytes_to_read())?;
    Ok(operand)
}

/// What a macro with one variable goes through, numbered: items, keys, or what an optional holds.
pub fn elements<'a>(
    value: &Dynamic<'a>,
) -> Eval<impl Iterator<Item = (i64, Dynamic<'a>)> + use<'a>> {
    let elements = match value.to_optional() {
        Ok(held) => Elements::Computed(List::new(held), 0),
        Err(_) if value.is_map() => value.keys_and_values()?.0,
        Err(_) => value.items()?,
    };
    Ok((0..).zip(elements))
}

/// What a macro with two variables goes through: positions and items, or keys and values.
pub fn entries<'a>(
    value: &Dynamic<'a>,
) -> Eval<impl Iterator<Item = (Dynamic<'a>, Dynamic<'a>)> + use<'a>> {
    let (mut keys, values) = match value.keys_and_values() {
        Ok((keys, values)) => (Some(keys), values),
        Err(_) => (None, value.items()?),
    };
    Ok((0..).zip(values).map(move |(position, value)| {
        let key = keys.as_mut().and_then(Iterator::next);
        (key.unwrap_or(Dynamic::Int(position)), value)
    }))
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

/// `exists_one`, which looks at every item and absorbs no error.
#[inline]
pub fn exists_one<T>(
    items: impl Iterator<Item = T>,
    test: impl FnMut(T) -> Eval<bool>,
) -> Eval<bool> {
    let found: Eval<usize> = items.map(test).map(|found| found.map(usize::from)).sum();
    Ok(found? == 1)
}

/// `filter`, `map` and their kin: the list of what `pick` gives.
#[inline]
pub fn collect<'a, T>(
    items: impl Iterator<Item = T>,
    pick: impl FnMut(T) -> Eval<Option<Dynamic<'a>>>,
) -> Eval<Dynamic<'a>> {
    items.map(pick).filter_map(Result::transpose).collect()
}

/// A list, map or optional with each value in it replaced. Any other value stays as it is.
pub fn rewrite<'a>(
    value: &Dynamic<'a>,
    mut replace: impl FnMut((Dynamic<'a>, Dynamic<'a>)) -> Eval<Dynamic<'a>>,
) -> Eval<Dynamic<'a>> {
    if let Ok(Some(held)) = value.to_optional() {
        return Ok(Dynamic::optional(Some(replace((Dynamic::Null, held))?)));
    }
    let Ok(entries) = entries(value) else {
        return Ok(value.clone());
    };
    if value.is_list() {
        let items = entries.map(replace).collect::<Eval<Vec<_>>>()?;
        return Ok(Dynamic::List(List::of_type(items, value.list_type())));
    }
    let replaced = entries.map(|(key, value)| Ok((key.clone(), replace((key, value))?)));
    Dynamic::map(replaced.collect::<Eval<Vec<_>>>()?)
}
