//! What a comparison reports.

use std::fmt;
use std::str::FromStr;

use schemabind::{Value, json};
use schemabind_model::report::{Span, printable};

use crate::Schema;
use crate::document::{printable_json, shortened};

/// Gives an enum its names in files and on the command line.
macro_rules! named {
    ($type:ident { $($variant:ident = $name:literal),+ }) => {
        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str(match self { $(Self::$variant => $name),+ })
            }
        }

        impl FromStr for $type {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                match name {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(format!("the choices are {}", [$($name),+].join(", "))),
                }
            }
        }
    };
}

/// What a change affects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    /// Which documents the schema accepts.
    Documents,
    /// The rules, the limits and the context.
    Rules,
    /// The generated Rust code, as its callers see it.
    Api,
}
named!(Axis { Documents = "documents", Rules = "rules", Api = "api" });

/// What is known about a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It breaks something.
    Breaking,
    /// Neither a witness nor a proof was found within the bound on work.
    Undecided,
    /// It is proved to break nothing.
    Compatible,
}
named!(Verdict { Breaking = "breaking", Undecided = "undecided", Compatible = "compatible" });

/// Which documents must stay valid.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// The old version's documents, under the new version.
    #[default]
    Backward,
    /// The new version's documents, under the old version.
    Forward,
    /// Both of these.
    Both,
}
named!(Direction { Backward = "backward", Forward = "forward", Both = "both" });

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
    /// A finding without a witness, at a pointer and a span in one version.
    pub(super) fn new(
        id: String,
        (axis, verdict): (Axis, Verdict),
        (side, schema): (usize, &Schema),
        (pointer, span): (String, Span),
        message: String,
    ) -> Self {
        let source = schema.report.source(span.source);
        let before = source.text.get(..span.start);
        Self {
            id,
            fingerprint: digest(&[""; 0]),
            axis,
            verdict,
            direction: Direction::Backward,
            schema: None,
            is_in_old: side == 0,
            file: source.label.clone(),
            line: before.map(|text| 1 + text.matches('\n').count()),
            pointer,
            message,
            witness: None,
            replaced: None,
            strict_only: false,
        }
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
        if let Some(schema) = &self.schema {
            write!(formatter, "\n  for {}", printable(schema))?;
        }
        for (label, document) in [("witness", &self.witness), ("in place of", &self.replaced)] {
            if let Some(document) = document {
                let text = shortened(printable_json(&document.to_string()), 600);
                write!(formatter, "\n  {label}: {text}")?;
            }
        }
        Ok(())
    }
}

/// The id of the finding that `identity` describes. Files of accepted findings hold these, so
/// neither the hash (FNV-1a) nor what goes into it may change.
pub(super) fn id(axis: Axis, identity: &[&str]) -> String {
    format!("{axis}-{}", digest(identity))
}

/// Twelve hexadecimal digits for a list of texts.
pub(super) fn digest(parts: &[impl AsRef<str>]) -> String {
    let bytes = parts
        .iter()
        .flat_map(|part| part.as_ref().bytes().chain([0]));
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("{:012x}", (hash ^ hash >> 48) & 0xffff_ffff_ffff)
}
