//! Stored documents, tried against both versions.

use indexmap::IndexMap;
use schemabind::Value;

use super::finding::id;
use super::pair::{End, Pair};
use super::{Axis, Finding, Verdict};
use crate::shrink::shrink;

/// How many of the documents with the same fault a finding names.
const NAMED: usize = 3;

impl Pair<'_, '_> {
    /// Marks in `accepted` the documents that the first version accepts.
    pub fn replay(&mut self, stored: &[(String, Value)], accepted: &mut [bool]) -> Vec<Finding> {
        let mut groups = IndexMap::<String, (&Value, Vec<&str>)>::new();
        for ((name, document), accepted) in stored.iter().zip(accepted) {
            *accepted |= self.was_valid(document);
            if let Some(fault) = self.fault(document) {
                groups
                    .entry(fault.id)
                    .or_insert((document, Vec::new()))
                    .1
                    .push(name);
            }
        }
        let finding = |(fault, (document, names)): (String, (&Value, Vec<&str>))| {
            let witness = shrink(document.clone(), |it| {
                self.fault(it).is_some_and(|it| it.id == fault)
            });
            let finding = self.fault(&witness)?;
            let mut listed = names[..names.len().min(NAMED)].join(", ");
            if names.len() > NAMED {
                listed += &format!(" and {} more", names.len() - NAMED);
            }
            let is_confirmed = self.confirms(&witness, finding.axis == Axis::Rules);
            Some(Finding {
                id: id(finding.axis, &["stored", &fault]),
                verdict: if is_confirmed {
                    Verdict::Breaking
                } else {
                    Verdict::Undecided
                },
                message: format!("stored documents break ({listed}): {}", finding.message),
                witness: is_confirmed.then_some(witness),
                strict_only: false,
                ..finding
            })
        };
        groups.into_iter().filter_map(finding).collect()
    }

    fn was_valid(&mut self, document: &Value) -> bool {
        self.holds(self.before, document) && self.rules(End::From).breaches(document).is_empty()
    }

    fn fault(&mut self, document: &Value) -> Option<Finding> {
        if !self.was_valid(document) {
            return None;
        }
        if let Some(blame) = self.blame(document) {
            return Some(self.breaking(&blame));
        }
        let breach = self.rules(End::To).breaches(document).into_iter().next()?;
        let broken = breach.name;
        let location = match breach.rule {
            Some(rule) => self.rule_location(End::To, rule),
            None => self.location(self.to.site(), &["x-limits", &broken]),
        };
        let message = format!("the {} version refuses them by `{broken}`", self.to.name());
        Some(self.finding(
            (Axis::Rules, Verdict::Breaking),
            location,
            &[&broken],
            message,
        ))
    }
}
