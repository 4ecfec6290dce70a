//! What can be said about a subschema without seeing a document.
//!
//! Every answer errs on the safe side, so the stages that use it stay exact.

mod secrecy;
mod tags;
mod unsatisfiable;
mod verdict;

use std::sync::Arc;

pub use secrecy::Secrecy;
pub use tags::Tag;
pub use unsatisfiable::warn_of_unsatisfiable;

use crate::graph::order::inner_first;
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
    enum_members: HashMap<NodeId, HashSet<&'g crate::Value>>,
    /// For each node, the only values that it allows, if they are known and are all strings.
    strings: Vec<Option<tags::Strings<'g>>>,
    /// For each node, what is known of the properties of its objects.
    properties: Vec<Arc<tags::KnownProperties<'g>>>,
}

impl<'g> Facts<'g> {
    /// A node that is `opaque` may refuse any value, for a reason that the graph does not show.
    pub fn new(graph: &'g Graph, opaque: impl Fn(NodeId) -> bool) -> Self {
        let count = graph.nodes.len();
        let order = inner_first(&graph.nodes);
        let mut facts = Self {
            graph,
            order: order.clone(),
            possible: vec![Kinds::ANY; count],
            certain: vec![Kinds::NONE; count],
            enum_members: verdict::enum_members(graph),
            strings: vec![None; count],
            properties: vec![Arc::default(); count],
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
            facts.properties[id.0] = facts.find_properties(&graph[id]);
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
        kinds = kinds & node.listed_kinds().unwrap_or(Kinds::ANY);
        kinds = kinds & left_by_parts(node, |id| self.possible(id));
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
            kinds = kinds & Kinds::NULL.when(lists_null);
        }
        kinds = kinds & left_by_parts(node, |id| self.certain(id));
        // A value that two branches of `oneOf` may accept may be refused.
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

/// The kinds that every conjunct of a node has, and some branch of each of its unions.
fn left_by_parts(node: &Node, kinds_of: impl Fn(NodeId) -> Kinds) -> Kinds {
    let of_union = |branches: &[NodeId]| branches.iter().map(|id| kinds_of(*id)).collect();
    let parts = node
        .conjuncts()
        .map(&kinds_of)
        .chain(node.unions().map(of_union));
    parts.fold(Kinds::ANY, |all, part| all & part)
}

/// The kinds that at least two of `sets` have.
fn in_several(sets: impl Iterator<Item = Kinds>) -> Kinds {
    let mut once = Kinds::NONE;
    let mut twice = Kinds::NONE;
    for set in sets {
        twice = twice | (once & set);
        once = once | set;
    }
    twice
}
