//! Keeps nested unions linear in the document.
//!
//! Each branch of a union may look at the same value, and under recursion that multiplies from level
//! to level. A check that this can happen to is *shared*. Each value counts the shared checks that
//! run on it, and past a few, their results are remembered. An ordinary document pays only the count.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::{Check, Mode};
use crate::tape::{Node, Spot};

/// How many shared checks run on a value before any is remembered.
const FREE_VISITS: u8 = 16;
/// A result is worth its memory if finding it took this many more checks past their free visits.
/// Without that, a wide union would store an entry for each branch and each value.
const WORTH_REMEMBERING: usize = 4;
/// The counts of this many tokens need no allocation.
const INLINE_TOKENS: usize = 64;

/// For each token, how many shared checks have run on it.
pub(super) struct Visits {
    first: [Cell<u8>; INLINE_TOKENS],
    all: OnceCell<Box<[Cell<u8>]>>,
    tokens: usize,
}

impl Visits {
    #[inline]
    pub fn new(tokens: usize) -> Self {
        Self {
            first: [const { Cell::new(0) }; _],
            all: OnceCell::new(),
            tokens,
        }
    }

    /// Counts a visit, and returns whether it is one of the free ones.
    #[inline]
    fn count(&self, token: usize) -> bool {
        let all = || {
            &self
                .all
                .get_or_init(|| vec![Cell::new(0); self.tokens].into())[token]
        };
        let visits = self.first.get(token).unwrap_or_else(all);
        let is_free = visits.get() < FREE_VISITS;
        visits.set(visits.get() + u8::from(is_free));
        is_free
    }
}

/// The results of shared checks, each by the check's id and the value.
#[derive(Default)]
pub(super) struct Memo {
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
        if self.tape.progress.visits.count(self.spot().token) {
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
        let mut notes = progress.notes();
        notes.memo.repeats += 1;
        if let Some(result) = notes.memo.results.get(&key) {
            return *result;
        }
        let before = notes.memo.repeats;
        // The check needs the notes too.
        drop(notes);
        let result = check(self);
        let memo = &mut progress.notes().memo;
        if memo.repeats - before >= WORTH_REMEMBERING {
            memo.results.insert(key, result);
        }
        result
    }
}
