//! The rule `references`.

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Rule;
use super::keys::same;
use super::named::described;
use super::path::{Path, nearest, spelled, values};
use crate::tape::Node;

/// Up to this many values, a scan beats a table.
const FEW: usize = 16;

/// The values that a path leads to. A few of them need no allocation.
struct Set<'a> {
    few: [Node<'a>; FEW],
    count: usize,
    many: Option<(HashTable<(u64, Node<'a>)>, RandomState)>,
}

impl<'a> Set<'a> {
    fn of(from: Node<'a>, path: Path) -> Self {
        let (mut few, mut count) = ([from; FEW], 0);
        values(from, path, |value| {
            if let Some(slot) = few.get_mut(count) {
                *slot = value;
            }
            count += 1;
        });
        let many = (count > FEW).then(|| {
            let (mut table, hasher) = (HashTable::with_capacity(count), RandomState::default());
            values(from, path, |value| {
                let hash = value.digest(&hasher);
                let is_it = |known: &(u64, Node)| known.0 == hash && same(known.1, value);
                if let Entry::Vacant(free) = table.entry(hash, is_it, |known| known.0) {
                    free.insert((hash, value));
                }
            });
            (table, hasher)
        });
        Self { few, count, many }
    }

    #[inline]
    fn contains(&self, value: Node) -> bool {
        let Some((table, hasher)) = &self.many else {
            return self
                .few
                .iter()
                .take(self.count)
                .any(|known| same(*known, value));
        };
        let hash = value.digest(hasher);
        table
            .find(hash, |known| known.0 == hash && same(known.1, value))
            .is_some()
    }
}

impl Rule {
    /// `references`. The path `to` starts at `other`, which is the place itself or the context.
    pub fn references<'a>(
        &self,
        place: Node<'a>,
        from: Path,
        other: Node<'a>,
        to: Path,
        exact: bool,
    ) {
        // Built on demand: a rule on each item of a list often finds nothing that refers.
        let mut targets = None;
        values(place, from, |reference| {
            if !targets
                .get_or_insert_with(|| Set::of(other, to))
                .contains(reference)
            {
                self.broken(reference, || {
                    format!(
                        "{} is not among {}",
                        reference.shown(),
                        described(place, other, to)
                    )
                });
            }
        });
        if !exact {
            return;
        }
        let references = Set::of(place, from);
        let fallback = (!std::ptr::addr_eq(place.tape, other.tape)).then(|| nearest(place, from));
        values(other, to, |target| {
            if !references.contains(target) {
                self.broken(fallback.unwrap_or(target), || {
                    let (target, source) = (target.shown(), described(place, other, to));
                    format!(
                        "{target} of {source} is missing from {}",
                        spelled(from, place)
                    )
                });
            }
        });
    }
}
