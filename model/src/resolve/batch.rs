//! Reads listed files that have the same settings into one graph.

use std::rc::Rc;

use super::builder::{Builder, Patterns};
use super::folders::Listed;
use super::loader::{FileId, Loader};
use super::registry::{Neighbours, Registry};
use super::{cycles, roots};
use crate::front::{self, FrontEnd, Resolver, RootOutline};
use crate::graph::{Graph, Node, NodeId, Root};
use crate::maps::HashSet;
use crate::passes;
use crate::report::{Diagnostic, Severity};

/// A listed file that could be parsed.
pub(super) type Loaded<'i> = (Listed<'i>, FileId);

/// What all batches use.
pub(super) struct Batches<'a, 'l> {
    pub loader: Loader<'l>,
    /// One table for all batches, so that their nodes can be compared and joined.
    pub patterns: Patterns,
    pub all: &'a [Loaded<'a>],
    pub all_parameters: bool,
    /// Worked out when a reference first leads nowhere.
    pub neighbours: Option<Rc<Neighbours>>,
}

/// The graph of one batch, without its patterns.
pub(super) struct Batch {
    pub graph: Graph,
    /// The file of each document.
    pub files: Vec<FileId>,
}

impl Batches<'_, '_> {
    /// `None` if the files of `batch` cannot be read together, because one could change another's meaning.
    pub fn read(&mut self, batch: &[Loaded]) -> Option<Batch> {
        let settings = batch.first()?.0.settings;
        let is_alone = batch.len() == 1;
        let mut builder = Builder::new(
            Registry::new(&settings.reading, &mut self.loader),
            &mut self.patterns,
        );
        let mut roots = open_roots(&mut builder, batch, self.all_parameters);
        if builder.registry.may_mix_schemas() && !is_alone {
            return None;
        }

        let mut front_ends = front::all(builder.registry.own);
        read_all(&mut builder, &mut front_ends);
        if !builder.unresolved.is_empty() && self.all.len() > batch.len() {
            let neighbours = self
                .neighbours
                .get_or_insert_with(|| Rc::new(claims(self.all, builder.registry.loader)));
            builder.registry.neighbours = neighbours.clone();
            read_all(&mut builder, &mut front_ends);
        }
        if builder.registry.may_mix_schemas() && !is_alone {
            return None;
        }
        if !settings.only.is_empty() {
            roots
                .iter_mut()
                .for_each(|root| roots::add_reached_definitions(&builder, root));
        }
        report_unread(&mut builder, &roots, settings.only.is_empty());

        let Builder {
            registry,
            nodes,
            unresolved,
            ..
        } = builder;
        let Registry {
            documents,
            mut diagnostics,
            ..
        } = registry;
        let mut graph = Graph {
            nodes,
            patterns: Vec::new(),
            documents: documents
                .iter()
                .map(|document| document.file.name.clone())
                .collect(),
            roots,
        };
        let unresolved = unresolved
            .into_iter()
            .map(|(reference, fault)| (reference.holder, fault));
        report_unresolved(&mut graph, unresolved.collect(), &mut diagnostics);

        // The passes follow chains from each of their nodes, so a long one is refused first.
        if let Some(refusal) = cycles::refuse_long_chains(&graph.nodes) {
            diagnostics.push(refusal);
        } else {
            let flavor = |node: &Node| documents[node.place.document.0].dialect.flavor;
            passes::run(
                &mut graph.nodes,
                front_ends,
                &settings.reading,
                &flavor,
                &mut diagnostics,
            );
            graph.drop_unreachable();
            cycles::unroll(&mut graph.nodes, &mut diagnostics);
        }

        let files = documents.iter().map(|document| document.id).collect();
        diagnostics
            .into_iter()
            .for_each(|diagnostic| self.loader.report.push(diagnostic));
        Some(Batch { graph, files })
    }
}

