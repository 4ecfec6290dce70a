//! Walks the components and operations of a description, and names their types.

use std::sync::Arc;

use super::outline::{METHODS, schemas_pointer, version};
use crate::dialect::OpenApiVersion;
use crate::front::Resolver;
use crate::graph::{Direction, DocumentId, NodeId, Operation, Place};
use crate::load::Json;
use crate::maps::{HashMap, HashSet, IndexSet};
use crate::report::Diagnostic;

/// Callbacks hold operations, which hold callbacks, so references could nest them without end.
const MAX_OPERATIONS: usize = 100_000;

/// What a description gives its root.
#[derive(Default)]
pub(crate) struct Found {
    pub definitions: Vec<NodeId>,
    pub operations: Vec<Operation>,
    /// The pointers of `only` that named any of these.
    pub matched: HashSet<String>,
}

/// An object of the specification, and where it is written.
#[derive(Clone)]
pub(super) struct Object {
    pub place: Place,
    pub json: Arc<Json>,
}

impl Object {
    pub fn get(&self, key: &str) -> Option<Object> {
        Some(Object {
            json: self.json.get(key)?.clone(),
            place: self.place.child(key),
        })
    }

    /// The entries of the table under `key`.
    pub fn table(&self, key: &str) -> Vec<(String, Object)> {
        self.get(key)
            .map(|table| table.entries())
            .unwrap_or_default()
    }

    pub fn entries(&self) -> Vec<(String, Object)> {
        let entry = |(name, json): (&str, &Arc<Json>)| {
            (
                name.to_owned(),
                Object {
                    place: self.place.child(name),
                    json: json.clone(),
                },
            )
        };
        self.json.entries().map(entry).collect()
    }
}

/// An operation that is being read.
pub(super) struct Call {
    pub path_item: Object,
    pub operation: Object,
    /// Its path, or the name of its webhook or callback.
    pub path: String,
    /// What messages call it.
    pub label: String,
    /// What the names of its types start with.
    pub stem: String,
    /// The way that its request travels. That of a webhook comes from the API's owner.
    pub request: Direction,
}

pub(super) struct Description<'d> {
    pub resolver: &'d mut dyn Resolver,
    pub is_swagger: bool,
    pub all_parameters: bool,
    document: DocumentId,
    only: &'d [&'d str],
    /// The keys of the components, folded, which the types of operations must not take.
    taken: HashSet<String>,
    /// The names of the bodies and parameters among the components, by their place.
    pub names: HashMap<Place, String>,
    pub definitions: IndexSet<NodeId>,
    found: Found,
    /// The path items being read, of which a callback may refer to one.
    active: Vec<Place>,
}

/// Makes nodes for what `only` names in a description, or for all of it if that is empty.
pub(crate) fn read(
    resolver: &mut dyn Resolver,
    document: DocumentId,
    only: &[&str],
    all_parameters: bool,
) -> Found {
    let place = Place::root(document);
    let Some((json, Ok(version))) = resolver
        .json(&place)
        .and_then(|json| Some((json.clone(), version(&json)?)))
    else {
        return Found::default();
    };
    let mut description = Description {
        resolver,
        is_swagger: version == OpenApiVersion::V2,
        all_parameters,
        document,
        only,
        taken: HashSet::default(),
        names: HashMap::default(),
        definitions: IndexSet::default(),
        found: Found::default(),
        active: Vec::new(),
    };
    let root = Object { place, json };
    description.schemas(schemas_pointer(version));
    description.components(&root);
    for (path, item) in root.table("paths") {
        if !path.starts_with("x-") {
            description.path_item(&item, &path, "", Direction::Request, false);
        }
    }
    for (name, item) in root.table("webhooks") {
        description.path_item(&item, &name, "webhook ", Direction::Response, false);
    }
    Found {
        definitions: description.definitions.into_iter().collect(),
        ..description.found
    }
}

/// Two names that fold to the same become the same name in Rust.
fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

