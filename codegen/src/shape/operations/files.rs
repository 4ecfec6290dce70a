//! Which properties of a multipart body hold files.

use schemabind_model::graph::operation::{Media, Syntax};
use schemabind_model::graph::{Edge, Graph, Kinds, Node, NodeId};
use schemabind_model::maps::{HashSet, IndexMap, IndexSet};

use crate::shape::modules::Modules;

/// The nodes that are files in any body of an operation that gets types.
pub(in crate::shape) fn all_files(graph: &Graph, modules: &Modules) -> HashSet<NodeId> {
    let mut files = HashSet::default();
    for (_, operation) in super::described(graph, modules) {
        let bodies = operation
            .responses
            .iter()
            .map(|response| &response.body)
            .chain([&operation.body]);
        // A schema that only another media type has is not read from parts.
        let media =
            bodies.flat_map(|body| body.media.iter().filter(|it| it.node == body.media[0].node));
        for media in media.filter(|it| it.syntax == Syntax::Multipart) {
            files.extend(files_in(graph, media).into_values().flatten());
        }
    }
    files
}

/// The properties of a multipart body that hold files, each with the nodes that say so.
pub(crate) fn files_in<'g>(graph: &'g Graph, media: &Media) -> IndexMap<&'g str, IndexSet<NodeId>> {
    let mut found: IndexMap<_, IndexSet<_>> = IndexMap::default();
    for holder in graph.following(media.node, |edge| edge.describes_holder()) {
        for (name, &property) in &graph[holder].properties {
            let encoding = media.encodings.iter().find(|it| it.name == *name);
            let sent_as = encoding
                .and_then(|it| it.media_type.as_deref())
                .map(Syntax::of);
            let own = graph.following([property], |edge| edge == Edge::Items);
            let applying = graph.following([property], |edge| {
                edge.describes_holder() || edge == Edge::Items
            });
            let is_file = |id: &NodeId| {
                is_binary(&graph[*id]) || (own.contains(id) && is_raw(&graph[*id], sent_as))
            };
            for id in applying.into_iter().filter(is_file) {
                found.entry(name.as_str()).or_default().insert(id);
            }
        }
    }
    found
}

/// Whether a schema says that its value is bytes, in the words of any version.
pub(super) fn is_binary(node: &Node) -> bool {
    let has_bytes = node
        .text("contentMediaType")
        .is_some_and(|it| node.kinds == Kinds::ANY || Syntax::of(it) == Syntax::Binary);
    let says_so =
        node.annotations.format.as_deref() == Some("binary") || node.text("type") == Some("file");
    node.kinds.meets(Kinds::STRING)
        && (says_so || (has_bytes && node.text("contentEncoding").is_none()))
}

/// Whether only its `encoding`, or the lack of a `type`, makes a property bytes.
fn is_raw(node: &Node, sent_as: Option<Syntax>) -> bool {
    let is_plain = node.children().is_empty()
        && node.listed_values().is_none()
        && node.annotations.format.is_none();
    let is_bytes = match sent_as {
        Some(Syntax::Binary | Syntax::Any) => {
            node.kinds == Kinds::ANY || node.kinds == Kinds::STRING
        }
        Some(syntax) => node.kinds == Kinds::ANY && !syntax.is_json(),
        None => node.kinds == Kinds::ANY,
    };
    is_plain && is_bytes && node.text("contentEncoding").is_none()
}
