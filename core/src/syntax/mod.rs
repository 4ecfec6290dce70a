//! Reads YAML and TOML as [`Event`]s, from which the runtime fills a tape and the model builds a tree.
//!
//! No message quotes the text, since nobody knows yet which values are secret.

pub mod numerals;
#[cfg(feature = "toml")]
mod toml;
#[cfg(feature = "yaml")]
mod yaml;

use std::ops::Range;
use std::path::Path;

use crate::Number;

/// A text format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Syntax {
    Json,
    JsonLines,
    Yaml,
    Toml,
}

/// How a YAML text is read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum YamlVersion {
    /// As `kubectl` reads manifests: `yes` is true, `0644` is octal, and an empty file holds no document.
    V1_1,
    /// The core schema of YAML 1.2. An empty file holds the document null.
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
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Json | Self::JsonLines => "json",
            Self::Yaml => "yaml",
            Self::Toml => "toml",
        }
    }

    /// The documents of a YAML or TOML text, or `None` if the feature for its format is off.
    #[allow(unused_variables)]
    pub fn documents(
        self,
        text: &str,
        version: YamlVersion,
        max_depth: usize,
    ) -> Option<Box<dyn Documents + '_>> {
        match self {
            #[cfg(feature = "yaml")]
            Self::Yaml => Some(Box::new(yaml::Reader::new(text, version, max_depth))),
            #[cfg(feature = "toml")]
            Self::Toml => Some(Box::new(toml::Reader::new(text, max_depth))),
            _ => None,
        }
    }
}

/// One step through a document, in the order in which JSON would spell it.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Event<'e> {
    Null,
    Bool(bool),
    Number(Number),
    /// A JSON numeral that is past the limits of [`Number`].
    LongNumber(String),
    String(&'e str),
    /// In place of a value: why JSON has no form for it.
    Invalid(&'static str),
    StartArray,
    StartObject,
    /// The key of the next value. It may be a repeat.
    Key(&'e str),
    /// In place of a key and its value: the key is not text.
    InvalidKey,
    /// The end of the innermost array or object.
    End,
}

/// Takes each event with its bytes in the text. For a YAML alias, those are at its anchor.
pub type Receiver<'r> = &'r mut dyn FnMut(Event, Range<usize>);

/// The documents of a text. After an error, no more are found.
pub trait Documents {
    /// Moves on to the next document, and gives the offset at which it starts.
    fn next_document(&mut self) -> Result<Option<usize>, SyntaxError>;

    /// Reads the document that [`Self::next_document`] has found.
    fn read(&mut self, receiver: Receiver) -> Result<(), SyntaxError>;
}

/// Why a text cannot be read.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct SyntaxError {
    pub span: Range<usize>,
    /// `yaml`, `toml`, or the limit that is passed.
    pub keyword: &'static str,
    pub message: String,
}

#[cfg(any(feature = "yaml", feature = "toml"))]
impl SyntaxError {
    fn too_deep(span: Range<usize>, max_depth: usize) -> Self {
        let limits = crate::limits::Limits {
            max_depth,
            ..crate::limits::Limits::DEFAULT
        };
        Self {
            span,
            keyword: "maxDepth",
            message: limits.too_deep(),
        }
    }
}
