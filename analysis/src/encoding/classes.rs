//! Finds the subschemas that say the same thing, within a graph and across graphs, recursion included.
//!
//! This is partition refinement, as in minimising an automaton: nodes start in one class if their
//! own keywords agree, and a class splits while its members have children of different classes.

use foldhash::HashMap;
use indexmap::IndexMap;
use schemabind_model::bundle::assertions;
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
pub fn classes(graphs: &[&Graph]) -> Vec<Vec<usize>> {
    let mut labels = HashMap::default();
    let mut class = Vec::new();
    let mut edges = Vec::new();
    // The nodes of all graphs are numbered in one row.
    for graph in graphs {
        let offset = class.len();
        for id in graph.ids() {
            let (label, children) = label_and_children(graph, &graph[forwarded(graph, id)]);
            let next = labels.len();
            class.push(*labels.entry(label).or_insert(next));
            edges.push(children.iter().map(|child| child.0 + offset).collect());
        }
    }
    refine(&mut class, &edges, labels.len());
    let mut rest = class.into_iter();
    let take = |graph: &&Graph| rest.by_ref().take(graph.nodes.len()).collect();
    graphs.iter().map(take).collect()
}

/// A text for all that a node says apart from its subschemas, and those in an order that the text fixes.
fn label_and_children(graph: &Graph, node: &Node) -> (String, Vec<NodeId>) {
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
    let format = crate::logic::formats::position(&node);
    let label = (
        node.kinds,
        own,
        edges,
        contains,
        format,
        &node.filled_defaults,
    );
    (format!("{label:?}"), node.children())
}

/// Splits classes until the members of each have children of the same classes.
fn refine(class: &mut [usize], edges: &[Vec<usize>], count: usize) {
    let mut sizes = vec![0; count];
    let mut parents = vec![Vec::new(); class.len()];
    for (node, children) in edges.iter().enumerate() {
        sizes[class[node]] += 1;
        children.iter().for_each(|child| parents[*child].push(node));
    }
    // Only a node with a child that has just moved can differ from the rest of its class.
    let mut stale: Vec<_> = (0..class.len()).collect();
    while !stale.is_empty() {
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for node in stale.drain(..) {
            let children: Vec<_> = edges[node].iter().map(|child| class[*child]).collect();
            groups
                .entry((class[node], children))
                .or_default()
                .push(node);
        }
        // The largest group comes last and keeps its class, so the fewest parents go stale.
        groups.sort_by(|_, one, _, other| one.len().cmp(&other.len()));
        for ((before, _), members) in groups {
            if members.len() < sizes[before] {
                sizes[before] -= members.len();
                for node in &members {
                    class[*node] = sizes.len();
                    stale.extend(&parents[*node]);
                }
                sizes.push(members.len());
            }
        }
        stale.sort_unstable();
        stale.dedup();
    }
}
