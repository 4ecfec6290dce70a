//! The rules of a Kubernetes resource see its defaults, so a changed default can break one.

use indexmap::IndexMap;

use super::wording::{label, normal_form};
use crate::compare::id::digest;
use crate::compare::pair::Pair;
use crate::compare::{Axis, Finding, Verdict};
use crate::document::as_document;
use crate::rules::RuleRef;
use crate::text::canonical;

impl Pair<'_, '_> {
    /// The findings for the rules that are not among `gained`, but now see another default.
    pub(super) fn changed_default_findings(&mut self, gained: &[RuleRef]) -> Vec<Finding> {
        let mut readers = self.readers_of_changed_defaults();
        readers.retain(|rule, _| !gained.contains(rule) && !self.to_rules.get(*rule).is_warning);
        let findings = readers.into_iter();
        findings
            .map(|(rule, changes)| self.changed_default_finding(rule, &changes))
            .collect()
    }

    /// The rules that speak of a property whose default has changed, each with those changes as text.
    fn readers_of_changed_defaults(&self) -> IndexMap<RuleRef, Vec<String>> {
        let rules = &self.to_rules;
        let mut readers = IndexMap::<_, Vec<_>>::new();
        if rules.all.is_empty() {
            return readers;
        }
        for pair in &self.alignment.pairs {
            let holder = pair[self.to.side];
            let nodes = [pair[self.from.side], holder].map(|site| self.encoding.node(site));
            for name in self.encoding.node(holder).properties.keys() {
                let [before, after] =
                    nodes.map(|node| node.filled_defaults.get(name).map(as_document));
                if before == after {
                    continue;
                }
                let [before, after] =
                    [before, after].map(|it| it.as_ref().map(canonical).unwrap_or_default());
                let above = self.encoding.graph(holder).reaching([holder.id]);
                let reads_it = |rule: &&RuleRef| above[rule.node.0] && rules.mentions(**rule, name);
                for rule in rules.all.iter().filter(reads_it) {
                    let changes = readers.entry(*rule).or_default();
                    changes.push(format!("{name} from {before} to {after}"));
                }
            }
        }
        readers
    }

    fn changed_default_finding(&mut self, reader: RuleRef, changes: &[String]) -> Finding {
        let rule = self.to_rules.get(reader);
        let witness = self.rule_witness(reader);
        let verdict = if witness.is_some() {
            Verdict::Breaking
        } else {
            Verdict::Undecided
        };
        let message = format!("the rule {} sees a changed default", label(rule));
        let location = self.rule_location(&self.to_rules, reader);
        let identity = [&*rule.id, "default", &normal_form(rule)];
        Finding {
            witness,
            fingerprint: digest(changes),
            ..self.finding(Axis::Rules, verdict, location, &identity, message)
        }
    }
}
