//! Which files to read, and what they mean.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::graph::Draft;
use crate::report::Span;

/// Everything that decides the graph, apart from the files themselves.
#[derive(Debug, Clone, Default)]
pub struct Input {
    /// The schemas to read. Each becomes a root of the graph.
    pub schemas: Vec<SchemaFile>,
    /// The draft of a schema without `$schema`; 2020-12 if unset.
    pub draft: Option<Draft>,
    /// Whether `format` is checked; if unset, each schema's draft decides.
    pub formats: Option<Formats>,
    /// For each URI prefix, the folder that holds the files under it.
    pub map: BTreeMap<String, PathBuf>,
}

/// One schema to read.
#[derive(Debug, Clone, Default)]
pub struct SchemaFile {
    /// The file, in JSON or YAML.
    pub path: PathBuf,
    /// Where the settings file names it.
    pub span: Option<Span>,
}

/// What the `format` keyword means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
