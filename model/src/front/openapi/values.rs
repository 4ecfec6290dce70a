//! Restates numeric formats and `nullable` in the keywords of 2020-12.

use std::mem::take;

use crate::{Number, Value};

use crate::graph::{Kinds, Node, NodeId, NumberFormat};

/// Lowers both in each node for which `is_openapi` holds.
pub(crate) fn lower_values(nodes: &mut Vec<Node>, is_openapi: impl Fn(&Node) -> bool) {
    for id in (0..nodes.len()).map(NodeId) {
        if is_openapi(&nodes[id.0]) {
            bound_by_format(&mut nodes[id.0]);
            if is_nullable(nodes, id) {
                admit_null(nodes, id);
            }
        }
    }
}

/// Notes the machine number that a format names, and keeps an integer within its range.
fn bound_by_format(node: &mut Node) {
    node.annotations.number = number_format(node);
    let Some(NumberFormat::Integer { signed, bits }) = node.annotations.number else {
        return;
    };
    let least = Number::from(if signed { -1_i128 << (bits - 1) } else { 0 });
    let most = Number::from((1_i128 << (bits - u8::from(signed))) - 1);
    // A bound of the schema's own that lies within the range says it all.
    let is_above = |bound: &Option<Number>| bound.is_some_and(|bound| bound >= least);
    if !is_above(&node.minimum) && !is_above(&node.exclusive_minimum) {
        node.minimum = Some(least);
    }
    let is_below = |bound: &Option<Number>| bound.is_some_and(|bound| bound <= most);
    if !is_below(&node.maximum) && !is_below(&node.exclusive_maximum) {
        node.maximum = Some(most);
    }
}

/// A format counts only beside the `type` that it is for.
fn number_format(node: &Node) -> Option<NumberFormat> {
    let format = node.annotations.format.as_deref()?;
    let numbers = node.kinds & Kinds::NUMBER;
    if node.kinds == Kinds::ANY || numbers.is_empty() {
        return None;
    }
    if numbers == Kinds::NUMBER {
        return matches!(format, "float" | "double").then_some(NumberFormat::Double);
    }
    let bits = match format.strip_prefix('u').unwrap_or(format) {
        "int8" => 8,
        "int16" => 16,
        "int32" => 32,
        "int64" => 64,
        _ => return None,
    };
    let signed = !format.starts_with('u');
    Some(NumberFormat::Integer { signed, bits })
}

/// Whether the node says `nullable`, itself or in a part of `allOf` that is only there to say so.
fn is_nullable(nodes: &[Node], id: NodeId) -> bool {
    let says_so = |node: &Node| node.source.is_set("nullable") || node.source.is_set("x-nullable");
    let says_only_so = |part: &NodeId| {
        let part = &nodes[part.0];
        says_so(part) && part.kinds == Kinds::ANY && part.is_bare() && part.children().is_empty()
    };
    says_so(&nodes[id.0]) || nodes[id.0].all_of.iter().any(says_only_so)
}

fn admit_null(nodes: &mut Vec<Node>, id: NodeId) {
    let node = &mut nodes[id.0];
    node.kinds = node.kinds | Kinds::NULL;
    list_null(node);

    // Any subschema on the same value could still refuse null, so those move into one branch
    // of a union whose other branch is null.
    let mut null = node.derived("nullable");
    null.kinds = Kinds::NULL;
    let mut rest = node.derived("not-null");
    rest.references = take(&mut node.references);
    rest.all_of = take(&mut node.all_of);
    rest.one_of = take(&mut node.one_of);
    rest.not = node.not.take();
    rest.condition = node.condition.take();
    rest.then = node.then.take();
    rest.otherwise = node.otherwise.take();
    if !rest.children().is_empty() {
        rest.any_of = take(&mut node.any_of);
        nodes[id.0].any_of = vec![rest.add_to(nodes)];
    }
    if !nodes[id.0].any_of.is_empty() {
        let null = null.add_to(nodes);
        nodes[id.0].any_of.push(null);
    }
}

/// Adds null to the values that a node lists, if it lists any.
fn list_null(node: &mut Node) {
    // A constant becomes a list of one, or of none if an `enum` beside it contradicts it.
    if let Some(constant) = node.constant.take() {
        let is_allowed = node
            .allowed
            .iter()
            .all(|allowed| allowed.contains(&constant));
        node.allowed = Some(Vec::from_iter(is_allowed.then_some(constant)));
    }
    if let Some(allowed) = &mut node.allowed
        && !allowed.contains(&Value::Null)
    {
        allowed.push(Value::Null);
    }
}
