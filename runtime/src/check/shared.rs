//! Keeps nested unions linear in the document.
//!
//! Each branch of a union may look at the same value, and under recursion that multiplies from level
//! to level. A check that this can happen to is *shared*. Each value counts the shared checks that
//! run on it, and past a few, their results are remembered. An ordinary document pays only the count.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::{Check, Mode};
use crate::tape::{Node, Spot};

/// How many shared checks run on a value before any is remembered.
const FREE_VISITS: u8 = 16;
/// A result is worth its memory if finding it took this many more checks past their free visits.
/// Without that, a wide union would store an entry for each branch and each value.
const WORTH_REMEMBERING: usize = 4;

/// The results of shared checks, each by the check's id and the value.
#[derive(Default)]
struct Memo {
    results: HashMap<(usize, Spot, Mode), bool, RandomState>,
    /// How many checks have run past the free visits of their values.
    repeats: usize,
}

impl Node<'_> {
    /// Runs a shared check.
    #[inline]
    pub fn shared(self, check: Check) -> bool {
        self.shared_as(check as usize, check)
    }

    /// The same, for a check of any type. Checks with one `id` must be the same check.
    #[inline]
    pub fn shared_as(self, id: usize, check: impl Fn(Node) -> bool) -> bool {
        let visits = self.tape.progress.visits(self.spot().token);
        if visits.get() < FREE_VISITS {
            visits.set(visits.get() + 1);
            check(self)
        } else {
            self.remembered(id, &check)
        }
    }

    #[inline(never)]
    pub(super) fn remembered(self, id: usize, check: &dyn Fn(Node) -> bool) -> bool {
        let progress = &self.tape.progress;
        let mode = progress.mode.get();
        if mode == Mode::Tally {
            return self.tally_shared(id, check);
        }
        let key = (id, self.spot(), mode);
        let mut memo = progress.notes::<Memo>();
        memo.repeats += 1;
        if let Some(result) = memo.results.get(&key) {
            return *result;
        }
        let before = memo.repeats;
        // The check needs the notes too.
        drop(memo);
        let result = check(self);
        let memo = &mut progress.notes::<Memo>();
        if memo.repeats - before >= WORTH_REMEMBERING {
            memo.results.insert(key, result);
        }
        result
    }
}
