//! Explains a union that no branch fits, by the branch that comes closest.

use super::messages::wanted_properties;
use super::{At, Mode};
use crate::tape::Node;

/// The tally of a branch stops here, since a branch with so many failures is not close.
const MAX_TALLY: usize = 1000;

/// A keyword that failed while a branch was tallied.
pub(super) struct Failure {
    token: usize,
    keyword: &'static str,
    /// The property that `required` lacks.
    missing: Option<String>,
}

/// How a branch fails.
struct Miss {
    /// Its failures by rank: a wrong kind or tag counts most, and a failure deep inside least.
    distance: [usize; 3],
    /// The properties that the value lacks, if nothing else is wrong with it.
    only_lacks: Option<Vec<String>>,
}

impl Node<'_> {
    /// Counts a failure, and returns whether the tally goes on.
    #[cold]
    pub(super) fn tally(self, keyword: &'static str, property: Option<&str>) -> bool {
        let missing = property
            .filter(|_| keyword == "required")
            .map(str::to_owned);
        let tally = &mut self.tape.progress.notes().tally;
        tally.push(Failure {
            token: self.spot().0,
            keyword,
            missing,
        });
        tally.len() < MAX_TALLY
    }

    /// Fails a union of `count` branches, none of which fits. `branch` checks one by its position.
    #[inline(never)]
    pub(super) fn fits_none(
        self,
        keyword: &'static str,
        count: usize,
        branch: &dyn Fn(usize) -> bool,
        at: At,
    ) -> bool {
        let none = || {
            self.fail(keyword, at, || {
                format!("{} fits none of the {count} alternatives", self.shown())
            })
        };
        if !self.is_reporting() {
            return none();
        }
        let misses: Vec<_> = (0..count)
            .map(|position| self.miss(|| branch(position)))
            .collect();
        let least = misses.iter().map(|miss| miss.distance).min();
        let closest: Vec<_> = (0..count)
            .filter(|position| Some(misses[*position].distance) == least)
            .collect();
        let Some(&first) = closest.first() else {
            return none();
        };
        let choices: Option<Vec<_>> = closest
            .iter()
            .map(|position| misses[*position].only_lacks.as_ref())
            .collect();
        match choices {
            _ if closest.len() == 1 => branch(first),
            Some(choices) if choices.iter().all(|choice| *choice == choices[0]) => branch(first),
            Some(choices) => self.fail(keyword, at, || {
                wanted_properties(
                    choices
                        .iter()
                        .map(|names| names.iter().map(String::as_str).collect()),
                )
            }),
            // The first of the closest branches is only an example, so the union is named too.
            None => none() && branch(first),
        }
    }

    fn miss(self, branch: impl FnOnce() -> bool) -> Miss {
        self.in_mode(Mode::Tally, branch);
        let mut notes = self.tape.progress.notes();
        notes.memo.tallied = Default::default();
        let mut failures = std::mem::take(&mut notes.tally);
        // In document order, one walk over the children serves all failures.
        failures.sort_by_key(|failure| failure.token);
        let own = self.spot().0;
        let mut children = self.children().map(|child| child.spot().0).peekable();
        let mut distance = [0; 3];
        for &Failure { token, keyword, .. } in &failures {
            while children.next_if(|child| *child < token).is_some() {}
            let is_child = children.peek() == Some(&token);
            let rank = match (token == own, is_child, keyword) {
                (true, _, "type" | "false") | (_, true, "const") => 0,
                (true, _, _) | (_, true, _) => 1,
                _ => 2,
            };
            distance[rank] += 1;
        }
        let lacked = |failure: Failure| failure.missing.filter(|_| failure.token == own);
        Miss {
            distance,
            only_lacks: failures.into_iter().map(lacked).collect(),
        }
    }
}
