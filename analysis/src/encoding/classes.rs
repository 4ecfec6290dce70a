//! Finds the subschemas that say the same thing, within a graph and across graphs, recursion included.

use std::hash::Hash;

use schemabind_model::bundle::assertions;
use schemabind_model::equality::first_equal;
use schemabind_model::graph::{Edge, Graph, Kinds, Node, NodeId};

use super::Part;

/// Whether a node says nothing about a value but what its `in_place` subschemas do.
fn only_delegates(node: &Node) -> bool {
    node.kinds == Kinds::ANY
        && node.constrained_kinds().is_empty()
        && node.listed_values().is_none()
}

/// Whether a node has no keyword that can refuse anything.
pub fn accepts_anything(node: &Node) -> bool {
    only_delegates(node) && node.in_place().next().is_none()
}

/// The first node on the way from `id` that is more than a reference to another.
pub fn forwarded(graph: &Graph, id: NodeId) -> NodeId {
    forwarding(graph, id).last().unwrap_or(id)
}

/// The nodes from `id` to its [`forwarded`] one.
pub fn forwarding(graph: &Graph, id: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(id), |id| {
        let node = &graph[*id];
        let forwards = only_delegates(node) && node.in_place().count() == 1;
        node.conjuncts().next().filter(|_| forwards)
    })
}

/// For each node of each graph, a number that it shares only with nodes of the same meaning.
/// Those must also agree in what `more` says of them, and of each of their subschemas.
pub fn classes<L: Hash + Eq>(
    graphs: &[&Graph],
    more: impl Fn(usize, NodeId) -> L,
) -> Vec<Vec<usize>> {
    let mut items = Vec::new();
    // The nodes of all graphs are numbered in one row.
    for (position, graph) in graphs.iter().enumerate() {
        let offset = items.len();
        for id in graph.ids() {
            let (label, children) = label_and_children(graph, &graph[forwarded(graph, id)]);
            items.push((
                (label, more(position, id)),
                children.iter().map(|child| child.0 + offset).collect(),
            ));
        }
    }
    let mut rest = first_equal(items).into_iter();
    let take = |graph: &&Graph| rest.by_ref().take(graph.nodes.len()).collect();
    graphs.iter().map(take).collect()
}

/// All that a node says apart from its subschemas, and those in an order that this fixes.
fn label_and_children(graph: &Graph, node: &Node) -> (impl Hash + Eq + use<>, Vec<NodeId>) {
    let mut node = node.clone();
    node.properties.sort_unstable_keys();
    node.required.sort_unstable();
    node.filled_defaults.sort_unstable_keys();
    let own: Vec<_> = assertions(graph, &node).collect();
    let edges = node.edges().map(|(edge, _)| match edge {
        // A reference and an item of `allOf` mean the same.
        Edge::Reference | Edge::AllOf(_) => Part::new("allOf", &[]),
        Edge::DependentSchema(name) => Part::new(edge.keyword(), &[name]),
        _ => Part::of(graph, edge),
    });
    let edges: Vec<_> = edges.collect();
    let contains = (node.contains).map(|_| (node.draft, node.min_contains, node.max_contains));
    let children = node.children();
    let defaults = Vec::from_iter(node.filled_defaults);
    (
        (
            node.kinds,
            node.drops_null,
            own,
            edges,
            contains,
            node.format,
            defaults,
        ),
        children,
    )
}
