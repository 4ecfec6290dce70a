//! The entry points of the graph.

use schemabind_core::syntax::YamlVersion;

use super::operation::Api;
use super::{Crd, DocumentId, NodeId, Operation};

/// What becomes one module: a schema file, an API description or one version of a resource.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Root {
    /// Which of [`Input::schemas`](crate::input::Input::schemas) gave it. A folder, or a file of
    /// several resources, gives several roots.
    pub schema: usize,
    /// The path of its module below that schema's own, in the input's words. Mostly empty.
    pub module: Vec<String>,
    /// Its file. No two roots have the same [`DocumentId`], even if they come from one file.
    pub document: DocumentId,
    /// The schema itself. An API description has only definitions.
    pub node: Option<NodeId>,
    /// Its `$id`.
    pub id: Option<String>,
    /// The subschemas that get a type whether or not anything uses them.
    pub definitions: Vec<NodeId>,
    /// The schema of its context.
    pub context: Option<NodeId>,
    /// The limits on its documents.
    pub limits: Limits,
    /// Whether its file is a CRD, so that its documents are read as `kubectl` and the server read them.
    pub is_kubernetes: bool,
    /// The operations of an API description.
    pub operations: Vec<Operation>,
    /// The rest of an API description.
    pub api: Option<Api>,
    /// The CRDs of its file, if it is the first root of that.
    pub crds: Vec<Crd>,
}

impl Root {
    /// How its YAML documents are read.
    pub fn yaml(&self) -> YamlVersion {
        if self.is_kubernetes {
            YamlVersion::V1_1
        } else {
            YamlVersion::V1_2
        }
    }

    /// The nodes from which everything of this root is reached.
    pub fn entries(&self) -> impl Iterator<Item = NodeId> {
        self.node
            .into_iter()
            .chain(self.definitions.iter().copied())
            .chain(self.context)
            .chain(self.operations.iter().flat_map(Operation::nodes))
    }
}

/// The limits that a schema sets on its documents.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Limits {
    /// `maxBytes`.
    pub max_bytes: Option<u64>,
    /// `maxDepth`.
    pub max_depth: Option<u64>,
    /// `regularFile`.
    pub regular_file: bool,
}
