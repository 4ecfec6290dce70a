//! Stored documents, tried against both versions.

use indexmap::IndexMap;
use schemabind::Value;

use super::id::id;
use super::pair::Pair;
use super::wording::listed;
use super::{Axis, Finding, Verdict};
use crate::shrink::shrink;

impl Pair<'_, '_> {
    /// One finding for each way in which stored documents break. Those that `from` accepts are
    /// marked in `accepted`.
    pub fn replay(&mut self, stored: &[(String, Value)], accepted: &mut [bool]) -> Vec<Finding> {
        // For the id of each break, the first document that has it, and the names of all that do.
        let mut breaks = IndexMap::<String, (&Value, Vec<&str>)>::new();
        for ((name, document), accepted) in stored.iter().zip(accepted) {
            if !self.was_valid(document) {
                continue;
            }
            *accepted = true;
            if let Some(refusal) = self.refusal(document) {
                let (_, names) = breaks.entry(refusal.id).or_insert((document, Vec::new()));
                names.push(name);
            }
        }
        let findings = breaks.into_iter();
        findings
            .filter_map(|(id, (first, names))| self.stored_break(&id, first, &names))
            .collect()
    }

    /// The finding for the documents `names`, which all have the break `break_id`, as `first` does.
    fn stored_break(&mut self, break_id: &str, first: &Value, names: &[&str]) -> Option<Finding> {
        let witness = shrink(first.clone(), |it| {
            self.was_valid(it) && self.refusal(it).is_some_and(|it| it.id == break_id)
        });
        let mut finding = self.refusal(&witness)?;
        let is_confirmed = match finding.axis {
            Axis::Rules => self.confirms_valid(&witness),
            _ => self.confirms_break(&witness),
        };
        // Unlike the solver's witnesses, these come from real data, and shrinking may keep a secret.
        if self.from.has_secrets() || self.to.has_secrets() {
            finding.message =
                "they are refused here, and may hold secrets, so none is shown".into();
        } else if is_confirmed {
            finding.witness = Some(witness);
        }
        if !is_confirmed {
            finding.verdict = Verdict::Undecided;
        }
        Some(Finding {
            id: id(finding.axis, &["stored", break_id]),
            message: format!(
                "stored documents break ({}): {}",
                listed(names, ", "),
                finding.message
            ),
            strict_only: false,
            ..finding
        })
    }

    fn was_valid(&self, document: &Value) -> bool {
        self.holds(self.before, document) && self.from_rules.breaches(document).is_empty()
    }

    /// The first keyword, rule or limit of `to` that refuses a document.
    fn refusal(&mut self, document: &Value) -> Option<Finding> {
        if !self.holds(self.after, document) {
            let filled = self.encoding.filled(self.to.site(), document);
            let blame = self.blame(document, &filled)?;
            return Some(self.break_finding(&blame));
        }
        let breach = self.to_rules.breaches(document).into_iter().next()?;
        let name = &breach.name;
        let location = match breach.rule {
            Some(rule) => self.rule_location(&self.to_rules, rule),
            None => self.location(self.to.site(), &["x-limits", name]),
        };
        let message = format!(
            "the {} version refuses them by `{name}`",
            self.to.side.name()
        );
        Some(self.finding(Axis::Rules, Verdict::Breaking, location, &[name], message))
    }
}
