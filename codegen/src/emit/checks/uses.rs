//! How each subschema is used, which decides the form of its check.

use crate::rules::Rules;
use crate::shape::Custom;
use schemabind_model::facts::Facts;
use schemabind_model::graph::{Kinds, Node, NodeId};

#[derive(Clone, Copy, Default)]
struct Use {
    /// The node that it only refers to.
    alias_of: Option<NodeId>,
    /// It, or a subschema of it, has rules.
    ruled: bool,
    trivial: bool,
    /// It is more than keywords of the schema: it has rules, or an existing Rust type.
    special: bool,
    /// How many checks may run it on one value.
    callers: usize,
    inlined: bool,
    shared: bool,
    /// It is often asked of values that do not satisfy it.
    tried: bool,
    shallow: bool,
}

pub(super) struct Uses(Vec<Use>);

impl Uses {
    pub fn new(facts: &Facts, rules: &Rules, ruled: &[bool], custom: &Custom) -> Self {
        let graph = facts.graph;
        let mut uses = Self(vec![Use::default(); graph.nodes.len()]);
        let children: Vec<_> = graph.nodes.iter().map(Node::children).collect();
        for &id in &facts.order {
            let (node, special) = (
                &graph[id],
                rules.by_node.contains_key(&id) || custom.foreign(id).is_some(),
            );
            let in_place: Vec<_> = node.in_place().collect();
            let only = node.conjuncts().next().filter(|_| in_place.len() == 1);
            let adds_nothing = |only: &NodeId| {
                !special && is_bare(node) && facts.possible(*only).within(node.kinds)
            };
            let alias_of = only.filter(adds_nothing).map(|only| uses.target(only));
            let trivial = facts.certain(id) == Kinds::ANY && !ruled[id.0];
            uses.0[id.0] = Use {
                alias_of,
                ruled: ruled[id.0],
                trivial,
                special,
                shallow: children[id.0].len() == in_place.len()
                    && in_place.iter().all(|child| uses.is_shallow(*child)),
                ..Use::default()
            };
        }
        // Finding what is evaluated tries branches and conditions a second time.
        let unevaluated = |id: &NodeId| {
            graph[*id]
                .unevaluated_properties
                .or(graph[*id].unevaluated_items)
                .is_some()
        };
        let mut marked = vec![false; graph.nodes.len()];
        for &id in facts
            .order
            .iter()
            .rev()
            .filter(|id| !children[id.0].is_empty())
        {
            let node = &graph[id];
            marked[id.0] |= unevaluated(&id);
            let trials: Vec<_> = node
                .any_of
                .iter()
                .chain(&node.one_of)
                .chain(&node.condition)
                .chain(&node.contains)
                .copied()
                .collect();
            for child in node.in_place() {
                marked[child.0] |= marked[id.0];
                uses.0[child.0].tried |= uses.0[id.0].tried;
            }
            trials
                .iter()
                .chain(&node.not)
                .for_each(|child| uses.0[child.0].tried = true);
            if uses.0[id.0].alias_of.is_none() {
                for child in children[id.0]
                    .iter()
                    .copied()
                    .chain(trials.into_iter().filter(|_| marked[id.0]))
                {
                    let target = uses.target(child);
                    uses.0[target.0].callers += 1;
                }
            }
        }
        // Only repeats inside repeats multiply.
        let repeated: Vec<_> = graph
            .ids()
            .filter(|id| uses.0[id.0].callers > 1 && !children[id.0].is_empty())
            .collect();
        let leads_on = graph.reaching(repeated.iter().copied());
        for id in repeated {
            uses.0[id.0].shared = children[id.0].iter().any(|child| leads_on[child.0]);
        }
        for id in graph.ids() {
            let node = &graph[id];
            let is_leaf = children[id.0].iter().all(|child| {
                Some(*child) == node.items && uses.only_kinds(facts, *child).is_some()
            });
            let is_small =
                is_leaf && !node.constrained_kinds().meets(Kinds::OBJECT) && !uses.0[id.0].special;
            uses.0[id.0].inlined = is_small && (uses.0[id.0].callers < 2 || is_bare(node));
        }
        uses
    }

    /// The node whose check is the same as that of `id`.
    pub fn target(&self, id: NodeId) -> NodeId {
        self.0[id.0].alias_of.unwrap_or(id)
    }

    /// The kinds that a node allows, if it checks nothing else.
    pub fn only_kinds(&self, facts: &Facts, id: NodeId) -> Option<Kinds> {
        let (id, node) = (self.target(id), &facts.graph[self.target(id)]);
        let is_plain = is_bare(node) && node.in_place().next().is_none() && !self.0[id.0].special;
        Some(node.kinds).filter(|kinds| is_plain && !kinds.is_empty())
    }

    pub fn is_trivial(&self, id: NodeId) -> bool {
        self.0[id.0].trivial
    }

    pub fn is_ruled(&self, id: NodeId) -> bool {
        self.0[id.0].ruled
    }

    pub fn is_special(&self, id: NodeId) -> bool {
        self.0[id.0].special
    }

    pub fn is_inlined(&self, id: NodeId) -> bool {
        self.0[id.0].inlined
    }

    /// Whether its results must be remembered to keep nested unions polynomial.
    pub fn is_shared(&self, id: NodeId) -> bool {
        self.0[id.0].shared
    }

    /// Whether it looks at nothing inside a value.
    pub fn is_shallow(&self, id: NodeId) -> bool {
        self.0[id.0].shallow
    }

    pub fn is_tried(&self, id: NodeId) -> bool {
        self.0[id.0].tried
    }
}

/// Whether its own keywords say no more than `type` does.
fn is_bare(node: &Node) -> bool {
    node.constrained_kinds().is_empty() && node.listed_values().is_none()
}
