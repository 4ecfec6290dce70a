//! Why a document or value was refused.

use std::borrow::Cow;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use serde_core::ser::{Serialize, SerializeStruct, Serializer};

use crate::Position;
use crate::limits::Limits;
use crate::printable::{printable, shortened};
use crate::tape::{Refusal, Tape};

/// An error lists at most this many violations.
pub const MAX_VIOLATIONS: usize = 100;

// Longer texts are cut, so that an error stays small whatever the document is.
const MAX_KEY_BYTES: usize = 512;
pub(crate) const MAX_POINTER_BYTES: usize = 2048;
pub(crate) const MAX_MESSAGE_BYTES: usize = 2048;

/// A key as a violation holds it.
pub(crate) fn shortened_key(key: &str) -> Cow<'_, str> {
    shortened(key, MAX_KEY_BYTES)
}

/// One way in which a document breaks its schema, a rule, a limit or JSON itself.
///
/// It serializes as an object of its fields, without those that are `None`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The JSON Pointer of the value at fault, in wire names; empty for the whole document.
    /// A key of more than 512 bytes, and a pointer of more than 2,048, is cut and ends in `…`.
    pub pointer: String,
    /// The keyword, rule id or limit. It is `json`, `yaml` or `toml` for text that is not one well-formed document,
    /// `range` for an integer that its Rust type cannot hold, `memory` for a value that would take too
    /// much of it, and `io` for a failed read or write.
    pub keyword: &'static str,
    /// The subschema that holds the keyword, such as `order.schema.json#/$defs/item`; empty if none does.
    pub schema_location: &'static str,
    /// What is wrong. It shows no value that is under `format: password` or `writeOnly`.
    pub message: String,
    /// The property that is missing or not allowed, if that is what is wrong.
    pub property: Option<String>,
    /// Where the value starts, if the input was text.
    pub position: Option<Position>,
}

/// A refusal, with every violation in document order, up to [`MAX_VIOLATIONS`].
pub struct Error(Box<Inner>);

struct Inner {
    violations: Vec<Violation>,
    truncated: bool,
    path: Option<PathBuf>,
    io: Option<io::Error>,
}

impl Error {
    /// The violations; there is at least one.
    pub fn violations(&self) -> &[Violation] {
        &self.0.violations
    }

    /// Whether there are more violations than are listed.
    pub fn is_truncated(&self) -> bool {
        self.0.truncated
    }

    /// The file that was read, if any.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The failure of the read or write, if that is what went wrong.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }

    /// The violations, taken out.
    pub fn into_violations(self) -> Vec<Violation> {
        self.0.violations
    }

    fn new(mut violations: Vec<Violation>) -> Self {
        let truncated = violations.len() > MAX_VIOLATIONS;
        violations.truncate(MAX_VIOLATIONS);
        Self(Box::new(Inner {
            violations,
            truncated,
            path: None,
            io: None,
        }))
    }

    /// A fault of the document as a whole.
    #[cold]
    pub(crate) fn whole(keyword: &'static str, message: String) -> Self {
        Self::at(String::new(), keyword, message)
    }

    /// The refusal of a document that is past the size limit.
    #[cold]
    pub(crate) fn too_large(limits: Limits) -> Self {
        Self::whole("maxBytes", limits.too_large())
    }

    /// A fault that no subschema accounts for.
    pub(crate) fn at(pointer: String, keyword: &'static str, message: String) -> Self {
        Self::new(vec![Violation {
            pointer,
            keyword,
            schema_location: "",
            message: shortened(&message, MAX_MESSAGE_BYTES).into_owned(),
            property: None,
            position: None,
        }])
    }

    /// The bare message of the first violation, to be quoted in another.
    pub(crate) fn first_message(&self) -> &str {
        &self.0.violations[0].message
    }

    pub(crate) fn at_position(mut self, position: Position) -> Self {
        self.0.violations[0].position = Some(position);
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.path = Some(path.to_owned());
        self
    }

    pub(crate) fn in_context(mut self) -> Self {
        self.0
            .violations
            .iter_mut()
            .for_each(|violation| violation.message.insert_str(0, "in the context: "));
        self
    }

    /// The error of a tape that could not be filled.
    #[cold]
    pub(crate) fn refused(tape: &Tape, refusal: &Refusal) -> Self {
        let mut error = Self::whole(refusal.keyword, refusal.message.clone());
        let violation = &mut error.0.violations[0];
        violation.pointer = tape.pointers([refusal.token].into_iter()).collect();
        if refusal.offset.is_some() || !tape.input().is_empty() {
            let offset = refusal.offset.unwrap_or_else(|| tape.offset(refusal.token));
            violation.position = Some(tape.lines().at(offset));
        }
        error
    }

    /// The error of a tape on which checks or rules have failed.
    #[cold]
    pub(crate) fn violations_on(tape: &Tape) -> Self {
        let mut found = tape.progress.take_violations();
        // In document order, one pass finds all pointers and one all positions.
        found.sort_by_key(|raw| raw.token);
        let pointers: Vec<_> = tape.pointers(found.iter().map(|raw| raw.token)).collect();
        let mut lines = tape.lines();
        let located = found
            .into_iter()
            .zip(pointers)
            .map(|(raw, pointer)| Violation {
                pointer,
                keyword: raw.keyword,
                schema_location: raw.at,
                message: raw.message,
                property: raw.property,
                position: (!tape.input().is_empty()).then(|| lines.at(tape.offset(raw.token))),
            });
        let mut violations: Vec<_> = located.collect();
        // The tokens of TOML, and of YAML with aliases, are not in the order of the text.
        violations.sort_by_key(|violation| violation.position);
        Self::new(violations)
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::whole("io", cause.to_string());
        error.0.io = Some(cause);
        error
    }
}

impl Serialize for Violation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = 4 + usize::from(self.property.is_some()) + usize::from(self.position.is_some());
        let mut fields = serializer.serialize_struct("Violation", count)?;
        fields.serialize_field("pointer", &self.pointer)?;
        fields.serialize_field("keyword", self.keyword)?;
        fields.serialize_field("schema_location", self.schema_location)?;
        fields.serialize_field("message", &self.message)?;
        if let Some(property) = &self.property {
            fields.serialize_field("property", property)?;
        }
        if let Some(position) = &self.position {
            fields.serialize_field("position", position)?;
        }
        fields.end()
    }
}

/// `3:14: /runs: 0 is less than 1 [minimum at case.schema.json#/properties/runs]`
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        let separator = if self.pointer.is_empty() { "" } else { ": " };
        let at = if self.schema_location.is_empty() {
            ""
        } else {
            " at "
        };
        let parts = [
            &self.pointer,
            separator,
            &self.message,
            " [",
            self.keyword,
            at,
            self.schema_location,
            "]",
        ];
        parts
            .into_iter()
            .try_for_each(|part| f.write_str(&printable(part)))
    }
}

/// One line for each violation.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (count, violation) in self.violations().iter().enumerate() {
            f.write_str(if count == 0 { "" } else { "\n" })?;
            if let Some(path) = self.path() {
                f.write_str(&printable(&path.to_string_lossy()))?;
                f.write_str(if violation.position.is_some() {
                    ":"
                } else {
                    ": "
                })?;
            }
            violation.fmt(f)?;
        }
        f.write_str(if self.is_truncated() {
            "\nand more"
        } else {
            ""
        })
    }
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl serde_core::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::whole("serde", message.to_string())
    }
}

impl serde_core::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        serde_core::de::Error::custom(message)
    }
}
