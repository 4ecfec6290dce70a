//! The identity of a resource type in a cluster.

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
}

impl Resource {
    /// What its documents have as `apiVersion`.
    pub fn api_version(&self) -> String {
        format!("{}/{}", self.group, self.version)
    }

    /// What tells it from all other resources and versions.
    pub fn id(&self) -> String {
        format!("{}/{}", self.api_version(), self.kind)
    }
}
