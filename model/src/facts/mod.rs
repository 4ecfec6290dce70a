//! What can be said about a subschema without seeing a document.
//!
//! Every answer errs on the safe side, so the stages that use it stay exact.

mod tags;
mod unsatisfiable;
mod verdict;

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

pub use tags::Tag;
pub use unsatisfiable::warn_of_unsatisfiable;

use crate::components::components;
use crate::graph::{Graph, Kinds, Node, NodeId};
use crate::maps::{HashMap, HashSet};

/// Answers that are worked out on first use.
pub struct Memo<K, V>(RefCell<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// `compute` may ask the same memo about other keys.
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = compute();
            self.0.borrow_mut().insert(key, value.clone());
            value
        })
    }
}

pub struct Facts<'g> {
    pub graph: &'g Graph,
    /// Every node, after those that it applies in place.
    pub order: Vec<NodeId>,
    possible: Vec<Kinds>,
    certain: Vec<Kinds>,
    listed_scalars: Memo<NodeId, Rc<HashSet<verdict::ScalarKey>>>,
    strings: Memo<NodeId, Option<tags::Strings<'g>>>,
    tags: Memo<NodeId, Rc<tags::Candidates<'g>>>,
}

impl<'g> Facts<'g> {
    /// A node that is `opaque` may refuse any value, for a reason that the graph does not show.
    pub fn new(graph: &'g Graph, opaque: impl Fn(NodeId) -> bool) -> Self {
        let count = graph.nodes.len();
        let rank = components(count, |id| {
            graph.nodes[id].in_place().map(|child| child.0).collect()
        });
        let mut order: Vec<_> = graph.ids().collect();
        order.sort_unstable_by_key(|id| rank[id.0]);
        let mut facts = Self {
            graph,
            order: order.clone(),
            possible: vec![Kinds::ANY; count],
            certain: vec![Kinds::NONE; count],
            listed_scalars: Memo::default(),
            strings: Memo::default(),
            tags: Memo::default(),
        };
        for id in order {
            facts.possible[id.0] = facts.find_possible(&graph[id]);
            if !opaque(id) {
                facts.certain[id.0] = facts.find_certain(&graph[id]);
            }
        }
        facts
    }

    /// No value of another kind satisfies the node.
    pub fn possible(&self, id: NodeId) -> Kinds {
        self.possible[id.0]
    }

    /// Every value of these kinds satisfies the node.
    pub fn certain(&self, id: NodeId) -> Kinds {
        self.certain[id.0]
    }

    /// The kinds that all of `ids` leave possible.
    pub fn possible_in_all(&self, ids: &[NodeId]) -> Kinds {
        ids.iter()
            .fold(Kinds::ANY, |kinds, id| kinds & self.possible(*id))
    }

    fn find_possible(&self, node: &Node) -> Kinds {
        let mut kinds = node.kinds - unsatisfiable::contradicted(self.graph, node);
        if let Some(values) = node.listed_values() {
            kinds = kinds & values.iter().map(Kinds::of).collect();
        }
        kinds = node
            .conjuncts()
            .fold(kinds, |kinds, id| kinds & self.possible(id));
        for branches in [&node.any_of, &node.one_of] {
            if !branches.is_empty() {
                kinds = kinds & branches.iter().map(|id| self.possible(*id)).collect();
            }
        }
        kinds = kinds - in_several(node.one_of.iter().map(|id| self.certain(*id)));
        if let Some(not) = node.not {
            kinds = kinds - self.certain(not);
        }
        if let Some(condition) = node.condition {
            let [then, otherwise] = [node.then, node.otherwise]
                .map(|arm| arm.map_or(Kinds::ANY, |id| self.possible(id)));
            kinds =
                kinds & ((self.possible(condition) & then) | (otherwise - self.certain(condition)));
        }
        kinds
    }

    fn find_certain(&self, node: &Node) -> Kinds {
        let mut kinds = node.kinds - node.constrained_kinds();
        if node.listed_values().is_some() {
            let lists_null = node.constant.iter().all(|value| value.is_null())
                && node
                    .allowed
                    .iter()
                    .all(|values| values.iter().any(|value| value.is_null()));
            kinds = kinds & if lists_null { Kinds::NULL } else { Kinds::NONE };
        }
        kinds = node
            .conjuncts()
            .fold(kinds, |kinds, id| kinds & self.certain(id));
        for branches in [&node.any_of, &node.one_of] {
            if !branches.is_empty() {
                kinds = kinds & branches.iter().map(|id| self.certain(*id)).collect();
            }
        }
        kinds = kinds - in_several(node.one_of.iter().map(|id| self.possible(*id)));
        if let Some(not) = node.not {
            kinds = kinds - self.possible(not);
        }
        if let Some(condition) = node.condition {
            let [then, otherwise] = [node.then, node.otherwise]
                .map(|arm| arm.map_or(Kinds::ANY, |id| self.certain(id)));
            kinds = kinds
                & ((self.certain(condition) & then)
                    | (otherwise - self.possible(condition))
                    | (then & otherwise));
        }
        kinds
    }
}

/// The kinds that at least two of `sets` have.
fn in_several(sets: impl Iterator<Item = Kinds>) -> Kinds {
    sets.fold((Kinds::NONE, Kinds::NONE), |(once, twice), set| {
        (once | set, twice | (once & set))
    })
    .1
}
