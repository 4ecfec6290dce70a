//! The text formats besides one JSON document: YAML, TOML and JSON Lines.

mod documents;
pub(crate) mod json_lines;

pub use crate::file::{open_path, read_path};
pub(crate) use documents::read_one;
pub use documents::{each_document, with_record, with_value};
pub use json_lines::{Record, Records};
pub use schemabind_core::syntax::{Syntax, YamlVersion};
