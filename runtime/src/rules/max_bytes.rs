//! The rule `maxBytes`.

use super::Rule;
use super::path::{Path, values};
use crate::tape::{Node, kind};

impl Rule {
    /// `maxBytes`.
    pub fn max_bytes(&self, place: Node, at: Path, limit: u64) {
        values(place, at, |text| {
            if text.has(kind::STRING) && text.len() as u64 > limit {
                self.report(text, || {
                    format!("has {} bytes in UTF-8; at most {limit} allowed", text.len())
                });
            }
        });
    }
}
