//! Runtime for Rust types generated from JSON Schema.
//!
//! Every generated type implements [`Contract`], which reads, checks and writes it.
//! A refusal is an [`Error`] that lists each [`Violation`].
//! [`Map`], [`Maybe`], [`Number`] and [`Value`] appear in generated fields.

#![deny(unsafe_code)]
#![warn(missing_docs)]

// The layers, lowest first. Each uses only those before it, which a test checks.
mod fields;

pub mod format;

#[cfg(feature = "kubernetes")]
#[doc(hidden)]
pub mod kubernetes;

mod tape;

mod check;

mod wire;

#[cfg(feature = "cel")]
mod cel;

#[doc(hidden)]
pub mod rules;

mod contract;

#[doc(hidden)]
pub mod private;

use schemabind_core::{error, limits, number, pointer, position, printable, scan};

#[doc(hidden)]
pub use check::pattern;
pub use compact_str::CompactString as Text;
pub use contract::Contract;
#[doc(hidden)]
pub use contract::documents;
pub use contract::json_lines::JsonLines;
pub use contract::values::{JsonValue, to_value};
pub use error::{Error, ErrorKind, MAX_VIOLATIONS, Violation};
pub use fields::bytes::Bytes;
pub use fields::map::{self, Map};
pub use fields::maybe::Maybe;
pub use fields::typed_map::TypedMap;
pub use fields::value::{Value, ValueIndex};
pub use number::Number;
pub use position::Position;
