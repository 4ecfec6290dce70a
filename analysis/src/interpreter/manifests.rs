//! Finds the definition that judges a manifest, and the manifest that it replaces.

use schemabind::private::Node;
use schemabind_model::graph::NodeId;

use crate::Schema;

/// Each version of each resource that a schema defines.
pub(super) struct Definitions(Vec<Definition>);

struct Definition {
    api_version: String,
    kind: String,
    node: NodeId,
}

pub(super) enum Match {
    Defined(NodeId),
    /// No definition has its group and kind, which this text names.
    OtherKind(String),
    /// It lacks `apiVersion` or `kind`, which any definition refuses.
    NoManifest,
}

impl Definitions {
    /// `None` if the schema defines no resource, or if only a part of one is asked for.
    pub fn of(schema: &Schema) -> Option<Self> {
        let entries = schema.modules.iter().flat_map(|module| module.entries());
        let definitions = entries.filter_map(|entry| {
            let resource = schema.graph[entry.node].annotations.resource.as_ref()?;
            Some(Definition {
                api_version: resource.api_version(),
                kind: resource.kind.clone(),
                node: entry.node,
            })
        });
        Some(Self(definitions.collect())).filter(|found| !found.0.is_empty())
    }

    pub fn nodes(&self) -> Vec<NodeId> {
        self.0.iter().map(|definition| definition.node).collect()
    }

    pub fn find(&self, manifest: Node) -> Match {
        let api_version = member(manifest, "apiVersion").text();
        let kind = member(manifest, "kind").text();
        let of_kind = || self.0.iter().filter(|definition| definition.kind == kind);
        let exact = of_kind().find(|definition| definition.api_version == api_version);
        // Another version's definition refuses the version that does not exist.
        let related = || {
            of_kind().find(|definition| {
                api_version.is_empty() || group(&definition.api_version) == group(api_version)
            })
        };
        match exact.or_else(related) {
            Some(definition) => Match::Defined(definition.node),
            None if api_version.is_empty() || kind.is_empty() => Match::NoManifest,
            None => Match::OtherKind(format!("{api_version:.100} {kind:.100}")),
        }
    }
}

/// What tells the objects of a cluster apart: group, kind, namespace and name.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Identity([String; 4]);

impl Identity {
    pub fn of(manifest: Node) -> Self {
        let metadata = member(manifest, "metadata");
        let parts = [
            group(member(manifest, "apiVersion").text()),
            member(manifest, "kind").text(),
            member(metadata, "namespace").text(),
            member(metadata, "name").text(),
        ];
        Self(parts.map(str::to_owned))
    }
}

/// The core group has no name, so its `apiVersion` is only a version.
fn group(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

fn member<'a>(object: Node<'a>, key: &str) -> Node<'a> {
    object
        .members()
        .find(|member| member.key() == key)
        .unwrap_or(object.absent())
}
