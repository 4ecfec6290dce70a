//! Rust types for three public JSON contracts.

pub mod re2;
