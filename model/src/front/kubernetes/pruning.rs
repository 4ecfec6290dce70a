//! Restates what the server does to a document before it checks it. It drops unknown keys, for
//! which `kubectl` has it refuse the document, and it drops the nulls that are not `nullable`.

use crate::graph::{CoreType, Edge, Kinds, Node, NodeId, flood};
use crate::load::JsonValue;

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

/// Closes the objects among the nodes of definitions, and marks the members whose null is dropped.
pub(super) fn prune(nodes: &mut Vec<Node>, is_kubernetes: impl Fn(&Node) -> bool) {
    let ids = (0..nodes.len()).map(NodeId);
    let ids: Vec<_> = ids.filter(|id| is_kubernetes(&nodes[id.0])).collect();
    // The subschemas under `allOf` and its like only judge. The server prunes by the others.
    let in_place = ids.iter().flat_map(|id| nodes[id.0].in_place());
    let only_judges = flood(nodes.len(), in_place, |id| nodes[id.0].children());
    let preserving = ids.iter().filter(|id| nodes[id.0].source.is_set(PRESERVE));
    let preserves = flood(nodes.len(), preserving.copied(), |id| {
        Vec::from_iter(nodes[id.0].items)
    });

    for id in ids.into_iter().filter(|id| !only_judges[id.0]) {
        let is_member =
            |(edge, _): &(Edge, _)| matches!(edge, Edge::Property(_) | Edge::AdditionalProperties);
        let members = nodes[id.0].edges().filter(is_member);
        for member in Vec::from_iter(members.map(|(_, member)| member)) {
            let source = &nodes[member.0].source;
            match source.value {
                JsonValue::Bool(true) => allow_no_keys(nodes, member),
                JsonValue::Bool(false) => {}
                _ => nodes[member.0].drops_null = !source.is_set("nullable"),
            }
        }
        let node = &mut nodes[id.0];
        // The server pairs old and new values by the schema that it prunes by, and by no other.
        let is_written = |keyword| node.source.get(keyword).is_some();
        node.ratchets_as_whole = matches!(node.source.text("type"), Some("object" | "array"))
            && ["allOf", "anyOf", "oneOf"].into_iter().any(is_written);
        // The server reads metadata into a type of its own, whatever the schema says.
        let is_open =
            preserves[id.0] && node.source.text("format") != Some(CoreType::ObjectMeta.format());
        if node.source.text("type") == Some("object") && !is_open {
            close(nodes, id);
        }
    }
}

fn close(nodes: &mut Vec<Node>, id: NodeId) {
    if nodes[id.0].additional_properties.is_none() {
        let mut nothing = nodes[id.0].derived("additionalProperties");
        nothing.kinds = Kinds::NONE;
        nodes[id.0].additional_properties = Some(nothing.add_to(nodes));
    }
}

/// Under `additionalProperties: true` there is no schema, so the server knows no key at any depth.
fn allow_no_keys(nodes: &mut Vec<Node>, id: NodeId) {
    let mut keyless = nodes[id.0].derived("allOf");
    keyless.annotations.selects_branch = true;
    let keyless = keyless.add_to(nodes);
    nodes[keyless.0].items = Some(keyless);
    close(nodes, keyless);
    nodes[id.0].all_of.push(keyless);
}
