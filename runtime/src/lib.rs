//! Runtime for Rust types generated from JSON Schema.
