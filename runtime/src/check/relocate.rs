//! Lets one compiled check serve several subschemas that say the same.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::{At, Check};
use crate::tape::Node;

impl Node<'_> {
    /// Runs `check`, which is that of the subschema `original`, for the equal one at `at`.
    #[inline]
    pub fn check_like(self, check: Check, original: At, at: At) -> bool {
        let before = self.violation_count();
        let holds = check(self);
        if self.violation_count() > before {
            self.relocate(before, original, at);
        }
        holds
    }

    #[inline]
    fn violation_count(self) -> usize {
        self.tape.progress.violations.borrow().len()
    }

    /// Moves the violations from `first` on that name a place in `original` to that place in `at`.
    #[cold]
    fn relocate(self, first: usize, original: At, at: At) {
        for violation in &mut self.tape.progress.violations.borrow_mut()[first..] {
            if let Some(below) = violation.at.strip_prefix(original)
                && (below.is_empty() || below.starts_with('/'))
            {
                violation.at = interned(format!("{at}{below}"));
            }
        }
    }
}

/// A location that lives as long as the program. Each is kept once, so the schema's size bounds their memory.
fn interned(location: String) -> At {
    static LOCATIONS: Mutex<BTreeSet<At>> = Mutex::new(BTreeSet::new());
    let mut locations = LOCATIONS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = locations.get(&*location) {
        return known;
    }
    let location: At = location.leak();
    locations.insert(location);
    location
}
