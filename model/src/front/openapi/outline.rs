//! Recognises a description, and finds every place in it where a schema stands.

use std::sync::Arc;

use schemabind_core::pointer::pointer_to;

use super::object::is_extension;
use crate::dialect::{Dialect, Flavor, OpenApiVersion};
use crate::front::recognise::written_version;
use crate::front::{Outline, RootOutline};
use crate::graph::Draft;
use crate::load::Json;
use crate::report::Diagnostic;

/// The keys of a path item that hold an operation.
pub(super) const METHODS: [&str; 9] = [
    "get", "put", "post", "delete", "options", "head", "patch", "trace", "query",
];

/// The outline of `tree`, or `None` if it is no API description.
pub(crate) fn outline(tree: &Arc<Json>) -> Option<Result<Outline, Diagnostic>> {
    Some(version(tree)?.map(|version| {
        let table = schemas_pointer(version);
        let entries = tree
            .at(table)
            .into_iter()
            .flat_map(|schemas| schemas.entries());
        let entries = entries.filter(|(name, schema)| schema.is_schema() || !is_extension(name));
        let definitions: Vec<_> = entries.map(|(name, _)| pointer_to(table, name)).collect();
        let mut schemas = definitions.clone();
        find_schemas(tree, "", &mut schemas);
        // Only from 3.1 on can a description name its dialect and its URI.
        let modern = |key| {
            tree.get(key)
                .filter(|_| version == OpenApiVersion::V3_1)
                .cloned()
        };
        Outline {
            tree: tree.clone(),
            dialect: Dialect::of(Draft::V2020).within(Flavor::OpenApi(version)),
            metaschema: modern("jsonSchemaDialect"),
            id: modern("$self"),
            schemas,
            definitions,
            roots: vec![RootOutline::default()],
        }
    }))
}

/// The pointer of the table of named schemas.
pub(super) fn schemas_pointer(version: OpenApiVersion) -> &'static str {
    if version == OpenApiVersion::V2 {
        "/definitions"
    } else {
        "/components/schemas"
    }
}

/// The version of `tree`, or `None` if it is no API description.
pub(super) fn version(tree: &Json) -> Option<Result<OpenApiVersion, Diagnostic>> {
    let (text, span) = written_version(tree)?;
    let mut numbers = text.trim().split(['.', '-']);
    Some(match (numbers.next(), numbers.next().unwrap_or("0")) {
        (Some("2"), "0") => Ok(OpenApiVersion::V2),
        (Some("3"), "0") => Ok(OpenApiVersion::V3_0),
        (Some("3"), "1" | "2") => Ok(OpenApiVersion::V3_1),
        _ => Err(Diagnostic::error(
            span,
            format!("OpenAPI {text} is not a version that can be read"),
        )
        .help("the versions are 2.0, 3.0, 3.1 and 3.2")),
    })
}

/// Adds the schemas under any object of the specification but a schema. A key means the same in
/// each of those objects, so one walk serves them all. Examples and extensions are never entered.
fn find_schemas(object: &Json, pointer: &str, schemas: &mut Vec<String>) {
    for (key, value) in object.entries() {
        let pointer = pointer_to(pointer, key);
        match key {
            "schema" | "itemSchema" => schemas.push(pointer),
            "components" | "requestBody" | "itemEncoding" => find_schemas(value, &pointer, schemas),
            _ if METHODS.contains(&key) => find_schemas(value, &pointer, schemas),
            "paths"
            | "webhooks"
            | "pathItems"
            | "additionalOperations"
            | "parameters"
            | "requestBodies"
            | "responses"
            | "headers"
            | "content"
            | "mediaTypes"
            | "encoding"
            | "prefixEncoding" => {
                find_in_each(value, &pointer, schemas);
            }
            "callbacks" => {
                for (name, callback) in value.entries() {
                    find_in_each(callback, &pointer_to(&pointer, name), schemas);
                }
            }
            _ => {}
        }
    }
}

/// The same for each entry of a table or a list.
fn find_in_each(table: &Json, pointer: &str, schemas: &mut Vec<String>) {
    for (name, entry) in table.entries() {
        find_schemas(entry, &pointer_to(pointer, name), schemas);
    }
    for (position, item) in table.items().iter().enumerate() {
        find_schemas(item, &format!("{pointer}/{position}"), schemas);
    }
}
