//! The sentences and the ids of the findings about rules.

use schemabind_model::rules::{Path, Rule, RuleKind, Target};
use serde_json::json;

use super::matching::is_same;
use crate::compare::id::digest;
use crate::compare::pair::Pair;
use crate::compare::version::Location;
use crate::compare::{Axis, Finding, Verdict};
use crate::document::as_document;
use crate::rules::{RuleRef, Rules};
use crate::text::{canonical, shortened};

impl<'s> Pair<'_, 's> {
    /// The finding for one of `rules`, which takes the place of the `former` rule of `from`.
    pub(super) fn rule_finding(
        &self,
        rules: &Rules,
        changed: RuleRef,
        former: Option<RuleRef>,
        verdict: Verdict,
    ) -> Finding {
        let rule = rules.get(changed);
        let former = former.map(|it| self.from_rules.get(it));
        let event = match former {
            Some(former) if is_same(former, rule) => "applies in other places",
            Some(_) => "changed",
            None => ["was removed", "was added"][rules.root.side],
        };
        let message = format!("the rule {} {event}", label(rule));
        // A compatible change has one id for both directions, so it cannot name either form.
        let form = if verdict == Verdict::Compatible && former.is_some() {
            String::new()
        } else {
            written_form(rule)
        };
        let location = self.rule_location(rules, changed);
        Finding {
            fingerprint: digest(&[former.map(normal_form).unwrap_or_default()]),
            ..self.finding(Axis::Rules, verdict, location, &[&rule.id, &form], message)
        }
    }

    /// The pointer of the rule's subschema, and the line of the rule, which may be in a rules file.
    pub fn rule_location(&self, rules: &Rules, rule: RuleRef) -> Location<'s> {
        let mut location = self.location(rules.root.to(rule.node), &[]);
        location.place.span = rules.get(rule).span;
        location
    }
}

/// What a message calls a rule.
pub fn label(rule: &Rule) -> String {
    let id = &rule.id;
    match &rule.kind {
        RuleKind::Expr(it) => format!("`{id}` (`{}`)", shortened(it.source.clone(), 100)),
        _ => format!("`{id}`"),
    }
}

/// What the id of a finding holds of a rule: its settings as they are written in `x-rules`.
fn written_form(rule: &Rule) -> String {
    let settings = rule.written.get(rule.kind.name());
    let settings = settings.map_or_else(
        || normal_form(rule),
        |it| canonical(&as_document(&it.to_value())),
    );
    format!("{} {} {settings}", severity(rule), rule.kind.name())
}

/// A text for what a rule refuses, which neither its layout nor a setting left at its default
/// changes. Fingerprints are made from it, so it must not change.
pub fn normal_form(rule: &Rule) -> String {
    let keys = |by: &[Path]| Vec::from_iter(by.iter().map(Path::to_string));
    let target = |to: &Target| json!([to.in_context, to.path.to_string()]);
    let settings = match &rule.kind {
        RuleKind::Sorted(it) => {
            let is_descending = it.descending;
            json!([it.items.to_string(), keys(&it.by), it.strict, is_descending])
        }
        RuleKind::Unique { items, by } => json!([items.to_string(), keys(by)]),
        RuleKind::References { from, to, exact } => json!([from.to_string(), target(to), exact]),
        RuleKind::Equals {
            at,
            to,
            strict_numbers,
        } => json!([at.to_string(), target(to), strict_numbers]),
        RuleKind::MaxBytes { at, limit } => json!([at.to_string(), limit]),
        RuleKind::Function { name, at } => json!([at.to_string(), name]),
        RuleKind::Expr(it) => json!([it.syntax.to_string(), it.optional_old]),
    };
    format!("{} {} {settings}", severity(rule), rule.kind.name())
}

fn severity(rule: &Rule) -> &'static str {
    if rule.is_warning { "warning" } else { "error" }
}