fn open_roots(builder: &mut Builder, batch: &[Loaded], all_parameters: bool) -> Vec<Root> {
    let mut roots = Vec::new();
    let mut taken = HashSet::default();
    for (listed, file) in batch {
        let first = match builder.registry.open_listed(*file) {
            Ok(document) => document,
            Err(diagnostic) => {
                builder.report(diagnostic);
                continue;
            }
        };
        builder.registry.own = (batch.len() == 1).then_some(first);
        let modules = match &builder.registry.loader[*file].outline {
            Some(outline) => outline.roots.clone(),
            None => vec![RootOutline {
                root: Some(String::new()),
                ..RootOutline::default()
            }],
        };
        for module in &modules {
            let document = if taken.insert(first) {
                first
            } else {
                builder.registry.duplicate(first)
            };
            roots.push(roots::root(
                builder,
                listed,
                module,
                document,
                all_parameters,
            ));
        }
    }
    roots
}

/// A front end may discover schemas that no reference leads to, and those may lead to more.
fn read_all(builder: &mut Builder, front_ends: &mut [Box<dyn FrontEnd>]) {
    loop {
        builder.read_pending();
        let documents = builder.registry.documents.iter();
        let documents: Vec<_> = documents
            .map(|document| (document.dialect.flavor, document.file.name.clone()))
            .collect();
        if !front_ends
            .iter_mut()
            .any(|it| it.discover(builder, &documents))
        {
            return;
        }
    }
}

/// The URIs that the listed files claim, each read by itself.
fn claims(all: &[Loaded], loader: &mut Loader) -> Neighbours {
    let mut neighbours = Neighbours::default();
    for (listed, file) in all {
        let mut registry = Registry::new(&listed.settings.reading, loader);
        // A file that cannot be opened claims nothing, and is reported by its own batch.
        if let Ok(document) = registry.open_listed(*file) {
            let own = registry
                .index
                .claims
                .keys()
                .filter(|uri| registry.index.named_in(document, uri).is_some());
            own.for_each(|uri| neighbours.entry(uri.clone()).or_default().push(*file));
        }
    }
    neighbours
}

/// Reports faulty identifiers, and rules for places that are no schemas.
/// Unless the `whole` file is read, neither matters where no node stands.
fn report_unread(builder: &mut Builder, roots: &[Root], whole: bool) {
    let registry = &mut builder.registry;
    let places: HashSet<_> = builder.nodes.iter().map(|node| &node.place).collect();
    for (place, fault) in std::mem::take(&mut registry.index.faults) {
        if whole || place.pointer.is_empty() || places.contains(&place) {
            registry.diagnostics.push(fault);
        }
    }
    let used: HashSet<_> = places
        .iter()
        .map(|place| (registry.documents[place.document.0].id, &place.pointer))
        .collect();
    for root in roots.iter().filter(|_| whole) {
        let document = &registry.documents[root.document.0];
        for (pointer, span) in &document.file.ruled {
            if !used.contains(&(document.id, pointer)) {
                let message = format!("`#{pointer}` is not a subschema that applies to anything");
                registry.diagnostics.push(Diagnostic::error(*span, message));
            }
        }
    }
}

/// A dangling reference is an error where it decides anything. In a definition that nothing
/// uses, it only costs that definition its type.
fn report_unresolved(
    graph: &mut Graph,
    unresolved: Vec<(NodeId, Diagnostic)>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    if unresolved.is_empty() {
        return;
    }
    let unused: HashSet<_> = graph
        .roots
        .iter()
        .filter(|root| root.node.is_some())
        .flat_map(|root| &root.definitions)
        .collect();
    let spare = graph.reachable(unused.iter().map(|id| **id));
    let used = graph.reachable(graph.roots.iter().flat_map(|root| match root.node {
        Some(node) => root.context.into_iter().chain([node]).collect(),
        None => Vec::from_iter(root.entries()),
    }));
    let broken = graph.reaching(unresolved.iter().map(|(id, _)| *id));
    for (id, mut diagnostic) in unresolved {
        if spare[id.0] && !used[id.0] {
            diagnostic.severity = Severity::Warning;
            diagnostic.message += ", so the unused definition that holds it gets no type";
        }
        diagnostics.push(diagnostic);
    }
    for root in &mut graph.roots {
        root.definitions.retain(|id| !broken[id.0]);
    }
}
