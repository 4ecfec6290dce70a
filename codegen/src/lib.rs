//! Generates Rust types from JSON Schema.
//!
//! A build script needs only [`build()`]. For other tools, [`project::Project`] reads a
//! `schemabind.toml`, [`compile()`] turns its settings into files, and [`output`] puts those on disk.

#![warn(missing_docs)]

#[cfg(feature = "typify")]
mod bridge;
mod build;
pub mod bundle;
mod code;
mod compile;
mod components;
mod emit;
mod facts;
mod format;
pub mod graph;
mod idle_settings;
pub mod load;
mod maps;
mod names;
pub mod output;
pub mod pattern;
pub mod project;
pub mod report;
pub mod resolve;
mod rules;
pub mod settings;
mod shape;
mod words;

pub use build::build;
pub use compile::{
    Compiled, GENERATED_MARK, Layout, OutputFile, api, compile, compile_to_text, on_large_stack,
};
pub use emit::{Api, ApiItem};
