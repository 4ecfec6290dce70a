//! Explains a union that no branch fits, by the branch that comes closest.

use std::collections::HashSet;

use super::messages::wanted_properties;
use super::{At, Mode};
use crate::tape::{Node, Spot};

/// The tally of a branch stops here, since a branch with so many failures is not close.
const MAX_TALLY: usize = 1000;

/// The failures of one branch of a union.
#[derive(Default)]
struct Tally {
    /// The value that the union has refused.
    value: Spot,
    failures: Vec<Failure>,
    /// The shared checks that have been tallied on that value.
    shared: HashSet<usize>,
}

/// The keyword for all failures of a shared check that is not looked into.
const SOMEWHERE_INSIDE: &str = "";

/// A keyword that failed while a branch was tallied.
struct Failure {
    token: usize,
    keyword: &'static str,
    /// The property that `required` lacks.
    missing: Option<String>,
}

/// The failures of a branch, by how much they say against it. Branches are compared field by field.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// The value is of another kind, or has another tag.
    kind_or_tag: usize,
    /// Any other failure of the value or of one of its children.
    near: usize,
    /// A failure further inside.
    deep: usize,
}

/// How a branch fails.
struct Miss {
    distance: Distance,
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
        let tally = &mut self.tape.progress.notes::<Tally>().failures;
        tally.push(Failure {
            token: self.spot().token,
            keyword,
            missing,
        });
        tally.len() < MAX_TALLY
    }

    /// Tallies a shared check on a value that has had its free visits.
    pub(super) fn tally_shared(self, id: usize, check: &dyn Fn(Node) -> bool) -> bool {
        let progress = &self.tape.progress;
        if progress.notes::<Tally>().value == self.spot() {
            let is_new = progress.notes::<Tally>().shared.insert(id);
            return !is_new || check(self);
        }
        // Each failed union around this value would walk it again, so only its verdict counts.
        self.in_mode(Mode::Trial, || self.remembered(id, check))
            || self.tally(SOMEWHERE_INSIDE, None)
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
        // If the closest branches only lack properties, one message names all the choices.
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

    /// Tallies the failures of one `branch` on this value.
    fn miss(self, branch: impl FnOnce() -> bool) -> Miss {
        *self.tape.progress.notes() = Tally {
            value: self.spot(),
            ..Tally::default()
        };
        self.in_mode(Mode::Tally, branch);
        let mut failures = std::mem::take(&mut self.tape.progress.notes::<Tally>().failures);
        // In document order, one walk over the children serves all failures.
        failures.sort_by_key(|failure| failure.token);
        let own = self.spot().token;
        let mut children = self.children().map(|child| child.spot().token).peekable();
        let mut distance = Distance::default();
        for &Failure { token, keyword, .. } in &failures {
            while children.next_if(|child| *child < token).is_some() {}
            let is_child = children.peek() == Some(&token);
            let count = match (token == own, is_child, keyword) {
                (_, _, SOMEWHERE_INSIDE) => &mut distance.deep,
                (true, _, "type" | "false") | (_, true, "const") => &mut distance.kind_or_tag,
                (true, _, _) | (_, true, _) => &mut distance.near,
                _ => &mut distance.deep,
            };
            *count += 1;
        }
        let lacked = |failure: Failure| failure.missing.filter(|_| failure.token == own);
        Miss {
            distance,
            only_lacks: failures.into_iter().map(lacked).collect(),
        }
    }
}
