//! What only the source of a node tells. Later stages ask here, and need not know its spellings.

use super::{Kinds, Node};
use crate::Value;
use crate::maps::HashSet;

/// The keywords, apart from any with "description" in its name, that are only for people.
const PROSE: [&str; 6] = [
    "$comment",
    "example",
    "examples",
    "externalDocs",
    "x-example",
    "x-examples",
];

/// The keywords that count through a node's edges, under names that an edge does not have.
const OTHER_SPELLINGS: [&str; 3] = ["additionalItems", "$defs", "definitions"];

impl Node {
    /// The text of an annotation such as `title` or `description`.
    pub fn text(&self, keyword: &str) -> Option<&str> {
        self.source.text(keyword)
    }

    /// `default`, whether or not the node accepts it.
    pub fn default(&self) -> Option<Value> {
        Some(self.source.get("default")?.to_value())
    }

    /// Whether it is written as `true` or `{}`, and has gained no restriction since.
    pub fn is_blank(&self) -> bool {
        let is_open = self.kinds == Kinds::ANY && self.is_bare() && self.edges().next().is_none();
        is_open && self.source.entries().next().is_none()
    }

    /// Its keywords, known or not, with their values as JSON, in the order of their names.
    /// Prose and subschemas are left out.
    pub fn written_keywords(&self) -> Vec<(&str, String)> {
        let edges = self.edges().map(|(edge, _)| edge.keyword());
        let left_out: HashSet<_> = edges.chain(OTHER_SPELLINGS).chain(PROSE).collect();
        let mut keywords = Vec::new();
        for (keyword, value) in self.source.entries() {
            if !left_out.contains(keyword) && !keyword.to_ascii_lowercase().contains("description")
            {
                keywords.push((keyword, value.to_value().to_string()));
            }
        }
        keywords.sort_unstable();
        keywords
    }
}