impl Description<'_> {
    /// Whether `only` names `place` or something around it.
    fn is_chosen(&mut self, place: &Place) -> bool {
        let matching = self
            .only
            .iter()
            .filter(|pointer| place.document == self.document && place.is_within(pointer));
        let matching: Vec<_> = matching.map(|pointer| (*pointer).to_owned()).collect();
        let is_chosen = self.only.is_empty() || !matching.is_empty();
        self.found.matched.extend(matching);
        is_chosen
    }

    /// Whether `only` names something under `place`.
    fn holds_chosen(&self, place: &Place) -> bool {
        let whole = Place::root(self.document);
        place.document == self.document
            && self
                .only
                .iter()
                .any(|pointer| whole.join(pointer).is_within(&place.pointer))
    }

    /// Whether `place` is in the description's own file.
    pub fn is_defined_here(&self, place: &Place) -> bool {
        place.document == self.document
    }

    /// `name`, or with `suffix` if a component has it already.
    pub fn free_name(&self, name: String, suffix: &str) -> String {
        if self.taken.contains(&fold(&name)) {
            format!("{name} {suffix}")
        } else {
            name
        }
    }

    /// Follows the references from `object` to the object that they stand for.
    pub fn try_resolve(&mut self, object: &Object) -> Result<Object, Diagnostic> {
        let mut object = object.clone();
        let mut seen = HashSet::default();
        while let Some(reference) = object.json.get("$ref").cloned() {
            let wrong = |message| Diagnostic::error(reference.span, message);
            let uri = reference
                .as_str()
                .ok_or_else(|| wrong("`$ref` must be a string"))?;
            let place = self.resolver.follow(&object.place, uri, reference.span)?;
            let json = self
                .resolver
                .json(&place)
                .filter(|_| seen.insert(place.clone()));
            object = Object {
                json: json.ok_or_else(|| wrong("this reference leads back to itself"))?,
                place,
            };
        }
        Ok(object)
    }

    /// The same, and reports a reference that leads nowhere.
    pub fn resolve(&mut self, object: &Object) -> Option<Object> {
        self.try_resolve(object)
            .map_err(|diagnostic| self.resolver.report(diagnostic))
            .ok()
    }

    /// The node of a schema, which is given `name` unless it has one.
    pub fn named(&mut self, schema: &Object, name: String) -> NodeId {
        let id = self
            .resolver
            .schema(schema.place.clone(), schema.json.clone());
        self.resolver.nodes()[id.0]
            .annotations
            .name
            .get_or_insert(name);
        id
    }

    fn schemas(&mut self, table: &str) {
        for place in self.resolver.definitions(self.document) {
            let name = place.key().unwrap_or_default().into_owned();
            let is_component = place.parent().is_some_and(|parent| parent.pointer == table);
            self.taken.insert(fold(&name));
            let Some(json) = self
                .resolver
                .json(&place)
                .filter(|_| self.is_chosen(&place))
            else {
                continue;
            };
            // A description in many files lists each schema as a bare reference to its file.
            // The schema there takes the name, and the reference gets no type of its own.
            let reference = json
                .get("$ref")
                .filter(|_| is_component && json.entries().count() == 1);
            let target = reference
                .and_then(|uri| self.resolver.follow(&place, uri.as_str()?, uri.span).ok());
            let target = target.filter(|target| {
                target.document != self.document && !self.names.contains_key(target)
            });
            let id = match target.and_then(|place| {
                Some(Object {
                    json: self.resolver.json(&place)?,
                    place,
                })
            }) {
                Some(target) => {
                    self.names.insert(target.place.clone(), name.clone());
                    self.named(&target, name)
                }
                None => self.resolver.schema(place, json),
            };
            self.definitions.insert(id);
        }
    }

    /// Names the bodies and parameters that are there to be referred to.
    fn components(&mut self, root: &Object) {
        let holder = if self.is_swagger {
            Some(root.clone())
        } else {
            root.get("components")
        };
        let tables = [
            ("requestBodies", "Request"),
            ("responses", "Response"),
            ("mediaTypes", "Body"),
            ("parameters", "Parameter"),
        ];
        let mut chosen = Vec::new();
        for (table, suffix) in tables {
            for (key, entry) in holder.iter().flat_map(|holder| holder.table(table)) {
                let is_chosen = self.is_chosen(&entry.place);
                // A broken entry that is not chosen is reported only if an operation uses it.
                let target = if is_chosen {
                    self.resolve(&entry)
                } else {
                    self.try_resolve(&entry).ok()
                };
                let Some(target) = target else { continue };
                if target.place.document == self.document && target.place != entry.place {
                    continue;
                }
                let name = self.free_name(key, suffix);
                let is_body = table != "parameters" || target.json.text("in") == Some("body");
                if is_body {
                    self.taken.insert(fold(&name));
                }
                self.names
                    .entry(target.place.clone())
                    .or_insert_with(|| name.clone());
                chosen.extend((is_chosen && is_body).then_some((target, name)));
            }
        }
        for (body, name) in chosen {
            self.bodies(&body, &name);
        }
    }

    /// Reads the operations of a path item. `prefix` tells webhooks and callbacks from paths.
    fn path_item(
        &mut self,
        written: &Object,
        path: &str,
        prefix: &str,
        request: Direction,
        is_chosen: bool,
    ) {
        let is_chosen = self.is_chosen(&written.place) || is_chosen;
        if !is_chosen && !self.holds_chosen(&written.place) {
            return;
        }
        let Some(target) = self
            .resolve(written)
            .filter(|item| !self.active.contains(&item.place))
        else {
            return;
        };
        self.active.push(target.place.clone());
        // Unlike other references, that of a path item may have operations beside it.
        let mut seen = HashSet::default();
        for item in [written, &target] {
            let standard = item
                .entries()
                .into_iter()
                .filter(|(key, _)| METHODS.contains(&key.as_str()));
            for (method, operation) in standard.chain(item.table("additionalOperations")) {
                // `only` names an operation by its path here, wherever the path item is written.
                let as_written = written
                    .place
                    .join(&operation.place.pointer[item.place.pointer.len()..]);
                if !seen.insert(method.clone()) || !(self.is_chosen(&as_written) || is_chosen) {
                    continue;
                }
                let Some(operation) = self.resolve(&operation) else {
                    continue;
                };
                let id = operation
                    .json
                    .text("operationId")
                    .filter(|id| !fold(id).is_empty());
                let call = Call {
                    path_item: if written.json.get("parameters").is_some() {
                        written.clone()
                    } else {
                        target.clone()
                    },
                    stem: id.map_or_else(
                        || format!("{} {path}", method.to_lowercase()),
                        str::to_owned,
                    ),
                    label: format!("{prefix}{} {path}", method.to_uppercase()),
                    path: path.to_owned(),
                    operation,
                    request,
                };
                self.operation(&call);
            }
        }
        self.active.pop();
    }

    fn operation(&mut self, call: &Call) {
        let span = call.operation.json.span;
        if self.found.operations.len() >= MAX_OPERATIONS {
            let message = format!(
                "the description has more than {MAX_OPERATIONS} operations, counting callbacks"
            );
            return self.resolver.report(Diagnostic::error(None, message));
        }
        let mut messages = self.parameters(call);
        messages.extend(self.request(call));
        messages.extend(self.responses(call));
        self.found.operations.push(Operation {
            key: without_parameter_names(&call.label),
            name: call.label.clone(),
            span,
            messages,
        });
        for (name, callback) in call.operation.table("callbacks") {
            let prefix = format!("{}, callback ", call.label);
            let items = self.resolve(&callback).map(|callback| callback.entries());
            for (_, item) in items
                .into_iter()
                .flatten()
                .filter(|(key, _)| !key.starts_with("x-"))
            {
                self.path_item(&item, &name, &prefix, call.request.reversed(), true);
            }
        }
    }
}

/// `/trips/{id}` and `/trips/{trip}` are one path.
fn without_parameter_names(path: &str) -> String {
    let mut parts = path.split('{');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |key, part| {
        key + "{}" + part.split_once('}').map_or(part, |(_, rest)| rest)
    })
}
