//! Finds the inline subschemas that share one type.
//!
//! *Twins* differ only in descriptions, comments and examples, and have either one title, or one
//! property name within one definition. One of them stands for all. Every twin keeps its own
//! check, so a violation still names the place that it was found at.

use schemabind_model::graph::{DocumentId, Edge, Node, NodeId};
use schemabind_model::maps::{HashMap, HashSet, IndexSet};

use super::foreign::ForeignTypes;
use super::overrides::Overrides;
use super::view::Viewer;
use crate::settings::OverrideKeys;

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
    /// They stand in one file and have a title, which counts as content and so is the same.
    Titled(DocumentId),
    /// They stand in one definition, and their nearest property has one name.
    Property(NodeId, Option<&'a str>),
    /// They stand in one file and have a name from the settings, which counts as content too.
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
        // Both runs share one numbering, so a node that no override reaches has one class in both.
        let mut contents = IndexSet::default();
        let plain = Classifier::run(viewer, foreign, None, &mut contents);
        let classes = if overrides.is_empty() {
            plain.clone()
        } else {
            Classifier::run(viewer, foreign, Some(overrides), &mut contents)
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
            // Its twins without an override find it here.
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
    contents: &'c mut IndexSet<String>,
    classes: Vec<Option<usize>>,
}

impl<'c, 'a> Classifier<'c, 'a> {
    /// The class of each node: the position of its content in `contents`.
    fn run(
        viewer: &'c Viewer<'a>,
        foreign: &'c ForeignTypes,
        overrides: Option<&'c Overrides<'c>>,
        contents: &'c mut IndexSet<String>,
    ) -> Vec<usize> {
        let classes = vec![None; viewer.graph.nodes.len()];
        let mut classifier = Self {
            viewer,
            foreign,
            overrides,
            contents,
            classes,
        };
        viewer
            .graph
            .ids()
            .map(|id| classifier.classify(id))
            .collect()
    }

    fn classify(&mut self, id: NodeId) -> usize {
        if let Some(class) = self.classes[id.0] {
            return class;
        }
        let node = &self.viewer.graph[id];
        let edges = node
            .edges()
            .map(|(edge, child)| self.edge_content(id, edge, child));
        let mut parts: Vec<_> = edges.chain(own_keywords(node)).collect();
        // The order in which they are written makes no difference.
        parts.sort_unstable();
        // Passes over the graph change these without changing the source.
        let rewritten = (node.kinds, &node.required, &node.annotations);
        parts.push(format!("{rewritten:?} {:?}", self.foreign.get(id)));
        parts.extend(self.override_content(id));
        let (class, _) = self.contents.insert_full(parts.join(" "));
        self.classes[id.0] = Some(class);
        class
    }

    fn edge_content(&mut self, holder: NodeId, edge: Edge, child: NodeId) -> String {
        // Anything but an own inline subschema counts by identity, which also ends recursion.
        if self.viewer.places.parent(child) != Some((holder, edge)) {
            return format!("{edge:?}->{}", child.0);
        }
        let class = self.classify(child);
        // These keys of the child's override change the type of its holder.
        let for_holder = self
            .keys(child)
            .map(|keys| (&keys.field, &keys.variant, keys.boxed));
        format!(
            "{edge:?}={class}{:?}",
            for_holder.unwrap_or((&None, &None, None))
        )
    }

    /// What overrides ask of the node's own type.
    fn override_content(&self, id: NodeId) -> Vec<String> {
        // The others have gone into the holder's content, or have made a foreign type.
        let own = self.keys(id).map(|keys| OverrideKeys {
            field: None,
            variant: None,
            boxed: None,
            rust_type: None,
            ..keys.clone()
        });
        let own = own.filter(|own| *own != OverrideKeys::default());
        let of_values = self.overrides.into_iter().flat_map(|it| it.of_values(id));
        let of_values =
            of_values.map(|(position, setting)| format!("{position:?} {:?}", setting.keys.variant));
        own.iter()
            .map(|own| format!("{own:?}"))
            .chain(of_values)
            .collect()
    }

    fn keys(&self, id: NodeId) -> Option<&OverrideKeys> {
        Some(&self.overrides?.get(id)?.keys)
    }
}

/// The keywords of a node with their values, apart from prose and from those that its edges stand for.
fn own_keywords(node: &Node) -> impl Iterator<Item = String> {
    let edges = node.edges().map(|(edge, _)| edge.keyword());
    let covered: HashSet<_> = edges.chain(OTHER_SPELLINGS).collect();
    node.source.entries().filter_map(move |(keyword, value)| {
        let is_prose =
            PROSE.contains(&keyword) || keyword.to_ascii_lowercase().contains("description");
        (!is_prose && !covered.contains(keyword))
            .then(|| format!("{keyword:?}:{}", value.to_value()))
    })
}
