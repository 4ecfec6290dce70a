//! The named rules, checked on a plain JSON value.

use std::cmp::Ordering;

use foldhash::HashSet;
use schemabind::Value;
use schemabind_model::load::{pointer_segments, pointer_to};

use super::Rule;
use crate::document::{canonical, children};

/// A way in which a value breaks a named rule. Pointers start at the rule's place.
pub enum Breach {
    /// The list at this place is out of order.
    Unsorted(String),
    /// The item at this place has the keys of an earlier one.
    Repeated(String),
    /// The value at this place refers to nothing.
    Dangling(String),
    /// Nothing refers to the value at this place.
    Unused(String),
    /// The value at this place is not what it should equal.
    Different(String, Option<Value>),
    /// The text at this place has more bytes than so many.
    TooLong(String, usize),
}

/// The values that a path with `*` leads to, each with its pointer.
pub fn find<'v>(value: &'v Value, path: &str) -> Vec<(String, &'v Value)> {
    pointer_segments(path).fold(vec![(String::new(), value)], |found, segment| {
        let below = |(pointer, value): (String, &'v Value)| {
            let next = match &*segment {
                "*" => children(value),
                _ => Vec::from_iter(
                    value
                        .pointer(&pointer_to("", &segment))
                        .map(|it| (segment.to_string(), it)),
                ),
            };
            next.into_iter()
                .map(move |(key, child)| (pointer_to(&pointer, &key), child))
        };
        found.into_iter().flat_map(below).collect()
    })
}

impl Rule {
    /// The path under `key`; the rule's own place if there is none.
    pub(super) fn path(&self, key: &str) -> &str {
        self.body[key].as_str().unwrap_or_default()
    }

    /// The paths from an item to its keys.
    pub(super) fn key_paths(&self) -> Vec<&str> {
        let written = self.body["by"].as_array();
        written.map_or(vec![""], |by| by.iter().filter_map(Value::as_str).collect())
    }

    /// The order that `sorted` wants of two items, if they can be ordered.
    pub(super) fn order(&self, one: &Value, other: &Value) -> Option<Ordering> {
        let mut order = Some(Ordering::Equal);
        for path in self.key_paths() {
            let is_ordered = |key: &&Value| key.is_string() || key.is_number() || key.is_boolean();
            let keys = one
                .pointer(path)
                .filter(is_ordered)
                .zip(other.pointer(path).filter(is_ordered))?;
            if order == Some(Ordering::Equal) {
                order = match keys {
                    (Value::String(one), Value::String(other)) => Some(one.cmp(other)),
                    (Value::Number(one), Value::Number(other)) => Some(one.cmp(other)),
                    (Value::Bool(one), Value::Bool(other)) => Some(one.cmp(other)),
                    _ => None,
                };
            }
        }
        order.map(|order| {
            if self.body["descending"] == true {
                order.reverse()
            } else {
                order
            }
        })
    }

    /// `None` if this is no named rule.
    pub(super) fn named_breaches(&self, place: &Value) -> Option<Vec<Breach>> {
        let lists = || find(place, self.path("items")).into_iter();
        Some(match self.kind {
            "sorted" => lists()
                .flat_map(|(at, list)| self.sorting_breaches(at, list))
                .collect(),
            "unique" => lists()
                .flat_map(|(at, list)| self.repeats(&at, list))
                .collect(),
            "references" => self.reference_breaches(place),
            "equals" => self.differences(place),
            "maxBytes" => {
                let limit = self.body["limit"].as_f64()? as usize;
                let texts = find(place, self.path("at")).into_iter();
                let long =
                    texts.filter(|(_, text)| text.as_str().is_some_and(|it| it.len() > limit));
                long.map(|(at, _)| Breach::TooLong(at, limit)).collect()
            }
            _ => return None,
        })
    }

    fn sorting_breaches(&self, at: String, list: &Value) -> Vec<Breach> {
        let items = list.as_array().unwrap_or_default();
        let strict = self.body["strict"] == true && list.is_array();
        let mut breaches = if strict {
            self.repeats(&at, list)
        } else {
            Vec::new()
        };
        let in_order = |one, other| self.order(one, other).is_some_and(Ordering::is_le);
        if !(items.iter().all(|item| in_order(item, item))
            && items.iter().is_sorted_by(|a, b| in_order(a, b)))
        {
            breaches.push(Breach::Unsorted(at));
        }
        breaches
    }

    fn repeats(&self, at: &str, list: &Value) -> Vec<Breach> {
        let paths = self.key_paths();
        let mut seen = HashSet::default();
        let keys = |item: &Value| {
            Vec::from_iter(paths.iter().map(|path| item.pointer(path).map(canonical)))
        };
        let repeated = children(list)
            .into_iter()
            .filter(|(_, item)| !seen.insert(keys(item)));
        repeated
            .map(|(key, _)| Breach::Repeated(pointer_to(at, &key)))
            .collect()
    }

    fn reference_breaches(&self, place: &Value) -> Vec<Breach> {
        let from = find(place, self.path("from"));
        let to = find(place, self.path("to"));
        let unmatched = |these: &[(String, &Value)],
                         those: &[(String, &Value)],
                         breach: fn(String) -> Breach| {
            let those: HashSet<_> = those.iter().map(|(_, value)| canonical(value)).collect();
            let these = these
                .iter()
                .filter(|(_, value)| !those.contains(&canonical(value)));
            Vec::from_iter(these.map(|(at, _)| breach(at.clone())))
        };
        let mut breaches = unmatched(&from, &to, Breach::Dangling);
        if self.body["exact"] == true {
            breaches.extend(unmatched(&to, &from, Breach::Unused));
        }
        breaches
    }

    fn differences(&self, place: &Value) -> Vec<Breach> {
        let wanted = place.pointer(self.path("to"));
        let path = self.path("at");
        // Only up to the last `*` must the path exist: after it, absence is a value.
        let split = path.rfind("/*/").map_or(0, |at| at + 2);
        let split = if path.ends_with("/*") {
            path.len()
        } else {
            split
        };
        let (holders, rest) = path.split_at(split);
        let is_same = |found: Option<&Value>| match (found, wanted) {
            (Some(found), Some(wanted)) if self.body["strictNumbers"] != true => found == wanted,
            _ => found.map(Value::to_string) == wanted.map(Value::to_string),
        };
        let holders = find(place, holders).into_iter();
        let wrong = holders.filter(|(_, holder)| !is_same(holder.pointer(rest)));
        wrong
            .map(|(at, _)| Breach::Different(at + rest, wanted.cloned()))
            .collect()
    }
}
