//! The rule `sorted`.

use std::cmp::Ordering;

use super::Rule;
use super::keys::{order, shown_keys};
use super::path::{Path, follow, values};
use crate::tape::{Node, kind};

/// The kinds of value that have an order.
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
                let mut found = order(previous_key, key);
                for other in others {
                    if found == Some(Ordering::Equal) {
                        found = order(follow(previous, other), follow(item, other));
                    }
                }
                if let Some(problem) = problem(found, direction, strict) {
                    self.report(item, || {
                        let this = shown_keys(item, by);
                        let that = shown_keys(previous, by);
                        format!("{this} {problem} the previous item's {that}")
                    });
                }
            }
        });
    }
}

/// What is wrong with an item, if the one before it compares to it as `found`.
#[inline]
fn problem(found: Option<Ordering>, direction: Direction, strict: bool) -> Option<&'static str> {
    match (found, direction) {
        (None, _) => Some("cannot be compared with"),
        (Some(Ordering::Equal), _) if strict => Some("must differ from"),
        (Some(Ordering::Greater), Direction::Ascending)
        | (Some(Ordering::Less), Direction::Descending) => Some("must come before"),
        _ => None,
    }
}
