//! Where each subschema stands: under which parent, by which name, and in which module.

use crate::settings::Settings;
use schemabind_model::graph::{Graph, NodeId};
use schemabind_model::load::pointer_segments;
use schemabind_model::maps::{HashMap, HashSet};

/// The module for what several schemas refer to.
const SHARED: &str = "shared";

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

/// What a subschema describes, seen from its parent.
#[derive(Clone, Copy)]
pub(super) enum Step<'g> {
    Same,
    Branch(Union),
    Property(&'g str),
    Position(usize),
    Item,
    Value,
}

pub(super) struct Places<'g> {
    graph: &'g Graph,
    parents: Vec<Option<(NodeId, Step<'g>)>>,
    /// A branch has several unions only where a reference cycle was unrolled.
    unions: HashMap<NodeId, Vec<Union>>,
    referred_to: HashSet<NodeId>,
    /// The roots and their contexts.
    entries: HashSet<NodeId>,
    root_names: HashMap<NodeId, String>,
    named: Vec<bool>,
    module_of_document: Vec<usize>,
    pub modules: Vec<String>,
}

impl<'g> Places<'g> {
    /// `named_by_user` are the nodes that get a type of their own although they are no definitions.
    pub fn new(
        graph: &'g Graph,
        settings: &Settings,
        named_by_user: impl Iterator<Item = NodeId>,
    ) -> Self {
        let mut parents = vec![None; graph.nodes.len()];
        let mut unions: HashMap<_, Vec<_>> = HashMap::default();
        for id in graph.ids() {
            for (child, step) in steps(graph, id) {
                parents[child.0].get_or_insert((id, step));
                if let Step::Branch(union) = step {
                    unions.entry(child).or_default().push(union);
                }
            }
        }
        let entries: HashSet<_> = graph
            .roots
            .iter()
            .flat_map(|root| root.node.into_iter().chain(root.context))
            .collect();
        let mut named: Vec<_> = parents.iter().map(Option::is_none).collect();
        named_by_user.for_each(|id| named[id.0] = true);
        let (module_of_document, modules) = modules(graph, settings);
        let referred_to = graph
            .nodes
            .iter()
            .flat_map(|node| node.references.iter().copied())
            .collect();
        let root_names = graph
            .roots
            .iter()
            .zip(&settings.schemas)
            .filter_map(|(root, schema)| root.node.zip(schema.name.clone()))
            .collect();
        Self {
            graph,
            parents,
            unions,
            referred_to,
            entries,
            root_names,
            named,
            module_of_document,
            modules,
        }
    }

    pub fn parent(&self, id: NodeId) -> Option<(NodeId, Step<'g>)> {
        self.parents[id.0]
    }

    pub fn unions_of(&self, branch: NodeId) -> &[Union] {
        self.unions.get(&branch).map_or(&[], Vec::as_slice)
    }

    /// Whether it is a root or a definition, or has a name from the settings.
    pub fn is_named(&self, id: NodeId) -> bool {
        self.named[id.0]
    }

    pub fn is_entry(&self, id: NodeId) -> bool {
        self.entries.contains(&id)
    }

    /// Whether its type is meant for more than one place.
    pub fn is_reusable(&self, id: NodeId) -> bool {
        self.is_named(id) || self.referred_to.contains(&id)
    }

    pub fn module(&self, id: NodeId) -> usize {
        self.module_of_document[self.graph[id].place.document.0]
    }

    /// The name of its file, without extensions.
    pub fn file_stem(&self, id: NodeId) -> &'g str {
        let mut name = self.graph.documents[self.graph[id].place.document.0].as_str();
        for extension in [".json", ".yaml", ".yml", ".schema", "-schema", "_schema"] {
            name = name.strip_suffix(extension).unwrap_or(name);
        }
        name
    }

    /// The name that the settings give a root.
    pub fn root_name(&self, id: NodeId) -> Option<&str> {
        self.root_names.get(&id).map(String::as_str)
    }

    /// What the schema calls a definition or a file.
    pub fn own_name(&self, id: NodeId) -> String {
        let last = pointer_segments(&self.graph[id].place.pointer).next_back();
        last.map_or_else(
            || {
                self.root_name(id)
                    .or(self.short_title(id))
                    .unwrap_or(self.file_stem(id))
                    .to_owned()
            },
            String::from,
        )
    }

    /// Its title, unless that is a sentence. A last "JSON Schema" is about the file, not the data.
    pub fn short_title(&self, id: NodeId) -> Option<&'g str> {
        let title = self.graph[id].text("title")?;
        let mut endings = [" JSON Schema", " JSON schema"].iter();
        let title = endings
            .find_map(|ending| title.strip_suffix(ending))
            .unwrap_or(title);
        ((1..=4).contains(&title.split_whitespace().count()) && title.len() <= 48).then_some(title)
    }
}

fn steps(graph: &Graph, id: NodeId) -> Vec<(NodeId, Step<'_>)> {
    let node = &graph[id];
    let mut steps = Vec::new();
    if node.children().is_empty() {
        return steps;
    }
    for union in Union::held_by(graph, id) {
        steps.extend(
            union
                .branches(graph)
                .iter()
                .map(|branch| (*branch, Step::Branch(union))),
        );
    }
    let conditions = [
        node.not,
        node.condition,
        node.then,
        node.otherwise,
        node.property_names,
    ]
    .into_iter()
    .flatten();
    let same = node
        .all_of
        .iter()
        .copied()
        .chain(conditions)
        .chain(node.dependent_schemas.iter().map(|(_, id)| *id));
    steps.extend(same.map(|child| (child, Step::Same)));
    steps.extend(
        node.properties
            .iter()
            .map(|(name, child)| (*child, Step::Property(name))),
    );
    steps.extend(
        node.prefix_items
            .iter()
            .enumerate()
            .map(|(position, child)| (*child, Step::Position(position))),
    );
    steps.extend(
        [node.items, node.contains, node.unevaluated_items]
            .into_iter()
            .flatten()
            .map(|child| (child, Step::Item)),
    );
    let values = node
        .pattern_properties
        .iter()
        .map(|(_, id)| *id)
        .chain(node.additional_properties)
        .chain(node.unevaluated_properties);
    steps.extend(values.map(|child| (child, Step::Value)));
    steps
}

/// A file's types go to its own module, else to that of the one schema that refers to it, else to the shared one.
fn modules(graph: &Graph, settings: &Settings) -> (Vec<usize>, Vec<String>) {
    let mut modules: Vec<_> = settings
        .schemas
        .iter()
        .map(|schema| schema.module.clone())
        .collect();
    let mut users = vec![Vec::new(); graph.documents.len()];
    for (position, root) in graph.roots.iter().enumerate() {
        let reached = graph.reachable(
            root.node
                .into_iter()
                .chain(root.context)
                .chain(root.definitions.iter().copied()),
        );
        for id in graph.ids().filter(|id| reached[id.0]) {
            let users = &mut users[graph[id].place.document.0];
            if users.last() != Some(&position) {
                users.push(position);
            }
        }
    }
    let mut module_of = |(document, users): (usize, &Vec<usize>)| {
        let own = graph
            .roots
            .iter()
            .position(|root| root.document.0 == document);
        own.or((users.len() < 2).then(|| users.first().copied().unwrap_or(0)))
            .unwrap_or_else(|| {
                modules
                    .iter()
                    .position(|name| name == SHARED)
                    .unwrap_or_else(|| {
                        modules.push(SHARED.to_owned());
                        modules.len() - 1
                    })
            })
    };
    (
        users.iter().enumerate().map(&mut module_of).collect(),
        modules,
    )
}
