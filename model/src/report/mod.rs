//! Errors and warnings about the input, with the source text that they point into.

mod render;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::feature::Feature;
use crate::maps::IndexMap;
pub use schemabind_core::printable::{printable, steers_display};
pub use schemabind_core::spelling::closest;

/// One of the [`Report::sources`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceId(usize);

/// A stretch of a source, in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The source.
    pub source: SourceId,
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl SourceId {
    /// The span of `range` in this source.
    pub fn span(self, range: Range<usize>) -> Span {
        Span {
            source: self,
            start: range.start,
            end: range.end,
        }
    }
}

/// A text that the generator read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Source {
    /// What messages call it.
    pub label: String,
    /// Its file; the built-in metaschemas have none.
    pub path: Option<PathBuf>,
    /// Its content, without a byte-order mark.
    pub text: String,
}

/// Whether a diagnostic stops generation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// No code is generated.
    Error,
    /// The code is generated, but the input is probably not what its author meant.
    Warning,
}

/// One error or warning.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops generation.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where.
    pub span: Option<Span>,
    /// What would mend it.
    pub help: Option<String>,
    /// The later places to which the same warning applies.
    pub repeats: BTreeSet<Span>,
    /// Whether it only concerns how the schema is written, whose meaning is not in doubt.
    #[doc(hidden)]
    pub is_style: bool,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span: span.into(),
            help: None,
            repeats: BTreeSet::new(),
            is_style: false,
        }
    }

    /// A warning at `span`.
    pub fn warning(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message)
        }
    }

    /// A warning for the schema's author, which those who only validate against it can do without.
    pub(crate) fn style(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self {
            is_style: true,
            ..Self::warning(span, message)
        }
    }

    /// The warning of a folder search that comes across a pipe, from which a read may never return.
    pub fn skipped_special_file(path: &std::path::Path) -> Self {
        Self::warning(
            None,
            format!(
                "{} is skipped, since it is not a regular file",
                path.display()
            ),
        )
    }

    /// Adds what would mend it.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds "did you mean", if one of `known` is close to `word`.
    pub fn suggest<'k>(self, word: &str, known: impl IntoIterator<Item = &'k str>) -> Self {
        match closest(word, known) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }
}

/// All that one run read, and all that it has to say about it.
#[derive(Debug, Clone, Default)]
pub struct Report {
    sources: Vec<Source>,
    /// The key of a warning lacks its span, so that warnings which say the same become one.
    diagnostics: IndexMap<Diagnostic, Diagnostic>,
    /// Optional files that were looked for and not found.
    pub absent_files: Vec<PathBuf>,
    /// The features that reading the files has needed.
    #[doc(hidden)]
    pub features: BTreeSet<Feature>,
}

impl Report {
    /// Keeps a source for the diagnostics that point into it.
    pub fn add_source(&mut self, source: Source) -> SourceId {
        self.sources.push(source);
        SourceId(self.sources.len() - 1)
    }

    /// The source that `id` stands for.
    pub fn source(&self, id: SourceId) -> &Source {
        &self.sources[id.0]
    }

    /// Every text that was read.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The path of every file that was read.
    pub fn files_read(&self) -> impl Iterator<Item = &Path> {
        self.sources
            .iter()
            .filter_map(|source| source.path.as_deref())
    }

    /// Adds a diagnostic. A warning that is already there, for any place, only gains a place.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let span = diagnostic.span;
        let key = Diagnostic {
            span: span.filter(|_| diagnostic.severity == Severity::Error),
            ..diagnostic.clone()
        };
        let known = self.diagnostics.entry(key).or_insert(diagnostic);
        // The first place in the sources is the one that is shown.
        if let Some((known_span, span)) = known.span.zip(span).filter(|(a, b)| a != b) {
            known.span = Some(known_span.min(span));
            known.repeats.insert(known_span.max(span));
        }
    }

    /// Errors and warnings, in the order of the sources.
    pub fn diagnostics(&self) -> Vec<&Diagnostic> {
        let mut all: Vec<_> = self.diagnostics.values().collect();
        all.sort_by_key(|diagnostic| diagnostic.span);
        all
    }

    /// Whether generation failed.
    pub fn has_errors(&self) -> bool {
        self.diagnostics
            .values()
            .any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}
