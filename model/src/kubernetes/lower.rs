//! Restates the server's own keywords in ordinary nodes.

use std::mem::take;

use super::format_function;
use crate::graph::{Kinds, Node, NodeId};

/// What a standard condition requires. It may also have `observedGeneration`.
const CONDITION: [&str; 5] = ["lastTransitionTime", "message", "reason", "status", "type"];

/// Lowers each node for which `is_kubernetes` holds.
pub(crate) fn lower(nodes: &mut Vec<Node>, is_kubernetes: impl Fn(&Node) -> bool) {
    for id in (0..nodes.len()).map(NodeId) {
        if is_kubernetes(&nodes[id.0]) {
            lower_scalars(&mut nodes[id.0]);
            lower_defaults(&mut nodes[id.0]);
            set_junctors_aside(nodes, id);
        }
    }
}

fn lower_scalars(node: &mut Node) {
    node.annotations.kubernetes = true;
    // No setting turns formats off, since none does on the server.
    node.format = node
        .annotations
        .format
        .clone()
        .filter(|name| format_function(name).is_some());
    if node.source.is_set("x-kubernetes-int-or-string") {
        node.kinds = Kinds::INTEGER | Kinds::STRING;
        // Generators say the same again as a union of the two types.
        let branches = node
            .source
            .get("anyOf")
            .map_or(&[][..], |list| list.items());
        let types: Vec<_> = branches
            .iter()
            .map(|it| it.text("type").filter(|_| it.entries().count() == 1))
            .collect();
        if types == [Some("integer"), Some("string")] {
            node.any_of.clear();
        }
    }
    // The server's integers are signed. Without this, one that cannot be negative would be a `u64`.
    let has_floor = node.minimum.is_some() || node.exclusive_minimum.is_some();
    let has_ceiling = node.maximum.is_some() || node.exclusive_maximum.is_some();
    if node.kinds == Kinds::INTEGER && has_floor && !has_ceiling {
        node.maximum = Some(i64::MAX.into());
    }
    if node.source.is_set("nullable") {
        node.kinds = node.kinds | Kinds::NULL;
    }
    if is_condition(node) {
        node.annotations.format = Some("condition".to_owned());
    }
}

/// Whether the node has the fields of Kubernetes' standard condition, and no others.
fn is_condition(node: &Node) -> bool {
    let is_standard =
        |name: &String| CONDITION.contains(&name.as_str()) || name == "observedGeneration";
    let is_required = |name: &&str| {
        node.properties.contains_key(*name) && node.required.iter().any(|it| it == name)
    };
    CONDITION.iter().all(is_required) && node.properties.keys().all(is_standard)
}

/// The server fills defaults in before it checks anything, so a property that has one cannot be missing.
fn lower_defaults(node: &mut Node) {
    let properties = node
        .source
        .get("properties")
        .into_iter()
        .flat_map(|it| it.entries());
    let defaults = properties
        .filter_map(|(name, schema)| Some((name.to_owned(), schema.get("default")?.to_value())));
    node.filled_defaults = defaults.collect();
    node.required
        .retain(|name| !node.filled_defaults.contains_key(name));
}

/// Moves `allOf`, `anyOf`, `oneOf` and `not` to a node that only checks.
///
/// In a definition they declare nothing, and which branch fits may depend on a default, which a
/// reader does not see. The server also skips them for null.
fn set_junctors_aside(nodes: &mut Vec<Node>, id: NodeId) {
    let node = &mut nodes[id.0];
    let mut junctors = node.derived("allOf");
    junctors.place = node.place.clone();
    junctors.annotations.selects_branch = true;
    junctors.all_of = take(&mut node.all_of);
    junctors.any_of = take(&mut node.any_of);
    junctors.one_of = take(&mut node.one_of);
    junctors.not = node.not.take();
    if junctors.children().is_empty() {
        return;
    }
    if node.source.is_set("nullable") {
        let mut null = node.derived("nullable");
        null.kinds = Kinds::NULL;
        let mut unless_null = node.derived("nullable");
        unless_null.annotations.selects_branch = true;
        unless_null.condition = Some(null.add_to(nodes));
        unless_null.otherwise = Some(junctors.add_to(nodes));
        junctors = unless_null;
    }
    nodes[id.0].all_of = vec![junctors.add_to(nodes)];
}
