//! How each subschema is used, which decides the form of its check.

use super::Extras;
use crate::components::components;
use crate::facts::Facts;
use crate::graph::{Edge, Graph, Kinds, NodeId};

/// What is known of one node. The methods of [`Usage`] explain the flags.
#[derive(Clone, Copy, Default)]
struct Use {
    extras: Extras,
    /// The node that it only refers to.
    alias_of: Option<NodeId>,
    has_rules_under: bool,
    is_trivial: bool,
    is_shallow: bool,
    is_tried: bool,
    /// How many steps may run it on one value.
    callers: usize,
    is_shared: bool,
}

/// What is known of each node from the nodes around it.
pub struct Usage(Vec<Use>);

impl Usage {
    pub(super) fn new(facts: &Facts, extras: impl Fn(NodeId) -> Extras) -> Self {
        let graph = facts.graph;
        let unused = |id| Use {
            extras: extras(id),
            ..Use::default()
        };
        let mut usage = Self(graph.ids().map(unused).collect());
        usage.look_inward(facts);
        usage.count_callers(facts);
        usage.find_shared(graph);
        usage
    }

    /// Finds what follows from a node's own subschemas.
    fn look_inward(&mut self, facts: &Facts) {
        let graph = facts.graph;
        // A trial asks for no defaults, so a branch that has any is run again, as one with rules is.
        let has_defaults = |id: &NodeId| {
            graph[*id].annotations.fills_fields && !graph[*id].filled_defaults.is_empty()
        };
        let has_rules_under = graph.reaching(
            graph
                .ids()
                .filter(|id| self.extras(*id).has_rules || has_defaults(id)),
        );
        for &id in &facts.order {
            let node = &graph[id];
            let only = node
                .conjuncts()
                .next()
                .filter(|_| node.in_place().count() == 1);
            let adds_nothing = |only: &NodeId| {
                !self.has_extras(id) && node.is_bare() && facts.possible(*only).within(node.kinds)
            };
            self.0[id.0] = Use {
                alias_of: only.filter(adds_nothing).map(|only| self.target(only)),
                has_rules_under: has_rules_under[id.0],
                is_trivial: facts.certain(id) == Kinds::ANY && !has_rules_under[id.0],
                is_shallow: node
                    .edges()
                    .all(|(edge, child)| edge.is_in_place() && self.is_shallow(child)),
                ..self.0[id.0]
            };
        }
    }

    /// Finds what follows from the nodes that hold a node. Each comes before those that it applies in place.
    fn count_callers(&mut self, facts: &Facts) {
        let graph = facts.graph;
        let component = components(graph.nodes.len(), |id| {
            graph.nodes[id]
                .children()
                .iter()
                .map(|child| child.0)
                .collect()
        });
        // Whether some `unevaluated*` asks what the node evaluates.
        let mut is_marked = vec![false; graph.nodes.len()];
        for &id in facts.order.iter().rev() {
            let node = &graph[id];
            is_marked[id.0] |= node
                .unevaluated_properties
                .or(node.unevaluated_items)
                .is_some();
            for (edge, child) in node.edges() {
                let is_trial = matches!(
                    edge,
                    Edge::AnyOf(_) | Edge::OneOf(_) | Edge::Not | Edge::If | Edge::Contains
                );
                self.0[child.0].is_tried |= is_trial || (edge.is_in_place() && self.is_tried(id));
                is_marked[child.0] |= edge.is_in_place() && is_marked[id.0];
                // A trial is run again to find what it evaluates, to explain its failure and to queue
                // its rules. The last two add up only under recursion, once for each level.
                let is_recursive = component[child.0] == component[id.0];
                let runs = if is_trial && (is_marked[id.0] || is_recursive) {
                    2
                } else {
                    1
                };
                if self.0[id.0].alias_of.is_none() {
                    let target = self.target(child);
                    self.0[target.0].callers += runs;
                }
            }
        }
    }

    /// Finds the checks that run several times on a value and lead to another such check.
    /// Only those multiply, so only they need the cost of remembering results.
    fn find_shared(&mut self, graph: &Graph) {
        let is_repeated = |id: &NodeId| self.0[id.0].callers > 1 && graph[*id].edges().len() > 0;
        let repeated: Vec<_> = graph.ids().filter(is_repeated).collect();
        let leads_to_repeated = graph.reaching(repeated.iter().copied());
        for id in repeated {
            self.0[id.0].is_shared = graph[id]
                .edges()
                .any(|(_, child)| leads_to_repeated[child.0]);
        }
    }

    /// The node whose check is the same as that of `id`.
    pub fn target(&self, id: NodeId) -> NodeId {
        self.0[id.0].alias_of.unwrap_or(id)
    }

    /// Whether it takes every value and has no rules, so that it needs no check.
    pub fn is_trivial(&self, id: NodeId) -> bool {
        self.0[id.0].is_trivial
    }

    /// Whether its check must go through the runtime's `shared`, which keeps nested unions linear.
    pub fn is_shared(&self, id: NodeId) -> bool {
        self.0[id.0].is_shared
    }

    /// Whether its check is so small, or so little used, that it needs no function of its own.
    pub fn is_small(&self, graph: &Graph, id: NodeId) -> bool {
        let node = &graph[id];
        let is_leaf = node
            .edges()
            .all(|(edge, child)| edge == Edge::Items && self.only_kinds(graph, child).is_some());
        is_leaf
            && !node.constrained_kinds().meets(Kinds::OBJECT)
            && !self.has_extras(id)
            && (self.0[id.0].callers < 2 || node.is_bare())
    }

    pub(super) fn extras(&self, id: NodeId) -> Extras {
        self.0[id.0].extras
    }

    fn has_extras(&self, id: NodeId) -> bool {
        self.extras(id).has_rules || self.extras(id).converts
    }

    /// Whether neither extras nor a subschema in place judge its values.
    pub(super) fn has_only_own_keywords(&self, graph: &Graph, id: NodeId) -> bool {
        !self.has_extras(id) && graph[id].in_place().next().is_none()
    }

    /// The kinds that a node allows, if it checks nothing else.
    pub(super) fn only_kinds(&self, graph: &Graph, id: NodeId) -> Option<Kinds> {
        let id = self.target(id);
        let node = &graph[id];
        (node.is_bare() && self.has_only_own_keywords(graph, id) && !node.kinds.is_empty())
            .then_some(node.kinds)
    }

    /// Whether it, or a subschema of it, has rules.
    pub(super) fn has_rules_under(&self, id: NodeId) -> bool {
        self.0[id.0].has_rules_under
    }

    /// Whether it looks at nothing inside a value.
    pub(super) fn is_shallow(&self, id: NodeId) -> bool {
        self.0[id.0].is_shallow
    }

    /// Whether it is often asked of values that do not satisfy it.
    pub(super) fn is_tried(&self, id: NodeId) -> bool {
        self.0[id.0].is_tried
    }
}
