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
mod calendar;
mod check;
mod contract;
mod error;
mod file;
mod foreign;
mod form;
pub mod format;
#[cfg(feature = "schemars")]
mod json_schema;
#[doc(hidden)]
pub mod library;
mod limits;
mod macros;
pub mod map;
mod maybe;
mod number;
#[doc(hidden)]
pub mod pattern;
#[doc(hidden)]
pub mod pointer;
mod position;
mod printable;
#[doc(hidden)]
pub mod private;
#[doc(hidden)]
pub mod rules;
mod scan;
#[doc(hidden)]
pub mod syntax;
mod tape;
mod value;
mod version;
mod wire;

pub use bytes::Bytes;
pub use compact_str::CompactString as Text;
pub use contract::Contract;
pub use error::{Error, MAX_VIOLATIONS, Violation};
pub use map::Map;
pub use maybe::Maybe;
pub use number::Number;
pub use position::Position;
pub use syntax::json_lines::JsonLines;
pub use value::{JsonValue, Value, ValueIndex, to_value};
