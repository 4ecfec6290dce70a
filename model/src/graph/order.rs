//! The order in which subschemas apply to one value.

use super::{Node, NodeId};
use crate::components::components;

/// For each node, a number that it shares with those on a cycle of in-place edges.
/// Such an edge never leads to a higher number.
pub(crate) fn in_place_components(nodes: &[Node]) -> Vec<usize> {
    components(nodes.len(), |id| {
        nodes[id].in_place().map(|child| child.0).collect()
    })
}

/// Every node, after the subschemas that it applies in place, unless those lead back to it.
pub(crate) fn inner_first(nodes: &[Node]) -> Vec<NodeId> {
    let component = in_place_components(nodes);
    let mut order: Vec<_> = (0..nodes.len()).map(NodeId).collect();
    order.sort_unstable_by_key(|id| component[id.0]);
    order
}
