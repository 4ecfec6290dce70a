//! A resource type in a cluster, and the types of Kubernetes that it may hold.

use std::sync::Arc;

use super::Origin;
use crate::Value;

/// What a CustomResourceDefinition says beside the schemas of its [resources](Resource).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Crd {
    /// Its group and its kind, such as `example.com/Pool`.
    pub id: String,
    /// Its scope, its other names and all else outside `versions`.
    pub origin: Origin,
    /// Each version, served or not.
    pub versions: Vec<CrdVersion>,
}

/// An entry of a CustomResourceDefinition's `versions`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CrdVersion {
    /// Such as `v1`.
    pub name: String,
    /// Whether the graph has its schema, as it does for the main version and each served one.
    pub has_schema: bool,
    /// Whether it is served or stored, its subresources, and all else that the graph lacks.
    pub origin: Origin,
}

/// One version of a Kubernetes resource.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Resource {
    /// Such as `example.com`.
    pub group: String,
    /// Such as `v1`.
    pub version: String,
    /// Such as `Pool`.
    pub kind: String,
    /// Its name in URLs, such as `pools`.
    pub plural: String,
    /// Whether each object lives in a namespace.
    pub is_namespaced: bool,
    /// Whether `status` is a subresource, which a manifest cannot set.
    pub has_status_subresource: bool,
    /// The whole CustomResourceDefinition, as it was written.
    pub definition: Arc<Value>,
}

impl Resource {
    /// What its documents have as `apiVersion`.
    pub fn api_version(&self) -> String {
        format!("{}/{}", self.group, self.version)
    }

    /// The other names by which `kubectl` knows it.
    pub fn short_names(&self) -> Vec<&str> {
        let path = ["spec", "names", "shortNames"];
        let names = path
            .iter()
            .try_fold(&*self.definition, |it, key| it.get(key));
        let names = names.and_then(Value::as_array).into_iter().flatten();
        names.filter_map(Value::as_str).collect()
    }

    /// What tells it from all other resources and versions.
    pub fn id(&self) -> String {
        format!("{}/{}", self.api_version(), self.kind)
    }
}

/// A type of Kubernetes itself, of which a definition holds a copy wherever it is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)] // The variants have the names of the Go types.
pub enum CoreType {
    Condition,
    IntOrString,
    LabelSelector,
    ObjectMeta,
    Quantity,
}

impl CoreType {
    /// The one with this [`format`](Self::format).
    pub fn of_format(format: &str) -> Option<Self> {
        let all = [
            Self::Condition,
            Self::IntOrString,
            Self::LabelSelector,
            Self::ObjectMeta,
            Self::Quantity,
        ];
        all.into_iter().find(|it| it.format() == format)
    }

    /// The format that each copy gets, by which `[types]` can name it.
    pub fn format(self) -> &'static str {
        match self {
            Self::Condition => "condition",
            Self::IntOrString => "int-or-string",
            Self::LabelSelector => "label-selector",
            Self::ObjectMeta => "object-meta",
            Self::Quantity => "quantity",
        }
    }
}
