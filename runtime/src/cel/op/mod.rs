//! CEL's operators, macros and functions.
//!
//! The table of signatures in the model names these, and says which types each takes. All in that
//! table return an [`Eval`](super::Eval), so that one form of call suits every one.

mod access;
mod arithmetic;
mod comparison;
mod control;
mod convert;
mod format;
mod library;
mod list_types;
mod lists;
mod optional;
#[cfg(feature = "regex")]
mod regex;
mod strings;
mod time;
mod time_parts;
mod typed_strings;

pub use access::*;
pub use arithmetic::*;
pub use comparison::*;
pub use control::*;
pub use convert::*;
pub use format::*;
pub use library::*;
pub use list_types::*;
pub use lists::*;
pub use optional::*;
#[cfg(feature = "regex")]
pub use regex::*;
pub use strings::*;
pub use time::*;
pub use time_parts::*;
pub use typed_strings::*;
