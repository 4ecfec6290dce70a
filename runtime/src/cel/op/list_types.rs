//! Kubernetes' sets and map lists, which `==` compares in any order and `+` merges.

use crate::cel::collections::{List, ListType};
use crate::cel::{Dynamic, Eval};

/// A list as a set.
pub fn as_set<'a>(value: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    Ok(with_type(value, ListType::Set))
}

/// A list as a map list, whose items differ in the members that the list `names` names.
pub fn as_map_list<'a>(value: &Dynamic<'a>, names: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    Ok(with_type(value, ListType::Map(names.to_list()?)))
}

/// Sees through an optional. What is no list, or has such a type already, stays as it is.
fn with_type<'a>(value: &Dynamic<'a>, list_type: ListType<'a>) -> Dynamic<'a> {
    if let Dynamic::Optional(Some(held)) = value {
        return Dynamic::optional(Some(with_type(held, list_type)));
    }
    match value.items() {
        Ok(items) if !value.is_unordered() => Dynamic::List(List::of_type(items, list_type)),
        _ => value.clone(),
    }
}

/// `a + b` on lists. The result has the type of `a`, whose items keep their positions.
pub(super) fn add_lists<'a>(a: &Dynamic<'a>, b: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    let mut items: Vec<_> = a.items()?.collect();
    match a.list_type() {
        ListType::Atomic => items.extend(b.items()?),
        ListType::Set => {
            let known = a.to_list()?;
            let added = super::distinct(b)?;
            items.extend(added.items()?.filter(|item| known.position(item).is_none()));
        }
        ListType::Map(names) => {
            let key = |item: &Dynamic<'a>| {
                let member = |name| item.get(name).unwrap_or(Dynamic::Null);
                Dynamic::list(names.items.iter().map(member))
            };
            let known = List::new(items.iter().map(key));
            for item in b.items()? {
                match known.position(&key(&item)) {
                    Some(position) => items[position] = item,
                    None => items.push(item),
                }
            }
        }
    }
    Ok(Dynamic::List(List::of_type(items, a.list_type())))
}
