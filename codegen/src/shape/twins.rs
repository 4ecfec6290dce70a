//! Finds the inline subschemas that share one type.
//!
//! *Twins* differ only in descriptions, comments and examples, and have either one title, or one
//! property name within one definition. One of them stands for all. Every twin keeps its own
//! check, so a violation still names the place that it was found at.

use std::fmt::Write;

use schemabind_model::graph::{DocumentId, Edge, NodeId};
use schemabind_model::maps::{HashMap, IndexSet};

use super::foreign::ForeignTypes;
use super::overrides::Overrides;
use super::viewer::Viewer;
use crate::settings::Changes;

/// The keywords, apart from any with "description" in its name, that are only for people.
const PROSE: [&str; 6] = [
    "$comment",
    "example",
    "examples",
    "externalDocs",
    "x-example",
    "x-examples",
];

/// The keywords that count through a node's edges, under names that an edge does not have.
const OTHER_SPELLINGS: [&str; 3] = ["additionalItems", "$defs", "definitions"];

/// What twins must have in common, apart from their content.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope<'a> {
    /// The title is part of the content.
    Titled(DocumentId),
    /// The definition, and the nearest property.
    Property(NodeId, Option<&'a str>),
    /// So is a name from the settings.
    Named(DocumentId),
}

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
        let mut classifier = Classifier {
            viewer,
            foreign,
            overrides: None,
            contents: IndexSet::default(),
            classes: Vec::new(),
        };
        let plain = classifier.classify_all();
        classifier.overrides = Some(overrides);
        let classes = if overrides.is_empty() {
            plain.clone()
        } else {
            classifier.classify_all()
        };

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
                pointer,
            )
        });
        let mut representatives: Vec<_> = graph.ids().collect();
        let mut firsts = HashMap::default();
        for id in order {
            let scope = scope(viewer, id);
            let own_scope = match viewer.places.chosen_name(id) {
                Some(_) => Scope::Named(graph[id].place.document),
                None => scope,
            };
            let first = *firsts.entry((own_scope, classes[id.0])).or_insert(id);
            firsts.entry((scope, plain[id.0])).or_insert(first);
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

fn scope<'a>(viewer: &Viewer<'a>, id: NodeId) -> Scope<'a> {
    let node = &viewer.graph[id];
    // A nullable definition's type is reached differently, so it stands for no inline node.
    let is_usable =
        viewer.places.parent(id).is_some() || viewer.main_kinds(id) == viewer.facts.possible(id);
    if node.text("title").is_some() && is_usable {
        return Scope::Titled(node.place.document);
    }
    let mut definition = id;
    let mut property = None;
    while let Some((parent, edge)) = viewer.places.parent(definition) {
        if let Edge::Property(name) = edge {
            property.get_or_insert(name);
        }
        definition = parent;
    }
    Scope::Property(definition, property)
}

/// Numbers nodes by their content, in which each inline subschema appears as its own number.
struct Classifier<'c, 'a> {
    viewer: &'c Viewer<'a>,
    foreign: &'c ForeignTypes,
    overrides: Option<&'c Overrides<'c>>,
    contents: IndexSet<String>,
    classes: Vec<Option<usize>>,
}

impl Classifier<'_, '_> {
    fn classify_all(&mut self) -> Vec<usize> {
        self.classes = vec![None; self.viewer.graph.nodes.len()];
        self.viewer
            .graph
            .ids()
            .map(|id| self.classify(id))
            .collect()
    }

    fn classify(&mut self, id: NodeId) -> usize {
        if let Some(class) = self.classes[id.0] {
            return class;
        }
        let node = &self.viewer.graph[id];
        let mut parts = Vec::new();
        let mut covered = OTHER_SPELLINGS.to_vec();
        for (edge, child) in node.edges() {
            // Anything but an own inline subschema counts by identity, which also ends recursion.
            if self.viewer.places.parent(child) == Some((id, edge)) {
                let held = self
                    .changes(child)
                    .map(|it| (&it.field, &it.variant, it.boxed));
                let held = held
                    .filter(|held| *held != (&None, &None, None))
                    .map(|held| format!("{held:?}"));
                parts.push(format!("{edge:?}={}{held:?}", self.classify(child)));
            } else {
                parts.push(format!("{edge:?}->{}", child.0));
            }
            if !covered.contains(&edge.keyword()) {
                covered.push(edge.keyword());
            }
        }
        for (keyword, member) in node.source.as_object().into_iter().flatten() {
            let is_prose = PROSE.contains(&keyword.as_str())
                || keyword.to_ascii_lowercase().contains("description");
            if !is_prose && !covered.contains(&keyword.as_str()) {
                parts.push(format!("{keyword:?}:{}", member.value.to_value()));
            }
        }
        parts.sort_unstable();
        // Passes over the graph change these without changing the source.
        let mut content = format!(
            "{} {:?} {:?} {:?}",
            node.kinds.bits(),
            node.required,
            node.annotations,
            self.foreign.get(id)
        );
        content.extend(parts.iter().flat_map(|part| [" ", part]));
        if let Some(changes) = self.changes(id) {
            // What concerns the holder of a node has gone into the holder's content.
            let own = Changes {
                field: None,
                variant: None,
                boxed: None,
                rust_type: None,
                ..changes.clone()
            };
            if own != Changes::default() {
                write!(content, " {own:?}").ok();
            }
        }
        for (position, setting) in self.overrides.into_iter().flat_map(|it| it.of_values(id)) {
            write!(content, " {position:?} {:?}", setting.changes.variant).ok();
        }
        let (class, _) = self.contents.insert_full(content);
        self.classes[id.0] = Some(class);
        class
    }

    fn changes(&self, id: NodeId) -> Option<&Changes> {
        Some(&self.overrides?.get(id)?.changes)
    }
}
