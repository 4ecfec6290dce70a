//! Which type each subschema belongs to, so that its functions are named after that type and stand beside it.

use crate::names::snake;
use crate::shape::types::{Body, TypeId, Types};
use schemabind_model::graph::{DocumentId, Graph, NodeId};
use schemabind_model::load::pointer_segments;
use schemabind_model::maps::HashMap;

/// The most pointer segments that a function's name takes after its type's name.
const NAMING_SEGMENTS: usize = 3;

pub(super) struct Owners<'a> {
    graph: &'a Graph,
    types: &'a Types,
    by_place: HashMap<(DocumentId, &'a str), TypeId>,
}

impl<'a> Owners<'a> {
    /// Of two types with one origin, the first in `order` owns it.
    pub fn new(graph: &'a Graph, types: &'a Types, order: &[TypeId]) -> Self {
        let mut by_place = HashMap::default();
        for &id in order {
            if let Some(origin) = types[id].origin
                && !matches!(types[id].body, Body::Part(_))
            {
                let place = &graph[origin].place;
                by_place
                    .entry((place.document, place.pointer.as_str()))
                    .or_insert(id);
            }
        }
        Self {
            graph,
            types,
            by_place,
        }
    }

    /// The type whose origin is `node` or the nearest subschema around it.
    pub fn owner(&self, node: NodeId) -> Option<TypeId> {
        self.split(node).0
    }

    /// Names for a function about `node`, best first, such as `check_order_items`.
    pub fn function_names(&self, prefix: &str, node: NodeId) -> Vec<String> {
        let (owner, below) = self.split(node);
        let telling = pointer_segments(below)
            .filter(|segment| !matches!(&**segment, "properties" | "$defs" | "definitions"));
        let mut segments: Vec<_> = telling.rev().take(NAMING_SEGMENTS).collect();
        segments.reverse();
        // Each part is converted alone, because a long text is cut.
        let name = |heads: &[&str]| {
            let parts = heads.iter().copied();
            let parts = parts.chain(segments.iter().map(|segment| &**segment));
            parts.fold(prefix.to_owned(), |name, part| {
                format!("{name}_{}", snake(part).trim_matches('_'))
            })
        };
        let Some(owner) = owner.map(|id| &self.types[id]) else {
            let file = &self.graph.documents[self.graph[node].place.document.0];
            return vec![name(&[file.split('.').next().unwrap_or_default()])];
        };
        let module = &self.types.modules[owner.module].to_string();
        vec![name(&[&owner.name]), name(&[module, &owner.name])]
    }

    /// The owner of `node`, and the pointer from the owner's origin down to it.
    fn split(&self, node: NodeId) -> (Option<TypeId>, &'a str) {
        let place = &self.graph[node].place;
        let pointer = place.pointer.as_str();
        let ends = pointer.rmatch_indices('/').map(|(end, _)| end);
        for end in [pointer.len()].into_iter().chain(ends) {
            if let Some(id) = self.by_place.get(&(place.document, &pointer[..end])) {
                return (Some(*id), &pointer[end..]);
            }
        }
        (None, pointer)
    }
}
