//! Finds the children of a schema: the named schemas that have it in their `allOf`.
//!
//! Nothing refers to a child, so it is found in the source. That also keeps faults in other
//! schemas out of the way under `only`.

use crate::front::Resolver;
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
        let mut places = resolver.definitions(document);
        // A file that a description refers to may be a bare table of schemas.
        let whole = Place::root(document);
        for table in [whole.clone(), whole.join("/components/schemas")] {
            let json = resolver.json(&table).filter(|_| places.is_empty());
            places.extend(
                json.iter()
                    .flat_map(|json| json.entries())
                    .map(|(name, _)| table.child(name)),
            );
        }
        for place in places {
            let name = place.key().unwrap_or_default().into_owned();
            let child = unalias(resolver, place.clone());
            if child == place || child.document != document {
                self.names.entry(child.clone()).or_insert(name);
                self.add(resolver, &child);
            }
        }
    }

    /// Notes the parents of the schema at `child`.
    pub fn add(&mut self, resolver: &mut dyn Resolver, child: &Place) {
        let list = child.child("allOf");
        let count = resolver.json(&list).map_or(0, |list| list.items().len());
        for position in 0..count {
            let part = list.child(&position.to_string());
            if let Some(parent) = referred(resolver, &part) {
                let children = self.children.entry(unalias(resolver, parent)).or_default();
                children.insert(child.clone());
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

/// Where the `$ref` of the schema at `place` leads. A fault is reported if that schema is read.
fn referred(resolver: &mut dyn Resolver, place: &Place) -> Option<Place> {
    let reference = resolver.json(place)?.get("$ref")?.clone();
    resolver
        .follow(place, reference.as_str()?, reference.span)
        .ok()
}

/// The schema that `place` is only another name for, or else `place`.
pub(super) fn unalias(resolver: &mut dyn Resolver, mut place: Place) -> Place {
    for _ in 0..MAX_ALIASES {
        let is_bare = resolver
            .json(&place)
            .is_some_and(|json| json.entries().count() == 1);
        match is_bare.then(|| referred(resolver, &place)).flatten() {
            Some(target) => place = target,
            None => break,
        }
    }
    place
}
