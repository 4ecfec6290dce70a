//! Rust types for three public JSON contracts.
