//! Makes each branch of a discriminator demand its tags.
//!
//! A *guard* is a node in the `allOf` of a branch that asks for the tag and nothing else.

use crate::Value;

use super::Discriminator;
use super::tags::{Tags, assign};
use crate::graph::stated::{conjunction, reference_chain};
use crate::graph::{Node, NodeId};

/// One alternative of a discriminator.
pub(super) struct Branch {
    /// The branch, which is not in the graph yet.
    pub node: Node,
    /// The name of the schema that it refers to.
    pub name: Option<String>,
    /// The schemas under which `mapping` can name it.
    pub schemas: Vec<NodeId>,
    /// Whether it is the parent of a hierarchy, as a variant of itself.
    pub is_parent: bool,
}

/// What a guard asks of the tag.
enum Demand {
    /// It is there, and is one of these.
    OneOf(Vec<Value>),
    /// It is missing, or is none of these.
    NoneOf(Vec<Value>),
}

/// Adds the branches to the graph with their guards, and returns those that some tag selects.
pub(super) fn add_guarded(
    nodes: &mut Vec<Node>,
    discriminator: &Discriminator,
    branches: Vec<Branch>,
) -> Vec<NodeId> {
    let ids: Vec<_> = branches
        .iter()
        .map(|branch| branch.node.clone().add_to(nodes))
        .collect();
    let tags = assign(nodes, discriminator, &branches, &ids);
    let mut selected = Vec::new();
    for (position, (id, branch)) in ids.into_iter().zip(branches).enumerate() {
        let is_default = discriminator
            .default
            .is_some_and(|default| branch.schemas.contains(&default));
        let own = &tags[position];
        let demand = match &own.values {
            _ if is_default => Some(Demand::NoneOf(tags_of_others(&tags, position))),
            None => None,
            Some(values) if values.is_empty() => continue,
            // A branch that lists just these tags needs no guard. It may then leave the tag out,
            // unless it requires it: its author has seen to the tag, and means that.
            // With `defaultMapping`, a missing tag belongs to that schema alone.
            Some(_) if own.are_listed && discriminator.default.is_none() => None,
            Some(values) => Some(Demand::OneOf(values.clone())),
        };
        if let Some(demand) = demand {
            add_guard(nodes, discriminator, id, demand);
        }
        mark_subtype(nodes, id);
        let annotations = &mut nodes[id.0].annotations;
        annotations.name = branch.name;
        annotations.tags = (own.values.clone()).map(|tags| (discriminator.property.clone(), tags));
        selected.push(id);
    }
    selected
}

/// Marks the schema that `branch` refers to, if that extends other objects through `allOf`.
fn mark_subtype(nodes: &mut [Node], branch: NodeId) {
    let chain = reference_chain(nodes, branch);
    let Some(&schema) = chain.last().filter(|last| **last != branch) else {
        return;
    };
    let parts = conjunction(nodes, schema);
    let parts = || parts.iter().map(|id| &nodes[id.0]);
    let is_plain_object = parts().any(|part| !part.properties.is_empty())
        && parts().all(|part| part.unions().next().is_none());
    nodes[schema.0].annotations.is_subtype |= is_plain_object && !nodes[schema.0].all_of.is_empty();
}

/// The tags of all branches but the one at `position`.
fn tags_of_others(tags: &[Tags], position: usize) -> Vec<Value> {
    let others = tags[..position].iter().chain(&tags[position + 1..]);
    others
        .flat_map(|tags| tags.values.iter().flatten())
        .cloned()
        .collect()
}

fn add_guard(nodes: &mut Vec<Node>, discriminator: &Discriminator, branch: NodeId, demand: Demand) {
    let property = &discriminator.property;
    let mut guard = nodes[discriminator.holder.0].derived("discriminator");
    guard.place = nodes[branch.0].place.child("discriminator");
    guard.annotations.selects_branch = true;
    let mut tag = guard.derived(property);
    match demand {
        Demand::OneOf(values) => {
            tag.allowed = Some(values);
            guard.required.push(property.clone());
        }
        Demand::NoneOf(values) => {
            let mut known = tag.derived("not");
            known.allowed = Some(values);
            tag.not = Some(known.add_to(nodes));
        }
    }
    guard.properties.insert(property.clone(), tag.add_to(nodes));
    let guard = guard.add_to(nodes);
    nodes[branch.0].all_of.push(guard);
}
