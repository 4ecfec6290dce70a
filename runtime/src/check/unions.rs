//! `anyOf`, `oneOf` and `not`. Generated code has already dropped the branches that the value's kind or tag rules out.

use super::{At, Check, Mode};
use crate::tape::{Node, Word};

impl Node<'_> {
    /// `anyOf`.
    #[inline]
    pub fn any_of(self, branches: &[Check], at: At) -> bool {
        self.in_mode(Mode::Decide, || branches.iter().any(|branch| branch(self)))
            || self.fits_none("anyOf", branches, at)
    }

    /// `anyOf` with rules under it: those of every matching branch apply.
    pub fn any_of_with_rules(self, branches: &[Check], at: At) -> bool {
        self.any_of(branches, at)
            && (!self.is_reporting()
                || branches
                    .iter()
                    .all(|branch| !self.fits(*branch) || branch(self)))
    }

    /// `oneOf`. `ruled` says whether there are rules under it.
    pub fn one_of(self, branches: &[Check], ruled: bool, at: At) -> bool {
        let mut matching = branches.iter().filter(|branch| self.fits(**branch));
        match (matching.next(), matching.next()) {
            (Some(only), None) => !ruled || self.rules_under(*only),
            (None, _) => self.fits_none("oneOf", branches, at),
            _ => self.fail("oneOf", at, || {
                format!(
                    "{} fits more than one alternative; exactly one must fit",
                    self.shown()
                )
            }),
        }
    }

    /// `not`. `what` describes the subschema.
    #[inline]
    pub fn not(self, check: Check, what: &'static str, at: At) -> bool {
        !self.fits(check) || self.forbidden(what, at)
    }

    #[cold]
    fn forbidden(self, what: &str, at: At) -> bool {
        self.fail("not", at, || format!("{} must not {what}", self.shown()))
    }

    /// Fails a union because its tag is missing or is none of `words`.
    #[cold]
    pub fn wrong_tag(self, tag: Word, words: &[Word], at: At) -> bool {
        match self.get(tag) {
            value if value.exists() => value.not_among(words, at),
            _ => self.required(&[tag], at),
        }
    }

    /// Reports the faults of the branch that comes closest; on a tie, also that none fits.
    #[inline(never)]
    fn fits_none(self, keyword: &'static str, branches: &[Check], at: At) -> bool {
        let none = || {
            self.fail(keyword, at, || {
                format!(
                    "{} fits none of the {} alternatives",
                    self.shown(),
                    branches.len()
                )
            })
        };
        if !self.is_reporting() {
            return none();
        }
        let distances: Vec<_> = branches
            .iter()
            .map(|branch| self.distance(*branch))
            .collect();
        let least = distances.iter().min();
        let mut closest = branches
            .iter()
            .zip(&distances)
            .filter(|(_, distance)| Some(*distance) == least);
        match (closest.next(), closest.next()) {
            (Some((branch, _)), None) => branch(self),
            (Some((branch, _)), Some(_)) => none() && branch(self),
            (None, _) => none(),
        }
    }

    /// How far the value is from fitting: a wrong kind or tag counts most, and a fault deep inside least.
    fn distance(self, branch: Check) -> [usize; 3] {
        self.in_mode(Mode::Tally, || branch(self));
        let mut faults = std::mem::take(&mut self.tape.progress.notes().tally);
        faults.sort_unstable();
        let own = self.spot().0;
        let mut children = self.children().map(|child| child.spot().0).peekable();
        let mut distance = [0; 3];
        for (token, keyword) in faults {
            while children.next_if(|child| *child < token).is_some() {}
            let rank = match (token == own, children.peek() == Some(&token), keyword) {
                (true, _, "type" | "false") | (_, true, "const") => 0,
                (true, _, _) | (_, true, _) => 1,
                _ => 2,
            };
            distance[rank] += 1;
        }
        distance
    }
}
