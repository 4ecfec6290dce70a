//! Matches the rules of one version with those that stand in the same place in the other.

use foldhash::HashMap;
use schemabind_model::rules::Rule;

use super::reach::Reach;
use crate::compare::pair::Pair;
use crate::encoding::{Site, forwarding};
use crate::rules::{RuleRef, Rules};

/// Whether two rules refuse the same values, whatever their ids, messages and layout.
pub fn is_same(one: &Rule, other: &Rule) -> bool {
    one.kind == other.kind
        && one.is_warning == other.is_warning
        && one.needs_context == other.needs_context
}

impl Pair<'_, '_> {
    /// The rules of `to` that may apply to a value to which `from` did not apply the same rule.
    pub(super) fn gained_rules(&self, reach: &Reach) -> Vec<RuleRef> {
        let is_matched = self.matched(&self.to_rules, &self.from_rules);
        let all = self.to_rules.all.iter().copied();
        all.filter(|rule| !is_matched(rule) || reach.has_grown(rule.node))
            .collect()
    }

    /// The rules of `from` that `to` lacks in some place.
    pub(super) fn lost_rules(&self) -> Vec<RuleRef> {
        let is_matched = self.matched(&self.from_rules, &self.to_rules);
        let all = self.from_rules.all.iter().copied();
        all.filter(|rule| !is_matched(rule)).collect()
    }

    /// Tells whether a rule of `ours` has the same rule of `theirs` beside it wherever it stands.
    /// In a shared definition, it can be matched in one place and be alone in another.
    fn matched(&self, ours: &Rules, theirs: &Rules) -> impl Fn(&RuleRef) -> bool + use<> {
        let mut matched = HashMap::default();
        if !ours.all.is_empty() {
            for pair in &self.alignment.pairs {
                for rule in self.rules_at(ours, pair) {
                    let mut others = self.rules_at(theirs, pair);
                    let has_partner =
                        others.any(|other| is_same(ours.get(rule), theirs.get(other)));
                    *matched.entry(rule).or_insert(true) &= has_partner;
                }
            }
        }
        move |rule| matched.get(rule) == Some(&true)
    }

    /// The rule of `from` whose place a gained one takes.
    pub(super) fn former_rule(&self, gained: RuleRef, lost: &[RuleRef]) -> Option<RuleRef> {
        let id = &self.to_rules.get(gained).id;
        let namesakes = |rules: &Rules| {
            let all = rules.all.iter().copied();
            Vec::from_iter(all.filter(|rule| rules.get(*rule).id == *id))
        };
        let earlier = namesakes(&self.from_rules);
        if earlier.len() == 1 && namesakes(&self.to_rules).len() == 1 {
            return Some(earlier[0]);
        }
        // Where many rules share an id, only one in the same place can be meant.
        self.pairs_with(gained)
            .flat_map(|pair| self.rules_at(&self.from_rules, pair))
            .find(|rule| earlier.contains(rule) && lost.contains(rule))
    }

    /// Those of `rules` that stand on their node of a pair, or on what that merely refers to.
    pub(super) fn rules_at(
        &self,
        rules: &Rules,
        pair: &[Site; 2],
    ) -> impl Iterator<Item = RuleRef> {
        let site = pair[rules.root.side];
        let graph = self.encoding.graph(site);
        forwarding(graph, site.id).flat_map(|id| RuleRef::all_at(graph, id))
    }

    /// The pairs of subschemas in which a rule of `to` stands.
    pub(super) fn pairs_with(&self, rule: RuleRef) -> impl Iterator<Item = &[Site; 2]> {
        let pairs = self.alignment.pairs.iter();
        pairs.filter(move |pair| self.rules_at(&self.to_rules, pair).any(|it| it == rule))
    }
}
