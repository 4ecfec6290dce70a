//! Generates Rust types from JSON Schema.
//!
//! A build script needs only [`build()`]. For other tools, [`project::Project`] reads a
//! `schemabind.toml`, [`compile()`] turns its settings into files, and [`output`] puts those on disk.

#![warn(missing_docs)]

#[cfg(feature = "typify")]
mod bridge;
mod build;
mod code;
mod compile;
#[cfg(test)]
mod diagnostics_tests;
mod emit;
mod format;
mod idle_settings;
mod names;
pub mod output;
pub mod project;
mod rules;
pub mod settings;
mod shape;
mod words;

pub use build::build;
pub use compile::{
    Compiled, GENERATED_MARK, Layout, OutputFile, api, compile, compile_to_text, on_large_stack,
};
pub use emit::{Api, ApiItem};
pub use schemabind_model::{load, report};
