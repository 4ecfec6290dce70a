//! What a front end and the resolver know of each other.
//!
//! A front end reads a format that holds schemas, such as OpenAPI. It first draws an [`Outline`]
//! of the file. Where the format means more than JSON Schema does, it then says so in ordinary
//! nodes, through a [`Resolver`], and in passes over the finished nodes.

#[cfg(feature = "kubernetes")]
mod kubernetes;
#[cfg(feature = "openapi")]
mod openapi;
mod recognise;

#[cfg(feature = "openapi")]
pub(crate) use openapi::read as read_description;
pub(crate) use recognise::{feature_for, is_other_manifest};

use std::sync::Arc;

use crate::dialect::{Dialect, Flavor};
use crate::graph::operation::Api;
use crate::graph::{Crd, DocumentId, Node, NodeId, Operation, Place, Resource};
use crate::load::Json;
use crate::maps::HashSet;
use crate::report::{Diagnostic, Report, Span};

/// The keywords of Kubernetes that become rules.
pub(crate) const VALIDATIONS: &str = "x-kubernetes-validations";
pub(crate) const LIST_TYPE: &str = "x-kubernetes-list-type";

/// A format that holds schemas.
pub(crate) trait FrontEnd {
    /// The documents of one file as one tree, if the format allows several and they are of it.
    fn join(&self, _documents: &[Arc<Json>]) -> Option<Arc<Json>> {
        None
    }

    /// Brings in the parts of a file that stand in others, if the format allows that and it is of it.
    fn expand(&self, _tree: &mut Arc<Json>, _load: &mut Load) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// The outline of a file, if it is of this format.
    fn outline(&self, tree: &Arc<Json>, report: &mut Report)
    -> Option<Result<Outline, Diagnostic>>;

    /// Asks for the schemas that new nodes lead to in other ways than by a reference, and returns
    /// whether it may have found any. `documents` has the flavor and the file name of each document.
    fn discover(&mut self, _resolver: &mut dyn Resolver, _documents: &[(Flavor, String)]) -> bool {
        false
    }

    /// Its passes, each with the stage in which it runs.
    fn passes(self: Box<Self>) -> Vec<(Stage, Pass)>;
}

/// Parses the file at an address that is relative to the one at hand, for the reference at a span.
pub(crate) type Load<'l> = dyn FnMut(&str, Span) -> Result<Arc<Json>, Diagnostic> + 'l;

/// Every front end, for the nodes of one graph. `own` is the schema's document, if it has only one.
#[cfg_attr(not(feature = "openapi"), allow(unused_variables))]
pub(crate) fn all(own: Option<DocumentId>) -> Vec<Box<dyn FrontEnd>> {
    vec![
        #[cfg(feature = "openapi")]
        Box::new(openapi::OpenApi::new(own)),
        #[cfg(feature = "kubernetes")]
        Box::new(kubernetes::Kubernetes),
    ]
}

impl Flavor {
    /// Whether it is any version of OpenAPI or Swagger.
    pub fn is_openapi(self) -> bool {
        matches!(self, Self::OpenApi(_))
    }
}

/// When a pass runs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    /// It changes which subschemas apply, which the passes for the settings must see.
    BeforeSettings,
    /// It restates keywords, such as `nullable`, that would mislead those passes.
    AfterSettings,
}

/// Rewrites nodes. It is told the flavor of each.
pub(crate) type Pass =
    Box<dyn FnOnce(&mut Vec<Node>, &dyn Fn(&Node) -> Flavor, &mut Vec<Diagnostic>)>;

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
    pub roots: Vec<RootOutline>,
}

/// A root that a file gives.
#[derive(Clone, Default)]
pub(crate) struct RootOutline {
    /// See [`Root::module`](crate::graph::Root::module).
    pub path: Vec<String>,
    /// The pointer of its schema, unless it has only definitions.
    pub root: Option<String>,
    /// The resources whose types stand in it, each with the pointer of its schema.
    pub resources: Vec<(String, Resource)>,
    /// See [`Root::crds`](crate::graph::Root::crds).
    pub crds: Vec<Crd>,
}

/// What a description gives its root.
#[derive(Default)]
pub(crate) struct Found {
    pub definitions: Vec<NodeId>,
    pub operations: Vec<Operation>,
    pub api: Option<Api>,
    /// The pointers of `only` that named any of these.
    pub matched: HashSet<String>,
    /// The ids and tags that `only` could have named, if it names any.
    pub operation_names: Vec<String>,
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
