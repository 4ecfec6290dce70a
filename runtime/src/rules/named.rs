//! The rules `sorted`, `unique`, `equals` and `maxBytes`.

use std::cmp::Ordering;
use std::collections::HashMap;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Rule;
use super::keys::{digest_keys, order, same_keys, shown_keys};
use super::path::{Path, follow, places, spelled, values};
use crate::tape::{Node, first_repeat, kind};

const ORDERED: u8 = kind::STRING | kind::NUMBER | kind::BOOLEAN;

/// Which way a list is sorted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// The least item is first.
    Ascending,
    /// The greatest item is first.
    Descending,
}

impl Rule {
    /// `sorted`.
    pub fn sorted(
        &self,
        place: Node,
        items: Path,
        by: &[Path],
        direction: Direction,
        strict: bool,
    ) {
        let Some((first, others)) = by.split_first() else {
            return;
        };
        values(place, items, |list| {
            // The first key nearly always decides, so it is looked up only once for each item.
            let mut last: Option<(Node, Node)> = None;
            for item in list.items() {
                let key = follow(item, first);
                if !key.has(ORDERED) || !others.iter().all(|key| follow(item, key).has(ORDERED)) {
                    self.report(item, || {
                        format!("cannot be sorted: it has {}", shown_keys(item, by))
                    });
                    continue;
                }
                let Some((previous, previous_key)) = last.replace((item, key)) else {
                    continue;
                };
                let found =
                    others
                        .iter()
                        .fold(order(previous_key, key), |found, key| match found {
                            Some(Ordering::Equal) => {
                                order(follow(previous, key), follow(item, key))
                            }
                            decided => decided,
                        });
                let problem = match (found, direction) {
                    (None, _) => "cannot be compared with",
                    (Some(Ordering::Equal), _) if strict => "must differ from",
                    (Some(Ordering::Greater), Direction::Ascending)
                    | (Some(Ordering::Less), Direction::Descending) => "must come before",
                    _ => continue,
                };
                self.report(item, || {
                    let this = shown_keys(item, by);
                    let that = shown_keys(previous, by);
                    format!("{this} {problem} the previous item's {that}")
                });
            }
        });
    }

    /// `unique`.
    pub fn unique(&self, place: Node, items: Path, by: &[Path]) {
        values(place, items, |list| {
            if list.len() < 2 {
                return;
            }
            let hasher = RandomState::default();
            let digest = |item| digest_keys(item, by, &hasher);
            if first_repeat(list.children(), list.len(), digest, |a, b| {
                same_keys(a, b, by)
            })
            .is_some()
            {
                self.list_repeats(list, by, &hasher);
            }
        });
    }

    #[cold]
    fn list_repeats(&self, list: Node, by: &[Path], hasher: &RandomState) {
        let mut seen: HashTable<(usize, Node)> = HashTable::with_capacity(list.len());
        let digest = |item| digest_keys(item, by, hasher);
        for (position, item) in list.children().enumerate() {
            let repeats = |(_, earlier): &(usize, Node)| same_keys(*earlier, item, by);
            match seen.entry(digest(item), repeats, |(_, earlier)| digest(*earlier)) {
                Entry::Vacant(free) => drop(free.insert((position, item))),
                Entry::Occupied(earlier) => self.report(item, || {
                    let (position, earlier) = *earlier.get();
                    let name = if list.has(kind::ARRAY) {
                        format!("item {position}")
                    } else {
                        format!("the entry {}", shown_name(list, earlier))
                    };
                    format!("repeats {name}: {}", shown_keys(item, by))
                }),
            }
        }
    }

    /// `equals`. The path `to` starts at `other`, which is the place itself or the context.
    pub fn equals(&self, place: Node, at: Path, other: Node, to: Path, strict_numbers: bool) {
        let wanted = follow(other, to);
        places(place, at, &mut |found, holder| {
            if found.same(wanted, strict_numbers) {
                return;
            }
            let source = || described(place, other, to);
            if !found.exists() {
                let path = spelled(at, place);
                return self.report(holder, || {
                    format!("{path} is absent, but {} is {}", source(), wanted.shown())
                });
            }
            if !holder.has_enough_violations() {
                let (part, difference) = first_difference(found, wanted, strict_numbers);
                self.report(part, || format!("differs from {}: {difference}", source()));
            }
        });
    }

    /// `maxBytes`.
    pub fn max_bytes(&self, place: Node, at: Path, limit: u64) {
        values(place, at, |text| {
            if text.has(kind::STRING) && text.len() as u64 > limit {
                self.report(text, || {
                    format!("has {} bytes in UTF-8; at most {limit} allowed", text.len())
                });
            }
        });
    }
}

/// What a message calls the path `to` from `other`.
pub(super) fn described(place: Node, other: Node, to: Path) -> String {
    match (
        std::ptr::addr_eq(place.tape, other.tape),
        spelled(to, other),
    ) {
        (true, path) if path.is_empty() => "the enclosing value".to_owned(),
        (true, path) => path,
        (false, path) if path.is_empty() => "the context".to_owned(),
        (false, path) => format!("the context's {path}"),
    }
}

/// The innermost part of `found` that differs from `wanted`, and how.
fn first_difference<'a>(found: Node<'a>, wanted: Node, strict: bool) -> (Node<'a>, String) {
    match (found.kind(), wanted.kind()) {
        (kind::ARRAY, kind::ARRAY) => {
            match found
                .items()
                .zip(wanted.items())
                .find(|(a, b)| !a.same(*b, strict))
            {
                Some((a, b)) => first_difference(a, b, strict),
                None => (
                    found,
                    format!(
                        "expected a length of {}, found {}",
                        wanted.len(),
                        found.len()
                    ),
                ),
            }
        }
        (kind::OBJECT, kind::OBJECT) => {
            let present = by_key(found);
            let others = by_key(wanted);
            if let Some(missing) = wanted
                .members()
                .find(|member| !present.contains_key(member.key()))
            {
                return (
                    found,
                    format!("the key {} is missing", shown_name(wanted, missing)),
                );
            }
            let difference = found
                .members()
                .find_map(|member| match others.get(member.key()) {
                    None => Some((
                        member,
                        format!("the key {} is not expected", shown_name(found, member)),
                    )),
                    Some(other) => (!member.same(*other, strict))
                        .then(|| first_difference(member, *other, strict)),
                });
            difference.unwrap_or((found, String::new()))
        }
        _ => (
            found,
            format!("expected {}, found {}", wanted.shown(), found.shown()),
        ),
    }
}

/// The key of a `member` of `object`. The keys of a secret are part of it.
fn shown_name(object: Node, member: Node) -> String {
    if object.is_secret() {
        return "(hidden)".to_owned();
    }
    member.with_key(|key| key.shown())
}

fn by_key<'a>(object: Node<'a>) -> HashMap<&'a str, Node<'a>> {
    object
        .members()
        .map(|member| (member.key(), member))
        .collect()
}
