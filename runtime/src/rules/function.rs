//! The rule `function`.

use std::fmt::Display;

use super::path::{Path, values};
use super::{Rule, RuleInput};
use crate::Number;
use crate::tape::{Node, kind};

/// What the function of a rule may take a reference to.
#[diagnostic::on_unimplemented(
    message = "the function of a rule cannot take `&{Self}`",
    note = "it may take `&str`, `&Number`, `&Value`, or a reference to a generated type"
)]
pub trait Argument {
    /// Calls `call` with the value at `node`, unless that is of another type.
    fn lend<T>(node: Node, call: impl FnOnce(&Self) -> T) -> Option<T>;

    /// The same for the context, which a type that must be built first builds only once.
    fn lend_context<T>(input: &RuleInput, call: impl FnOnce(&Self) -> T) -> Option<T> {
        Self::lend(input.context?, call)
    }
}

impl Argument for str {
    #[inline]
    fn lend<T>(node: Node, call: impl FnOnce(&Self) -> T) -> Option<T> {
        node.has(kind::STRING).then(|| call(node.text()))
    }
}

impl Argument for Number {
    fn lend<T>(node: Node, call: impl FnOnce(&Self) -> T) -> Option<T> {
        node.number().as_ref().map(call)
    }
}

impl Rule {
    /// `function`.
    pub fn function<A: Argument + ?Sized, E: Display>(
        &self,
        place: Node,
        at: Path,
        function: impl Fn(&A) -> Result<(), E>,
    ) {
        values(place, at, |value| match A::lend(value, &function) {
            Some(Ok(())) => {}
            Some(Err(error)) => self.report(value, || error.to_string()),
            None if value.has(kind::NULL) => {}
            None => self.report_wrong_type(value, &value.shown()),
        });
    }

    /// `function` with `withContext`.
    pub fn function_in<A: Argument + ?Sized, C: Argument + ?Sized, E: Display>(
        &self,
        place: Node,
        at: Path,
        input: &RuleInput,
        function: impl Fn(&A, &C) -> Result<(), E>,
    ) {
        let call = |context: &C| self.function(place, at, |value: &A| function(value, context));
        if C::lend_context(input, call).is_none() {
            self.report_wrong_type(place, "the context");
        }
    }

    #[cold]
    fn report_wrong_type(&self, at: Node, what: &str) {
        at.violate(
            self.id,
            self.at,
            format!("{what} is not of the type that the rule's function takes"),
        );
    }
}
