//! The subschemas of a file that whole documents are checked against.

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use schemabind_model::graph::{Direction, Graph, Message, NodeId, Resource, Root};
use schemabind_model::load::pointer_to;

use crate::encoding::accepts_anything;
use crate::interpreter::Interpreter;
use crate::judge::Judge;

/// Where the drafts and the versions of OpenAPI keep definitions. A move between these is no change.
const DEFINITION_KEYWORDS: [&str; 2] = ["/definitions/", "/components/schemas/"];

/// A subschema that whole documents are checked against.
#[derive(Clone)]
pub struct Entry {
    /// Its module and its place. The ids of findings hold this.
    pub name: String,
    /// What findings call it, unless it is the root of a lone schema.
    pub label: Option<String>,
    /// The position of its root in the graph.
    pub root: usize,
    pub node: NodeId,
    pub(super) validators: Arc<Validators>,
}

/// Each is built when it is first needed.
#[derive(Default)]
pub struct Validators {
    pub judge: OnceLock<Result<Judge, String>>,
    pub interpreter: OnceLock<Result<Interpreter, String>>,
}

/// The entries of one root of the graph.
#[derive(Clone)]
pub struct Module {
    /// What the settings call its schema.
    pub name: String,
    pub root: usize,
    /// The root under the empty key, and each definition under its place.
    pub named: IndexMap<String, Entry>,
    /// The keys of those that are compared. The others count only through what refers to them.
    pub compared: Vec<String>,
    /// For each operation of the root, an entry for each of its messages.
    pub messages: Vec<Vec<Entry>>,
    pub context: Option<Entry>,
    /// Whether it stands for its whole file, and not for one subschema.
    pub is_whole: bool,
}

impl Module {
    /// `is_alone` says that there is no other module. `for_direction` gives the root that holds the
    /// same operations as they are read for one direction.
    pub fn new(
        graph: &Graph,
        root: usize,
        name: &str,
        is_alone: bool,
        for_direction: impl Fn(Direction) -> usize,
    ) -> Self {
        let found = &graph.roots[root];
        let path = [&[name.to_owned()], &found.module[..]].concat();
        let file = (!is_alone).then(|| graph.documents[found.document.0].clone());
        let entry = |node: NodeId, label: Option<String>| Entry {
            name: format!("{}{}", path.join("::"), graph[node].place.pointer),
            validators: Arc::default(),
            // The place of a resource says little, and its file may hold several.
            label: label.map(|it| {
                graph[node]
                    .annotations
                    .resource
                    .as_ref()
                    .map_or(it, Resource::id)
            }),
            root,
            node,
        };
        let whole = found.node.map(|node| (String::new(), entry(node, file)));
        let definitions = found.definitions.iter().map(|&node| {
            let mut entry = entry(node, Some(format!("#{}", graph[node].place.pointer)));
            // Each whole file has the same pointer.
            if let Some(component) = component_in_other_file(graph, found, node) {
                entry.name = format!("{}/{component}", path.join("::"));
                entry.label = Some(component.to_owned());
            }
            (key(graph, found, node), entry)
        });
        let messages = found.operations.iter().enumerate().map(|(at, operation)| {
            let message = |(position, message): (usize, &Message)| {
                let root = for_direction(message.direction);
                let node = graph.roots[root].operations[at].messages[position].node;
                Entry {
                    root,
                    ..entry(node, Some(format!("{}, {}", operation.name, message.name)))
                }
            };
            operation.messages.iter().enumerate().map(message).collect()
        });
        Self {
            name: name.to_owned(),
            named: whole.into_iter().chain(definitions).collect(),
            compared: compared(graph, found),
            messages: messages.collect(),
            context: found.context.map(|node| entry(node, None)),
            is_whole: true,
            root,
        }
    }

    /// The definition that its file lists at `pointer`, wherever that is written.
    pub fn definition_at(&self, pointer: &str) -> Option<NodeId> {
        let entry = self.named.get(&key_at(pointer));
        entry.filter(|_| !pointer.is_empty()).map(|it| it.node)
    }

    /// The same file, with the subschema `node` as its root and only entry.
    pub fn narrowed(&self, graph: &Graph, node: NodeId) -> Self {
        let entry = Entry {
            name: graph[node].place.pointer.clone(),
            label: None,
            root: self.root,
            validators: Arc::default(),
            node,
        };
        Self {
            named: IndexMap::from([(String::new(), entry)]),
            compared: vec![String::new()],
            messages: Vec::new(),
            is_whole: false,
            ..self.clone()
        }
    }

    /// The entries that are compared.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let named = self.compared.iter().map(|key| &self.named[key]);
        named.chain(self.messages.iter().flatten())
    }
}

/// The key of a definition in [`Module::named`].
fn key(graph: &Graph, root: &Root, node: NodeId) -> String {
    // The place of a resource changes with the order of the file.
    if let Some(resource) = &graph[node].annotations.resource {
        return resource.id();
    }
    match component_in_other_file(graph, root, node) {
        Some(name) => pointer_to("/$defs", name),
        None => key_at(&graph[node].place.pointer),
    }
}

fn key_at(pointer: &str) -> String {
    let keywords = DEFINITION_KEYWORDS.iter();
    keywords.fold(pointer.to_owned(), |key, keyword| {
        key.replace(keyword, "/$defs/")
    })
}

/// The name under which a description lists `node`, if it does so by a reference to another file.
fn component_in_other_file<'g>(graph: &'g Graph, root: &Root, node: NodeId) -> Option<&'g str> {
    let name = graph[node].annotations.name.as_deref();
    name.filter(|_| graph[node].place.document != root.document)
}

/// The keys of the entries that are compared by name.
fn compared(graph: &Graph, root: &Root) -> Vec<String> {
    let whole = root.node.map(|id| &graph[id]);
    // A root that uses no subschema cannot be what its definitions are there for.
    if whole.is_some_and(|node| root.definitions.is_empty() || !node.children().is_empty()) {
        return vec![String::new()];
    }
    // A definition that an operation uses is compared there, where its direction is known.
    let messages = root.operations.iter().flat_map(|it| &it.messages);
    let used = graph.reachable(messages.map(|message| message.node));
    let unused = root.definitions.iter().filter(|id| !used[id.0]);
    let whole = whole
        .filter(|node| !accepts_anything(node))
        .map(|_| String::new());
    whole
        .into_iter()
        .chain(unused.map(|id| key(graph, root, *id)))
        .collect()
}
