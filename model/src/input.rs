//! Which files to read, and what they mean.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::graph::{Direction, Draft};
use crate::report::Span;

/// Everything that decides the graph, apart from the files themselves.
#[derive(Debug, Clone, Default)]
pub struct Input {
    /// The schemas to read. Each gives one root of the graph, or several.
    pub schemas: Vec<SchemaFile>,
    /// Whether operations also list their path, header and cookie parameters. Those get no types,
    /// so only a comparison needs them, and only then is a fault in them an error.
    pub all_parameters: bool,
}

/// One schema to read.
#[derive(Debug, Clone, Default)]
pub struct SchemaFile {
    /// The file, or a folder of them.
    pub path: PathBuf,
    /// Where the settings file names it.
    pub span: Option<Span>,
    /// The JSON Pointers, operation ids and `tag:NAME`s to read, each with the place that names it. If empty, all is read.
    pub only: Vec<(String, Option<Span>)>,
    /// How it is read.
    pub reading: Reading,
}

/// Whether an entry of `only` is a JSON Pointer, and not an operation id or a tag.
pub(crate) fn is_pointer(choice: &str) -> bool {
    choice.is_empty() || choice.starts_with('/')
}

/// The settings that decide what a schema, and every file that it refers to, means.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reading {
    /// The draft of a schema without `$schema`; 2020-12 if unset.
    pub draft: Option<Draft>,
    /// Whether `format` is checked; if unset, each schema's draft decides.
    pub formats: Option<Formats>,
    /// For each URI prefix, the folder that holds the files under it.
    pub map: BTreeMap<String, PathBuf>,
    /// Whether `properties` and `items` stand for a missing `type`; if unset, only in OpenAPI.
    pub implied_types: Option<bool>,
    /// The way that its documents travel, if they travel only one.
    pub direction: Option<Direction>,
    /// The overlays that change the schema's own file, in their order.
    pub overlays: Vec<PathBuf>,
    /// What a `default` does.
    pub defaults: Defaults,
    /// Whether its types also hold what a later version of the schema may allow.
    pub tolerant: bool,
    /// Whether the operations of an API description get types, so that all their schemas are read.
    pub operations: bool,
    /// Schemas share nodes only within a group. It stands for settings that the model cannot see.
    pub share_group: usize,
}

/// What the `default` of a property does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Defaults {
    /// Nothing: an absent property stays absent.
    #[default]
    Keep,
    /// It takes the place of an absent property.
    Fill,
}

impl FromStr for Defaults {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "keep" => Ok(Self::Keep),
            "fill" => Ok(Self::Fill),
            _ => Err("the choices are `keep` and `fill`".to_owned()),
        }
    }
}

/// What the `format` keyword means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formats {
    /// A string that is not of its format is refused.
    Assert,
    /// The format only documents.
    Annotate,
}

impl FromStr for Formats {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "assert" => Ok(Self::Assert),
            "annotate" => Ok(Self::Annotate),
            _ => Err("the choices are `assert` and `annotate`".to_owned()),
        }
    }
}

impl fmt::Display for Formats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Assert => "assert",
            Self::Annotate => "annotate",
        })
    }
}
