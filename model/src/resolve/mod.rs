//! From schema files in any draft to one [`Graph`].

mod builder;
mod cycles;
mod dialect;
mod index;
mod keywords;
mod library;
mod limits;
mod uri;

use builder::Builder;
use library::Library;

use crate::graph::{DocumentId, Graph, NodeId, Place, Root};
use crate::input::Input;
use crate::load::Files;
use crate::maps::HashSet;
use crate::report::{Diagnostic, Report, Severity};
use crate::rules;

/// Loads the schemas of `input` with all that they refer to. `None` if `report` has errors.
pub fn resolve(input: &Input, files: &dyn Files, report: &mut Report) -> Option<Graph> {
    let mut library = Library::new(input, files, report);
    // All roots are opened first, so that each can refer to the others by `$id`.
    let opened: Vec<_> = input
        .schemas
        .iter()
        .map(|schema| library.open_root(&schema.path, schema.span))
        .collect();
    let mut builder = Builder::new(library);
    let mut roots = Vec::new();
    for (schema, document) in opened.into_iter().enumerate() {
        match document {
            Ok(document) => roots.push(root(&mut builder, schema, document)),
            Err(diagnostic) => builder.library.report.push(diagnostic),
        }
    }
    builder.read_pending();

    let Builder {
        library,
        nodes,
        patterns,
        unresolved,
        ..
    } = builder;
    let Library {
        documents, report, ..
    } = library;
    let names = documents
        .iter()
        .map(|document| document.name.clone())
        .collect();
    let mut graph = Graph {
        nodes,
        patterns: patterns.into_values().collect(),
        documents: names,
        roots,
    };
    report_unresolved(&mut graph, unresolved, report);
    for root in &graph.roots {
        let ruled = &documents[root.document.0].ruled;
        let here = graph
            .nodes
            .iter()
            .filter(|node| !ruled.is_empty() && node.place.document == root.document);
        let places: HashSet<_> = here.map(|node| &node.place.pointer).collect();
        for (pointer, span) in ruled
            .iter()
            .filter(|(pointer, _)| !places.contains(pointer))
        {
            report.push(Diagnostic::error(
                *span,
                format!("`#{pointer}` is not a subschema that applies to anything"),
            ));
        }
    }
    cycles::unroll(&mut graph.nodes, report);
    // Rules are checked against the schemas, which must be whole for that.
    if !report.has_errors() {
        rules::attach(&mut graph, report);
    }
    (!report.has_errors()).then_some(graph)
}

fn root(builder: &mut Builder, schema: usize, document: DocumentId) -> Root {
    let json = builder.library.documents[document.0].root.clone();
    let at = |pointer: &str| Place {
        document,
        pointer: pointer.to_owned(),
    };
    let defined = builder
        .library
        .index
        .definitions
        .iter()
        .filter(|place| place.document == document);
    let defined: Vec<_> = defined.cloned().collect();
    Root {
        schema,
        module: Vec::new(),
        operations: Vec::new(),
        document,
        node: if index::is_openapi(&json) {
            None
        } else {
            builder.entry(at(""))
        },
        id: json
            .get("$id")
            .or(json.get("id"))
            .and_then(|id| id.as_str())
            .map(str::to_owned),
        definitions: defined
            .into_iter()
            .filter_map(|place| builder.entry(place))
            .collect(),
        context: builder.entry(at("/x-context")),
        limits: limits::read(&json, builder.library.report),
    }
}

/// A dangling reference is an error where it decides anything. In a definition that nothing
/// uses, it only costs that definition its type.
fn report_unresolved(
    graph: &mut Graph,
    unresolved: Vec<(NodeId, Diagnostic)>,
    report: &mut Report,
) {
    if unresolved.is_empty() {
        return;
    }
    let entries = |root: &Root| {
        root.node
            .map_or_else(|| root.definitions.clone(), |node| vec![node])
            .into_iter()
            .chain(root.context)
    };
    let used = graph.reachable(graph.roots.iter().flat_map(entries));
    let broken = graph.reaching(unresolved.iter().map(|(id, _)| *id));
    for (id, mut diagnostic) in unresolved {
        if !used[id.0] {
            diagnostic.severity = Severity::Warning;
            diagnostic.message += ", so the unused definition that holds it gets no type";
        }
        report.push(diagnostic);
    }
    for root in &mut graph.roots {
        root.definitions.retain(|id| !broken[id.0]);
    }
}
