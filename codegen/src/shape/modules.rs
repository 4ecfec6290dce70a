//! Which module holds the types of each file, and which settings apply there.

use std::path::{Component, Path, PathBuf};

use schemabind_model::graph::{DocumentId, Graph, NodeId};
use schemabind_model::maps::{HashMap, IndexMap, IndexSet};
use schemabind_model::report::Report;

use super::types::Module;
use crate::names::{Namespace, RESERVED_MODULES, field_names, rank};
use crate::settings::{Options, SchemaSettings, Settings};

/// The module for what several schemas refer to.
const SHARED: &str = "shared";

pub(super) struct Modules<'a> {
    graph: &'a Graph,
    settings: &'a Settings,
    pub list: Vec<Module>,
    /// For each document, the roots that reach it. Its own root, if it has one, comes first.
    users: Vec<Vec<usize>>,
    /// For each document, its module.
    of_document: Vec<usize>,
    /// For each document, its file.
    paths: Vec<Option<PathBuf>>,
}

impl<'a> Modules<'a> {
    /// A file's types go to its own module, else to that of the one root that reaches it, else to the shared one.
    pub fn new(graph: &'a Graph, settings: &'a Settings, report: &Report) -> Self {
        let mut list = root_modules(graph, settings);
        let users = users(graph);
        let of_document = users
            .iter()
            .enumerate()
            .map(|(document, users)| match users[..] {
                [] => 0,
                [only] => only,
                [first, ..] if graph.roots[first].document.0 == document => first,
                _ => shared_module(&mut list),
            });
        let of_document = of_document.collect();

        Self {
            graph,
            settings,
            list,
            users,
            of_document,
            paths: document_paths(graph, report),
        }
    }

    /// The module for the types of a node.
    pub fn of(&self, id: NodeId) -> usize {
        self.of_document[self.graph[id].place.document.0]
    }

    /// The schema whose settings apply to a node. Schemas that share a file agree on its existing Rust types.
    pub fn schema(&self, id: NodeId) -> &'a SchemaSettings {
        let root = self.users[self.graph[id].place.document.0].first();
        &self.settings.schemas[root.map_or(0, |root| self.graph.roots[*root].schema)]
    }

    /// Whether a node is part of a CRD under the setting `kube`.
    pub fn is_for_kube(&self, id: NodeId) -> bool {
        let root = self.users[self.graph[id].place.document.0].first();
        root.is_some_and(|root| self.graph.roots[*root].is_kubernetes)
            && self.schema(id).options.kube
    }

    /// The options of each schema that has a say in a type of `module`, which stands at `origin`.
    pub fn options(&self, module: usize, origin: Option<NodeId>) -> Vec<&'a Options> {
        let roots = match origin {
            _ if module < self.graph.roots.len() => &[module][..],
            Some(id) => &self.users[self.graph[id].place.document.0],
            None => &Vec::from_iter(0..self.graph.roots.len()),
        };
        let schemas = roots.iter().map(|root| self.graph.roots[*root].schema);
        schemas
            .map(|schema| &self.settings.schemas[schema].options)
            .collect()
    }

    /// The schemas of the settings.
    pub fn schemas(&self) -> &'a [SchemaSettings] {
        &self.settings.schemas
    }

    /// The documents that the schema at position `schema` reaches and that a setting calls `file`:
    /// a path from the settings file or from the schema, or a URI under `map`.
    pub fn documents_called(&self, schema: usize, file: &str) -> Vec<DocumentId> {
        let own = &self.settings.schemas[schema];
        let mapped = own
            .options
            .reading
            .map
            .iter()
            .filter_map(|(prefix, folder)| {
                Some(folder.join(file.strip_prefix(prefix)?.trim_start_matches('/')))
            });
        let beside = [
            self.settings.folder.join(file),
            own.path.with_file_name(file),
            own.path.join(file),
        ];
        let reached = |document: &usize| {
            self.users[*document]
                .iter()
                .any(|root| self.graph.roots[*root].schema == schema)
        };
        let documents_at = |path: PathBuf| {
            let path = Some(normalised(&path));
            let found = (0..self.paths.len()).filter(|document| self.paths[*document] == path);
            found.filter(reached).map(DocumentId).collect::<Vec<_>>()
        };
        let mut found = beside.into_iter().chain(mapped).map(documents_at);
        found
            .find(|documents| !documents.is_empty())
            .unwrap_or_default()
    }
}

