//! What compiled CEL expressions call.
//!
//! A compiled expression is plain Rust over `bool`, `i64`, `f64`, `&str` and tape nodes, in which `?`
//! carries evaluation errors. [`Dynamic`] holds the rest: computed strings, lists and maps, and
//! values whose type only the document decides.

mod compare;
mod dynamic;
mod node;
pub mod op;

use std::fmt;

pub use dynamic::Dynamic;

use super::Rule;
use super::path::{Path, nearest};
use crate::tape::Node;

/// The outcome of a part of an expression.
pub type Eval<T> = Result<T, Fault>;

/// An evaluation error.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    /// The field of this name is absent.
    Absent(&'static str),
    /// A value is not what this text describes.
    Expected(&'static str),
    /// This text says what is wrong.
    Other(&'static str),
}

const OVERFLOW: Fault = Fault::Other("an integer overflows 64 bits");

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Absent(name) => write!(f, "`{name}` is absent"),
            Self::Expected(what) => write!(f, "a value is not {what}"),
            Self::Other(what) => f.write_str(what),
        }
    }
}

impl Rule {
    /// `expr`. A violation points at the path `at`, or as near to it as the document goes.
    #[inline]
    pub fn expr(&self, place: Node, at: Path, source: &str, evaluate: impl FnOnce() -> Eval<bool>) {
        match evaluate() {
            Ok(true) => {}
            outcome => self.unmet(place, at, source, outcome.err()),
        }
    }

    #[cold]
    fn unmet(&self, place: Node, at: Path, source: &str, fault: Option<Fault>) {
        if place.has_enough_violations() {
            return;
        }
        let message = match (self.message, fault) {
            (Some(message), None) => message.to_owned(),
            (Some(message), Some(fault)) => {
                format!("{message} (the rule cannot be evaluated: {fault})")
            }
            (None, None) => format!("`{source}` is false"),
            (None, Some(fault)) => format!("`{source}` cannot be evaluated: {fault}"),
        };
        nearest(place, at).violate(self.id, self.at, message);
    }
}
