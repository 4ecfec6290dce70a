//! Violations as text, as JSON, and as annotations for GitHub.

use std::fmt::Write;
use std::path::Path;

use schemabind::Violation;
use schemabind_analysis::printable_json;
use schemabind_model::report::{Severity, printable};
use serde_json::json;

use super::excerpt::{Excerpt, Source};
use crate::github;
use crate::outcome::Failure;
use crate::terminal::{self, BAD, NOTABLE, Progress};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum ReportFormat {
    /// For people, with the source line of each violation
    #[default]
    Text,
    /// One object with the list `violations`
    Json,
    /// Annotations for GitHub Actions
    Github,
}

/// What one job has to print.
pub struct Rendered {
    format: ReportFormat,
    /// For standard output. In JSON, each violation has a comma before it.
    results: String,
    /// For standard error: what the JSON has no place for.
    remarks: String,
}

impl Rendered {
    pub fn new(format: ReportFormat) -> Self {
        Self {
            format,
            results: String::new(),
            remarks: String::new(),
        }
    }

    /// Adds a violation whose position counts from the start of `file`.
    pub fn violation(
        &mut self,
        file: &Path,
        violation: &Violation,
        severity: Severity,
        source: Option<&mut Source>,
    ) {
        match (self.format, severity) {
            (ReportFormat::Text, _) => self.results += &as_text(file, violation, severity, source),
            (ReportFormat::Json, Severity::Warning) => {
                self.remarks += &as_text(file, violation, severity, source)
            }
            (ReportFormat::Json, _) => self.results += &format!(",\n{}", as_json(file, violation)),
            (ReportFormat::Github, _) => self.results += &as_annotation(file, violation, severity),
        }
    }

    /// Says that a file holds no document, which would else look like a valid one.
    pub fn empty(&mut self, file: &Path) {
        let file = printable(&file.to_string_lossy());
        let style = NOTABLE.bold();
        self.remarks += &format!("{style}warning{style:#}: there is no document in {file}\n");
    }

    /// Says that a document has more violations than are listed.
    pub fn truncated(&mut self, file: &Path) {
        let file = printable(&file.to_string_lossy());
        self.remarks += &format!(
            "note: a document in {file} has more than the {} violations shown\n",
            schemabind::MAX_VIOLATIONS
        );
    }
}

fn as_text(
    file: &Path,
    violation: &Violation,
    severity: Severity,
    source: Option<&mut Source>,
) -> String {
    let (style, level) = match severity {
        Severity::Error => (BAD.bold(), "error"),
        _ => (NOTABLE.bold(), "warning"),
    };
    let file = printable(&file.to_string_lossy());
    let separator = if violation.position.is_some() {
        ":"
    } else {
        ": "
    };
    let mut text = format!("{style}{level}{style:#}: {file}{separator}{violation}\n");
    if let Some((place, source)) = violation.position.zip(source)
        && let Some(Excerpt { text: line, indent }) = source.excerpt(place)
    {
        let number = format!("{:>5}", place.line);
        let margin = " ".repeat(number.len());
        writeln!(
            text,
            "{number} | {line}\n{margin} | {:indent$}{style}^{style:#}",
            ""
        )
        .ok();
    }
    text
}

fn as_json(file: &Path, violation: &Violation) -> String {
    let mut object = json!({
        "file": file.to_string_lossy(),
        "line": violation.position.map(|place| place.line),
        "column": violation.position.map(|place| place.column),
        "pointer": violation.pointer,
        "keyword": violation.keyword,
        "message": violation.message,
        "schema_location": violation.schema_location,
    });
    if let Some(property) = &violation.property {
        object["property"] = json!(property);
    }
    printable_json(&object.to_string())
}

fn as_annotation(file: &Path, violation: &Violation, severity: Severity) -> String {
    let mut unplaced = violation.clone();
    let place = unplaced.position.take();
    github::Annotation {
        level: if severity == Severity::Error {
            "error"
        } else {
            "warning"
        },
        file: &file.to_string_lossy(),
        line: place.map(|place| place.line),
        column: place.map(|place| place.column),
        title: &format!("schemabind validate: {}", violation.keyword),
        message: &unplaced.to_string(),
    }
    .to_string()
}

/// Prints the jobs' output as it comes, so that none of it piles up.
pub struct Printer {
    format: ReportFormat,
    has_printed: bool,
}

const JSON_START: &str = r#"{"violations": ["#;

impl Printer {
    pub fn new(format: ReportFormat) -> Self {
        Self {
            format,
            has_printed: false,
        }
    }

    pub fn print(&mut self, rendered: Rendered, progress: &Progress) -> Result<(), Failure> {
        let Rendered {
            mut results,
            remarks,
            ..
        } = rendered;
        if results.is_empty() && remarks.is_empty() {
            return Ok(());
        }
        if self.format == ReportFormat::Json && !self.has_printed && !results.is_empty() {
            // The first violation has the start of the object in place of its comma.
            results.replace_range(..1, JSON_START);
        }
        self.has_printed |= !results.is_empty();
        progress.suspend(|| {
            terminal::print(results)?;
            terminal::tell(remarks);
            Ok(())
        })
    }

    pub fn finish(self) -> Result<(), Failure> {
        match (self.format, self.has_printed) {
            (ReportFormat::Json, true) => terminal::print("\n]}\n"),
            (ReportFormat::Json, false) => terminal::print(format_args!("{JSON_START}]}}\n")),
            _ => Ok(()),
        }
    }
}
