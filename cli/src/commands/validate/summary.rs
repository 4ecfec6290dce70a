//! What a run has seen, and how it ends.

use std::collections::BTreeMap;

use schemabind_model::report::Diagnostic;

use crate::documents::EXTENSIONS;
use crate::outcome::{Failure, Outcome};
use crate::terminal;

/// The counts of one job, or of all so far.
#[derive(Default)]
pub struct Summary {
    /// The files that have been read to their end, or given up.
    pub files: usize,
    pub unreadable_files: usize,
    /// The documents that have a verdict.
    pub documents: usize,
    pub invalid_documents: usize,
    pub warnings: usize,
    /// How many manifests there were of each kind that has no definition.
    pub other_kinds: BTreeMap<String, usize>,
}

impl Summary {
    pub fn add(&mut self, part: Self) {
        self.files += part.files;
        self.unreadable_files += part.unreadable_files;
        self.documents += part.documents;
        self.invalid_documents += part.invalid_documents;
        self.warnings += part.warnings;
        for (kind, count) in part.other_kinds {
            *self.other_kinds.entry(kind).or_default() += count;
        }
    }

    /// Tells the counts. A run that judged nothing, or not all that it was given, does not pass.
    pub fn conclude(self, module: Option<&str>, may_be_empty: bool) -> Result<Outcome, Failure> {
        let against = module
            .map(|it| format!(" against `{it}`"))
            .unwrap_or_default();
        let within = module.map(|it| format!(" in `{it}`")).unwrap_or_default();
        for (kind, count) in &self.other_kinds {
            let message = format!(
                "skipped {}: there is no definition for {kind}{within}",
                counted(*count, "manifest")
            );
            terminal::warn(Diagnostic::warning(None, message));
        }
        if self.documents > 0 {
            let mut text = format!(
                "{} in {}{against}: {} invalid",
                counted(self.documents, "document"),
                counted(self.files - self.unreadable_files, "file"),
                self.invalid_documents
            );
            if self.warnings > 0 {
                text += &format!(", {}", counted(self.warnings, "warning"));
            }
            terminal::status("Validated", text);
        }
        if self.unreadable_files > 0 {
            Err(Failure::new(format!(
                "{} could not be read",
                counted(self.unreadable_files, "file")
            )))
        } else if self.documents == 0 && !may_be_empty {
            let help = format!("folders are searched for {EXTENSIONS}");
            Err(
                Diagnostic::error(None, format!("found no document to validate{against}"))
                    .help(help)
                    .into(),
            )
        } else if self.invalid_documents > 0 {
            Ok(Outcome::Findings)
        } else {
            Ok(Outcome::Fine)
        }
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
