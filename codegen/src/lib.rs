//! Generates Rust types from JSON Schema.

pub mod bundle;
mod components;
#[allow(dead_code)]
mod format;
pub mod graph;
pub mod load;
pub mod pattern;
pub mod project;
pub mod report;
pub mod resolve;
#[allow(dead_code)]
mod rules;
pub mod settings;
#[allow(dead_code)]
mod words;
