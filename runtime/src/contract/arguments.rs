//! Generated types as the arguments of a rule's function.

use super::Contract;
use crate::rules::{Argument, RuleInput};
use crate::tape::Node;

impl<C: Contract + 'static> Argument for C {
    fn lend<T>(node: Node, call: impl FnOnce(&Self) -> T) -> Option<T> {
        read(node).as_ref().map(call)
    }

    fn lend_context<T>(input: &RuleInput, call: impl FnOnce(&Self) -> T) -> Option<T> {
        let context = input.context_as(|| read::<C>(input.context?));
        Option::as_ref(&context).map(call)
    }
}

/// The value at `node` as a `C`, if it is one.
fn read<C: Contract>(node: Node) -> Option<C> {
    (node.has_vocabulary(C::BINDING.vocabulary) && node.fits(C::BINDING.check))
        .then(|| node.read_contract())
}
