//! What nodes state outright. Unlike the facts, this can be asked while the graph has cycles.

use super::{Kinds, Node, NodeId};
use crate::maps::IndexSet;

/// `id` and all that must hold with it: its references and `allOf`, at any depth.
pub(crate) fn conjunction(nodes: &[Node], id: NodeId) -> IndexSet<NodeId> {
    closure(id, |id| nodes[id.0].conjuncts().collect())
}

/// `id`, and then each node that its references lead to.
pub(crate) fn reference_chain(nodes: &[Node], id: NodeId) -> IndexSet<NodeId> {
    closure(id, |id| nodes[id.0].references.clone())
}

/// The kinds that `type`, `const` and `enum` name in `id`, in its conjuncts or in its branches.
pub(crate) fn stated_kinds(nodes: &[Node], id: NodeId) -> Kinds {
    let own = |node: &Node| {
        node.listed_kinds()
            .or((node.kinds != Kinds::ANY).then_some(node.kinds))
    };
    // The search stops at a node that names its kinds itself.
    let below = |id: NodeId| {
        let node = &nodes[id.0];
        let parts = node.conjuncts().chain(node.branches());
        parts.filter(|_| own(node).is_none()).collect()
    };
    closure(id, below)
        .iter()
        .filter_map(|id| own(&nodes[id.0]))
        .collect()
}

/// `start` and all that `next` leads to from there, nearest first.
pub(crate) fn closure(start: NodeId, next: impl Fn(NodeId) -> Vec<NodeId>) -> IndexSet<NodeId> {
    let mut found = IndexSet::from_iter([start]);
    let mut done = 0;
    while let Some(&id) = found.get_index(done) {
        found.extend(next(id));
        done += 1;
    }
    found
}
