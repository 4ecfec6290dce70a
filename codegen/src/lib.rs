//! Generates Rust types from JSON Schema.

#[allow(dead_code)]
mod format;
pub mod pattern;
