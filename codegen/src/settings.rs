//! What to generate, and how.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::graph::Draft;

/// Everything that decides the generator's output, apart from the schemas themselves.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    /// The schemas to generate. They share the types of what they both refer to.
    pub schemas: Vec<SchemaSettings>,
    /// The draft of a schema without `$schema`; 2020-12 if unset.
    pub draft: Option<Draft>,
    /// Whether `format` is checked; if unset, each schema's draft decides.
    pub formats: Option<Formats>,
    /// For each URI prefix, the folder that holds the files under it.
    pub map: BTreeMap<String, PathBuf>,
    /// For each name in a `function` rule, the path of the Rust function.
    pub functions: BTreeMap<String, String>,
}

/// One schema to generate.
#[derive(Debug, Clone, Default)]
pub struct SchemaSettings {
    /// The schema file, in JSON or YAML.
    pub path: PathBuf,
    /// The module that holds its types.
    pub module: String,
    /// The name of its root type; if unset, the title or the file name.
    pub name: Option<String>,
}

/// What the `format` keyword means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Formats {
    /// A string that is not of its format is refused.
    Assert,
    /// The format only documents.
    Annotate,
}
