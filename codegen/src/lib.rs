//! Generates Rust types from JSON Schema.
