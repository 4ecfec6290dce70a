//! Generates Rust types from JSON Schema, OpenAPI and Kubernetes CustomResourceDefinitions.
//!
//! Most crates need only [`build()`], in `build.rs`. [`Generator`] does the same work for a script
//! or tool that chooses its own input and output.

#![warn(missing_docs)]

#[cfg(feature = "typify")]
mod bridge;
mod build;
mod compile;
#[cfg(test)]
mod diagnostics_tests;
mod emit;
mod error;
mod features;
mod generator;
mod names;
mod output;
mod settings;
mod shape;
mod words;

pub use build::build;
pub use error::Error;
pub use generator::Generator;
pub use output::{Change, Output, OutputFile};
pub use schemabind_model::graph::Draft;
pub use schemabind_model::input::Formats;
pub use schemabind_model::load::Files;
pub use schemabind_model::report::{Diagnostic, Report, Severity};

/// What schemabind's own crates share with the generator. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::compile::on_large_stack;
    pub use crate::emit::{Api, ApiItem, is_machinery};
    pub use crate::features::Features;
    pub use crate::names::{check_identifier, check_module_name, check_path};
    pub use crate::output::{apply, file_changes, replace_file};
    pub use crate::settings::{DocumentPatterns, SETTINGS_FILE, find_settings_file, nearest};
}
