//! Restates a `discriminator` as an `anyOf` in which each branch demands its own tags.
//!
//! ```text
//! Pet: {properties, discriminator}        Pet:      anyOf [Cat if kind = Cat, Pet Base if kind = Pet]
//! Cat: {allOf: [Pet, ...]}           ->   Cat:      allOf [Pet Base, ...]
//!                                         Pet Base: {properties}
//! ```
//!
//! This module reads discriminators while the graph is built, since they lead to schemas that no
//! reference does. `lower` rewrites the nodes once all are there.

mod guards;
mod hierarchy;
mod lower;
mod tags;

use super::object::Object;
use crate::dialect::Flavor;
use crate::front::Resolver;
use crate::graph::{DocumentId, NodeId, Place};
use crate::load::Json;
use crate::maps::IndexSet;
use crate::report::{Diagnostic, Span};
use hierarchy::{Hierarchy, unalias};

/// One `discriminator`, with the schemas that it leads to.
struct Discriminator {
    /// The schema that becomes the union.
    holder: NodeId,
    span: Span,
    /// The property that holds the tag.
    property: String,
    /// Each tag of `mapping`, with its schema.
    mapping: Vec<(String, NodeId)>,
    /// `defaultMapping`: the schema for a missing or unknown tag.
    default: Option<NodeId>,
    /// The schemas that have the holder in their `allOf`, at any depth.
    children: IndexSet<NodeId>,
}

/// The discriminators of a graph that is being built.
pub(crate) struct Discriminators {
    /// The schema's own document, which may have children of a parent in another file.
    own: Option<DocumentId>,
    hierarchy: Hierarchy,
    found: Vec<Discriminator>,
    /// How many nodes have been searched.
    searched: usize,
    /// The file name of each document.
    file_names: Vec<String>,
}

impl Discriminators {
    pub fn new(own: Option<DocumentId>) -> Self {
        Self {
            own,
            hierarchy: Hierarchy::default(),
            found: Vec::new(),
            searched: 0,
            file_names: Vec::new(),
        }
    }

    /// Asks for the schemas that the discriminators of new nodes lead to. Returns whether there
    /// were new nodes. `documents` has the flavor and the file name of each document.
    pub fn collect(&mut self, resolver: &mut dyn Resolver, documents: &[(Flavor, String)]) -> bool {
        let new = self.searched..resolver.nodes().len();
        self.searched = new.end;
        let (flavors, file_names): (Vec<_>, _) = documents.iter().cloned().unzip();
        self.file_names = file_names;
        for id in new.clone().map(NodeId) {
            let node = &resolver.nodes()[id.0];
            if matches!(flavors[node.place.document.0], Flavor::OpenApi(_))
                && let Some(json) = node.source.get("discriminator").cloned()
            {
                let found = self.read(resolver, id, &json);
                self.found.extend(found);
            }
        }
        !new.is_empty()
    }

    /// Reads the discriminator `json` of the node `id`.
    fn read(
        &mut self,
        resolver: &mut dyn Resolver,
        id: NodeId,
        json: &Json,
    ) -> Option<Discriminator> {
        // In Swagger 2.0, the discriminator is the property's name.
        let Some(property) = json.as_str().or(json.text("propertyName")) else {
            let message = "a discriminator without `propertyName` has no effect";
            resolver.report(Diagnostic::warning(json.span, message));
            return None;
        };
        let holder = holder_of(resolver, id);
        let place = resolver.nodes()[holder.0].place.clone();
        for document in [place.document].into_iter().chain(self.own) {
            self.hierarchy.scan(resolver, document);
        }

        let mut mapping = Vec::new();
        for (tag, value) in json.get("mapping").iter().flat_map(|table| table.entries()) {
            let target = self.target(resolver, &place, value);
            mapping.extend(target.map(|target| (tag.to_owned(), target)));
        }
        let default = json.get("defaultMapping");
        let default = default.and_then(|value| self.target(resolver, &place, value));
        let children = self.hierarchy.descendants(&place).into_iter();
        let children =
            children.filter_map(|child| Some(Object::at(resolver, child)?.node(resolver)));
        Some(Discriminator {
            holder,
            span: json.span,
            property: property.to_owned(),
            mapping,
            default,
            children: children.collect(),
        })
    }

    /// The schema that a value of `mapping` names: by its key among the components, or by a reference.
    fn target(
        &mut self,
        resolver: &mut dyn Resolver,
        from: &Place,
        value: &Json,
    ) -> Option<NodeId> {
        let text = value.as_str().filter(|text| !text.is_empty());
        let place = text.and_then(|text| {
            let by_key = self.component(resolver, from, text);
            by_key.or_else(|| resolver.follow(from, text, value.span).ok())
        });
        let Some(schema) = place.and_then(|place| Object::at(resolver, place)) else {
            let message = "this entry of the mapping leads nowhere and has no effect";
            resolver.report(Diagnostic::warning(value.span, message));
            return None;
        };
        let schema = unalias(resolver, schema);
        // A child in a file of its own may be known through the mapping alone.
        self.hierarchy.add(resolver, &schema);
        Some(schema.node(resolver))
    }

    /// The named schema `key`: that of the description, or else that of the file of `from`.
    fn component(&self, resolver: &dyn Resolver, from: &Place, key: &str) -> Option<Place> {
        let documents = self.own.into_iter().chain([from.document]);
        let mut places = documents.flat_map(|document| {
            ["/components/schemas", "/definitions"]
                .map(|table| Place::root(document).join(table).child(key))
        });
        places.find(|place| resolver.json(place).is_some())
    }

    /// The name of a schema: its key among the components, or else in its file, or else its file's.
    fn name(&self, place: &Place) -> String {
        let listed = self.hierarchy.names.get(place).map(String::as_str);
        let key = place.key();
        let file = self.file_names.get(place.document.0);
        let stem = file.and_then(|name| name.split('.').next());
        listed
            .or(key.as_deref())
            .or(stem)
            .unwrap_or_default()
            .to_owned()
    }
}

/// The schema that the discriminator in the node `id` is meant for. A parent that is itself a child
/// often has its discriminator in its own part of `allOf`, and that means the whole.
fn holder_of(resolver: &mut dyn Resolver, id: NodeId) -> NodeId {
    let node = &resolver.nodes()[id.0];
    let has_union = node.unions().next().is_some();
    let is_all_of = |list: &Place| list.key().is_some_and(|key| key == "allOf");
    let list = node
        .place
        .parent()
        .filter(|list| !has_union && is_all_of(list));
    let whole = list.and_then(|list| Object::at(resolver, list.parent()?));
    whole.map_or(id, |whole| whole.node(resolver))
}
