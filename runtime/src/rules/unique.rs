//! The rule `unique`.

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Rule;
use super::keys::{digest_keys, same_keys, shown_keys, shown_name};
use super::path::{Path, values};
use crate::tape::{Node, first_repeat, kind};

impl Rule {
    /// `unique`.
    pub fn unique(&self, place: Node, items: Path, by: &[Path]) {
        values(place, items, |list| {
            if list.len() < 2 {
                return;
            }
            let hasher = RandomState::default();
            let digest = |item| digest_keys(item, by, &hasher);
            let is_same = |a, b| same_keys(a, b, by);
            // Most lists have no repeat, and that is found faster than all repeats are.
            if first_repeat(list.children(), list.len(), digest, is_same).is_some() {
                self.report_repeats(list, by, &hasher);
            }
        });
    }

    #[cold]
    fn report_repeats(&self, list: Node, by: &[Path], hasher: &RandomState) {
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
}
