//! The text formats besides one JSON document: YAML, TOML and JSON Lines.
//!
//! YAML and TOML are read to a [`Tree`] first, since aliases, merges and dotted keys keep their
//! text from following the order of a tape. The generator reads schemas through the same trees.

mod documents;
pub(crate) mod json_lines;
#[cfg(any(feature = "yaml", feature = "toml"))]
mod numerals;
#[cfg(feature = "toml")]
pub mod toml;
mod tree;
#[cfg(feature = "yaml")]
pub mod yaml;
#[cfg(feature = "yaml")]
mod yaml_scalars;

use std::path::Path;

pub use crate::file::{open_path, read_path};
pub(crate) use documents::read_one;
pub use documents::{each_document, with_record, with_value};
pub use json_lines::{Record, Records};
pub use tree::{Content, Member, SyntaxError, Tree};

/// A text format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Syntax {
    Json,
    JsonLines,
    Yaml,
    Toml,
}

/// What the unquoted scalars of a YAML text mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum YamlVersion {
    /// As `kubectl` reads manifests: `yes` is true, and `0644` is octal.
    V1_1,
    /// The core schema of YAML 1.2.
    #[default]
    V1_2,
}

impl Syntax {
    /// The format that the extension of `path` names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "json" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "yaml" | "yml" => Self::Yaml,
            "toml" => Self::Toml,
            _ => return None,
        })
    }

    /// The keyword of a violation of the format itself, and the name of its cargo feature.
    fn keyword(self) -> &'static str {
        match self {
            Self::Json | Self::JsonLines => "json",
            Self::Yaml => "yaml",
            Self::Toml => "toml",
        }
    }
}
