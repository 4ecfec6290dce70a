//! The rules axis: rules that were added, removed or changed.
//!
//! A rule of the version `to` is *gained* if it applies to some value to which `from` did not
//! apply the same rule. Only a gained rule can break a document. It is compatible if it provably
//! refuses nothing new, and breaking if a search finds a witness.

use foldhash::HashSet;
use indexmap::IndexMap;
use schemabind_model::graph::NodeId;
use schemabind_model::rules::{Rule, RuleKind};

use super::documents::FUEL;
use super::finding::digest;
use super::implication::implies;
use super::pair::{End, Location, Pair};
use super::{Axis, Finding, Verdict};
use crate::document::{canonical, shortened};
use crate::encoding::{Site, forwarding};
use crate::logic::Formula;
use crate::rules::RuleRef;
use crate::solve::Unsolved;

impl<'s> Pair<'_, 's> {
    pub fn rule_findings(&mut self) -> Vec<Finding> {
        let gained = self.unmatched(End::To);
        let mut lost = self.unmatched(End::From);
        let mut findings = self.after_changed_defaults(&gained);
        for rule in gained {
            // A lost and a gained rule of one id are one change.
            let former = self.take_former(rule, &mut lost);
            findings.push(self.judge_rule(rule, former));
        }
        for rule in lost {
            findings.push(self.rule_finding((End::From, rule), None, Verdict::Compatible, ""));
        }
        if self.is_first {
            findings.extend(self.limits());
            findings.extend(self.context());
        }
        findings
    }

    /// The findings for rules that are as they were, but now see another default.
    fn after_changed_defaults(&mut self, gained: &[RuleRef]) -> Vec<Finding> {
        let graph = self.encoding.graph(self.to.site());
        let mut affected = IndexMap::<RuleRef, Vec<String>>::new();
        for pair in self
            .alignment
            .pairs
            .iter()
            .filter(|_| !self.rules(End::To).all.is_empty())
        {
            let [before, after] =
                [self.from.side, self.to.side].map(|side| self.encoding.node(pair[side]));
            for name in after.properties.keys() {
                let defaults = [before, after].map(|node| node.filled_defaults.get(name));
                if defaults[0] != defaults[1] {
                    let above = graph.reaching([pair[self.to.side].id]);
                    let rules = self.rules(End::To);
                    let reads_it =
                        |rule: &&RuleRef| above[rule.node.0] && rules.mentions(**rule, name);
                    for rule in rules
                        .all
                        .iter()
                        .filter(reads_it)
                        .filter(|rule| !gained.contains(rule))
                    {
                        affected
                            .entry(*rule)
                            .or_default()
                            .push(format!("{name} {defaults:?}"));
                    }
                }
            }
        }
        affected.retain(|rule, _| !self.rule(End::To, *rule).is_warning);
        let judge = |(subject, changes): (RuleRef, Vec<String>)| {
            let rule = self.rule(End::To, subject);
            let witness = self.rule_witness(subject);
            let verdict = if witness.is_some() {
                Verdict::Breaking
            } else {
                Verdict::Undecided
            };
            let message = format!("the rule {} sees a changed default", label(rule));
            let location = self.rule_location(End::To, subject);
            let identity = [&*rule.id, "default", &normal_form(rule)];
            Finding {
                witness,
                fingerprint: digest(&changes),
                ..self.finding((Axis::Rules, verdict), location, &identity, message)
            }
        };
        affected.into_iter().map(judge).collect()
    }

    pub fn rule(&self, end: End, rule: RuleRef) -> &'s Rule {
        self.rules(end).get(rule)
    }

    pub fn rule_location(&self, end: End, rule: RuleRef) -> Location {
        let node = self.location(self.rules(end).root.to(rule.node), &[]);
        Location {
            span: self.rule(end, rule).span,
            ..node
        }
    }

    /// The rules on one node of a pair, and on what it merely refers to.
    fn rules_along(&self, end: End, pair: &[Site; 2]) -> Vec<RuleRef> {
        let site = pair[self.rules(end).root.side];
        let graph = self.encoding.graph(site);
        forwarding(graph, site.id)
            .flat_map(|id| RuleRef::all_at(graph, id))
            .collect()
    }

    /// The rules of one end that apply somewhere without the same rule at the other.
    fn unmatched(&self, end: End) -> Vec<RuleRef> {
        if self.rules(end).all.is_empty() {
            return Vec::new();
        }
        let mut matched = HashSet::default();
        let mut alone = HashSet::default();
        for pair in &self.alignment.pairs {
            let others = self.rules_along(end.other(), pair);
            for rule in self.rules_along(end, pair) {
                let is_it =
                    |other: &RuleRef| is_same(self.rule(end, rule), self.rule(end.other(), *other));
                if others.iter().any(is_it) {
                    matched.insert(rule)
                } else {
                    alone.insert(rule)
                };
            }
        }
        // A shared definition can be matched in one place, and be new in another. Under a new
        // `allOf` or branch it is in no pair at all, and may still meet the old documents.
        let root = self.rules(end).root;
        let overlaid = self
            .alignment
            .overlaid
            .iter()
            .filter(|it| end == End::To && it.side == root.side);
        let overlaid = self
            .encoding
            .graph(root)
            .reachable(overlaid.map(|site| site.id));
        let is_unmatched = |rule: &RuleRef| {
            alone.contains(rule) || !matched.contains(rule) || overlaid[rule.node.0]
        };
        self.rules(end)
            .all
            .iter()
            .copied()
            .filter(is_unmatched)
            .collect()
    }

    /// The rule of `from` that a gained one takes the place of. It is taken off `lost`.
    fn take_former(&self, rule: RuleRef, lost: &mut Vec<RuleRef>) -> Option<RuleRef> {
        let id = &self.rule(End::To, rule).id;
        let namesakes = |end| {
            let all = self.rules(end).all.iter().copied();
            Vec::from_iter(all.filter(|other| self.rule(end, *other).id == *id))
        };
        let earlier = namesakes(End::From);
        // Where many rules share an id, only one in the same place can be meant.
        let former = if earlier.len() == 1 && namesakes(End::To).len() == 1 {
            earlier.first().copied()
        } else {
            let mut beside = self
                .pairs_with(rule)
                .flat_map(|pair| self.rules_along(End::From, pair));
            beside.find(|other| earlier.contains(other) && lost.contains(other))
        };
        lost.retain(|other| Some(*other) != former);
        former
    }

    /// The pairs of subschemas in which a rule of `to` stands.
    fn pairs_with(&self, rule: RuleRef) -> impl Iterator<Item = &[Site; 2]> {
        (self.alignment.pairs.iter())
            .filter(move |pair| self.rules_along(End::To, pair).contains(&rule))
    }

    fn judge_rule(&mut self, gained: RuleRef, former: Option<RuleRef>) -> Finding {
        let rule = self.rule(End::To, gained);
        let mut witness = None;
        let mut replaced = None;
        let (verdict, remark) = if rule.is_warning {
            (Verdict::Compatible, "; it only warns")
        } else if self.is_implied(gained) || self.is_unreachable(gained) {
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
        Finding {
            witness,
            replaced,
            ..self.rule_finding((End::To, gained), former, verdict, remark)
        }
    }

    /// Whether a rule that is at least as strict stood wherever this one does.
    fn is_implied(&self, rule: RuleRef) -> bool {
        let root = self.to.site();
        let above = self.encoding.graph(root).reaching([rule.node]);
        // The pairs say nothing of the values that reach the rule through an unpaired subschema.
        let is_overlaid =
            (self.alignment.overlaid.iter()).any(|it| it.side == root.side && above[it.id.0]);
        let had_stricter = |pair| {
            let mut others = self.rules_along(End::From, pair).into_iter();
            others.any(|other| implies(self.rule(End::From, other), self.rule(End::To, rule)))
        };
        !is_overlaid
            && self.pairs_with(rule).next().is_some()
            && self.pairs_with(rule).all(had_stricter)
    }

    /// Whether it is proved that no document of `from` has a value at the rule's place.
    fn is_unreachable(&mut self, rule: RuleRef) -> bool {
        let graph = self.encoding.graph(self.to.site());
        let above = graph.reaching([rule.node]);
        // The question below finds the documents whose verdict hangs on the rule's subschema.
        // Under these keywords the rule applies to others too, so the answer would prove nothing.
        let is_optional = |id: NodeId| {
            graph[id]
                .any_of
                .iter()
                .chain(&graph[id].contains)
                .any(|it| above[it.0])
        };
        // A default puts a value where the document has none.
        let has_default = |id: NodeId| {
            graph[id]
                .filled_defaults
                .keys()
                .filter_map(|name| graph[id].properties.get(name))
                .any(|it| above[it.0])
        };
        if graph.ids().any(|id| is_optional(id) || has_default(id)) {
            return false;
        }
        let reaching = self
            .rules(End::To)
            .clone()
            .reaching(self.encoding, rule, Formula::TRUE);
        let goal = self.encoding.logic().all([self.before, reaching]);
        matches!(
            self.encoding.solver.ask(goal, FUEL / 8),
            Err(Unsolved::Conflict(_))
        )
    }

    fn rule_finding(
        &self,
        (end, subject): (End, RuleRef),
        former: Option<RuleRef>,
        verdict: Verdict,
        remark: &str,
    ) -> Finding {
        let rule = self.rule(end, subject);
        let former = former.map(|it| self.rule(End::From, it));
        let event = match former {
            Some(former) if is_same(former, rule) => "applies in other places",
            Some(_) => "changed",
            None => ["was removed", "was added"][self.rules(end).root.side],
        };
        let message = format!("the rule {} {event}{remark}", label(rule));
        // A compatible change has one id for both directions, so it cannot name either form.
        let is_change = verdict == Verdict::Compatible && former.is_some();
        let form = if is_change {
            String::new()
        } else {
            written_form(rule)
        };
        let location = self.rule_location(end, subject);
        Finding {
            fingerprint: digest(&[former.map(normal_form).unwrap_or_default()]),
            ..self.finding(
                (Axis::Rules, verdict),
                location,
                &[&rule.id, &form],
                message,
            )
        }
    }
}

