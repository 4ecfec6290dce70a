//! Chooses the entry points of a file: all of it, or what `only` names.

use super::builder::Builder;
use super::folders::Listed;
use super::limits;
use crate::dialect::{Dialect, Flavor};
use crate::front::{Resolver, RootOutline};
use crate::graph::{DocumentId, NodeId, Place, Root};
use crate::input::is_pointer;
use crate::load::Json;
use crate::maps::{HashSet, IndexSet};
use crate::report::{Diagnostic, Span};

/// The root that `module` of a listed file gives. Its nodes are still to be read.
pub(super) fn root(
    builder: &mut Builder,
    listed: &Listed,
    module: &RootOutline,
    document: DocumentId,
    all_parameters: bool,
) -> Root {
    let known = &builder.registry.documents[document.0];
    let (file, dialect) = (known.file.clone(), known.dialect);
    let whole = Place::root(document);
    let own = whole.join(module.root.as_deref().unwrap_or_default());
    let schema = builder.json(&own).unwrap_or_else(|| file.tree.clone());
    let only = &listed.settings.only;
    let id = super::index::identifier(&file, dialect)
        .or(file.tree.get("$id"))
        .or(file.tree.get("id"));
    let mut root = Root {
        schema: listed.schema,
        module: [&listed.module[..], &module.path].concat(),
        document,
        node: None,
        id: id.and_then(|id| id.as_str()).map(str::to_owned),
        definitions: Vec::new(),
        context: builder.entry(own.child("x-context")),
        limits: limits::read(&schema, &mut builder.registry.diagnostics),
        is_kubernetes: dialect.flavor == Flavor::Kubernetes,
        operations: Vec::new(),
        api: None,
        crds: module.crds.clone(),
    };

    if let Some(version) = file
        .tree
        .get("asyncapi")
        .filter(|it| only.is_empty() && !it.is_schema())
    {
        let error = Diagnostic::error(
            version.span,
            "this is an AsyncAPI document, which cannot be read",
        );
        builder.report(error.help("if its payloads are JSON Schemas, choose them with `only`, as in `#/components/schemas/Order`"));
        return root;
    }

    let wants_root = only.is_empty() || only.iter().any(|(pointer, _)| *pointer == own.pointer);
    if module.root.is_some() && wants_root {
        root.node = builder.entry(own.clone());
    }
    let is_description = file.outline.is_some() && matches!(dialect.flavor, Flavor::OpenApi(_));
    let mut unmatched: Vec<_> = only
        .iter()
        .filter(|(pointer, _)| root.node.is_none() || *pointer != own.pointer)
        .collect();
    let mut operation_names = Vec::new();
    if is_description {
        // Without the feature, no file is a description.
        #[cfg(not(feature = "openapi"))]
        let (found, _) = (crate::front::Found::default(), all_parameters);
        #[cfg(feature = "openapi")]
        let found = crate::front::read_description(
            builder,
            document,
            &Vec::from_iter(only.iter().map(|(pointer, _)| pointer.as_str())),
            all_parameters,
            listed.settings.reading.operations,
        );
        unmatched.retain(|(pointer, _)| !found.matched.contains(pointer));
        operation_names = found.operation_names;
        root.definitions = found.definitions;
        root.operations = found.operations;
        root.api = found.api;
    } else if only.is_empty() {
        let places = builder.definitions(document);
        let inside = places
            .into_iter()
            .filter(|place| place.is_within(&own.pointer));
        root.definitions = inside.filter_map(|place| builder.entry(place)).collect();
    }
    for (name, span) in unmatched.extract_if(.., |(choice, _)| !is_pointer(choice)) {
        let error = Diagnostic::error(
            *span,
            format!(
                "`only` names `{name}`, which is no operation id or tag in {}",
                file.name
            ),
        );
        let error = error.help("a place in a schema is `#`, or starts with `#/`");
        builder.report(error.suggest(name, operation_names.iter().map(String::as_str)));
    }
    // A pointer into one version of a resource is for the module of that version alone.
    let outermost = file.outline.iter().filter(|_| !module.resources.is_empty());
    let elsewhere = outermost.flat_map(|outline| &outline.schemas);
    for schema in elsewhere.filter(|schema| module.resources.iter().all(|(own, _)| own != *schema))
    {
        unmatched.retain(|(pointer, _)| !whole.join(pointer).is_within(schema));
    }
    for (pointer, span) in unmatched {
        match chosen(builder, whole.join(pointer), *span) {
            Ok(nodes) => root.definitions.extend(nodes),
            Err(diagnostic) => builder.report(diagnostic),
        }
    }

    add_resources(builder, &mut root, module, only.is_empty());

    let has_operations = listed.settings.reading.operations && !root.operations.is_empty();
    let says_nothing =
        !has_operations && (root.node.is_none() || describes_nothing(&schema, dialect));
    if only.is_empty() && root.definitions.is_empty() && says_nothing {
        builder.report(if is_description {
            Diagnostic::warning(
                schema.span,
                "this description has no schemas, so it gives no types",
            )
        } else {
            Diagnostic::warning(
                schema.span,
                format!(
                    "{} describes nothing: every document satisfies it",
                    file.name
                ),
            )
            .help("is it a schema, or a document that one describes?")
        });
    }
    root
}

