//! Finds the lines of spans. A comparison may have thousands of findings in one large file.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use schemabind_model::report::{Report, SourceId, Span};

/// For each source that has been asked about, the offsets of its line breaks.
#[derive(Default)]
pub struct Lines(Mutex<HashMap<SourceId, Vec<usize>>>);

impl Lines {
    /// The line on which `span` starts, from 1.
    pub fn of(&self, report: &Report, span: Span) -> usize {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let breaks = known.entry(span.source).or_insert_with(|| {
            let text = &report.source(span.source).text;
            text.match_indices('\n').map(|(offset, _)| offset).collect()
        });
        1 + breaks.partition_point(|offset| *offset < span.start)
    }
}
