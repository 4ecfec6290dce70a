//! What both the generator and the runtime need.
//!
//! This crate is internal to schemabind, and any release may change it. A build script compiles it
//! beside the runtime, so it holds nothing else.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod error;
pub mod escape;
pub mod kind;
pub mod limits;
pub mod number;
pub mod pattern;
pub mod pointer;
pub mod position;
pub mod printable;
#[cfg(feature = "re2")]
pub mod re2;
pub mod scan;
#[cfg(feature = "serde")]
pub mod serde;
pub mod spelling;
pub mod syntax;
pub mod time;

pub use compact_str::CompactString as Text;
pub use error::Error;
pub use number::Number;
pub use position::Position;
