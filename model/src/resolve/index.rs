//! The schema resources of the loaded documents, with their identifiers and anchors.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::dialect::{Dialect, Holds};
use super::library::Library;
use super::uri;
use crate::graph::{DocumentId, Draft, Place};
use crate::load::{Json, pointer_to};
use crate::maps::HashMap;
use crate::report::{Diagnostic, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ResourceId(usize);

/// A document's root, or a subschema with an identifier of its own.
pub(super) struct Resource {
    pub place: Place,
    pub uri: String,
    pub dialect: Dialect,
    /// The pointer of each anchor, dynamic ones included.
    pub anchors: BTreeMap<String, String>,
    /// `$recursiveAnchor` is the dynamic anchor with the empty name.
    pub dynamic_anchors: BTreeMap<String, String>,
}

#[derive(Default)]
pub(super) struct Index {
    resources: Vec<Resource>,
    by_uri: HashMap<String, ResourceId>,
    by_place: HashMap<DocumentId, HashMap<String, ResourceId>>,
    /// Every entry of `$defs`, `definitions` and an OpenAPI document's `components/schemas`.
    pub definitions: Vec<Place>,
}

impl Index {
    pub fn named(&self, uri: &str) -> Option<ResourceId> {
        self.by_uri.get(uri).copied()
    }

    /// The innermost resource that holds `place`.
    pub fn enclosing(&self, place: &Place) -> ResourceId {
        let resources = &self.by_place[&place.document];
        let mut pointer = if resources.len() == 1 {
            ""
        } else {
            place.pointer.as_str()
        };
        while !resources.contains_key(pointer) {
            pointer = pointer.rsplit_once('/').map_or("", |(parent, _)| parent);
        }
        resources[pointer]
    }

    /// The base URI of a document, once it is indexed.
    pub fn root_uri(&self, document: DocumentId) -> Option<&String> {
        Some(&self[*self.by_place.get(&document)?.get("")?].uri)
    }

    /// Lets `uri` name the root of `document`.
    pub fn alias(&mut self, uri: &str, document: DocumentId) -> ResourceId {
        let root = self.enclosing(&Place {
            document,
            pointer: String::new(),
        });
        *self.by_uri.entry(uri.to_owned()).or_insert(root)
    }

    fn add(&mut self, place: Place, uri: String, dialect: Dialect) -> ResourceId {
        let id = ResourceId(self.resources.len());
        self.by_uri.entry(uri.clone()).or_insert(id);
        self.by_place
            .entry(place.document)
            .or_default()
            .insert(place.pointer.clone(), id);
        self.resources.push(Resource {
            place,
            uri,
            dialect,
            anchors: BTreeMap::new(),
            dynamic_anchors: BTreeMap::new(),
        });
        id
    }
}

impl std::ops::Index<ResourceId> for Index {
    type Output = Resource;

    fn index(&self, id: ResourceId) -> &Resource {
        &self.resources[id.0]
    }
}

/// Whether `root` is an OpenAPI document, not a schema.
pub(super) fn is_openapi(root: &Json) -> bool {
    openapi_version(root).is_some()
}

/// In YAML, a version without quotes may be a number.
fn openapi_version(root: &Json) -> Option<(String, Span)> {
    let version = root.get("openapi").or(root.get("swagger"))?;
    ["info", "components", "paths"]
        .iter()
        .find_map(|key| root.get(key))?;
    let text = version.as_str().map(str::to_owned);
    Some((
        text.or(version.as_number().map(ToString::to_string))?,
        version.span,
    ))
}

impl Library<'_> {
    pub(super) fn index_document(
        &mut self,
        document: DocumentId,
        root: &Arc<Json>,
        address: &str,
        dialect: Dialect,
    ) {
        let place = Place {
            document,
            pointer: String::new(),
        };
        // Stands for the root until its own `$id` and `$schema` are read.
        let retrieved = self.index.add(place.clone(), address.to_owned(), dialect);
        let Some((version, span)) = openapi_version(root) else {
            return self.index_schema(root, place, retrieved);
        };
        if version.as_str() < "3.1" {
            let message =
                "OpenAPI before 3.1 has a schema language of its own, which is not JSON Schema";
            self.report
                .push(Diagnostic::error(span, message).help("convert the document to OpenAPI 3.1"));
        }
        self.index.resources[retrieved.0].dialect = Dialect::of(Draft::V2020);
        if let Some(schemas) = root.at("/components/schemas") {
            self.index_map(
                schemas,
                &Place {
                    document,
                    pointer: "/components/schemas".to_owned(),
                },
                retrieved,
                true,
            );
        }
    }

    fn index_schema(&mut self, schema: &Json, place: Place, parent: ResourceId) {
        let Some(keywords) = schema.as_object() else {
            return;
        };
        let resource = self.identify(schema, &place, parent);
        let dialect = self.index[resource].dialect;
        for (keyword, member) in keywords {
            let holds = dialect.holds(keyword);
            let below = |segment: &str| Place {
                document: place.document,
                pointer: pointer_to(&place.pointer, segment),
            };
            match (holds, member.value.as_array()) {
                (None, _) => {}
                (Some(Holds::Data), _) => {
                    self.index_anchor(keyword, &member.value, &place, resource)
                }
                (Some(Holds::SchemaMap), _) => {
                    self.index_map(
                        &member.value,
                        &below(keyword),
                        resource,
                        matches!(&**keyword, "$defs" | "definitions"),
                    );
                }
                (Some(Holds::Schemas), None) => {
                    self.index_schema(&member.value, below(keyword), resource)
                }
                (Some(Holds::Schemas), Some(items)) => {
                    for (position, item) in items.iter().enumerate() {
                        let pointer = format!("{}/{keyword}/{position}", place.pointer);
                        self.index_schema(
                            item,
                            Place {
                                document: place.document,
                                pointer,
                            },
                            resource,
                        );
                    }
                }
            }
        }
    }

    fn index_map(&mut self, map: &Json, place: &Place, resource: ResourceId, defines: bool) {
        for (name, member) in map.as_object().into_iter().flatten() {
            let place = Place {
                document: place.document,
                pointer: pointer_to(&place.pointer, name),
            };
            if defines && (member.value.as_object().is_some() || member.value.as_bool().is_some()) {
                self.index.definitions.push(place.clone());
            }
            self.index_schema(&member.value, place, resource);
        }
    }

    /// The resource that the keywords of `schema` belong to: a new one if it has an identifier.
    fn identify(&mut self, schema: &Json, place: &Place, parent: ResourceId) -> ResourceId {
        let is_root = place.pointer.is_empty();
        let mut dialect = self.index[parent].dialect;
        if is_root || schema.get("$id").or(schema.get("id")).is_some() {
            dialect = self.dialect_of(schema, place.document, dialect);
        }
        let id = schema.get(if dialect.draft == Draft::V4 {
            "id"
        } else {
            "$id"
        });
        let id = id.filter(|_| is_root || !dialect.ignores_siblings(schema));
        let base = self.index[parent].uri.clone();
        let (address, anchor) =
            match id.and_then(|id| Some((uri::resolve(&base, id.as_str()?), id.span))) {
                Some((Ok(resolved), _)) => resolved,
                Some((Err(error), span)) => {
                    self.report.push(Diagnostic::error(
                        span,
                        format!("this is not a valid identifier: {error}"),
                    ));
                    (base.clone(), String::new())
                }
                None => (base.clone(), String::new()),
            };
        let resource = if is_root {
            self.index.by_uri.entry(address.clone()).or_insert(parent);
            let root = &mut self.index.resources[parent.0];
            (root.uri, root.dialect) = (address, dialect);
            parent
        } else if address == base {
            parent
        } else {
            self.index.add(place.clone(), address, dialect)
        };
        if !anchor.is_empty() {
            self.index.resources[resource.0]
                .anchors
                .entry(anchor)
                .or_insert_with(|| place.pointer.clone());
        }
        resource
    }

    fn index_anchor(&mut self, keyword: &str, value: &Json, place: &Place, resource: ResourceId) {
        let resource = &mut self.index.resources[resource.0];
        match (keyword, value.as_str()) {
            ("$anchor" | "$dynamicAnchor", Some(name)) => {
                resource
                    .anchors
                    .insert(name.to_owned(), place.pointer.clone());
                if keyword == "$dynamicAnchor" {
                    resource
                        .dynamic_anchors
                        .insert(name.to_owned(), place.pointer.clone());
                }
            }
            ("$recursiveAnchor", _)
                if value.as_bool() == Some(true) && resource.place == *place =>
            {
                resource
                    .dynamic_anchors
                    .insert(String::new(), place.pointer.clone());
            }
            _ => {}
        }
    }
}
