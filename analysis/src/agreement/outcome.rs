//! How an agreement test ends.

use std::fmt;

use schemabind::Value;

use crate::text::printable_json;

/// How many documents a passed test has seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Accepted and written back unchanged.
    pub valid: usize,
    /// Refused.
    pub invalid: usize,
}

/// Why a test failed.
#[derive(Clone)]
#[non_exhaustive]
pub struct Disagreement {
    /// What went wrong.
    pub message: String,
    /// The smallest document found on which it goes wrong.
    pub document: Option<Value>,
}

impl fmt::Display for Disagreement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)?;
        if let Some(document) = &self.document {
            write!(
                formatter,
                "\n  document: {}",
                printable_json(&document.to_string())
            )?;
        }
        Ok(())
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for Disagreement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Disagreement {}

impl From<String> for Disagreement {
    fn from(message: String) -> Self {
        Self {
            message,
            document: None,
        }
    }
}
