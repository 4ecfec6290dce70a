//! The rule `references`.

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::path::{Path, described, is_in_context, nearest, spelled, values};
use super::{Rule, RuleInput};
use crate::tape::{Node, Spot};

/// Up to this many values, a scan beats a table.
const FEW: usize = 16;

/// A value that can be referred to, and whether it has been.
#[derive(Clone, Copy)]
struct Target<'a> {
    value: Node<'a>,
    used: bool,
}

/// The values that a path leads to. A few of them need no allocation.
pub(super) struct Targets<'a> {
    few: [Target<'a>; FEW],
    many: Option<(HashTable<Target<'a>>, RandomState)>,
    count: usize,
}

impl<'a> Targets<'a> {
    pub fn at(from: Node<'a>, path: Path) -> Self {
        let unused = |value| Target { value, used: false };
        let mut few = [unused(from); FEW];
        let mut count = 0;
        values(from, path, |value| {
            if let Some(slot) = few.get_mut(count) {
                slot.value = value;
            }
            count += 1;
        });
        let many = (count > FEW).then(|| {
            let mut table = HashTable::with_capacity(count);
            let hasher = RandomState::default();
            values(from, path, |value| {
                let is_it = |known: &Target| known.value.same_key(value);
                table
                    .entry(value.digest(&hasher), is_it, |known| {
                        known.value.digest(&hasher)
                    })
                    .or_insert(unused(value));
            });
            (table, hasher)
        });
        Self { few, many, count }
    }

    /// The first target that equals `value`.
    #[inline]
    fn find(&mut self, value: Node) -> Option<&mut Target<'a>> {
        match &mut self.many {
            None => self
                .few
                .iter_mut()
                .take(self.count)
                .find(|known| known.value.same_key(value)),
            Some((table, hasher)) => {
                table.find_mut(value.digest(hasher), |known| known.value.same_key(value))
            }
        }
    }
}

impl Rule {
    /// `references` with `toContext` and without `exact`, whose places can all share the targets.
    pub fn references_in_context(&self, place: Node, from: Path, input: &RuleInput, to: Path) {
        let Some(context) = input.context else { return };
        // A document has only one root, where nothing is gained by keeping them.
        if place.spot() == Spot::ROOT {
            return self.references(place, from, context, to, false);
        }
        let mut targets = input.targets_in(context, to);
        values(place, from, |reference| {
            if targets.find(reference).is_none() {
                self.report_dangling(reference, || described(place, context, to));
            }
        });
    }

    fn report_dangling(&self, reference: Node, targets: impl FnOnce() -> String) {
        self.report(reference, || {
            format!("{} is not among {}", reference.shown(), targets())
        });
    }

    /// `references`. The path `to` starts at `other`, which is the place itself or the context.
    pub fn references(&self, place: Node, from: Path, other: Node, to: Path, exact: bool) {
        // The targets are gathered on demand, since often nothing refers to them.
        let mut targets = exact.then(|| Targets::at(other, to));
        let source = || described(place, other, to);
        let mut used = 0;
        values(place, from, |reference| {
            match targets
                .get_or_insert_with(|| Targets::at(other, to))
                .find(reference)
            {
                Some(target) => used += usize::from(!std::mem::replace(&mut target.used, true)),
                None => self.report_dangling(reference, source),
            }
        });
        let Some(targets) = targets
            .as_mut()
            .filter(|targets| exact && used < targets.count)
        else {
            return;
        };
        // A violation cannot point into the context.
        let fallback = is_in_context(place, other).then(|| nearest(place, from).0);
        values(other, to, |value| {
            if targets.find(value).is_some_and(|target| !target.used) {
                self.report(fallback.unwrap_or(value), || {
                    format!(
                        "{} of {} is missing from {}",
                        value.shown(),
                        source(),
                        spelled(from, place)
                    )
                });
            }
        });
    }
}
