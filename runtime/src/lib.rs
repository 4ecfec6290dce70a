//! Runtime for Rust types generated from JSON Schema.

pub mod format;
#[doc(hidden)]
pub mod pattern;
