//! `implied-types`: without `type`, `properties` means an object and `items` an array.

use crate::graph::stated::{closure, stated_kinds};
use crate::graph::{Edge, Kinds, Node, NodeId};

/// Gives the implied `type` to each node that `applies` holds for.
pub(crate) fn imply_types(nodes: &mut [Node], applies: impl Fn(&Node) -> bool) {
    let is_bound = bound_by_holder(nodes);
    let untyped = nodes.iter().enumerate().filter(|(id, node)| {
        node.kinds == Kinds::ANY && !is_bound[*id] && !implied(node).is_empty() && applies(node)
    });
    // What a branch or `enum` names outright is never refused for the sake of a guess.
    let changes: Vec<_> = untyped
        .map(|(id, node)| (id, implied(node) | stated_kinds(nodes, NodeId(id))))
        .collect();
    for (id, kinds) in changes {
        nodes[id].kinds = kinds;
    }
}

/// The kinds that a node's keywords suggest.
fn implied(node: &Node) -> Kinds {
    // An empty `properties` counts too, unless it stands beside a `$ref` that may have it ignored.
    let has_properties = !node.properties.is_empty()
        || (node.source.get("properties").is_some() && node.references.is_empty());
    let is_object = has_properties || node.additional_properties.is_some();
    let is_array = node.items.is_some() || !node.prefix_items.is_empty();
    Kinds::OBJECT.when(is_object && !node.annotations.selects_branch) | Kinds::ARRAY.when(is_array)
}

/// For each node, whether it only adds to a holder that has a `type`, or is a condition.
/// In `{type: [object, null], allOf: [{properties}]}`, the inner schema must not refuse null.
fn bound_by_holder(nodes: &[Node]) -> Vec<bool> {
    let inline = |id: NodeId| {
        let edges = nodes[id.0].edges();
        edges.filter(|(edge, _)| edge.is_in_place() && *edge != Edge::Reference)
    };
    let mut is_bound = vec![false; nodes.len()];
    for (id, node) in nodes.iter().enumerate() {
        for (edge, child) in inline(NodeId(id)) {
            let is_branch = matches!(edge, Edge::AnyOf(_) | Edge::OneOf(_));
            let describes = is_branch || matches!(edge, Edge::AllOf(_));
            // A branch chooses among the holder's kinds, so it may imply one of them.
            let is_typed = node.kinds != Kinds::ANY && !is_branch;
            if (is_typed || !describes) && !is_bound[child.0] {
                for below in closure(child, |id| inline(id).map(|(_, id)| id).collect()) {
                    is_bound[below.0] = true;
                }
            }
        }
    }
    is_bound
}
