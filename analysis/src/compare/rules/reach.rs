//! Finds the subschemas that apply to more values than they did.
//!
//! A rule in one of them can break a document although the rule is as it was: a wider `if` sends
//! more values to the rules under its `then`.

use schemabind_model::graph::{Kinds, NodeId};

use crate::compare::FUEL;
use crate::compare::align::PairedEdge;
use crate::compare::pair::Pair;
use crate::encoding::{Form, Site};
use crate::logic::Formula;

/// For each node of `to` that has a rule, whether it may meet values that its partners did not.
#[derive(Default)]
pub struct Reach(Vec<bool>);

impl Reach {
    pub fn has_grown(&self, node: NodeId) -> bool {
        self.0.get(node.0) == Some(&true)
    }
}

impl Pair<'_, '_> {
    pub(super) fn reach(&mut self) -> Reach {
        if self.to_rules.all.is_empty() {
            return Reach::default();
        }
        let side = self.to.side;
        let graph = self.encoding.graph(self.to.site());
        let above_rule = graph.reaching(self.to_rules.all.iter().map(|rule| rule.node));
        // A new item of `allOf` or a new branch has no partner, and may still meet the old documents.
        let unpaired = self.alignment.unpaired.iter().filter(|it| it.side == side);
        let mut grown: Vec<_> = unpaired.map(|site| site.id).collect();
        for edge in &self.alignment.edges {
            let child = edge.children[side].id;
            if above_rule[child.0] && self.may_pass_more(edge) {
                grown.push(child);
            }
        }
        Reach(graph.reachable(grown))
    }

    /// Whether the parent in `to` may hand its subschema a value that the one in `from` did not.
    fn may_pass_more(&mut self, edge: &PairedEdge) -> bool {
        let sides = [self.from.side, self.to.side];
        let [from, to] = sides.map(|side| edge.parents[side]);
        if self.encoding.same(from, to) {
            return false;
        }
        let [from_node, to_node] = [from, to].map(|site| self.encoding.node(site));
        let children = sides.map(|side| edge.children[side]);
        // Each goal describes a value that has come to be handed on.
        let goal = match (edge.keyword, from_node.condition.zip(to_node.condition)) {
            ("anyOf" | "oneOf", _) => [self.original(from), self.newly_accepted(children)],
            ("contains", _) => [Formula::TRUE, self.newly_accepted(children)],
            ("then", Some((before, after))) => {
                let now_met = self.newly_accepted([from.to(before), to.to(after)]);
                [self.original(from), now_met]
            }
            ("else", Some((before, after))) => {
                let now_unmet = self.newly_accepted([to.to(after), from.to(before)]);
                [self.original(from), now_unmet]
            }
            ("additionalProperties", _) => {
                let [before, after] = [from, to].map(|site| self.encoding.declared_keys(site));
                let logic = self.encoding.logic();
                [logic.kind(Kinds::STRING), logic.all([before, !after])]
            }
            ("items", _) => return to_node.prefix_items.len() < from_node.prefix_items.len(),
            ("unevaluatedItems" | "unevaluatedProperties", _) => {
                return !self.encoding.evaluate_alike(from, to);
            }
            // The other keywords choose their values by a name or a position, which the pair shares.
            _ => return false,
        };
        let goal = self.encoding.logic().all(goal);
        !self.encoding.solver.refutes(goal, FUEL / 8)
    }

    /// The values that the first node refuses and the second accepts.
    fn newly_accepted(&mut self, sites: [Site; 2]) -> Formula {
        let [first, second] = sites.map(|site| self.original(site));
        self.encoding.logic().all([!first, second])
    }

    fn original(&mut self, site: Site) -> Formula {
        self.encoding.formula(site, Form::Original)
    }
}
