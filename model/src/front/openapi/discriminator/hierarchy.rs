//! Finds the children of a schema: the named schemas that have it in their `allOf`.
//!
//! Nothing refers to a child, so it is found in the source. That also keeps faults in other
//! schemas out of the way under `only`.

use crate::front::Resolver;
use crate::front::openapi::object::Object;
use crate::graph::{DocumentId, Place};
use crate::maps::{HashMap, HashSet, IndexSet};

/// A chain of references that only rename a schema is followed this far.
const MAX_ALIASES: usize = 16;

/// A deeper hierarchy is refused later, as a chain of too many subschemas on one value.
const MAX_GENERATIONS: usize = 130;

#[derive(Default)]
pub(super) struct Hierarchy {
    scanned: HashSet<DocumentId>,
    /// For each parent, its direct children.
    children: HashMap<Place, IndexSet<Place>>,
    /// The name under which a description lists a schema of another file.
    pub names: HashMap<Place, String>,
}

impl Hierarchy {
    /// Notes the parents of each definition in `document`.
    pub fn scan(&mut self, resolver: &mut dyn Resolver, document: DocumentId) {
        if !self.scanned.insert(document) {
            return;
        }
        for listed in named_schemas(resolver, document) {
            let child = unalias(resolver, listed.clone());
            // A second name for a schema of the same file is no child of its own.
            if child.place == listed.place || child.place.document != document {
                let name = listed.place.key().unwrap_or_default().into_owned();
                self.names.entry(child.place.clone()).or_insert(name);
                self.add(resolver, &child);
            }
        }
    }

    /// Notes the parents of the schema `child`. A fault in it is reported if it is read.
    pub fn add(&mut self, resolver: &mut dyn Resolver, child: &Object) {
        for part in parts(child) {
            if let Ok(Some(parent)) = part.referred(resolver) {
                let parent = unalias(resolver, parent).place;
                let children = self.children.entry(parent).or_default();
                children.insert(child.place.clone());
            }
        }
    }

    /// The children of `parent` at any depth.
    pub fn descendants(&self, parent: &Place) -> IndexSet<Place> {
        let mut found = IndexSet::from_iter([parent.clone()]);
        let mut done = 0;
        for _ in 0..MAX_GENERATIONS {
            let generation = found
                .iter()
                .skip(done)
                .filter_map(|place| self.children.get(place));
            let next: Vec<_> = generation.flatten().cloned().collect();
            done = found.len();
            found.extend(next);
        }
        found.shift_remove(parent);
        found
    }
}

/// The parts of a schema's `allOf`, and of each `allOf` that is written inside those.
fn parts(schema: &Object) -> Vec<Object> {
    let own = schema.list("allOf");
    let nested: Vec<_> = own.iter().flat_map(parts).collect();
    [own, nested].concat()
}

/// The schemas that have a name in `document`.
fn named_schemas(resolver: &dyn Resolver, document: DocumentId) -> Vec<Object> {
    let definitions = resolver.definitions(document);
    if definitions.is_empty() {
        // A file that a description refers to may be a bare table of schemas, or have only `components`.
        let whole = Place::root(document);
        let table = Object::at(resolver, whole.join("/components/schemas"))
            .or_else(|| Object::at(resolver, whole));
        let entries = table.into_iter().flat_map(|table| table.entries());
        return entries.map(|(_, schema)| schema).collect();
    }
    let places = definitions.into_iter();
    places
        .filter_map(|place| Object::at(resolver, place))
        .collect()
}

/// The schema that `schema` is only another name for, or else itself.
pub(super) fn unalias(resolver: &mut dyn Resolver, mut schema: Object) -> Object {
    for _ in 0..MAX_ALIASES {
        if schema.only_refers()
            && let Ok(Some(target)) = schema.referred(resolver)
        {
            schema = target;
        } else {
            break;
        }
    }
    schema
}
