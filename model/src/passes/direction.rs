//! `direction`: what `readOnly` and `writeOnly` mean for a document that travels one way.

use crate::graph::stated::{closure, conjunction};
use crate::graph::{Annotations, Direction, Kinds, Node, NodeId};
use crate::maps::HashSet;

/// With a direction, refuses the properties that travel only the other way. Without one, makes
/// both sorts optional where `is_openapi` holds, since one type then serves both ways.
pub(crate) fn direct(
    nodes: &mut Vec<Node>,
    direction: Option<Direction>,
    is_openapi: impl Fn(&Node) -> bool,
) {
    let is_absent = |annotations: &Annotations| match direction {
        Some(Direction::Request) => annotations.read_only,
        Some(Direction::Response) => annotations.write_only,
        None => annotations.read_only || annotations.write_only,
    };
    let applies = |node: &Node| direction.is_some() || is_openapi(node);
    if !nodes
        .iter()
        .any(|node| is_absent(&node.annotations) && applies(node))
    {
        return;
    }
    // The mark may stand behind a reference.
    let is_marked = |id: &NodeId| {
        conjunction(nodes, *id)
            .iter()
            .any(|id| is_absent(&nodes[id.0].annotations))
    };
    let marked: Vec<Vec<String>> = nodes
        .iter()
        .map(|node| {
            let properties = node
                .properties
                .iter()
                .filter(|(_, id)| applies(node) && is_marked(id));
            properties.map(|(name, _)| name.clone()).collect()
        })
        .collect();

    for id in (0..nodes.len()).map(NodeId) {
        let together = conjunction(nodes, id);
        let names: HashSet<_> = together.iter().flat_map(|id| &marked[id.0]).collect();
        if !names.is_empty() {
            drop_required(nodes, id, &names);
        }
    }
    if direction.is_some() {
        for (id, names) in marked.iter().enumerate() {
            for name in names {
                let property = &nodes[nodes[id].properties[name].0];
                let mut refusal = property.derived(if property.annotations.write_only {
                    "writeOnly"
                } else {
                    "readOnly"
                });
                refusal.kinds = Kinds::NONE;
                refusal.annotations.read_only = direction == Some(Direction::Request);
                refusal.annotations.write_only = direction == Some(Direction::Response);
                nodes[id].properties[name] = refusal.add_to(nodes);
            }
        }
    }
}

/// Removes `names` from `required` in `id` and in the parts that are written inside it: `allOf`
/// often has the properties in one part and `required` in another. A part that is referred to
/// has other users, and stays as it is.
fn drop_required(nodes: &mut [Node], id: NodeId, names: &HashSet<&String>) {
    let inline = |id: NodeId| {
        let node = &nodes[id.0];
        [&node.all_of[..], &node.any_of, &node.one_of].concat()
    };
    for part in closure(id, inline) {
        nodes[part.0].required.retain(|name| !names.contains(name));
    }
}
