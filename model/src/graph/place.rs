//! Places in the source.

use std::borrow::Cow;

use schemabind_core::pointer::{pointer_segments, pointer_to};

use super::DocumentId;

/// Where a subschema was written. Several nodes share a place if a dynamic reference or a
/// reference cycle gives it several meanings.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// The file.
    pub document: DocumentId,
    /// The JSON Pointer from the file's root.
    pub pointer: String,
}

impl Place {
    /// The root of a document.
    pub fn root(document: DocumentId) -> Self {
        Self {
            document,
            pointer: String::new(),
        }
    }

    /// The place of the entry or item `segment` of the value here.
    pub fn child(&self, segment: &str) -> Self {
        Self {
            document: self.document,
            pointer: pointer_to(&self.pointer, segment),
        }
    }

    /// The place that a JSON Pointer leads to from here.
    pub fn join(&self, pointer: &str) -> Self {
        Self {
            document: self.document,
            pointer: [&self.pointer, pointer].concat(),
        }
    }

    /// The place of the object or array that holds the value here.
    pub fn parent(&self) -> Option<Self> {
        let (pointer, _) = self.pointer.rsplit_once('/')?;
        Some(Self::root(self.document).join(pointer))
    }

    /// The key or position under which the value here stands.
    pub fn key(&self) -> Option<Cow<'_, str>> {
        pointer_segments(&self.pointer).next_back()
    }

    /// Whether this is the place at `pointer`, or one under it.
    pub fn is_within(&self, pointer: &str) -> bool {
        let rest = self.pointer.strip_prefix(pointer);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}
