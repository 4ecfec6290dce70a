//! The entry points of the graph.

use schemabind_core::syntax::YamlVersion;

use super::{DocumentId, NodeId};
use crate::report::Span;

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
    /// How its YAML documents are read.
    pub yaml: YamlVersion,
    /// The operations of an API description.
    pub operations: Vec<Operation>,
}

impl Root {
    /// The nodes from which everything of this root is reached.
    pub fn entries(&self) -> impl Iterator<Item = NodeId> {
        let messages = self.operations.iter().flat_map(|one| &one.messages);
        self.node
            .into_iter()
            .chain(self.definitions.iter().copied())
            .chain(self.context)
            .chain(messages.map(|message| message.node))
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

/// One exchange of documents that an API offers.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Operation {
    /// What messages call it, such as `GET /trips/{id}`.
    pub name: String,
    /// What identifies it across versions: the name without those of its path parameters.
    pub key: String,
    /// Where it was written.
    pub span: Span,
    /// The documents that it takes and gives.
    pub messages: Vec<Message>,
}

/// One document of an [`Operation`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Message {
    /// What identifies it in its operation, such as `query`, `request` or `response 200`.
    pub name: String,
    /// [`Direction::Request`] if the API's users send it, so also for their answer to a webhook.
    pub direction: Direction,
    /// Its schema.
    pub node: NodeId,
    /// Whether it must be sent.
    pub required: bool,
}

/// Which way a document travels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the owner of the API.
    Request,
    /// From the owner of the API.
    Response,
}

impl Direction {
    /// The way that the answer travels.
    pub fn reversed(self) -> Self {
        match self {
            Self::Request => Self::Response,
            Self::Response => Self::Request,
        }
    }
}

impl std::str::FromStr for Direction {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "request" => Ok(Self::Request),
            "response" => Ok(Self::Response),
            _ => Err("the choices are `request` and `response`".to_owned()),
        }
    }
}
