//! Runtime for Rust types generated from JSON Schema.
//!
//! Every generated type implements [`Contract`], which reads, checks and writes it.
//! A refusal is an [`Error`] that lists each [`Violation`].
//! [`Map`], [`Maybe`], [`Number`] and [`Value`] appear in generated fields.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod binding;
mod bridge;
mod bytes;
mod check;
mod contract;
mod file;
mod foreign;
mod form;
pub mod format;
#[cfg(feature = "schemars")]
mod json_schema;
#[doc(hidden)]
pub mod library;
mod macros;
pub mod map;
mod maybe;
#[doc(hidden)]
pub mod pattern;
#[doc(hidden)]
pub mod private;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod syntax;
mod tape;
mod value;
mod version;
mod wire;

#[doc(hidden)]
pub use schemabind_core::pointer;
use schemabind_core::time::calendar;
use schemabind_core::{error, limits, number, position, printable, scan};

pub use bytes::Bytes;
pub use compact_str::CompactString as Text;
pub use contract::Contract;
pub use error::{Error, ErrorKind, MAX_VIOLATIONS, Violation};
pub use map::Map;
pub use maybe::Maybe;
pub use number::Number;
pub use position::Position;
pub use syntax::json_lines::JsonLines;
pub use value::{JsonValue, Value, ValueIndex, to_value};
