//! Keeps what a definition says beside its schemas.

use std::sync::Arc;

use crate::graph::{Crd, CrdVersion, Field, Origin};
use crate::load::Json;

/// The parts of `definition` that its resources lack. `main` is the position of its stored version.
pub(super) fn crd(definition: &Arc<Json>, pointer: &str, main: usize) -> Crd {
    let text = |path: &str| definition.at(path)?.as_str();
    let [group, kind, plural] = ["/spec/group", "/spec/names/kind", "/spec/names/plural"]
        .map(|path| text(path).unwrap_or_default());
    let unread = |path: &str, is_read: &dyn Fn(&str, &Json) -> bool| {
        let object = definition.at(path);
        let origin = object.map(|it| Origin::new(&format!("{pointer}{path}"), it, is_read));
        origin.map(|it| it.unread).unwrap_or_default()
    };
    // The group and the kind are in each schema. A name that follows from others says nothing new.
    let is_implied = |key: &str, value: &Json| match (key, value.as_str()) {
        ("group" | "kind" | "names" | "versions", _) => true,
        ("singular", Some(name)) => name == kind.to_lowercase(),
        ("listKind", Some(name)) => name == format!("{kind}List"),
        ("name", Some(name)) => name == format!("{plural}.{group}"),
        ("conversion", _) => value.text("strategy") == Some("None"),
        _ => false,
    };
    // The server writes `status` itself.
    let mut origin = Origin::new(pointer, definition, |key, _| {
        matches!(key, "apiVersion" | "kind" | "metadata" | "spec" | "status")
    });
    origin.unread.extend(unread("/spec", &is_implied));
    origin.unread.extend(unread("/spec/names", &is_implied));
    (origin.unread).extend(under("metadata", unread("/metadata", &is_implied)));

    let version = |(index, version): (usize, &Arc<Json>)| {
        let path = format!("/spec/versions/{index}");
        let mut origin = Origin::new(&format!("{pointer}{path}"), version, |key, value| {
            key == "name" || matches!(key, "schema" | "subresources") && value.as_object().is_some()
        });
        let has_schema = index == main || version.is_set("served");
        let is_read = |key: &str, _: &Json| has_schema && key == "openAPIV3Schema";
        let schema = unread(&format!("{path}/schema"), &is_read);
        let subresources = unread(&format!("{path}/subresources"), &|_, _| false);
        origin.unread.extend(under("schema", schema));
        origin.unread.extend(under("subresources", subresources));
        CrdVersion {
            name: version.text("name").unwrap_or_default().to_owned(),
            has_schema,
            origin,
        }
    };
    let versions = definition.at("/spec/versions");
    let versions = versions.into_iter().flat_map(|it| it.items());
    Crd {
        id: format!("{group}/{kind}"),
        versions: versions.enumerate().map(version).collect(),
        origin,
    }
}

/// Names `fields` after the object that holds them too.
fn under(holder: &str, fields: Vec<Field>) -> impl Iterator<Item = Field> {
    fields.into_iter().map(move |field| Field {
        name: format!("{holder}/{}", field.name),
        ..field
    })
}
