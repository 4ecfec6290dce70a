//! Where each subschema stands: under which parent, and by which name.

use schemabind_model::graph::{Edge, Graph, NodeId};
use schemabind_model::load::pointer_segments;
use schemabind_model::maps::{HashMap, HashSet};

use super::overrides::Overrides;
use crate::settings::Settings;

/// The keywords under which keys are names.
const NAMING_KEYWORDS: [&str; 4] = ["$defs", "definitions", "properties", "schemas"];

/// Segments of a pointer that say nothing of what a subschema is for.
const MUTE_SEGMENTS: [&str; 12] = [
    "additionalProperties",
    "allOf",
    "anyOf",
    "components",
    "content",
    "else",
    "items",
    "oneOf",
    "patternProperties",
    "prefixItems",
    "schema",
    "then",
];

/// What says nothing of the data at the end of a file's name, from the last to the first.
const FILE_ENDINGS: [&str; 8] = [
    ".json", ".jsonc", ".yaml", ".yml", ".toml", ".schema", "-schema", "_schema",
];

/// The `anyOf`, or the `oneOf`, of a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Union {
    pub holder: NodeId,
    pub exclusive: bool,
}

impl Union {
    pub fn held_by(graph: &Graph, holder: NodeId) -> impl Iterator<Item = Self> {
        [true, false]
            .map(|exclusive| Self { holder, exclusive })
            .into_iter()
            .filter(|union| !union.branches(graph).is_empty())
    }

    pub fn branches(self, graph: &Graph) -> &[NodeId] {
        if self.exclusive {
            &graph[self.holder].one_of
        } else {
            &graph[self.holder].any_of
        }
    }
}

/// A *definition* here is any node that stands in no other: a root, an entry of `$defs`, or the
/// like. Every other node is *inline*. A *named* node is a definition, or has a name from the settings.
pub(super) struct Places<'a> {
    graph: &'a Graph,
    parents: Vec<Option<(NodeId, Edge<'a>)>>,
    /// A branch has several unions only where a reference cycle was unrolled.
    unions: HashMap<NodeId, Vec<Union>>,
    referred_to: HashSet<NodeId>,
    /// The roots and their contexts.
    entries: HashSet<NodeId>,
    /// The names that the settings give to types.
    chosen_names: HashMap<NodeId, &'a str>,
}

impl<'a> Places<'a> {
    pub fn new(graph: &'a Graph, settings: &'a Settings, overrides: &Overrides<'a>) -> Self {
        let mut parents = vec![None; graph.nodes.len()];
        let mut unions: HashMap<_, Vec<_>> = HashMap::default();
        let mut referred_to = HashSet::default();
        for holder in graph.ids() {
            for (edge, child) in graph[holder].edges() {
                if edge == Edge::Reference {
                    referred_to.insert(child);
                    continue;
                }
                parents[child.0].get_or_insert((holder, edge));
                if let Edge::AnyOf(_) | Edge::OneOf(_) = edge {
                    let exclusive = matches!(edge, Edge::OneOf(_));
                    unions
                        .entry(child)
                        .or_default()
                        .push(Union { holder, exclusive });
                }
            }
        }
        let mut entries = HashSet::default();
        let mut chosen_names: HashMap<_, _> = graph
            .ids()
            .filter_map(|id| Some((id, overrides.type_name(id)?)))
            .collect();
        for root in &graph.roots {
            entries.extend(root.node.into_iter().chain(root.context));
            // `only` can make a definition of an inline node.
            for id in root.node.iter().chain(&root.definitions) {
                parents[id.0] = None;
            }
            if root.module.is_empty() {
                chosen_names.extend(root.node.zip(settings.schemas[root.schema].name.as_deref()));
            }
        }
        Self {
            graph,
            parents,
            unions,
            referred_to,
            entries,
            chosen_names,
        }
    }

    /// The node that an inline node stands in, and how.
    pub fn parent(&self, id: NodeId) -> Option<(NodeId, Edge<'a>)> {
        self.parents[id.0]
    }

    /// The way from a node up to its definition: each inline node, with the edge that leads to it.
    pub fn way_up(&self, id: NodeId) -> impl Iterator<Item = (NodeId, Edge<'a>)> {
        let nodes = std::iter::successors(Some(id), |id| Some(self.parent(*id)?.0));
        nodes.map_while(|id| Some((id, self.parent(id)?.1)))
    }

    pub fn unions_of(&self, branch: NodeId) -> &[Union] {
        self.unions.get(&branch).map_or(&[], Vec::as_slice)
    }

    pub fn is_named(&self, id: NodeId) -> bool {
        self.parent(id).is_none() || self.chosen_names.contains_key(&id)
    }

    /// Whether it is a root or a context.
    pub fn is_entry(&self, id: NodeId) -> bool {
        self.entries.contains(&id)
    }

    /// Whether its type is meant for more than one place.
    pub fn is_reusable(&self, id: NodeId) -> bool {
        self.is_named(id) || self.referred_to.contains(&id)
    }

    /// The name that the settings give to its type.
    pub fn chosen_name(&self, id: NodeId) -> Option<&'a str> {
        self.chosen_names.get(&id).copied()
    }

    /// The name of its file, without extensions.
    pub fn file_stem(&self, id: NodeId) -> &'a str {
        let mut name = self.graph.documents[self.graph[id].place.document.0].as_str();
        for ending in FILE_ENDINGS {
            let cut = name.split_at_checked(name.len().saturating_sub(ending.len()));
            if let Some((stem, _)) = cut.filter(|(_, end)| end.eq_ignore_ascii_case(ending)) {
                name = stem;
            }
        }
        name
    }

    /// What the settings or the schema call a named node.
    pub fn own_name(&self, id: NodeId) -> String {
        let given = self
            .chosen_name(id)
            .or(self.graph[id].annotations.name.as_deref());
        given
            .map(str::to_owned)
            .or_else(|| self.keys(id).pop())
            .unwrap_or_else(|| {
                self.short_title(id)
                    .unwrap_or(self.file_stem(id))
                    .to_owned()
            })
    }

    /// The names in a node's pointer, without the keywords between them.
    pub fn keys(&self, id: NodeId) -> Vec<String> {
        let mut keys = Vec::new();
        let mut is_name = false;
        for segment in pointer_segments(&self.graph[id].place.pointer) {
            if std::mem::take(&mut is_name) {
                keys.push(segment.into());
            } else if NAMING_KEYWORDS.contains(&&*segment) {
                is_name = true;
            } else if !(MUTE_SEGMENTS.contains(&&*segment)
                || segment.parse::<u32>().is_ok()
                || segment.starts_with("application/"))
            {
                keys.push(segment.into());
            }
        }
        keys
    }

    /// Its title, unless that is a sentence. A last "JSON Schema" is about the file, not the data.
    pub fn short_title(&self, id: NodeId) -> Option<&'a str> {
        let title = self.graph[id].title()?;
        let mut endings = [" JSON Schema", " JSON schema"].iter();
        let title = endings
            .find_map(|ending| title.strip_suffix(ending))
            .unwrap_or(title);
        ((1..=4).contains(&title.split_whitespace().count()) && title.len() <= 48).then_some(title)
    }
}
