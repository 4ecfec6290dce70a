//! What a front end and the resolver know of each other.
//!
//! A front end reads a format that holds schemas, such as OpenAPI. It first draws an [`Outline`]
//! of the file. Where the format means more than JSON Schema does, it then says so in ordinary
//! nodes, through a [`Resolver`].

pub(crate) mod kubernetes;
pub(crate) mod openapi;

use std::sync::Arc;

use crate::dialect::Dialect;
use crate::graph::{DocumentId, Node, NodeId, Place, Resource};
use crate::load::Json;
use crate::report::{Diagnostic, Span};

/// Where the schemas stand in a file that is not itself a schema.
pub(crate) struct Outline {
    /// The file's content. A front end may rewrite it, as long as pointers and spans stay true.
    pub tree: Arc<Json>,
    /// The dialect of its schemas.
    pub dialect: Dialect,
    /// The URI of a metaschema that replaces the draft of that dialect.
    pub metaschema: Option<Arc<Json>>,
    /// The URI that the file gives itself.
    pub id: Option<Arc<Json>>,
    /// The pointer of every outermost schema.
    pub schemas: Vec<String>,
    /// Those among them that are there to be referred to, as the entries of `$defs` are.
    pub definitions: Vec<String>,
    /// One for each root that the file gives.
    pub modules: Vec<Module>,
}

/// A root that a file gives.
#[derive(Clone, Default)]
pub(crate) struct Module {
    /// See [`Root::module`](crate::graph::Root::module).
    pub path: Vec<String>,
    /// The pointer of its schema, unless it has only definitions.
    pub root: Option<String>,
    /// The resources whose types stand in it, each with the pointer of its schema.
    pub resources: Vec<(String, Resource)>,
}

/// The graph while it is being built.
pub(crate) trait Resolver {
    /// What is written at `place`.
    fn json(&self, place: &Place) -> Option<Arc<Json>>;

    /// The definitions of a document, at any depth.
    fn definitions(&self, document: DocumentId) -> Vec<Place>;

    /// The place that `reference` leads to, if it is written at `span` within `from`.
    fn follow(&mut self, from: &Place, reference: &str, span: Span) -> Result<Place, Diagnostic>;

    /// The node for the schema `source` at `place`. Its keywords are read later.
    fn schema(&mut self, place: Place, source: Arc<Json>) -> NodeId;

    /// All nodes so far. A front end may add finished ones.
    fn nodes(&mut self) -> &mut Vec<Node>;

    /// Adds an error or a warning.
    fn report(&mut self, diagnostic: Diagnostic);
}