/// Names the resources of a module after their kinds. Unless the `whole` file is read, only those
/// that are entries already.
fn add_resources(builder: &mut Builder, root: &mut Root, module: &RootOutline, whole: bool) {
    for (pointer, resource) in &module.resources {
        let place = Place::root(root.document).join(pointer);
        let mut entry = root.entries().find(|id| builder.nodes[id.0].place == place);
        if whole && entry.is_none() {
            entry = builder.entry(place);
            root.definitions.extend(entry);
        }
        let Some(entry) = entry else { continue };
        let annotations = &mut builder.nodes[entry.0].annotations;
        annotations.name = Some(resource.kind.clone());
        annotations.resource = Some(resource.clone());
        if root.node == Some(entry) {
            root.id = Some(resource.id());
        }
    }
}

/// Whether a schema has keys, but none that judges a value. `{}` and `true` are meant that way.
fn describes_nothing(schema: &Json, dialect: Dialect) -> bool {
    schema.entries().next().is_some()
        && !schema.entries().any(|(key, _)| {
            dialect.judges(key) || matches!(key, "x-rules" | "x-limits" | "x-rust-type")
        })
}

/// The nodes that one pointer of `only` names: a schema, or each of a table of definitions.
fn chosen(
    builder: &mut Builder,
    place: Place,
    span: Option<Span>,
) -> Result<Vec<NodeId>, Diagnostic> {
    let definitions = builder.definitions(place.document);
    let is_entry = |entry: &&Place| entry.parent().as_ref() == Some(&place);
    let mut places: Vec<_> = definitions.iter().filter(is_entry).cloned().collect();
    if places.is_empty() {
        // In a file that is no schema itself, only some places hold one.
        let outline = &builder.registry.documents[place.document.0].file.outline;
        let holds_schemas = outline
            .as_ref()
            .is_none_or(|outline| outline.schemas.iter().any(|schema| place.is_within(schema)));
        if !(holds_schemas && builder.json(&place).is_some_and(|json| json.is_schema())) {
            let message = format!(
                "`only` names `#{}`, where there is no schema",
                place.pointer
            );
            let known: Vec<_> = definitions
                .iter()
                .map(|place| format!("#{}", place.pointer))
                .collect();
            return Err(Diagnostic::error(span, message).suggest(
                &format!("#{}", place.pointer),
                known.iter().map(String::as_str),
            ));
        }
        places.push(place);
    }
    Ok(places
        .into_iter()
        .filter_map(|place| builder.entry(place))
        .collect())
}

/// Under `only`, adds the definitions that the chosen ones turned out to refer to.
pub(super) fn add_reached_definitions(builder: &Builder, root: &mut Root) {
    let defined: HashSet<_> = builder
        .registry
        .index
        .definitions(root.document)
        .iter()
        .collect();
    let reached = builder.nodes.iter().flat_map(|node| &node.references);
    let reached = reached.filter(|id| defined.contains(&builder.nodes[id.0].place));
    // An alias that a front end has replaced by its target stays replaced.
    let names: HashSet<_> = root
        .definitions
        .iter()
        .filter_map(|id| builder.nodes[id.0].annotations.name.as_deref())
        .collect();
    let reached = reached.filter(|id| {
        builder.nodes[id.0]
            .place
            .key()
            .is_none_or(|key| !names.contains(&*key))
    });
    let all: IndexSet<_> = root.definitions.iter().chain(reached).copied().collect();
    root.definitions = all.into_iter().collect();
}
