//! What generated checks and the interpreter call.
//!
//! A check is a chain of `&&` over the methods here. One that fails calls [`Node::fail`], which
//! lets the chain go on while violations are being listed and ends it when only the verdict
//! matters. So one function both decides and reports.
//!
//! A method that takes a subschema is generic over its function. Generated code always passes the
//! plain pointer [`Check`], so that it is compiled once, and the interpreter passes closures.

mod arrays;
mod closest;
mod defaults;
mod equality;
mod evaluated;
mod memory;
mod messages;
mod nulls;
mod objects;
pub mod pattern;
mod relocate;
mod scalars;
mod secrets;
mod shared;
mod unions;

pub use evaluated::{Evaluated, MarkEvaluated, Marker};

use std::ops::Range;

use crate::error::{MAX_MESSAGE_BYTES, MAX_VIOLATIONS, shortened_key};
use crate::printable::shortened;
use crate::tape::{Excused, Mode, Node, RawViolation, Spot};

/// The check of one subschema.
pub type Check = fn(Node) -> bool;

/// The check of the schema `true`.
pub fn anything(_: Node) -> bool {
    true
}

/// Where a subschema stands, such as `order.schema.json#/$defs/item`.
pub type At = &'static str;

/// Whether a pattern matches; `None` if its step limit was reached.
pub type Matcher = fn(&str) -> Option<bool>;

/// The tokens of the values that an update has not changed, in order.
#[derive(Default)]
pub(crate) struct Unchanged(pub Vec<Range<usize>>);

/// The tokens of the latest value inside which no keyword is excused any more.
#[derive(Default)]
struct Unratcheted(Range<usize>);

impl Node<'_> {
    /// Refuses the document, whatever check or trial is under way.
    #[cold]
    pub fn violate(self, keyword: &'static str, at: At, message: String) {
        self.violate_about(None, keyword, at, &message);
    }

    /// The same for a violation that may be about one `property` of an object.
    pub fn violate_about(
        self,
        property: Option<&str>,
        keyword: &'static str,
        at: At,
        message: &str,
    ) {
        if self.has_enough_violations() {
            return;
        }
        let Spot { token, is_key } = self.spot();
        let prefix = if is_key { "the key " } else { "" };
        let property = if is_key { Some(self.text()) } else { property };
        let violation = RawViolation {
            token,
            keyword,
            at,
            message: format!("{prefix}{}", shortened(message, MAX_MESSAGE_BYTES)),
            property: property.map(|name| shortened_key(name).into_owned()),
        };
        let progress = &self.tape.progress;
        let violations = &mut progress.violations.borrow_mut();
        // A subschema that is reached on two ways fails twice.
        if !violations.contains(&violation) {
            violations.push(violation);
            progress.is_full.set(violations.len() > MAX_VIOLATIONS);
        }
    }

    /// Whether more violations than an error holds have been found.
    #[inline]
    pub fn has_enough_violations(self) -> bool {
        self.tape.progress.is_full.get()
    }

    /// Whether violations are being listed, and one is at or inside this value.
    pub(crate) fn has_reported_violation(self) -> bool {
        let inside = self.tokens();
        let is_inside = |violation: &RawViolation| inside.contains(&violation.token);
        self.is_reporting() && self.tape.progress.violations.borrow().iter().any(is_inside)
    }

    /// Notes that this value fails `keyword`, and returns whether checking should go on.
    #[inline]
    pub(crate) fn fail(
        self,
        keyword: &'static str,
        at: At,
        message: impl FnOnce() -> String,
    ) -> bool {
        self.fail_about(None, keyword, at, message)
    }

    /// The same, because `property` is missing or not allowed.
    #[inline]
    fn fail_about(
        self,
        property: Option<&str>,
        keyword: &'static str,
        at: At,
        message: impl FnOnce() -> String,
    ) -> bool {
        match self.tape.progress.mode.get() {
            Mode::Trial => false,
            Mode::Tally => self.tally(keyword, property),
            Mode::Report if self.is_excused(keyword) => true,
            Mode::Report => {
                self.violate_about(property, keyword, at, &message());
                !self.has_enough_violations()
            }
        }
    }

    #[cold]
    fn is_excused(self, keyword: &str) -> bool {
        match self.tape.progress.excused.get() {
            Excused::All => true,
            Excused::AllButUnknownKeys => keyword != "additionalProperties",
            Excused::Nothing => {
                self.awaits_defaults() || (self.is_unchanged() && !self.is_unratcheted())
            }
        }
    }

    /// Comes before the `allOf`, `anyOf` and `oneOf` of a CRD, under which a changed value is judged anew in all its parts.
    #[inline]
    pub fn ends_ratchet(self) -> bool {
        let progress = &self.tape.progress;
        let is_update = progress.has_notes() && progress.existing_notes::<Unchanged>().is_some();
        if is_update && !self.is_unchanged() && !self.is_unratcheted() {
            *progress.notes() = Unratcheted(self.tokens());
        }
        true
    }

    fn is_unratcheted(self) -> bool {
        let latest = self.tape.progress.existing_notes::<Unratcheted>();
        latest.is_some_and(|it| it.0.contains(&self.spot().token))
    }

    /// Whether this value is known to be as it was before an update.
    pub(crate) fn is_unchanged(self) -> bool {
        let token = self.spot().token;
        let unchanged = self.tape.progress.existing_notes::<Unchanged>();
        unchanged.is_some_and(|it| {
            let next = it.0.partition_point(|tokens| tokens.end <= token);
            it.0.get(next).is_some_and(|tokens| tokens.contains(&token))
        })
    }

    #[inline]
    fn in_mode<T>(self, mode: Mode, run: impl FnOnce() -> T) -> T {
        let outer = self.tape.progress.mode.replace(mode);
        let outcome = run();
        self.tape.progress.mode.set(outer);
        outcome
    }

    #[inline]
    pub(crate) fn is_reporting(self) -> bool {
        self.tape.progress.mode.get() == Mode::Report
    }

    #[inline]
    fn is_trial(self) -> bool {
        self.tape.progress.mode.get() == Mode::Trial
    }

    /// Whether `check` holds. Nothing is reported either way.
    #[inline]
    pub fn fits(self, check: Check) -> bool {
        self.passes(&check)
    }

    /// The same, for a check of any type.
    #[inline]
    pub fn passes<C: Fn(Node) -> bool + ?Sized>(self, check: &C) -> bool {
        self.in_mode(Mode::Trial, || check(self))
    }
}
