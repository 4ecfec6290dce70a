//! The schema resources of the loaded documents, with their identifiers and anchors.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::loader::File;
use super::registry::{Referrer, Registry};
use super::uri;
use crate::dialect::{Dialect, Flavor, Holds};
use crate::graph::{DocumentId, Place};
use crate::load::Json;
use crate::maps::HashMap;
use crate::report::{Diagnostic, Severity, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ResourceId(usize);

/// A document's root, or a subschema with an identifier of its own.
pub(super) struct SchemaResource {
    pub place: Place,
    pub uri: String,
    /// The pointer of each anchor, dynamic ones included.
    pub anchors: BTreeMap<String, String>,
    /// `$recursiveAnchor` is the dynamic anchor with the empty name.
    pub dynamic_anchors: BTreeMap<String, String>,
}

/// What is known of one document.
#[derive(Default)]
struct Contents {
    by_pointer: HashMap<String, ResourceId>,
    by_uri: HashMap<String, ResourceId>,
    /// The pointers at which a dialect comes into force.
    dialects: HashMap<String, Dialect>,
    definitions: Vec<Place>,
}

#[derive(Default)]
pub(super) struct Index {
    resources: Vec<SchemaResource>,
    contents: HashMap<DocumentId, Contents>,
    /// The first resource to claim each URI.
    pub claims: HashMap<String, ResourceId>,
    /// The URIs, with or without an anchor, that two different schemas claim.
    contested: HashMap<String, Diagnostic>,
    /// Whether two places claim one URI, even with the same content.
    pub has_rivals: bool,
    /// Errors in identifiers. Under `only`, each counts only if its place is used.
    pub faults: Vec<(Place, Diagnostic)>,
}

impl Index {
    pub fn named_in(&self, document: DocumentId, uri: &str) -> Option<ResourceId> {
        self.contents[&document].by_uri.get(uri).copied()
    }

    pub fn root_of(&self, document: DocumentId) -> ResourceId {
        self.contents[&document].by_pointer[""]
    }

    /// The innermost resource that holds `place`.
    pub fn enclosing(&self, place: &Place) -> ResourceId {
        innermost(&self.contents[&place.document].by_pointer, &place.pointer)
    }

    pub fn dialect_at(&self, place: &Place) -> Dialect {
        innermost(&self.contents[&place.document].dialects, &place.pointer)
    }

    /// The entries of `$defs` and `definitions` at any depth, and what a front end lists as such.
    pub fn definitions(&self, document: DocumentId) -> &[Place] {
        &self.contents[&document].definitions
    }

    fn contents(&mut self, document: DocumentId) -> &mut Contents {
        self.contents.entry(document).or_default()
    }
}

impl std::ops::Index<ResourceId> for Index {
    type Output = SchemaResource;

    fn index(&self, id: ResourceId) -> &SchemaResource {
        &self.resources[id.0]
    }
}

/// The entry for `pointer`, or for the nearest place above it. There is always one for the root.
fn innermost<T: Copy>(entries: &HashMap<String, T>, mut pointer: &str) -> T {
    if entries.len() == 1 {
        return entries[""];
    }
    while !entries.contains_key(pointer) {
        pointer = pointer.rsplit_once('/').map_or("", |(parent, _)| parent);
    }
    entries[pointer]
}

/// The identifier that a file gives itself.
pub(super) fn identifier(file: &File, dialect: Dialect) -> Option<&Arc<Json>> {
    match &file.outline {
        Some(outline) => outline.id.as_ref(),
        None => dialect.identifier(&file.tree),
    }
}

impl Registry<'_, '_> {
    pub(super) fn index_document(&mut self, document: DocumentId) {
        let known = &self.documents[document.0];
        let (file, base, dialect) = (known.file.clone(), known.base.clone(), known.dialect);
        let root = Place::root(document);
        self.index
            .contents(document)
            .dialects
            .insert(String::new(), dialect);
        let span = identifier(&file, dialect).unwrap_or(&file.tree).span;
        self.add_resource(&root, base, span);
        let Some(outline) = &file.outline else {
            return self.index_schema(&file.tree, &root);
        };
        let definitions = outline.definitions.iter().map(|pointer| root.join(pointer));
        self.index
            .contents(document)
            .definitions
            .extend(definitions);
        for pointer in &outline.schemas {
            if let Some(schema) = file.tree.at(pointer) {
                self.index_schema(schema, &root.join(pointer));
            }
        }
    }

    /// Finds the identifiers, anchors and definitions at and under a schema.
    pub(super) fn index_schema(&mut self, schema: &Json, place: &Place) {
        if schema.as_object().is_none() {
            return;
        }
        self.identify(schema, place);
        let dialect = self.index.dialect_at(place);
        for (keyword, value) in schema.entries() {
            match dialect.holds(keyword) {
                None => {}
                Some(Holds::Data) => self.index_anchor(keyword, value, place),
                Some(Holds::SchemaMap) => {
                    let defines = matches!(keyword, "$defs" | "definitions");
                    for (name, entry) in value.entries() {
                        let place = place.child(keyword).child(name);
                        if defines && entry.is_schema() {
                            self.index
                                .contents(place.document)
                                .definitions
                                .push(place.clone());
                        }
                        self.index_schema(entry, &place);
                    }
                }
                Some(Holds::Schemas) => {
                    let place = place.child(keyword);
                    self.index_schema(value, &place);
                    for (position, item) in value.items().iter().enumerate() {
                        self.index_schema(item, &place.child(&position.to_string()));
                    }
                }
            }
        }
    }

    /// Starts the dialect and the resource that `schema` declares, if it declares any.
    fn identify(&mut self, schema: &Json, place: &Place) {
        // A document's own dialect and URI were worked out when it was opened.
        let is_root = place.pointer.is_empty();
        let mut dialect = self.index.dialect_at(place);
        let has_id = schema.get("$id").or(schema.get("id")).is_some();
        if let Some(named) = schema.get("$schema")
            && !is_root
            && dialect.holds("$schema").is_some()
            // In an API description, a schema needs no identifier to choose its draft.
            && (has_id || dialect.flavor != Flavor::Plain)
        {
            let document = &self.documents[place.document.0];
            let referrer = Referrer {
                file: document.id,
                base: &document.base.clone(),
                dialect,
                span: named.span,
            };
            dialect = self.dialect_named(named, referrer).within(dialect.flavor);
            self.index
                .contents(place.document)
                .dialects
                .insert(place.pointer.clone(), dialect);
        }

        let id = dialect
            .identifier(schema)
            .filter(|_| is_root || !dialect.ignores_siblings(schema));
        let Some((id, span)) = id.and_then(|id| Some((id.as_str()?, id.span))) else {
            return;
        };
        let parent = self.index.enclosing(place);
        let (address, anchor) = match uri::resolve(&self.index[parent].uri, id) {
            Ok(resolved) => resolved,
            Err(error) => {
                let fault =
                    Diagnostic::error(span, format!("this is not a valid identifier: {error}"));
                return self.index.faults.push((place.clone(), fault));
            }
        };
        // With a fragment, the URI of the enclosing resource only serves to spell an anchor.
        let spells_anchor =
            address == self.index[parent].uri && (id.is_empty() || id.contains('#'));
        if self.index[parent].place != *place && !spells_anchor {
            self.add_resource(place, address, span);
        }
        // Some tools write each subschema's pointer as its identifier. That is no anchor.
        if !anchor.is_empty() && !anchor.starts_with('/') {
            self.add_anchor(&anchor, place, span);
        }
    }

    fn index_anchor(&mut self, keyword: &str, value: &Json, place: &Place) {
        let dynamic = match (keyword, value.as_str()) {
            ("$anchor", Some(name)) => return self.add_anchor(name, place, value.span),
            ("$dynamicAnchor", Some(name)) => {
                self.add_anchor(name, place, value.span);
                name
            }
            ("$recursiveAnchor", _) if value.as_bool() == Some(true) => "",
            _ => return,
        };
        let resource = self.index.enclosing(place);
        let resource = &mut self.index.resources[resource.0];
        // `$recursiveAnchor` counts only at the root of a resource.
        if !dynamic.is_empty() || resource.place == *place {
            resource
                .dynamic_anchors
                .insert(dynamic.to_owned(), place.pointer.clone());
        }
    }

    fn add_resource(&mut self, place: &Place, uri: String, span: Span) {
        let id = ResourceId(self.index.resources.len());
        self.index.resources.push(SchemaResource {
            place: place.clone(),
            uri: uri.clone(),
            anchors: BTreeMap::new(),
            dynamic_anchors: BTreeMap::new(),
        });
        self.claim(&uri, id, span);
        let contents = self.index.contents(place.document);
        contents.by_pointer.insert(place.pointer.clone(), id);
        contents.by_uri.entry(uri).or_insert(id);
    }

    fn add_anchor(&mut self, name: &str, place: &Place, span: Span) {
        let resource = self.index.enclosing(place);
        let resource = &mut self.index.resources[resource.0];
        let first = resource
            .anchors
            .entry(name.to_owned())
            .or_insert_with(|| place.pointer.clone());
        let first = Place::root(place.document).join(first);
        let key = format!("{}#{name}", resource.uri);
        let fault = self.contest(key, &format!("the anchor `{name}`"), &first, place, span);
        self.index
            .faults
            .extend(fault.map(|fault| (place.clone(), fault)));
    }

    /// Records that `uri` names `resource`.
    pub(super) fn claim(&mut self, uri: &str, resource: ResourceId, span: Span) {
        let first = *self.index.claims.entry(uri.to_owned()).or_insert(resource);
        let [first, second] = [first, resource].map(|id| self.index[id].place.clone());
        // The URI of a file holds a path of this machine, which its name stands for well enough.
        let shown = uri
            .strip_prefix(uri::folder(uri))
            .filter(|_| uri.starts_with("file:"));
        let fault = self.contest(
            uri.to_owned(),
            &format!("`{}`", shown.unwrap_or(uri)),
            &first,
            &second,
            span,
        );
        if let Some(mut fault) = fault {
            // Copied files often keep their `$id`. That harms only a reference which uses it.
            if first.document != second.document {
                fault.severity = Severity::Warning;
            }
            self.index.faults.push((second, fault));
        }
    }

    /// The fault, if the two places that claim `key` hold different schemas. It is kept for references to `key`.
    fn contest(
        &mut self,
        key: String,
        shown: &str,
        first: &Place,
        second: &Place,
        span: Span,
    ) -> Option<Diagnostic> {
        let [file, other] = [first, second].map(|place| &self.documents[place.document.0]);
        if file.id == other.id && first.pointer == second.pointer {
            return None;
        }
        self.index.has_rivals = true;
        // A bundle may embed one schema twice.
        if self.json(first).map(|json| json.to_value())
            == self.json(second).map(|json| json.to_value())
        {
            return None;
        }
        let label = file
            .file
            .path
            .as_ref()
            .map_or(file.file.name.clone(), |path| path.display().to_string());
        let fault =
            Diagnostic::error(span, format!("{shown} names two different schemas")).help(format!(
                "the other one is {label}#{}; give each its own name",
                first.pointer
            ));
        self.index.contested.insert(key, fault.clone());
        Some(fault)
    }

    /// A reference to a contested name is an error even if the second claim is never read.
    /// One that `is_local` stays in its own resource, whoever else claims that address.
    pub(super) fn note_use(&mut self, address: &str, fragment: &str, is_local: bool) {
        if !self.index.contested.is_empty() {
            let keys = [address.to_owned(), format!("{address}#{fragment}")];
            let faults = keys
                .iter()
                .skip(is_local.into())
                .filter_map(|key| self.index.contested.get(key));
            self.diagnostics.extend(faults.cloned());
        }
    }
}
