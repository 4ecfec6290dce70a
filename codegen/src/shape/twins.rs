//! Finds the inline subschemas that share one type.
//!
//! *Twins* differ only in descriptions, comments and examples, and have either one title, or one
//! property name within one definition. In a CRD, larger objects need neither. One of them stands for all. Every twin keeps its own
//! check, so a violation still names the place that it was found at.

use std::hash::Hash;

use schemabind_model::equality::first_equal;
use schemabind_model::graph::{DocumentId, Edge, NodeId};
use schemabind_model::maps::{HashMap, HashSet};

use super::foreign::ForeignTypes;
use super::overrides::Overrides;
use super::view::Viewer;
use crate::settings::OverrideKeys;

/// What twins must have in common, apart from their content.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Surroundings<'a> {
    /// They stand in one file and have a title, which counts as content and so is the same.
    Titled(DocumentId),
    /// They stand in one definition, and their nearest property has one name.
    Property(NodeId, Option<&'a str>),
    /// They stand in one file and have a name from the settings, which counts as content too.
    Named(DocumentId),
    /// They stand in one version of a CRD, which has no `$ref` to say that two objects are one Go type.
    Resource(NodeId),
}

/// Objects with fewer properties are too often equal by chance.
const LEAST_PROPERTIES: usize = 3;

pub(super) struct Twins {
    /// For each node, the twin that stands for it, or itself.
    representatives: Vec<NodeId>,
    classes: Vec<usize>,
}

impl Twins {
    /// An override on one twin changes the type of all that have none. Twins whose overrides
    /// differ get a type each.
    pub fn new(viewer: &Viewer, overrides: &Overrides, foreign: &ForeignTypes) -> Self {
        let graph = viewer.graph;
        let roots = graph.roots.iter().filter(|root| root.is_kubernetes);
        let crds: HashSet<_> = roots.map(|root| root.document).collect();
        let is_in_crd = |id: NodeId| crds.contains(&graph[id].place.document);
        // Each node is listed twice, without and with overrides. If none reaches it, the two are equal.
        let count = graph.nodes.len();
        let runs = [(0, None)].into_iter();
        let runs = runs.chain((!overrides.is_empty()).then_some((count, Some(overrides))));
        let both = first_equal(runs.flat_map(|(offset, overrides)| {
            graph.ids().map(move |id| {
                let (content, inline) = content(id, viewer, foreign, overrides);
                (content, inline.iter().map(|id| id.0 + offset).collect())
            })
        }));
        let (plain, classes) = (&both[..count], both[both.len() - count..].to_vec());

        // The first of a group stands for it: a definition, else one with an override, else the shallowest.
        let mut order: Vec<_> = graph
            .ids()
            .filter(|id| !viewer.shaped(*id).is_empty())
            .collect();
        order.sort_by_cached_key(|id| {
            let pointer = graph[*id].place.pointer.as_str();
            let is_inline = viewer.places.parent(*id).is_some();
            (
                is_inline,
                classes[id.0] == plain[id.0],
                pointer.matches('/').count(),
                // Nodes are numbered as they are written.
                is_in_crd(*id).then_some(*id),
                pointer,
            )
        });
        let mut representatives: Vec<_> = graph.ids().collect();
        let mut firsts = HashMap::default();
        for id in order {
            let surroundings = surroundings(viewer, id, is_in_crd(id));
            let own = match viewer.places.chosen_name(id) {
                Some(_) => Surroundings::Named(graph[id].place.document),
                None => surroundings,
            };
            let first = *firsts.entry((own, classes[id.0])).or_insert(id);
            // Its twins without an override find it here.
            firsts.entry((surroundings, plain[id.0])).or_insert(first);
            if viewer.places.parent(id).is_some() && !viewer.places.is_entry(first) {
                representatives[id.0] = first;
            }
        }
        Self {
            representatives,
            classes,
        }
    }

    /// The twin whose type a node has.
    pub fn representative(&self, id: NodeId) -> NodeId {
        self.representatives[id.0]
    }

    /// A number that two nodes share if they say the same and have the same overrides.
    pub fn class(&self, id: NodeId) -> usize {
        self.classes[id.0]
    }
}

fn surroundings<'a>(viewer: &Viewer<'a>, id: NodeId, is_in_crd: bool) -> Surroundings<'a> {
    let node = &viewer.graph[id];
    // A nullable definition's type is reached differently, so it stands for no inline node.
    let is_usable =
        viewer.places.parent(id).is_some() || viewer.main_kinds(id) == viewer.facts.possible(id);
    if node.title().is_some() && is_usable {
        return Surroundings::Titled(node.place.document);
    }
    let mut definition = id;
    let mut property = None;
    while let Some((parent, edge)) = viewer.places.parent(definition) {
        if let Edge::Property(name) = edge {
            property.get_or_insert(name);
        }
        definition = parent;
    }
    if is_in_crd && node.properties.len() >= LEAST_PROPERTIES {
        return Surroundings::Resource(definition);
    }
    Surroundings::Property(definition, property)
}

/// What a node must share with its twins, and its inline subschemas, which must be twins in turn.
fn content<'a>(
    id: NodeId,
    viewer: &Viewer<'a>,
    foreign: &'a ForeignTypes,
    overrides: Option<&'a Overrides>,
) -> (impl Hash + Eq + use<'a>, Vec<NodeId>) {
    let node = &viewer.graph[id];
    let keys = |id| overrides.and_then(|it| it.get(id)).map(|it| &it.keys);
    // The order in which they are written makes no difference.
    let mut edges = Vec::from_iter(node.edges());
    edges.sort_unstable();
    let (inline, others): (Vec<_>, Vec<_>) = edges
        .into_iter()
        .partition(|(edge, child)| viewer.places.parent(*child) == Some((id, *edge)));
    // These keys of a child's override change the type of its holder.
    let for_holder = |&(edge, child): &(Edge<'a>, NodeId)| {
        let keys = keys(child).map(|keys| (&keys.field, &keys.variant, keys.boxed));
        (edge, keys.unwrap_or((&None, &None, None)))
    };
    // The others change its own type. `rust-type` has made a foreign one.
    let own = OverrideKeys {
        field: None,
        variant: None,
        boxed: None,
        rust_type: None,
        ..keys(id).cloned().unwrap_or_default()
    };
    let of_values = overrides.into_iter().flat_map(|it| it.of_values(id));
    let of_values = of_values.map(|(position, setting)| (position, &setting.keys.variant));
    let content = (
        node.written_keywords(),
        // Passes over the graph change these without changing what is written.
        (node.kinds, &node.required, &node.annotations),
        (others, Vec::from_iter(inline.iter().map(for_holder))),
        (foreign.get(id), own, Vec::from_iter(of_values)),
    );
    (
        content,
        inline.into_iter().map(|(_, child)| child).collect(),
    )
}