/// What the id of a finding holds of a rule: its settings as they are written in `x-rules`.
fn written_form(rule: &Rule) -> String {
    let settings = rule.written.get(rule.kind.name());
    let settings = settings.map_or_else(|| normal_form(rule), |it| canonical(&it.to_value()));
    let severity = if rule.is_warning { "warning" } else { "error" };
    format!("{severity} {} {settings}", rule.kind.name())
}

/// What a message calls a rule.
fn label(rule: &Rule) -> String {
    match &rule.kind {
        RuleKind::Expr(expression) => format!(
            "`{}` (`{}`)",
            rule.id,
            shortened(expression.source.clone(), 100)
        ),
        _ => format!("`{}`", rule.id),
    }
}

/// Whether two rules refuse the same values, whatever their ids, messages and layout.
fn is_same(one: &Rule, other: &Rule) -> bool {
    one.kind == other.kind
        && one.is_warning == other.is_warning
        && one.needs_context == other.needs_context
}

/// A text for what a rule refuses, which its layout does not change.
fn normal_form(rule: &Rule) -> String {
    let form = match &rule.kind {
        RuleKind::Expr(expression) => expression.syntax.to_string(),
        named => format!("{named:?}"),
    };
    if rule.is_warning {
        format!("warning {form}")
    } else {
        form
    }
}
