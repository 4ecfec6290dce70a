//! What CEL expressions call, whether they are compiled or interpreted.
//!
//! A compiled expression is plain Rust over `bool`, `i64`, `f64`, `&str` and tape nodes, in which `?`
//! carries evaluation errors. [`Dynamic`] holds every other value, and those whose type only the
//! document decides.

pub(crate) mod budget;
mod collections;
mod compare;
mod dynamic;
mod node;
pub mod op;

use std::fmt;

pub use dynamic::Dynamic;

/// The outcome of a part of an expression.
pub type Eval<T> = Result<T, EvalError>;

/// An evaluation error. It never holds a value of the document, which might be a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EvalError {
    /// The field of this name is absent.
    Absent(&'static str),
    /// A value is not what this text describes.
    Expected(&'static str),
    /// This text says what is wrong.
    Other(&'static str),
}

const OVERFLOW: EvalError = EvalError::Other("an integer overflows 64 bits");
const OUT_OF_RANGE: EvalError = EvalError::Other("an index is out of range");

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Absent(name) => write!(f, "`{name}` is absent"),
            Self::Expected(what) => write!(f, "a value is not {what}"),
            Self::Other(what) => f.write_str(what),
        }
    }
}
