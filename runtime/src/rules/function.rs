//! The rule `function`.

use std::any::type_name;
use std::fmt::Display;

use super::Rule;
use super::path::{Path, values};
use crate::tape::{Node, kind};
use crate::{Contract, Number};

/// What the function of a rule may take a reference to.
#[diagnostic::on_unimplemented(
    message = "the function of a rule cannot take `&{Self}`",
    note = "it may take `&str`, `&Number`, `&Value`, or a reference to a generated type"
)]
pub trait Argument {
    /// Calls `call` with the value at `node`, unless that is of another type.
    fn lend<T>(node: Node, call: impl FnOnce(&Self) -> T) -> Option<T>;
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

impl<C: Contract> Argument for C {
    fn lend<T>(node: Node, call: impl FnOnce(&Self) -> T) -> Option<T> {
        (node.speaks(C::BINDING.vocabulary) && node.fits(C::BINDING.check))
            .then(|| call(&node.read_contract()))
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
            Some(Err(fault)) => self.broken(value, || fault.to_string()),
            None if value.has(kind::NULL) => {}
            None => self.unfit(value, &value.shown(), type_name::<A>()),
        });
    }

    /// `function` with `withContext`.
    pub fn function_in<A: Argument + ?Sized, C: Argument + ?Sized, E: Display>(
        &self,
        place: Node,
        at: Path,
        context: Node,
        function: impl Fn(&A, &C) -> Result<(), E>,
    ) {
        let call = |context: &C| self.function(place, at, |value: &A| function(value, context));
        if C::lend(context, call).is_none() {
            self.unfit(place, "the context", type_name::<C>());
        }
    }

    #[cold]
    fn unfit(&self, at: Node, what: &str, wanted: &str) {
        at.violate(
            self.id,
            self.at,
            format!("{what} is not a `{wanted}`, which the rule's function takes"),
        );
    }
}
