//! The smallest pieces of a schema that can be blamed, waived or probed.

use schemabind_model::graph::{Edge, Graph};

/// A keyword, or one entry of it, such as one name in `required`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Part {
    pub keyword: &'static str,
    pub entry: Vec<String>,
}

impl Part {
    /// The entry of the half of `oneOf` that forbids a second match.
    pub const OVERLAP: &str = "overlap";

    pub fn new(keyword: &'static str, entry: &[&str]) -> Self {
        let entry = entry.iter().map(|&segment| segment.to_owned()).collect();
        Self { keyword, entry }
    }

    /// The part that applies the subschema of `edge` to an item or a member.
    pub fn of(graph: &Graph, edge: Edge) -> Self {
        match edge {
            Edge::PrefixItem(position) => Self::new(edge.keyword(), &[&position.to_string()]),
            Edge::Property(name) => Self::new(edge.keyword(), &[name]),
            Edge::PatternProperty(pattern) => Self::new(edge.keyword(), &[graph[pattern].source()]),
            _ => Self::new(edge.keyword(), &[]),
        }
    }
}
