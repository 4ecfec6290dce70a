//! What generated rules call.
//!
//! Rules see tape nodes, after the checks and only on values that passed them. Nothing here relies
//! on that: a value of an unforeseen kind is a violation, never a panic.

mod equals;
#[cfg(feature = "cel")]
mod expr;
mod function;
mod input;
mod keys;
mod max_bytes;
mod pairing;
mod path;
mod queue;
mod ratchet;
mod references;
mod sorted;
mod unique;

pub use function::Argument;
pub use input::{Phase, RuleInput};
pub use path::Path;
pub use path::Segment::{self, Each, Index, Key};
pub use queue::{InterpretedRules, Rules};
pub use sorted::Direction::{self, Ascending, Descending};

#[cfg(feature = "cel")]
pub use crate::cel::{Dynamic, Eval, EvalError, op};
use crate::check::At;
use crate::tape::Node;

/// What the violations of one rule have in common.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    /// Its id.
    pub id: &'static str,
    /// The subschema that holds it.
    pub at: At,
    /// The author's message, which takes the place of ours.
    pub message: Option<&'static str>,
    /// Whether an expression may be false on a value that an update of a resource has not changed.
    pub ratchets: bool,
}

impl Rule {
    /// Notes that the value `by` breaks the rule.
    #[cold]
    fn report(&self, by: Node, describe: impl FnOnce() -> String) {
        if !by.has_enough_violations() {
            let message = self.message.map_or_else(describe, str::to_owned);
            by.violate(self.id, self.at, message);
        }
    }
}

/// What the message of a rule says if its expression failed, and so was neither true nor false.
pub const CANNOT_BE_EVALUATED: &str = "cannot be evaluated";
