//! Gives the faults on a tape their pointers and positions.

use super::{Refusal, Tape};
use crate::{Error, Violation};

impl Tape<'_> {
    /// An empty text of YAML or TOML is a document too.
    fn is_from_text(&self) -> bool {
        !self.input().is_empty() || !self.builder.buffers.offsets.is_empty()
    }

    /// The error of a tape that could not be filled.
    #[cold]
    pub(super) fn refused(&self, refusal: &Refusal) -> Error {
        let pointer = self.pointers([refusal.token].into_iter()).collect();
        let error = Error::at(pointer, refusal.keyword, refusal.message.clone());
        if refusal.offset.is_none() && !self.is_from_text() {
            return error;
        }
        let offset = refusal.offset.unwrap_or_else(|| self.offset(refusal.token));
        error.at_position(self.lines().at(offset))
    }

    /// The error of a tape on which checks or rules have failed.
    #[cold]
    pub(crate) fn violations(&self) -> Error {
        let mut found = self.progress.take_violations();
        // In document order, one pass finds all pointers and one all positions.
        found.sort_by_key(|raw| raw.token);
        let pointers: Vec<_> = self.pointers(found.iter().map(|raw| raw.token)).collect();
        let mut lines = self.lines();
        let located = found.into_iter().zip(pointers).map(|(raw, pointer)| {
            let mut violation = Violation::new(pointer, raw.keyword, raw.message);
            violation.schema_location = raw.at;
            violation.property = raw.property;
            violation.position = self
                .is_from_text()
                .then(|| lines.at(self.offset(raw.token)));
            violation
        });
        let mut violations: Vec<_> = located.collect();
        // The tokens of TOML, and of YAML with aliases, are not in the order of the text.
        violations.sort_by_key(|violation| violation.position);
        Error::new(violations)
    }
}
