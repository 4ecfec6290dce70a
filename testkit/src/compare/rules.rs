//! The rules axis: rules that were added, removed or changed, and the context.

use std::rc::Rc;

use schemabind::Value;

use super::documents::FUEL;

use super::pair::{Location, Pair};

use super::{Axis, Finding, Verdict};
use crate::document::canonical;
use crate::encoding::{Encoding, Site, forwarding};
use crate::logic::Formula;
use crate::rules::Rule;
use crate::shrink::shrink;
use crate::solve::Unsolved;

impl Pair<'_, '_> {
    pub fn rules(&mut self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let gained = self.unmatched(1);
        for rule in self.unmatched(0) {
            if !gained.iter().any(|other| other.id == rule.id) {
                findings.push(self.rule_finding(0, &rule, Verdict::Compatible, ""));
            }
        }
        findings.extend(gained.iter().map(|rule| self.judge_rule(rule)));
        if self.is_first {
            findings.extend(self.limits());
            findings.extend(self.context());
        }
        findings
    }

    pub fn rule_location(&self, root: Site, rule: &Rule) -> Location {
        Location {
            span: rule.span,
            ..self.location(root.to(rule.node), &[])
        }
    }

    /// The rules on a node and on what it merely refers to. `end` is 0 for `from` and 1 for `to`.
    fn rules_along(&self, end: usize, pair: &[Site; 2]) -> Vec<Rc<Rule>> {
        let site = pair[self.rules[end].root.side];
        let nodes = forwarding(self.encoding.graph(site), site.id);
        nodes
            .flat_map(|id| self.rules[end].at(id))
            .cloned()
            .collect()
    }

    /// The rules of one end that apply somewhere without the same rule at the other.
    fn unmatched(&self, end: usize) -> Vec<Rc<Rule>> {
        let rules = &self.rules[end];
        let mut paired = Vec::new();
        let mut alone = Vec::new();
        for pair in &self.alignment.pairs {
            let others = self.rules_along(1 - end, pair);
            for rule in self.rules_along(end, pair) {
                let is_known = others
                    .iter()
                    .any(|other| fingerprint(other) == fingerprint(&rule));
                [&mut alone, &mut paired][usize::from(is_known)].push(Rc::as_ptr(&rule));
            }
        }
        let overlaid = self
            .alignment
            .overlaid
            .iter()
            .filter(|site| site.side == rules.root.side);
        let overlaid = self
            .encoding
            .graph(rules.root)
            .reachable(overlaid.map(|site| site.id));
        let unmatched = rules.all().filter(|rule| {
            let it = Rc::as_ptr(rule);
            alone.contains(&it) || !paired.contains(&it) || end == 1 && overlaid[rule.node.0]
        });
        unmatched.cloned().collect()
    }

    fn judge_rule(&mut self, rule: &Rc<Rule>) -> Finding {
        if rule.is_warning {
            return self.rule_finding(1, rule, Verdict::Compatible, "; it only warns");
        }
        if self.is_implied(rule) {
            return self.rule_finding(
                1,
                rule,
                Verdict::Compatible,
                "; it refuses nothing that was accepted",
            );
        }
        match rule.binds().then(|| self.breach(rule)).flatten() {
            Some(witness) => Finding {
                witness: Some(witness),
                ..self.rule_finding(1, rule, Verdict::Breaking, "")
            },
            None => {
                let cause = match rule.kind {
                    _ if rule.needs_context => "; what it refuses depends on the context",
                    "function" => "; only generated code can run its function",
                    _ => "; neither a witness nor a proof was found",
                };
                self.rule_finding(1, rule, Verdict::Undecided, cause)
            }
        }
    }

    /// Whether a stricter rule stood wherever this one does, or no document of `from` gets there.
    fn is_implied(&mut self, rule: &Rc<Rule>) -> bool {
        let rules = self.rules[1].clone();
        let root = self.to.site();
        let graph = self.encoding.graph(root);
        let above = graph.reaching([rule.node]);
        let is_overlaid = |site: &Site| site.side == root.side && above[site.id.0];
        let has_it = |pair: &&[Site; 2]| {
            self.rules_along(1, pair)
                .iter()
                .any(|it| Rc::ptr_eq(it, rule))
        };
        let mut pairs = self.alignment.pairs.iter().filter(has_it).peekable();
        if pairs.peek().is_some()
            && pairs.all(|pair| {
                self.rules_along(0, pair)
                    .iter()
                    .any(|other| implies(other, rule))
            })
            && !self.alignment.overlaid.iter().any(is_overlaid)
        {
            return true;
        }
        // Under these keywords a rule applies even where the verdict does not hang on its subschema.
        let is_lenient = |id| {
            let node: &schemabind_model::graph::Node = &graph[id];
            node.any_of
                .iter()
                .chain(&node.contains)
                .any(|child| above[child.0])
        };
        let reaching = rules.reaching(self.encoding, rule, Formula::TRUE);
        let goal = self.encoding.logic().all([self.before, reaching]);
        !graph.ids().any(is_lenient)
            && matches!(
                self.encoding.solver.ask(goal, FUEL / 8),
                Err(Unsolved::Conflict(_))
            )
    }

    /// A document that both schemas and all rules of `from` accept, and that breaks `rule`.
    fn breach(&mut self, rule: &Rule) -> Option<Value> {
        let [before, after] = self.rules.clone();
        let mut was_valid =
            |encoding: &mut Encoding, it: &Value| before.verdict(encoding, it).is_clean();
        let found = after.violate(self.encoding, rule, (self.before, &before), &mut was_valid)?;
        let mut shows = |it: &Value| {
            self.confirms(it, true)
                && was_valid(self.encoding, it)
                && after.verdict(self.encoding, it).broken.contains(&rule.id)
        };
        shows(&found).then(|| shrink(found, shows))
    }

    fn rule_finding(&self, end: usize, rule: &Rule, verdict: Verdict, remark: &str) -> Finding {
        let root = self.rules[end].root;
        let namesake = self.rules[1 - end].all().find(|other| other.id == rule.id);
        let event = match namesake {
            Some(other) if fingerprint(other) == fingerprint(rule) => "applies in other places",
            Some(_) => "changed",
            None => ["was removed", "was added"][root.side],
        };
        let message = format!("the rule `{}` {event}{remark}", rule.id);
        // A compatible change has one id for both directions, so it cannot name either form.
        let form = if verdict == Verdict::Compatible {
            String::new()
        } else {
            fingerprint(rule)
        };
        self.finding(
            (Axis::Rules, verdict),
            self.rule_location(root, rule),
            &[&rule.id, &form],
            message,
        )
    }
}

/// All of a rule that decides what it refuses.
fn fingerprint(rule: &Rule) -> String {
    let severity = if rule.is_warning { "warning" } else { "error" };
    format!("{severity} {} {}", rule.kind, canonical(&rule.body))
}

/// Whether `strong` refuses all that `weak` does, as its settings alone show.
fn implies(strong: &Rule, weak: &Rule) -> bool {
    let bodies = strong.body.as_object().zip(weak.body.as_object());
    let is_no_stricter = |key: &str| match (key, &strong.body[key], &weak.body[key]) {
        ("limit", strong, weak) => strong.as_f64() <= weak.as_f64(),
        ("strict" | "exact" | "strictNumbers", strong, weak) => *strong == true || *weak != true,
        (_, strong, weak) => strong == weak,
    };
    !strong.is_warning
        && strong.kind == weak.kind
        && bodies.map_or(strong.body == weak.body, |(one, other)| {
            one.keys().chain(other.keys()).all(is_no_stricter)
        })
}
