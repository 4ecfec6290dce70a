//! The schemas of a project as one graph, the same for every draft.
//!
//! Two invariants hold: every reference is resolved, dynamic ones included, and no cycle passes
//! through [`Node::in_place`] edges alone.

mod annotations;
mod draft;
mod edges;
mod format;
mod kinds;
mod node;
pub mod operation;
pub(crate) mod order;
mod origin;
mod place;
mod renumber;
mod resource;
mod root;
pub(crate) mod rule;
pub(crate) mod stated;
pub(crate) mod written;

use std::ops::Index;

pub use annotations::{Annotations, NumberFormat, OneWay, TextStyle};
pub use draft::Draft;
pub use edges::{Applied, Edge};
pub use format::{Format, FormatKind};
pub use kinds::Kinds;
pub use node::{ListType, Node};
pub use operation::{Direction, Message, Operation};
pub use origin::{Field, Origin};
pub use place::Place;
pub use resource::{CoreType, Crd, CrdVersion, Resource};
pub use root::{Limits, Root};

use crate::pattern::Pattern;

/// One of the [`Graph::nodes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub usize);

/// One of the [`Graph::patterns`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PatternId(pub usize);

/// One of the [`Graph::documents`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DocumentId(pub usize);

/// The resolved schemas.
#[derive(Debug, Clone, Default)]
pub struct Graph {
    /// Every subschema that a root or a definition reaches.
    pub nodes: Vec<Node>,
    /// Every distinct regular expression.
    pub patterns: Vec<Pattern>,
    /// The name of each schema file, without its folder: generated code must not depend on the machine.
    pub documents: Vec<String>,
    /// The entry points, in the order of the settings.
    pub roots: Vec<Root>,
}

impl Graph {
    /// Every node's id.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// Where a node stands, such as `order.schema.json#/$defs/item`.
    pub fn location(&self, id: NodeId) -> String {
        let place = &self[id].place;
        format!("{}#{}", self.documents[place.document.0], place.pointer)
    }

    /// For each node, whether it is one of `starts` or a subschema of one, at any depth.
    pub fn reachable(&self, starts: impl IntoIterator<Item = NodeId>) -> Vec<bool> {
        flood(self.nodes.len(), starts, |id| self[id].children())
    }

    /// For each node, whether it is one of `targets` or has one as a subschema, at any depth.
    pub fn reaching(&self, targets: impl IntoIterator<Item = NodeId>) -> Vec<bool> {
        let mut targets = targets.into_iter().peekable();
        if targets.peek().is_none() {
            return vec![false; self.nodes.len()];
        }
        let mut parents = vec![Vec::new(); self.nodes.len()];
        for id in self.ids() {
            for child in self[id].children() {
                parents[child.0].push(id);
            }
        }
        flood(self.nodes.len(), targets, |id| parents[id.0].clone())
    }
}

/// For each of `count` nodes, whether `next` leads to it from `starts`.
pub(crate) fn flood(
    count: usize,
    starts: impl IntoIterator<Item = NodeId>,
    next: impl Fn(NodeId) -> Vec<NodeId>,
) -> Vec<bool> {
    let mut reached = vec![false; count];
    let mut pending: Vec<_> = starts.into_iter().collect();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut reached[id.0], true) {
            pending.extend(next(id));
        }
    }
    reached
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl Index<PatternId> for Graph {
    type Output = Pattern;

    fn index(&self, id: PatternId) -> &Pattern {
        &self.patterns[id.0]
    }
}
