//! Removes reference cycles that consume no input: a subschema counts as `true` on re-entry.
//!
//! What a member of such a cycle means depends on the members that are already active, so each
//! is copied once for each active set.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::builder::MAX_NODES;
use crate::components::components;
use crate::graph::{Node, NodeId};
use crate::load::{Json, JsonValue};
use crate::maps::HashMap;
use crate::report::Diagnostic;

/// Checks call each other through in-place subschemas, so a chain of them costs stack.
const MAX_CHAIN: usize = 256;
const MAX_COPIES: usize = MAX_NODES / 20;

struct Unroller<'n> {
    nodes: &'n mut Vec<Node>,
    originals: HashMap<NodeId, Node>,
    component: Vec<usize>,
    copies: HashMap<(NodeId, BTreeSet<NodeId>), NodeId>,
}

pub(super) fn unroll(nodes: &mut Vec<Node>, diagnostics: &mut Vec<Diagnostic>) {
    let component = in_place_components(nodes);
    let cyclic = |id: &usize| {
        nodes[*id]
            .in_place()
            .any(|child| component[child.0] == component[*id])
    };
    let members: Vec<_> = (0..nodes.len()).filter(cyclic).map(NodeId).collect();
    let originals = members
        .iter()
        .map(|id| (*id, nodes[id.0].clone()))
        .collect();
    let mut unroller = Unroller {
        nodes,
        originals,
        component,
        copies: HashMap::default(),
    };
    let mut warned = BTreeSet::new();
    for id in members {
        let source = unroller.nodes[id.0].source.clone();
        if let Some(reference) = source
            .get("$ref")
            .filter(|_| warned.insert(unroller.component[id.0]))
        {
            let message = "this reference leads back to itself on the same value; it counts as `true` on re-entry";
            diagnostics.push(Diagnostic::warning(reference.span, message));
        }
        match unroller.unrolled(id, BTreeSet::new()) {
            Some(node) => unroller.nodes[id.0] = node,
            None => {
                let message = "too many references lead back to this schema on the same value";
                return diagnostics.push(Diagnostic::error(source.span, message));
            }
        }
    }
    diagnostics.extend(refuse_long_chains(nodes));
}

fn in_place_components(nodes: &[Node]) -> Vec<usize> {
    components(nodes.len(), |id| {
        nodes[id].in_place().map(|child| child.0).collect()
    })
}

/// The error for a chain of subschemas on one value that is too long, if there is one.
pub(super) fn refuse_long_chains(nodes: &[Node]) -> Option<Diagnostic> {
    // In this order, each node comes after its subschemas.
    let rank = in_place_components(nodes);
    let mut order: Vec<_> = (0..nodes.len()).collect();
    order.sort_unstable_by_key(|id| rank[*id]);
    let mut length = vec![0; nodes.len()];
    for id in order {
        length[id] = nodes[id]
            .in_place()
            .map(|child| length[child.0] + 1)
            .max()
            .unwrap_or(0);
        if length[id] > MAX_CHAIN {
            let message = format!(
                "more than {MAX_CHAIN} subschemas apply to one value, one inside the other"
            );
            return Some(Diagnostic::error(nodes[id].source.span, message));
        }
    }
    None
}

impl Unroller<'_> {
    fn unrolled(&mut self, id: NodeId, mut active: BTreeSet<NodeId>) -> Option<Node> {
        active.insert(id);
        let mut node = self.originals[&id].clone();
        let mut within_limits = true;
        node.redirect(|edge, child| {
            if !within_limits
                || !edge.is_in_place()
                || self.component[child.0] != self.component[id.0]
            {
                return child;
            }
            let copy = self.copy(child, &active);
            within_limits = copy.is_some();
            copy.unwrap_or(child)
        });
        within_limits.then_some(node)
    }

    fn copy(&mut self, id: NodeId, active: &BTreeSet<NodeId>) -> Option<NodeId> {
        // All re-entries into one subschema share one `true`.
        let key = (
            id,
            if active.contains(&id) {
                BTreeSet::new()
            } else {
                active.clone()
            },
        );
        if let Some(copy) = self.copies.get(&key) {
            return Some(*copy);
        }
        if self.copies.len() > MAX_COPIES || active.len() > MAX_CHAIN {
            return None;
        }
        let node = if active.contains(&id) {
            let original = &self.originals[&id];
            let source = Arc::new(Json {
                span: original.source.span,
                value: JsonValue::Bool(true),
            });
            Node::new(original.place.clone(), source, original.draft)
        } else {
            self.unrolled(id, active.clone())?
        };
        self.nodes.push(node);
        self.copies.insert(key, NodeId(self.nodes.len() - 1));
        Some(NodeId(self.nodes.len() - 1))
    }
}
