//! A set of values, seen as the flat list of subschemas that are known to hold for it.
//!
//! A subschema *gives a shape* if it makes a type more than a plain one: it has properties, items
//! or listed values. Bounds and patterns give none, as they only need checks.

mod reuse;
mod shapes;
mod viewer;

use std::rc::Rc;

use schemabind_model::Value;
use schemabind_model::graph::{Graph, Kinds, Node, NodeId};
use schemabind_model::maps::IndexSet;

use super::places::Union;
use super::types::ValueSet;
#[cfg(test)]
pub(super) use reuse::COMPARISONS;
pub(super) use viewer::Viewer;

/// The sets of kinds that share a Rust type.
const GROUPS: [Kinds; 6] = [
    Kinds::NULL,
    Kinds::BOOLEAN,
    Kinds::NUMBER,
    Kinds::STRING,
    Kinds::ARRAY,
    Kinds::OBJECT,
];

/// Splits kinds into those that share a Rust type.
pub(super) fn groups(kinds: Kinds) -> impl Iterator<Item = Kinds> {
    GROUPS
        .into_iter()
        .map(move |group| group & kinds)
        .filter(|group| !group.is_empty())
}

/// Whether these kinds come from a schema that says nothing, or next to nothing, of the type.
pub(super) fn is_loose(kinds: Kinds) -> bool {
    groups(kinds).count() >= 5 && (Kinds::ARRAY | Kinds::OBJECT).within(kinds)
}

/// Whether null becomes `None`. Beside every other scalar it is a value like them.
pub(super) fn is_nullable(kinds: Kinds) -> bool {
    kinds.meets(Kinds::NULL)
        && kinds != Kinds::NULL
        && !GROUPS[..4].iter().all(|group| group.meets(kinds))
}

/// A list of nodes that several views share.
pub(super) type Nodes = Rc<IndexSet<NodeId>>;

/// A value that a node lists.
#[derive(Clone, Copy)]
pub(super) struct Listed<'g> {
    pub value: &'g Value,
    pub node: NodeId,
    /// Its position in the node's `enum`.
    pub position: Option<usize>,
}

/// All that is known to hold for a set of values.
#[derive(Clone)]
pub(super) struct View {
    /// With only the kinds that are possible.
    pub values: ValueSet,
    /// The nodes that hold for every value, each after those that it builds on.
    pub holding: Nodes,
    /// The unions that give a shape, and of which no branch is known to hold.
    pub open: Vec<Union>,
    /// Those of `holding` that decide what the type looks like.
    pub shaping: Vec<NodeId>,
}

impl View {
    pub fn kinds(&self) -> Kinds {
        self.values.kinds
    }

    pub fn has_shape(&self) -> bool {
        !(self.shaping.is_empty() && self.values.any.is_empty())
    }

    /// The nodes that hold here and not in `outer`.
    pub fn holding_beyond(&self, outer: &View) -> impl Iterator<Item = NodeId> {
        self.holding
            .iter()
            .copied()
            .filter(|id| !outer.holding.contains(id))
    }

    /// The nodes of [`Self::holding`].
    pub fn nodes<'g>(&self, graph: &'g Graph) -> impl Iterator<Item = &'g Node> + Clone {
        self.holding.iter().map(|id| &graph[*id])
    }
}

/// The subschemas that apply to some objects only.
pub(super) fn conditionals(node: &Node) -> impl Iterator<Item = NodeId> {
    node.then
        .into_iter()
        .chain(node.otherwise)
        .chain(node.dependent_schemas.iter().map(|(_, id)| *id))
}

/// The subschemas in place that can describe a value: all but `not` and `if`, which only test it.
pub(super) fn describing(node: &Node) -> impl Iterator<Item = NodeId> {
    node.conjuncts()
        .chain(node.branches())
        .chain(conditionals(node))
}
