//! Gives each subschema a node, once for each dynamic scope in which it is reached.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use super::keywords::KeywordReader;
use super::registry::Registry;
use crate::front::Resolver;
use crate::graph::{DocumentId, Node, NodeId, Place};
use crate::load::Json;
use crate::maps::{HashMap, HashSet, IndexMap};
use crate::pattern::Pattern;
use crate::report::{Diagnostic, Span};

/// Each pattern by its text, and by whether that is RE2.
pub(super) type Patterns = IndexMap<(String, bool), Pattern>;

/// Dynamic references and reference cycles multiply nodes; this bounds them.
pub(super) const MAX_NODES: usize = 1_000_000;

/// For each dynamic anchor, its outermost occurrence on the way to a subschema.
pub(super) type DynamicScope = Rc<BTreeMap<String, Place>>;

/// A `$ref`, `$dynamicRef` or `$recursiveRef`.
pub(super) struct Reference {
    pub holder: NodeId,
    pub scope: DynamicScope,
    pub uri: String,
    pub span: Span,
    pub is_dynamic: bool,
}

pub(super) struct Builder<'a, 'l> {
    pub registry: Registry<'a, 'l>,
    pub nodes: Vec<Node>,
    pub patterns: &'a mut Patterns,
    /// References that lead nowhere so far. Whether they are errors depends on what uses them.
    pub unresolved: Vec<(Reference, Diagnostic)>,
    /// For each unknown keyword, the one that it may be a slip for.
    pub meant: HashMap<String, Option<&'static str>>,
    known: HashMap<(Place, DynamicScope), NodeId>,
    pending: VecDeque<(NodeId, DynamicScope)>,
    /// The schemas that a front end found in plain files, whose own index does not reach them.
    indexed: HashSet<Place>,
}

impl<'a, 'l> Builder<'a, 'l> {
    pub fn new(registry: Registry<'a, 'l>, patterns: &'a mut Patterns) -> Self {
        Self {
            registry,
            nodes: Vec::new(),
            patterns,
            unresolved: Vec::new(),
            meant: HashMap::default(),
            known: HashMap::default(),
            pending: VecDeque::new(),
            indexed: HashSet::default(),
        }
    }

    /// The node of `place` as reached from the root of its document, if there is such a place.
    pub fn entry(&mut self, place: Place) -> Option<NodeId> {
        let scope = self.enter(&Place::root(place.document), &DynamicScope::default());
        self.node_at(place, &scope)
    }

    fn node_at(&mut self, place: Place, scope: &DynamicScope) -> Option<NodeId> {
        let source = self.registry.json(&place)?.clone();
        Some(self.node(place, source, scope))
    }

    /// The node of a subschema. Its keywords are read by [`Self::read_pending`].
    pub fn node(&mut self, place: Place, source: Arc<Json>, scope: &DynamicScope) -> NodeId {
        let scope = self.enter(&place, scope);
        *self
            .known
            .entry((place, scope))
            .or_insert_with_key(|(place, scope)| {
                let id = NodeId(self.nodes.len());
                let draft = self.registry.index.dialect_at(place).draft;
                self.nodes.push(Node::new(place.clone(), source, draft));
                self.pending.push_back((id, scope.clone()));
                id
            })
    }

    /// Adds the dynamic anchors of the resource around `place` that `scope` does not have yet.
    fn enter(&self, place: &Place, scope: &DynamicScope) -> DynamicScope {
        let index = &self.registry.index;
        let mut scope = scope.clone();
        for (name, pointer) in &index[index.enclosing(place)].dynamic_anchors {
            if !scope.contains_key(name) {
                Rc::make_mut(&mut scope)
                    .insert(name.clone(), Place::root(place.document).join(pointer));
            }
        }
        scope
    }

    /// The node that a reference leads to. If there is none, the reference is kept for a retry.
    pub fn resolve(&mut self, reference: Reference) -> Option<NodeId> {
        let from = &self.nodes[reference.holder.0].place;
        match self.registry.follow(from, &reference.uri, reference.span) {
            Ok((mut place, fragment)) => {
                // A dynamic reference looks outward only if it first lands on a dynamic anchor.
                let index = &self.registry.index;
                if reference.is_dynamic
                    && index[index.enclosing(&place)]
                        .dynamic_anchors
                        .contains_key(&fragment)
                    && let Some(outermost) = reference.scope.get(&fragment)
                {
                    place = outermost.clone();
                }
                self.node_at(place, &reference.scope)
            }
            Err(diagnostic) => {
                self.unresolved.push((reference, diagnostic));
                None
            }
        }
    }

    /// Reads every node that is not read yet, and all that those lead to.
    pub fn read_pending(&mut self) {
        loop {
            while let Some((id, scope)) = self.pending.pop_front() {
                if self.nodes.len() > MAX_NODES {
                    self.pending.clear();
                    let message = format!(
                        "the schemas have more than {MAX_NODES} subschemas, counting each dynamic scope"
                    );
                    return self.report(Diagnostic::error(self.nodes[id.0].source.span, message));
                }
                self.nodes[id.0] = KeywordReader::read(self, id, scope);
            }
            // A file that was loaded after a reference failed may hold its target.
            let loaded = self.registry.documents.len();
            for (reference, _) in std::mem::take(&mut self.unresolved) {
                let holder = reference.holder;
                let target = self.resolve(reference);
                self.nodes[holder.0].references.extend(target);
            }
            if self.pending.is_empty() && self.registry.documents.len() == loaded {
                return;
            }
        }
    }
}

impl Resolver for Builder<'_, '_> {
    fn json(&self, place: &Place) -> Option<Arc<Json>> {
        self.registry.json(place).cloned()
    }

    fn definitions(&self, document: DocumentId) -> Vec<Place> {
        self.registry.index.definitions(document).to_vec()
    }

    fn follow(&mut self, from: &Place, reference: &str, span: Span) -> Result<Place, Diagnostic> {
        Ok(self.registry.follow(from, reference, span)?.0)
    }

    fn schema(&mut self, place: Place, source: Arc<Json>) -> NodeId {
        let is_plain = self.registry.documents[place.document.0]
            .file
            .outline
            .is_none();
        if is_plain && !place.pointer.is_empty() && self.indexed.insert(place.clone()) {
            self.registry.index_schema(&source, &place);
        }
        let scope = self.enter(&Place::root(place.document), &DynamicScope::default());
        self.node(place, source, &scope)
    }

    fn nodes(&mut self) -> &mut Vec<Node> {
        &mut self.nodes
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.registry.diagnostics.push(diagnostic);
    }
}
