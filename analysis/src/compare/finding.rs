//! What a comparison reports.

use std::fmt;

use indexmap::IndexSet;
use schemabind::{Value, json};
use schemabind_model::report::{Span, printable};

use super::id::digest;
use super::wording::listed;
use super::{Axis, Direction, Verdict};
use crate::Schema;
use crate::encoding::Side;
use crate::text::{printable_json, shortened};

/// Text output cuts a witness after so many characters.
const LONGEST_WITNESS: usize = 600;

/// Where a finding points: a pointer and a span in one version.
pub(super) struct Place<'s> {
    pub side: Side,
    pub schema: &'s Schema,
    pub pointer: String,
    pub span: Span,
}

/// One change, and what it means.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// Stays the same as long as the change does, whatever else is edited or reworded.
    pub id: String,
    /// Covers what the id leaves out, above all the old value. An accepted finding is excused only while both stay the same.
    pub fingerprint: String,
    /// What it affects.
    pub axis: Axis,
    /// What is known about it.
    pub verdict: Verdict,
    /// The direction for which the verdict holds.
    pub direction: Direction,
    /// The definition, or the operation and its message, that the witness is a document of. `None` for the root of a lone schema.
    pub schema: Option<String>,
    /// The other definitions, operations or resources for which the same holds.
    pub also: Vec<String>,
    /// Whether the place is in the old version.
    pub is_in_old: bool,
    /// The file of the place.
    pub file: String,
    /// The line of the place in that file, from 1.
    pub line: Option<usize>,
    /// The place, as a JSON Pointer into the schema.
    pub pointer: String,
    /// The change, in a sentence.
    pub message: String,
    /// A whole document that one version accepts and the other refuses.
    pub witness: Option<Value>,
    /// The document that the witness replaces, if it is refused only as an update of that.
    pub replaced: Option<Value>,
    /// Whether it breaks only documents that already use the name of a newly declared optional property.
    pub strict_only: bool,
}

impl Finding {
    /// A finding without a witness.
    pub(super) fn new(
        id: String,
        axis: Axis,
        verdict: Verdict,
        place: Place,
        message: String,
    ) -> Self {
        Self {
            id,
            fingerprint: digest(&[""; 0]),
            axis,
            verdict,
            direction: Direction::Backward,
            schema: None,
            also: Vec::new(),
            is_in_old: place.side == Side::Old,
            file: place.schema.report.source(place.span.source).label.clone(),
            line: Some(place.schema.line(place.span)),
            pointer: place.pointer,
            message,
            witness: None,
            replaced: None,
            strict_only: false,
        }
    }

    /// The first few of the definitions, operations or resources that it is about.
    #[doc(hidden)]
    pub fn schemas(&self) -> Option<String> {
        let all: IndexSet<_> = self
            .schema
            .iter()
            .chain(&self.also)
            .map(|it| &**it)
            .collect();
        (!all.is_empty()).then(|| listed(&Vec::from_iter(all), "; "))
    }

    /// Its witness and what that replaces, each with a label. A long one is cut.
    #[doc(hidden)]
    pub fn documents(&self) -> impl Iterator<Item = (&'static str, String)> {
        let all = [("witness", &self.witness), ("in place of", &self.replaced)];
        all.into_iter().filter_map(|(label, document)| {
            let text = printable_json(&document.as_ref()?.to_string());
            Some((label, shortened(text, LONGEST_WITNESS)))
        })
    }

    /// The finding as `schemabind diff --format json` prints it.
    pub fn to_json(&self) -> Value {
        let mut json = json!({
            "id": self.id,
            "fingerprint": self.fingerprint,
            "axis": self.axis.to_string(),
            "verdict": self.verdict.to_string(),
            "direction": self.direction.to_string(),
            "file": self.file,
            "pointer": self.pointer,
            "message": self.message,
            "strictOnly": self.strict_only,
        });
        if let Some(schema) = &self.schema {
            json["schema"] = schema.as_str().into();
        }
        if !self.also.is_empty() {
            json["also"] = self
                .also
                .iter()
                .map(|it| Value::from(it.as_str()))
                .collect();
        }
        if let Some(line) = self.line {
            json["line"] = line.into();
        }
        if let Some(witness) = &self.witness {
            json["witness"] = witness.clone();
        }
        if let Some(replaced) = &self.replaced {
            json["replaced"] = replaced.clone();
        }
        json
    }
}

/// A few lines that start with the verdict. A long witness is cut.
impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let place = printable(&format!("{}{line} #{}", self.file, self.pointer));
        let verdict = self.verdict;
        let message = printable(&self.message);
        write!(
            formatter,
            "{verdict} [{}]: {message}\n  at {place}",
            self.id
        )?;
        if let Some(schemas) = self.schemas() {
            write!(formatter, "\n  for {}", printable(&schemas))?;
        }
        for (label, text) in self.documents() {
            write!(formatter, "\n  {label}: {text}")?;
        }
        Ok(())
    }
}
