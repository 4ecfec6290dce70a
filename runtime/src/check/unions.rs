//! `anyOf`, `oneOf` and `not`. The caller has already dropped the branches that the value's kind or tag rules out.

use super::messages::{property_choices, wanted_properties};
use super::{At, Mode};
use crate::tape::{Node, Word, kind};

impl Node<'_> {
    /// `anyOf`.
    #[inline]
    pub fn any_of<C: Fn(Node) -> bool>(self, branches: &[C], at: At) -> bool {
        self.in_mode(Mode::Trial, || branches.iter().any(|branch| branch(self)))
            || self.no_branch_fits("anyOf", branches, at)
    }

    /// `anyOf` with rules under it: those of every matching branch apply.
    pub fn any_of_with_rules<C: Fn(Node) -> bool>(self, branches: &[C], at: At) -> bool {
        let queue_rules = |branch| !self.passes(branch) || self.rules_under(branch);
        self.any_of(branches, at) && (!self.is_reporting() || branches.iter().all(queue_rules))
    }

    /// `oneOf`. `has_rules` says whether there are rules under it.
    pub fn one_of<C: Fn(Node) -> bool>(self, branches: &[C], has_rules: bool, at: At) -> bool {
        let mut fitting = branches.iter().filter(|branch| self.passes(*branch));
        match (fitting.next(), fitting.next()) {
            (Some(only), None) => !has_rules || self.rules_under(only),
            (None, _) => self.no_branch_fits("oneOf", branches, at),
            _ => self.fits_several(at),
        }
    }

    fn no_branch_fits<C: Fn(Node) -> bool>(
        self,
        keyword: &'static str,
        branches: &[C],
        at: At,
    ) -> bool {
        !self.is_trial()
            && self.fits_none(
                keyword,
                branches.len(),
                &|position| branches[position](self),
                at,
            )
    }

    #[cold]
    fn fits_several(self, at: At) -> bool {
        self.fail("oneOf", at, || {
            format!(
                "{} fits more than one alternative; exactly one must fit",
                self.shown()
            )
        })
    }

    /// `anyOf`, or `oneOf` if it is `exclusive`, of two or more branches that each only require some properties.
    pub fn required_lists(self, lists: &[&[Word]], exclusive: bool, at: At) -> bool {
        let is_complete = |list: &&&[Word]| self.missing(list).next().is_none();
        let complete = || lists.iter().filter(is_complete);
        let spelled = |list: &&[Word]| list.iter().map(|name| self.spelling(*name)).collect();
        let keyword = if exclusive { "oneOf" } else { "anyOf" };
        let mut found = complete();
        if found.next().is_none() {
            self.fail(keyword, at, || wanted_properties(lists.iter().map(spelled)))
        } else if !exclusive || found.next().is_none() {
            true
        } else if self.has(kind::OBJECT) {
            self.fail(keyword, at, || {
                let present = property_choices(complete().map(spelled), "as well as");
                format!(
                    "has {present}; only one of {} is allowed",
                    property_choices(lists.iter().map(spelled), "or")
                )
            })
        } else {
            // `required` holds for any value that is no object.
            self.fits_several(at)
        }
    }

    /// `not`. `what` describes the subschema.
    #[inline]
    pub fn not<C: Fn(Node) -> bool>(self, check: C, what: &str, at: At) -> bool {
        !self.passes(&check) || self.forbidden(what, at)
    }

    #[cold]
    fn forbidden(self, what: &str, at: At) -> bool {
        self.fail("not", at, || {
            // To say what a secret must not be would tell what it is.
            let what = if self.is_secret() {
                "fit the schema under `not`"
            } else {
                what
            };
            format!("{} must not {what}", self.shown())
        })
    }

    /// Fails a union because its tag is missing or is none of `words`.
    #[cold]
    pub fn wrong_tag(self, tag: Word, words: &[Word], at: At) -> bool {
        let value = self.get(tag);
        if value.exists() {
            value.not_among(words, at)
        } else {
            self.required(&[tag], at)
        }
    }

    /// Queues the rules under `check`, which a trial has passed without queueing any.
    pub(super) fn rules_under(self, check: &impl Fn(Node) -> bool) -> bool {
        !self.is_reporting() || check(self)
    }
}

impl crate::tape::Tape<'_> {
    /// Holds each written variant to its own branch. The union's check passes whichever branch
    /// fits, but a value that fits only another one would be read back as that variant.
    #[inline]
    pub(crate) fn check_variants(&self) {
        for (value, branch) in self.variants() {
            // The trial comes first, since a report would queue the branch's rules again.
            if !self.progress.is_clean() || !(value.fits(branch) || branch(value)) {
                return;
            }
        }
    }
}
