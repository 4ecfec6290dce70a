//! Why a document or value was refused.

use std::borrow::Cow;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::Position;
use crate::limits::Limits;
use crate::printable::{printable, shortened};

/// An error lists at most this many violations.
pub const MAX_VIOLATIONS: usize = 100;

// Longer texts are cut, so that an error stays small whatever the document is.
const MAX_KEY_BYTES: usize = 512;
/// The longest pointer of a violation.
pub const MAX_POINTER_BYTES: usize = 2048;
/// The longest message of a violation.
pub const MAX_MESSAGE_BYTES: usize = 2048;

/// A key as a violation holds it.
pub fn shortened_key(key: &str) -> Cow<'_, str> {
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
    /// much of it, `budget` for rules that cost too much, and `io` for a failed read or write.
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

impl Violation {
    /// A violation that no subschema accounts for, and that has no position.
    #[doc(hidden)]
    pub fn new(pointer: String, keyword: &'static str, message: String) -> Self {
        Self {
            pointer,
            keyword,
            schema_location: "",
            message,
            property: None,
            position: None,
        }
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        match self.keyword {
            // The id of a rule may be any of the words below.
            _ if !self.schema_location.is_empty() => ErrorKind::Invalid,
            "io" | "regularFile" => ErrorKind::Io,
            "json" | "yaml" | "toml" => ErrorKind::Syntax,
            "maxBytes" => ErrorKind::TooLarge,
            "maxDepth" | "memory" | "budget" | "range" => ErrorKind::Limit,
            _ => ErrorKind::Invalid,
        }
    }
}

/// What sort of fault an [`Error`] reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The document could not be read or written, or its file is of a kind that is not allowed.
    Io,
    /// The text is not one well-formed document, or it holds a value that JSON cannot hold.
    Syntax,
    /// The document has more bytes than its limit.
    TooLarge,
    /// It is past another limit: on its depth, its memory, the work of its rules, or the range of a field.
    Limit,
    /// It breaks its schema or a rule.
    Invalid,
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
    /// What sort of fault it reports. That is the kind of its first violation.
    pub fn kind(&self) -> ErrorKind {
        self.0.violations[0].kind()
    }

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

    #[doc(hidden)]
    pub fn new(mut violations: Vec<Violation>) -> Self {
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
    #[doc(hidden)]
    pub fn whole(keyword: &'static str, message: String) -> Self {
        Self::at(String::new(), keyword, message)
    }

    /// The refusal of a document that is past the size limit.
    #[cold]
    #[doc(hidden)]
    pub fn too_large(limits: Limits) -> Self {
        Self::whole("maxBytes", limits.too_large())
    }

    /// A fault that no subschema accounts for.
    #[doc(hidden)]
    pub fn at(pointer: String, keyword: &'static str, message: String) -> Self {
        let message = shortened(&message, MAX_MESSAGE_BYTES).into_owned();
        Self::new(vec![Violation::new(pointer, keyword, message)])
    }

    /// The bare message of the first violation, to be quoted in another.
    #[doc(hidden)]
    pub fn first_message(&self) -> &str {
        &self.0.violations[0].message
    }

    #[doc(hidden)]
    pub fn at_position(mut self, position: Position) -> Self {
        self.0.violations[0].position = Some(position);
        self
    }

    #[doc(hidden)]
    pub fn in_file(mut self, path: &Path) -> Self {
        self.0.path = Some(path.to_owned());
        self
    }

    #[doc(hidden)]
    pub fn in_context(mut self) -> Self {
        self.0
            .violations
            .iter_mut()
            .for_each(|violation| violation.message.insert_str(0, "in the context: "));
        self
    }

    /// The same error for a document that stands at `pointer` in another.
    #[doc(hidden)]
    pub fn within(mut self, pointer: &str) -> Self {
        for violation in &mut self.0.violations {
            violation.pointer.insert_str(0, pointer);
        }
        self
    }

    /// The same error for a text of unknown place, in which lines and columns would mislead.
    #[doc(hidden)]
    pub fn without_positions(mut self) -> Self {
        for violation in &mut self.0.violations {
            violation.position = None;
        }
        self
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::whole("io", cause.to_string());
        error.0.io = Some(cause);
        error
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

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.io_error()?)
    }
}
