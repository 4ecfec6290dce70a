//! Joins the copies of a definition that came out equal, so that modules share its type.

use std::hash::Hash;
use std::sync::Arc;

use crate::equality::first_equal;
use crate::graph::{DocumentId, Draft, Edge, Graph, Node, NodeId};
use crate::load::{Json, JsonValue};
use crate::maps::{HashMap, HashSet};

/// Joins equal nodes of documents that have the same entry in `origins`.
///
/// Two nodes are equal if they stand at the same place with the same keywords, their subschemas
/// are equal, and so are their holders: a definition is shared whole or not at all.
pub(super) fn join_equal_definitions<T: Eq + Hash>(graph: &mut Graph, origins: &[T]) {
    let mut copies: HashMap<&T, usize> = HashMap::default();
    origins
        .iter()
        .for_each(|origin| *copies.entry(origin).or_default() += 1);
    let origin = |id: NodeId| &origins[graph[id].place.document.0];
    let candidates: Vec<_> = graph.ids().filter(|id| copies[origin(*id)] > 1).collect();
    if candidates.is_empty() {
        return;
    }

    // A node's label is the first one from its place that has its keywords.
    let mut labels: Vec<_> = graph.ids().collect();
    let mut neighbours = vec![Vec::new(); graph.nodes.len()];
    let mut holders = HashMap::default();
    let mut variants: HashMap<_, Vec<NodeId>> = HashMap::default();
    for &id in &candidates {
        let known = variants
            .entry((origin(id), &graph[id].place.pointer))
            .or_default();
        match known
            .iter()
            .find(|other| same_keywords(&graph[**other], &graph[id]))
        {
            Some(other) => labels[id.0] = *other,
            None => known.push(id),
        }
        for (edge, child) in graph[id].edges() {
            neighbours[id.0].push(child.0);
            if edge != Edge::Reference {
                holders.entry(child).or_insert(id);
            }
        }
    }
    for (child, holder) in holders {
        neighbours[child.0].push(holder.0);
    }
    let class = first_equal(labels.into_iter().zip(neighbours));

    // A root keeps every node of its own document, and others use those where they can.
    let owned: HashSet<DocumentId> = graph.roots.iter().map(|root| root.document).collect();
    let is_owned = |id: NodeId| owned.contains(&graph[id].place.document);
    let mut kept = HashMap::default();
    for &id in candidates.iter().filter(|id| is_owned(**id)) {
        kept.entry(class[id.0]).or_insert(id);
    }
    let target = |id: NodeId| {
        if is_owned(id) {
            id
        } else {
            *kept.get(&class[id.0]).unwrap_or(&NodeId(class[id.0]))
        }
    };
    let targets: Vec<_> = graph.ids().map(target).collect();
    graph.renumber(|id| targets[id.0]);
    graph.drop_unreachable();
}

/// Whether two nodes from one place are equal, apart from which subschemas their edges lead to.
fn same_keywords(a: &Node, b: &Node) -> bool {
    let source = Arc::new(Json {
        span: a.source.span,
        value: JsonValue::Null,
    });
    let bare = |node: &Node| {
        let mut node = node.clone();
        node.redirect(|_, _| NodeId(0));
        node.place.document = DocumentId(0);
        node.source = source.clone();
        // Only this keyword still depends on the draft once it is in a node.
        if node.contains.is_none() {
            node.draft = Draft::default();
        }
        node
    };
    bare(a) == bare(b)
}
