//! What generated rules call.
//!
//! Rules see tape nodes, after the checks and only on values that passed them. Nothing here relies
//! on that: a value of an unforeseen kind is a violation, never a panic.

mod expr;
mod function;
mod keys;
mod named;
mod path;
mod references;

pub use expr::{Dynamic, op};
pub use function::Argument;
pub use named::Direction::{self, Ascending, Descending};
pub use path::Path;
pub use path::Step::{self, Each, Index, Key};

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
}

impl Rule {
    #[cold]
    fn broken(&self, by: Node, describe: impl FnOnce() -> String) {
        if !by.has_enough_violations() {
            let message = self.message.map_or_else(describe, str::to_owned);
            by.violate(self.id, self.at, message);
        }
    }
}
