//! One schema in one version, and the places in its files.

use schemabind_model::facts::Secrecy;
use schemabind_model::graph::{Kinds, NodeId, Resource};
use schemabind_model::load::pointer_to;

use super::finding::Place;
use super::id::id;
use super::{Axis, Finding, Verdict};
use crate::Schema;
use crate::encoding::{Side, Site, accepts_anything, forwarded};
use crate::schema::Entry;

/// One entry of the old or the new version.
#[derive(Clone, Copy)]
pub struct Version<'s> {
    pub side: Side,
    pub schema: &'s Schema,
    pub entry: &'s Entry,
}

/// A node, and the place in or at it that a finding points to.
pub struct Location<'s> {
    pub site: Site,
    pub place: Place<'s>,
}

impl<'s> Version<'s> {
    pub fn site(self) -> Site {
        Site {
            side: self.side,
            id: self.entry.node,
        }
    }

    /// The Kubernetes resource that it is the whole schema of.
    pub fn resource(self) -> Option<&'s Resource> {
        let node = &self.schema.graph[self.entry.node];
        node.annotations.resource.as_ref()
    }

    /// The schema of its property `name`, wherever that is declared.
    pub fn property(self, name: &str) -> Option<NodeId> {
        self.schema.graph.declaration(self.entry.node, name)
    }

    pub fn demands_nothing(self) -> bool {
        let node = &self.schema.graph[self.entry.node];
        accepts_anything(node) && node.rules.is_empty()
    }

    /// Whether it asks for a string and nothing else.
    pub fn is_any_string(self) -> bool {
        let graph = &self.schema.graph;
        let node = &graph[forwarded(graph, self.entry.node)];
        node.kinds.meets(Kinds::STRING)
            && node.constrained_kinds().is_empty()
            && node.listed_values().is_none()
            && node.children().is_empty()
    }

    /// Whether its documents can hold a value that no message may show.
    pub fn has_secrets(self) -> bool {
        Secrecy::new(&self.schema.graph).may_hold_secret(self.entry.node)
    }

    /// The location of a node, or of as much of `path` under it as was written.
    pub fn location(self, site: Site, path: &[&str]) -> Location<'s> {
        let node = &self.schema.graph[site.id];
        let mut json = &node.source;
        let mut place = Place {
            side: self.side,
            schema: self.schema,
            pointer: node.place.pointer.clone(),
            span: json.span,
        };
        for segment in path {
            let Some(child) = json.child(segment) else {
                break;
            };
            // A member starts at its key, which may stand on an earlier line than its value.
            let member = json.as_object().and_then(|members| members.get(*segment));
            place.span = member.map_or(child.span, |member| member.key_span);
            place.pointer = pointer_to(&place.pointer, segment);
            json = child;
        }
        Location { site, place }
    }

    /// The finding for a schema that the other version lacks.
    pub fn unpaired(self) -> Finding {
        let name = &self.entry.name;
        let version = self.side.name();
        let message = match self.resource() {
            Some(it) => {
                let served = ["is no longer served", "is now served"][self.side];
                format!("`{}` {served} as `{}`", it.kind, it.api_version())
            }
            None => format!("only the {version} version has the schema `{name}`"),
        };
        Finding::new(
            id(Axis::Documents, &["schema", version, name]),
            Axis::Documents,
            Verdict::Breaking,
            self.location(self.site(), &[]).place,
            message,
        )
    }
}