/// The module of each root: that of its schema, and inside it those that the input names.
fn root_modules(graph: &Graph, settings: &Settings) -> Vec<Module> {
    // For each module, the texts that name the modules inside it. Two may give one Rust name.
    let mut children: IndexMap<(usize, &[String]), IndexSet<&str>> = IndexMap::default();
    for root in &graph.roots {
        for (depth, text) in root.module.iter().enumerate() {
            let texts = children
                .entry((root.schema, &root.module[..depth]))
                .or_default();
            texts.insert(text);
        }
    }
    let mut names = HashMap::default();
    for (parent, texts) in &children {
        let claims: Vec<_> = texts
            .iter()
            .map(|text| (rank(text), field_names(text)))
            .collect();
        let mut namespace = Namespace::default();
        for reserved in RESERVED_MODULES {
            namespace.take(reserved);
        }
        let keys = texts.iter().map(|text| (*parent, *text));
        names.extend(keys.zip(namespace.claim_all(&claims)));
    }
    let modules = graph.roots.iter().map(|root| {
        let inner = root.module.iter().enumerate().map(|(depth, text)| {
            names[&((root.schema, &root.module[..depth]), text.as_str())].clone()
        });
        let outer = settings.schemas[root.schema].module.clone();
        Module {
            path: [outer].into_iter().chain(inner).collect(),
            schemars: settings.schemas[root.schema].options.schemars,
            kube: settings.schemas[root.schema].options.kube,
            is_tolerant: settings.schemas[root.schema].options.reading.tolerant,
        }
    });
    modules.collect()
}

/// The file of each document, which the span of any of its nodes tells.
fn document_paths(graph: &Graph, report: &Report) -> Vec<Option<PathBuf>> {
    let mut paths = vec![None; graph.documents.len()];
    for node in &graph.nodes {
        let path = &mut paths[node.place.document.0];
        // A context may come from the rules file.
        if path.is_none() && !node.place.is_within("/x-context") {
            let source = report.source(node.source.span.source);
            *path = source.path.as_deref().map(normalised);
        }
    }
    paths
}

/// For each document, the roots that reach it. Of the roots of one schema, only two count for each node.
///
/// Two are enough to make a document shared. Listing all would be quadratic in a folder of files
/// that refer to each other.
fn users(graph: &Graph) -> Vec<Vec<usize>> {
    let mut users = vec![Vec::new(); graph.documents.len()];
    for (position, root) in graph.roots.iter().enumerate() {
        users[root.document.0].push(position);
    }
    let mut visitors: Vec<Vec<usize>> = vec![Vec::new(); graph.nodes.len()];
    for (position, root) in graph.roots.iter().enumerate() {
        let mut pending: Vec<_> = root.entries().collect();
        while let Some(id) = pending.pop() {
            // The roots of one schema stand side by side.
            let earlier = &mut visitors[id.0];
            let has_two =
                matches!(earlier[..], [.., one, _] if graph.roots[one].schema == root.schema);
            if has_two || earlier.last() == Some(&position) {
                continue;
            }
            earlier.push(position);
            pending.extend(graph[id].children());
            let document = graph[id].place.document;
            if document != root.document && users[document.0].last() != Some(&position) {
                users[document.0].push(position);
            }
        }
    }
    users
}

/// The position of the shared module, which is added on first use.
fn shared_module(list: &mut Vec<Module>) -> usize {
    list.iter()
        .position(|module| module.path == [SHARED])
        .unwrap_or_else(|| {
            list.push(Module {
                path: vec![SHARED.to_owned()],
                schemars: list.iter().any(|module| module.schemars),
                kube: list.iter().any(|module| module.kube),
                is_tolerant: false,
            });
            list.len() - 1
        })
}

/// An absolute path without `..`. The file system is not asked, since files may be in memory.
fn normalised(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in std::path::absolute(path)
        .unwrap_or(path.to_owned())
        .components()
    {
        match component {
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}
