//! What can be said about a subschema without seeing a document.
//!
//! Every answer errs on the safe side, so the stages that use it stay exact.

mod tags;
mod unsatisfiable;
mod verdict;

use std::sync::Arc;

pub use tags::Tag;
pub use unsatisfiable::warn_of_unsatisfiable;

use crate::components::components;
use crate::graph::{Graph, Kinds, Node, NodeId};
use crate::maps::{HashMap, HashSet};

/// The facts about every node of a graph. They are worked out once, and never change.
pub struct Facts<'g> {
    /// The graph that they are about.
    pub graph: &'g Graph,
    /// Every node, after those that it applies in place.
    pub order: Vec<NodeId>,
    possible: Vec<Kinds>,
    certain: Vec<Kinds>,
    /// The members of each `enum` as a set, since one may have thousands.
    enum_members: HashMap<NodeId, HashSet<&'g schemabind::Value>>,
    /// For each node, the only values that it allows, if they are known and are all strings.
    strings: Vec<Option<tags::Strings<'g>>>,
    candidates: Vec<Arc<tags::Candidates<'g>>>,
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
            enum_members: verdict::enum_members(graph),
            strings: vec![None; count],
            candidates: vec![Arc::default(); count],
        };
        for &id in &order {
            facts.possible[id.0] = facts.find_possible(&graph[id]);
            facts.strings[id.0] = facts.find_strings(&graph[id]);
            if !opaque(id) {
                facts.certain[id.0] = facts.find_certain(&graph[id]);
            }
        }
        // This asks for the strings of properties, which may come later in the order.
        for &id in &order {
            facts.candidates[id.0] = facts.find_candidates(&graph[id]);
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
        // A value that two branches of `oneOf` are sure to accept is refused.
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
        // Null is the only kind that has a single value, so the only one that a list can hold whole.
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
