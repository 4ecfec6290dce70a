//! Gives each subschema a node, once for each dynamic scope in which it is reached.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use super::keywords::Keywords;
use super::library::Library;
use crate::graph::{Node, NodeId, Place};
use crate::load::Json;
use crate::maps::{HashMap, IndexMap};
use crate::pattern::Pattern;
use crate::report::Diagnostic;

/// Dynamic references and reference cycles multiply nodes; this bounds them.
pub(super) const MAX_NODES: usize = 1_000_000;

/// For each dynamic anchor, its outermost occurrence on the way to a subschema.
pub(super) type Scope = Rc<BTreeMap<String, Place>>;

pub(super) struct Builder<'a> {
    pub library: Library<'a>,
    pub nodes: Vec<Node>,
    pub patterns: IndexMap<String, Pattern>,
    /// References that lead nowhere. Whether they are errors depends on what uses them.
    pub unresolved: Vec<(NodeId, Diagnostic)>,
    /// For each unknown keyword, the one that it may be a slip for.
    pub meant: HashMap<String, Option<&'static str>>,
    known: HashMap<(Place, Scope), NodeId>,
    pending: VecDeque<(NodeId, Scope)>,
}

impl<'a> Builder<'a> {
    pub fn new(library: Library<'a>) -> Self {
        Self {
            library,
            nodes: Vec::new(),
            patterns: IndexMap::default(),
            unresolved: Vec::new(),
            meant: HashMap::default(),
            known: HashMap::default(),
            pending: VecDeque::new(),
        }
    }

    /// The node of `place` as reached from the root of its document, if there is such a place.
    pub fn entry(&mut self, place: Place) -> Option<NodeId> {
        let scope = self.enter(
            &Place {
                document: place.document,
                pointer: String::new(),
            },
            &Scope::default(),
        );
        self.node_at(place, &scope)
    }

    pub fn node_at(&mut self, place: Place, scope: &Scope) -> Option<NodeId> {
        let source = self.library.documents[place.document.0]
            .root
            .at(&place.pointer)?
            .clone();
        Some(self.node(place, source, scope))
    }

    /// The node of a subschema. Its keywords are read by [`Self::read_pending`].
    pub fn node(&mut self, place: Place, source: Arc<Json>, scope: &Scope) -> NodeId {
        let scope = self.enter(&place, scope);
        *self
            .known
            .entry((place, scope))
            .or_insert_with_key(|(place, scope)| {
                let id = NodeId(self.nodes.len());
                let draft = self.library.index[self.library.index.enclosing(place)]
                    .dialect
                    .draft;
                self.nodes.push(Node::new(place.clone(), source, draft));
                self.pending.push_back((id, scope.clone()));
                id
            })
    }

    fn enter(&self, place: &Place, scope: &Scope) -> Scope {
        let mut scope = scope.clone();
        for (name, pointer) in
            &self.library.index[self.library.index.enclosing(place)].dynamic_anchors
        {
            if !scope.contains_key(name) {
                Rc::make_mut(&mut scope).insert(
                    name.clone(),
                    Place {
                        document: place.document,
                        pointer: pointer.clone(),
                    },
                );
            }
        }
        scope
    }

    pub fn read_pending(&mut self) {
        while let Some((id, scope)) = self.pending.pop_front() {
            if self.nodes.len() > MAX_NODES {
                self.pending.clear();
                let message = format!(
                    "the schemas have more than {MAX_NODES} subschemas, counting each dynamic scope"
                );
                return self
                    .library
                    .report
                    .push(Diagnostic::error(self.nodes[id.0].source.span, message));
            }
            self.nodes[id.0] = Keywords::read(self, id, scope);
        }
    }
}
