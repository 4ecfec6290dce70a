//! The rules axis: rules that were added, removed or changed, and the limits and the context.
//!
//! A rule of the version `to` is *gained* if it applies to some value to which `from` did not
//! apply the same rule. Only a gained rule can break a document. It is compatible if it provably
//! refuses nothing new, and breaking if a search finds a witness.

mod context;
mod defaults;
mod implication;
mod limits;
mod matching;
mod reach;
mod witness;
mod wording;

use schemabind_model::graph::NodeId;
use schemabind_model::rules::RuleKind;

use super::pair::Pair;
use super::{FUEL, Finding, Verdict};
use crate::logic::Formula;
use crate::rules::RuleRef;
use implication::implies;
use reach::Reach;

impl Pair<'_, '_> {
    pub fn rule_findings(&mut self) -> Vec<Finding> {
        let reach = self.reach();
        let gained = self.gained_rules(&reach);
        let mut lost = self.lost_rules();
        let mut findings = self.changed_default_findings(&gained);
        for rule in gained {
            // A lost and a gained rule of one id are one change.
            let former = self.former_rule(rule, &lost);
            lost.retain(|other| Some(*other) != former);
            findings.push(self.gained_rule_finding(rule, former, &reach));
        }
        for rule in lost {
            findings.push(self.rule_finding(&self.from_rules, rule, None, Verdict::Compatible));
        }
        if self.covers_module {
            findings.extend(self.limit_findings());
            findings.extend(self.context_findings());
        }
        findings
    }

    /// Tries the proofs first, then the searches for a witness.
    fn gained_rule_finding(
        &mut self,
        gained: RuleRef,
        former: Option<RuleRef>,
        reach: &Reach,
    ) -> Finding {
        let rule = self.to_rules.get(gained);
        let mut witness = None;
        let mut replaced = None;
        let (verdict, remark) = if rule.is_warning {
            (Verdict::Compatible, "; it only warns")
        } else if self.is_implied(gained, reach) || self.is_unreachable(gained) {
            (
                Verdict::Compatible,
                "; it refuses nothing that was accepted",
            )
        } else if rule.needs_context {
            (
                Verdict::Undecided,
                "; what it refuses depends on the context",
            )
        } else if matches!(rule.kind, RuleKind::Function { .. }) {
            (
                Verdict::Undecided,
                "; only generated code can run its function",
            )
        } else if let Some(found) = self.rule_witness(gained) {
            witness = Some(found);
            (Verdict::Breaking, "")
        } else if let Some([old, new]) = self.update_witness(gained) {
            replaced = Some(old);
            witness = Some(new);
            (Verdict::Breaking, "; it refuses an update")
        } else {
            (
                Verdict::Undecided,
                "; neither a witness nor a proof was found",
            )
        };
        let finding = self.rule_finding(&self.to_rules, gained, former, verdict);
        Finding {
            witness,
            replaced,
            message: finding.message + remark,
            ..finding
        }
    }

    /// Whether a rule that is at least as strict applied wherever this one does.
    fn is_implied(&self, rule: RuleRef, reach: &Reach) -> bool {
        let had_stricter = |pair| {
            let mut others = self.rules_at(&self.from_rules, pair);
            others.any(|other| implies(self.from_rules.get(other), self.to_rules.get(rule)))
        };
        !reach.has_grown(rule.node)
            && self.pairs_with(rule).next().is_some()
            && self.pairs_with(rule).all(had_stricter)
    }

    /// Whether it is proved that no document of `from` has a value at the rule's place.
    fn is_unreachable(&mut self, rule: RuleRef) -> bool {
        let graph = self.encoding.graph(self.to.site());
        let above = graph.reaching([rule.node]);
        let leads_to_rule = |id: &NodeId| above[id.0];
        // The goal below finds the documents whose verdict hangs on the rule's subschema. Under
        // `anyOf` and `contains` the rule applies to others too, and a default puts a value where
        // the document has none. So there, finding nothing would prove nothing.
        let escapes_goal = graph.nodes.iter().any(|node| {
            let defaults = node.filled_defaults.keys();
            let mut defaulted = defaults.filter_map(|name| node.properties.get(name));
            node.any_of.iter().chain(&node.contains).any(leads_to_rule)
                || defaulted.any(leads_to_rule)
        });
        if escapes_goal {
            return false;
        }
        let reaching = self.to_rules.reaching(self.encoding, rule, Formula::TRUE);
        let goal = self.encoding.logic().all([self.before, reaching]);
        self.encoding.solver.refutes(goal, FUEL / 8)
    }
}
