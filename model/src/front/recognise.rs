//! Tells which front end a file is for. This is compiled without their features too, so that such a
//! file is never taken for a plain schema.

use std::sync::Arc;

use crate::feature::Feature;
use crate::load::{Json, JsonValue};
use crate::report::Span;

pub(super) const KIND: &str = "CustomResourceDefinition";

/// The feature of the front end that reads `document`, if any does.
pub(crate) fn feature_for(document: &Arc<Json>) -> Option<Feature> {
    if written_version(document).is_some() {
        return Some(Feature::OpenApi);
    }
    let has_definition = manifests(document, "")
        .iter()
        .any(|(_, json)| is_definition(json));
    has_definition.then_some(Feature::Kubernetes)
}

/// The version that `tree` names, and where, if it is an API description.
pub(super) fn written_version(tree: &Json) -> Option<(String, Span)> {
    let written = tree.get("openapi").or(tree.get("swagger"))?;
    // A schema may have a stray key of that name, so one section must be there too.
    let sections = ["info", "components", "paths", "webhooks", "definitions"];
    sections.iter().find_map(|key| tree.get(key))?;
    // In YAML, a version without quotes may be a number.
    let text = written
        .as_str()
        .map(str::to_owned)
        .or(written.as_number().map(|number| number.to_string()))?;
    Some((text, written.span))
}

/// Whether `document` is an object of a cluster, and holds no definition.
pub(crate) fn is_other_manifest(document: &Arc<Json>) -> bool {
    let has = |key| document.text(key).is_some();
    has("apiVersion") && has("kind") && feature_for(document).is_none()
}

pub(super) fn is_definition(json: &Json) -> bool {
    json.text("kind") == Some(KIND)
}

/// The documents of a stream and the items of a `List`, each with its pointer.
pub(super) fn manifests<'j>(json: &'j Arc<Json>, pointer: &str) -> Vec<(String, &'j Arc<Json>)> {
    if let Some(items) = json.as_array() {
        let numbered = items.iter().enumerate();
        return numbered
            .flat_map(|(index, item)| manifests(item, &format!("{pointer}/{index}")))
            .collect();
    }
    let is_list = json.text("kind").is_some_and(|kind| kind.ends_with("List"));
    match json.get("items") {
        Some(items) if is_list => manifests(items, &format!("{pointer}/items")),
        _ if matches!(json.value, JsonValue::Null) => Vec::new(),
        _ => vec![(pointer.to_owned(), json)],
    }
}
