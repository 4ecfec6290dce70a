//! Finds the definition that judges a manifest, and the manifest that it replaces.

use schemabind::private::{Node, kind};
use schemabind_model::graph::NodeId;
use schemabind_model::report::closest;

use crate::Schema;

/// The kinds that a manifest may have with the `apiVersion` `v1`. Any other lacks its group.
const CORE_KINDS: [&str; 16] = [
    "Binding",
    "ConfigMap",
    "Endpoints",
    "Event",
    "LimitRange",
    "Namespace",
    "Node",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "Pod",
    "PodTemplate",
    "ReplicationController",
    "ResourceQuota",
    "Secret",
    "Service",
    "ServiceAccount",
];

/// Each version of each resource that a schema defines.
pub(super) struct Definitions(Vec<Definition>);

pub(super) struct Definition {
    api_version: String,
    kind: String,
    pub node: NodeId,
    /// The subschema of its `status`, if that is a subresource.
    pub status: Option<NodeId>,
}

pub(super) enum Match<'d, 'n> {
    /// The definition refuses a manifest whose `kind` or `apiVersion` is only a slip for its own.
    Defined(&'d Definition),
    /// It is a list of manifests, with these items.
    List(Node<'n>),
    /// No definition has its group and kind, which this text names.
    OtherKind(String),
}

impl Definitions {
    /// `None` if the schema defines no resource, or if only a part of one is asked for.
    pub fn of(schema: &Schema) -> Option<Self> {
        let entries = schema.modules.iter().flat_map(|module| module.entries());
        let definitions = entries.filter_map(|entry| {
            let node = &schema.graph[entry.node];
            let resource = node.annotations.resource.as_ref()?;
            let status = node.properties.get("status").copied();
            Some(Definition {
                api_version: resource.api_version(),
                kind: resource.kind.clone(),
                node: entry.node,
                status: status.filter(|_| resource.has_status_subresource),
            })
        });
        Some(Self(definitions.collect())).filter(|found| !found.0.is_empty())
    }

    /// The nodes that judge manifests and their parts. The first judges a whole one.
    pub fn nodes(&self) -> Vec<NodeId> {
        let nodes = |it: &Definition| [it.node].into_iter().chain(it.status);
        self.0.iter().flat_map(nodes).collect()
    }

    pub fn find<'n>(&self, manifest: Node<'n>) -> Match<'_, 'n> {
        let api_version = member(manifest, "apiVersion").text();
        let kind = member(manifest, "kind").text();
        let of_kind = || self.0.iter().filter(|it| it.kind == kind);
        if let Some(exact) = of_kind().find(|it| it.api_version == api_version) {
            return Match::Defined(exact);
        }
        let items = member(manifest, "items");
        if kind.ends_with("List") && items.has(kind::ARRAY) {
            return Match::List(items);
        }
        let is_slip = |written: &str, meant: &str| closest(written, [meant]).is_some();
        let has_other_version = |it: &&Definition| {
            let own = group(&it.api_version);
            // What has no slash is a group without its version, or else a version without its group.
            let written = api_version.split('/').next().unwrap_or_default();
            let lacks_group = !api_version.contains('/') && !CORE_KINDS.contains(&kind);
            lacks_group || is_slip(written, own)
        };
        let has_other_kind = |it: &&Definition| {
            group(&it.api_version) == group(api_version) && is_slip(kind, &it.kind)
        };
        let near = || self.0.iter().filter(has_other_kind);
        let meant = of_kind()
            .find(|it| group(&it.api_version) == group(api_version))
            .or_else(|| of_kind().find(has_other_version))
            .or_else(|| near().find(|it| it.api_version == api_version))
            .or_else(|| near().next());
        match meant {
            Some(definition) => Match::Defined(definition),
            // Any definition refuses what lacks these.
            None if api_version.is_empty() || kind.is_empty() => Match::Defined(&self.0[0]),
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

/// The manifests in a document: itself, or the items of a list, as `kubectl get` prints one.
pub(super) fn opened(document: schemabind::Value) -> Vec<schemabind::Value> {
    let is_list = document["kind"]
        .as_str()
        .is_some_and(|it| it.ends_with("List"));
    match document["items"].as_array() {
        Some(items) if is_list => items.iter().cloned().flat_map(opened).collect(),
        _ => vec![document],
    }
}

/// The core group has no name, so its `apiVersion` is only a version.
fn group(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

pub(super) fn member<'a>(object: Node<'a>, key: &str) -> Node<'a> {
    object
        .members()
        .find(|member| member.key() == key)
        .unwrap_or(object.absent())
}
