//! The rule `expr`.

use super::path::{Path, nearest};
use super::{CANNOT_BE_EVALUATED, Rule};
use crate::cel::budget::{self, Overrun};
use crate::cel::{Dynamic, Eval, EvalError};
use crate::tape::Node;

/// The longest result of a `messageExpression` that is used.
const MAX_MESSAGE_BYTES: usize = 5 * 1024;

impl Rule {
    /// `expr`. A violation points at the path `at`, or as near to it as the document goes.
    #[inline]
    pub fn expr(&self, place: Node, at: Path, source: &str, test: impl FnOnce() -> Eval<bool>) {
        let outcome = test();
        if self.is_within_budget(place) && outcome != Ok(true) {
            self.report_expr(place, at, source, outcome.err(), self.message);
        }
    }

    /// `expr` with `messageExpression`.
    #[inline]
    pub fn expr_with_message<'a>(
        &self,
        place: Node,
        at: Path,
        source: &str,
        test: impl FnOnce() -> Eval<bool>,
        message: impl FnOnce() -> Eval<Dynamic<'a>>,
    ) {
        let outcome = test();
        if !self.is_within_budget(place) || outcome == Ok(true) || place.has_enough_violations() {
            return;
        }
        // As in Kubernetes, a message that is not one line of text gives way to the fixed one.
        let is_fit = |text: &&str| {
            !text.is_empty() && text.len() <= MAX_MESSAGE_BYTES && !text.contains('\n')
        };
        let computed = message().unwrap_or(Dynamic::Null);
        if !self.is_within_budget(place) {
            return;
        }
        let computed = computed.to_str().ok().map(str::trim).filter(is_fit);
        // It may quote the document, whose text must not steer a terminal.
        let computed = computed.map(crate::printable::printable);
        self.report_expr(
            place,
            at,
            source,
            outcome.err(),
            computed.as_deref().or(self.message),
        );
    }

    /// Whether an outcome can be trusted. The rule that overruns the budget refuses the document.
    #[inline]
    fn is_within_budget(&self, place: Node) -> bool {
        budget::overrun()
            .map(|overrun| self.report_overrun(place, overrun))
            .is_none()
    }

    #[cold]
    fn report_overrun(&self, place: Node, overrun: Overrun) {
        let part = match overrun {
            Overrun::Steps => "steps",
            Overrun::Memory => "memory",
            Overrun::Reported => return,
        };
        let id = self.id;
        let message =
            format!("the rule `{id}` passes the limit on {part} for a document of this size");
        place.violate("budget", "", message);
    }

    #[cold]
    fn report_expr(
        &self,
        place: Node,
        at: Path,
        source: &str,
        error: Option<EvalError>,
        message: Option<&str>,
    ) {
        // The server never excuses a rule that cannot be evaluated.
        let is_excused = self.ratchets && error.is_none() && place.is_unchanged();
        if is_excused || place.has_enough_violations() {
            return;
        }
        let message = match (message, error) {
            (Some(message), None) => message.to_owned(),
            (Some(message), Some(error)) => {
                format!("{message} (the rule {CANNOT_BE_EVALUATED}: {error})")
            }
            (None, None) => format!("`{source}` is false"),
            (None, Some(error)) => format!("`{source}` {CANNOT_BE_EVALUATED}: {error}"),
        };
        let (value, missing) = nearest(place, at);
        let property = missing.map(|key| value.spelling(key));
        value.violate_about(property, self.id, self.at, &message);
    }
}
