//! The list and set libraries, and what the macros that build maps and sort lists end with.

use std::cmp::Ordering;

use super::{add, add_ints, entries, index_of_text, last_index_of_text};
use crate::cel::budget::Held;
use crate::cel::{Dynamic, Eval, EvalError, OUT_OF_RANGE};

/// The longest list that `lists.range` makes. A document must not choose how much memory a rule takes.
const MAX_RANGE: i64 = 1 << 20;

/// `sum` of ints.
pub fn sum_ints(list: &Dynamic) -> Eval<i64> {
    list.items()?
        .try_fold(0, |sum, item| add_ints(sum, item.to_int()?))
}

/// `sum` of doubles.
pub fn sum_doubles(list: &Dynamic) -> Eval<f64> {
    list.items()?
        .try_fold(0.0, |sum, item| Ok(sum + item.to_double()?))
}

/// `sum` of any one type. That of an empty list is `zero`.
pub fn sum<'a>(list: &Dynamic<'a>, zero: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    let mut items = list.items()?;
    let first = items.next().unwrap_or_else(|| zero.clone());
    items.try_fold(first, |sum, item| add(&sum, &item))
}

fn order(a: &Dynamic, b: &Dynamic) -> Eval<Ordering> {
    a.order(b)?.ok_or(EvalError::Other("NaN has no order"))
}

/// `isSorted`.
pub fn is_sorted(list: &Dynamic) -> Eval<bool> {
    for (earlier, later) in list.items()?.zip(list.items()?.skip(1)) {
        if order(&earlier, &later)?.is_gt() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `min`.
pub fn min<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    extreme(list, Ordering::Less)
}

/// `max`.
pub fn max<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    extreme(list, Ordering::Greater)
}

fn extreme<'a>(list: &Dynamic<'a>, wanted: Ordering) -> Eval<Dynamic<'a>> {
    let mut items = list.items()?;
    let first = items.next().ok_or(EvalError::Other(
        "an empty list has no least or greatest item",
    ))?;
    items.try_fold(first, |best, item| {
        Ok(if order(&item, &best)? == wanted {
            item
        } else {
            best
        })
    })
}

/// `indexOf` on a list, or on a value that only the document tells from a string.
pub fn index_of(among: &Dynamic, wanted: &Dynamic) -> Eval<i64> {
    if let Ok(text) = among.to_str() {
        return index_of_text(text, wanted.to_str()?);
    }
    let found = match among {
        Dynamic::List(list) => list.position(wanted),
        _ => among.items()?.position(|item| item.equals(wanted)),
    };
    Ok(found.map_or(-1, |position| position as i64))
}

/// `lastIndexOf`, likewise.
pub fn last_index_of(among: &Dynamic, wanted: &Dynamic) -> Eval<i64> {
    if let Ok(text) = among.to_str() {
        return last_index_of_text(text, wanted.to_str()?);
    }
    let found = among
        .to_list()?
        .items
        .iter()
        .rposition(|item| item.equals(wanted));
    Ok(found.map_or(-1, |position| position as i64))
}

/// `first`.
pub fn first<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    Ok(Dynamic::optional(list.items()?.next()))
}

/// `last`.
pub fn last<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    Ok(Dynamic::optional(list.items()?.last()))
}

/// `slice`.
pub fn slice<'a>(list: &Dynamic<'a>, start: i64, end: i64) -> Eval<Dynamic<'a>> {
    let list = list.to_list()?;
    let bounds = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    let part = bounds.and_then(|(start, end)| list.items.get(start..end));
    Ok(part.ok_or(OUT_OF_RANGE)?.iter().cloned().collect())
}

/// `reverse` on a list or a string.
pub fn reverse<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    match value.to_str() {
        Ok(text) => Ok(Dynamic::Text(text.chars().rev().collect())),
        Err(_) => Ok(value.to_list()?.items.iter().rev().cloned().collect()),
    }
}

/// `distinct`.
pub fn distinct<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    let list = list.to_list()?;
    let is_first = |(position, item): &(usize, &Dynamic)| {
        list.position(item).is_none_or(|first| first == *position)
    };
    Ok(list
        .items
        .iter()
        .enumerate()
        .filter(is_first)
        .map(|(_, item)| item.clone())
        .collect())
}

/// `flatten()`.
pub fn flatten<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    flatten_to(list, 1)
}

/// `flatten(depth)`.
pub fn flatten_to<'a>(list: &Dynamic<'a>, depth: i64) -> Eval<Dynamic<'a>> {
    if depth < 0 {
        return Err(EvalError::Other("a depth is negative"));
    }
    let flat = list.items()?.flat_map(|item| {
        let inner = flatten_to(&item, depth - 1).and_then(|inner| inner.items());
        // That fails for what is no list or lies too deep, which stays one item.
        let itself = inner.is_err().then_some(item);
        inner.into_iter().flatten().chain(itself)
    });
    Ok(flat.collect())
}

/// `lists.range`.
pub fn range<'a>(count: i64) -> Eval<Dynamic<'a>> {
    if count > MAX_RANGE {
        return Err(EvalError::Other("a range has more than 1,048,576 items"));
    }
    Ok((0..count).map(Dynamic::Int).collect())
}

/// `sort`.
pub fn sort<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    sorted_by_key(list.items()?.map(|item| (item.clone(), item)).collect())
}

/// The end of `sortBy`: the items of a list of `[key, item]`, in the order of their keys.
pub fn sort_pairs<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    sorted_by_key(pairs(list)?)
}

fn sorted_by_key<'a>(mut keyed: Vec<(Dynamic<'a>, Dynamic<'a>)>) -> Eval<Dynamic<'a>> {
    // The standard sort may panic on an order that is not total, so that is ruled out first.
    // Numbers of a document are ordered by their rounded values, as those beside them are.
    keyed
        .iter()
        .try_for_each(|(key, _)| order(key, &keyed[0].0).map(drop))?;
    keyed.sort_by(|(a, _), (b, _)| order(&a.resolved(), &b.resolved()).unwrap_or(Ordering::Equal));
    Ok(keyed.into_iter().map(|(_, item)| item).collect())
}

/// The end of `transformMap`: the map of a list of `[key, value]`.
pub fn map_of_pairs<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    Dynamic::map(pairs(list)?)
}

fn pairs<'a>(list: &Dynamic<'a>) -> Eval<Vec<(Dynamic<'a>, Dynamic<'a>)>> {
    list.items()?
        .map(|pair| pair.item(0)?.zip(pair.item(1)?).ok_or(OUT_OF_RANGE))
        .collect()
}

/// The end of `transformMapEntry`: one map of a list of maps.
pub fn merge_maps<'a>(list: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    let mut merged = Vec::new();
    let mut held = Held::default();
    for map in list.items()? {
        for (key, value) in entries(&map)? {
            held.add(key.held_bytes() + value.held_bytes())?;
            merged.push((key, value));
        }
    }
    Dynamic::map(merged)
}

/// `sets.contains`.
pub fn sets_contains(whole: &Dynamic, part: &Dynamic) -> Eval<bool> {
    let whole = whole.to_list()?;
    Ok(part.items()?.all(|item| whole.position(&item).is_some()))
}

/// `sets.equivalent`.
pub fn sets_equivalent(a: &Dynamic, b: &Dynamic) -> Eval<bool> {
    Ok(sets_contains(a, b)? && sets_contains(b, a)?)
}

/// `sets.intersects`.
pub fn sets_intersects(a: &Dynamic, b: &Dynamic) -> Eval<bool> {
    let a = a.to_list()?;
    Ok(b.items()?.any(|item| a.position(&item).is_some()))
}
