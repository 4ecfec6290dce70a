//! A part of a description, together with its place.

use std::sync::Arc;

use crate::front::Resolver;
use crate::graph::{NodeId, Place};
use crate::load::Json;
use crate::maps::HashSet;
use crate::report::Diagnostic;

/// The keys of a schema that are only for people.
const PROSE: [&str; 5] = ["description", "summary", "title", "example", "examples"];

/// What the specification calls an object, such as an operation, a parameter or a schema.
#[derive(Clone)]
pub(super) struct Object {
    pub place: Place,
    pub json: Arc<Json>,
}

impl Object {
    /// What is written at `place`.
    pub fn at(resolver: &dyn Resolver, place: Place) -> Option<Self> {
        let json = resolver.json(&place)?;
        Some(Self { place, json })
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        Some(self.child(key, self.json.get(key)?))
    }

    /// The entries of the table under `key`.
    pub fn table(&self, key: &str) -> Vec<(String, Self)> {
        self.get(key)
            .map(|table| table.entries())
            .unwrap_or_default()
    }

    /// The items of the list under `key`.
    pub fn list(&self, key: &str) -> Vec<Self> {
        self.get(key).map(|list| list.items()).unwrap_or_default()
    }

    pub fn items(&self) -> Vec<Self> {
        let items = self.json.items().iter().enumerate();
        items
            .map(|(position, json)| self.child(&position.to_string(), json))
            .collect()
    }

    /// The strings in it, if it is a list.
    pub fn texts(&self) -> Vec<String> {
        let items = self.json.items().iter();
        items
            .filter_map(|item| Some(item.as_str()?.to_owned()))
            .collect()
    }

    pub fn entries(&self) -> Vec<(String, Self)> {
        let entries = self.json.entries();
        entries
            .map(|(key, json)| (key.to_owned(), self.child(key, json)))
            .collect()
    }

    fn child(&self, segment: &str, json: &Arc<Json>) -> Self {
        Self {
            place: self.place.child(segment),
            json: json.clone(),
        }
    }

    /// Its node, if it is a schema.
    pub fn node(&self, resolver: &mut dyn Resolver) -> NodeId {
        resolver.schema(self.place.clone(), self.json.clone())
    }

    /// Whether it is a `$ref` with nothing but prose beside it.
    pub fn only_refers(&self) -> bool {
        let adds_nothing = |(key, _)| key == "$ref" || PROSE.contains(&key);
        self.json.get("$ref").is_some() && self.json.entries().all(adds_nothing)
    }

    /// What its `$ref` leads to, if it has one.
    pub fn referred(&self, resolver: &mut dyn Resolver) -> Result<Option<Self>, Diagnostic> {
        let Some(reference) = self.json.get("$ref") else {
            return Ok(None);
        };
        let malformed = || Diagnostic::error(reference.span, "`$ref` must be a string");
        let uri = reference.as_str().ok_or_else(malformed)?;
        let place = resolver.follow(&self.place, uri, reference.span)?;
        Ok(Self::at(resolver, place))
    }

    /// The object at the end of its chain of references, or itself if it has no `$ref`.
    pub fn resolved(&self, resolver: &mut dyn Resolver) -> Result<Self, Diagnostic> {
        let mut object = self.clone();
        let mut seen = HashSet::default();
        while let Some(target) = object.referred(resolver)? {
            if !seen.insert(target.place.clone()) {
                let span = object.json.get("$ref").map(|reference| reference.span);
                return Err(Diagnostic::error(
                    span,
                    "this reference leads back to itself",
                ));
            }
            object = target;
        }
        Ok(object)
    }
}

/// Whether a key is an extension, which may stand among the entries of some tables.
pub(super) fn is_extension(key: &str) -> bool {
    key.starts_with("x-")
}
