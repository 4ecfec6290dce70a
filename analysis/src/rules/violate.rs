//! Searches for documents that the schema accepts and one rule refuses.

use schemabind::Value;

use super::paths::{Mentions, leads_to};
use super::{RuleRef, Rules};
use crate::encoding::{Encoding, Form, Mutation};
use crate::logic::Formula;

/// A search starts from so many random documents, and tries so many edits on each.
const DOCUMENTS: usize = 40;
const EDITS: usize = 18;

/// The documents from which a search starts: those that satisfy a formula and keep some rules.
#[derive(Clone, Copy)]
pub struct Start<'r> {
    pub formula: Formula,
    pub rules: &'r Rules<'r>,
}

impl Rules<'_> {
    /// The valid documents in which the place of `rule` holds a value that satisfies `focus`.
    /// They are the ones that become invalid if its subschema refuses such values.
    pub fn reaching(&self, encoding: &mut Encoding, rule: RuleRef, focus: Formula) -> Formula {
        encoding.clear_mutations();
        encoding.mutate(Mutation {
            site: self.root.to(rule.node),
            part: None,
            admitted: Formula::FALSE,
            excluded: focus,
        });
        let goal = encoding.distinguishing(self.root, true);
        encoding.clear_mutations();
        goal
    }

    /// A document that satisfies the formula of `start` and breaks `rule`, and for which `is_wanted` holds.
    pub fn violate(
        &self,
        encoding: &mut Encoding,
        rule: RuleRef,
        start: Start,
        is_wanted: &dyn Fn(&mut Encoding, &Value) -> bool,
    ) -> Option<Value> {
        let mentions = Mentions::of(self.get(rule));
        let is_present = |path: &Vec<_>| leads_to(encoding.logic(), path, Formula::TRUE);
        let present: Vec<_> = mentions.paths.iter().map(is_present).collect();
        // The documents that reach the rule with all the values that it mentions, and with any.
        let [with_all, with_any] = [encoding.logic().all(present), Formula::TRUE].map(|focus| {
            let reaching = self.reaching(encoding, rule, focus);
            encoding.logic().all([start.formula, reaching])
        });
        let accept = |encoding: &mut Encoding, document: &Value| {
            let is_found = encoding.logic().holds(with_any, document)
                && self.is_broken(rule, None, document)
                && is_wanted(encoding, document);
            is_found.then(|| document.clone())
        };
        (0..DOCUMENTS).find_map(|round| {
            // Most rules need all their values to say anything, but some forbid just that.
            let goal = if round % 2 == 0 { with_all } else { with_any };
            let random = encoding.solver.vary(goal, round / 2)?;
            accept(encoding, &random).or_else(|| {
                let document = start.rules.repaired(encoding, Form::Original, random);
                accept(encoding, &document)
                    .or_else(|| self.try_edits(encoding, rule, &document, accept))
            })
        })
    }

    /// A document that satisfies the formula of `start`, and an update of it at the place of `rule`,
    /// for which `is_wanted` holds.
    pub fn violate_by_update(
        &self,
        encoding: &mut Encoding,
        rule: RuleRef,
        start: Start,
        is_wanted: &dyn Fn(&Encoding, &Value, &Value) -> bool,
    ) -> Option<[Value; 2]> {
        let reaching = self.reaching(encoding, rule, Formula::TRUE);
        let goal = encoding.logic().all([start.formula, reaching]);
        (0..DOCUMENTS).find_map(|size| {
            let random = encoding.solver.vary(goal, size)?;
            let document = start.rules.repaired(encoding, Form::Original, random);
            self.try_edits(encoding, rule, &document, |encoding, edited| {
                // A rule may forbid the edit, or its undoing.
                let mut updates = [[&document, edited], [edited, &document]].into_iter();
                let update = updates.find(|[old, new]| is_wanted(encoding, old, new))?;
                Some(update.map(Value::clone))
            })
        })
    }

    /// Offers `accept` random edits of `document` at the place of `rule`, until it takes one.
    fn try_edits<T>(
        &self,
        encoding: &mut Encoding,
        rule: RuleRef,
        document: &Value,
        accept: impl Fn(&mut Encoding, &Value) -> Option<T>,
    ) -> Option<T> {
        let visits = encoding.visits(self.root, Form::Original, document);
        let place = visits.iter().find(|visit| visit.id == rule.node)?;
        let mentions = Mentions::of(self.get(rule));
        (0..EDITS).find_map(|_| {
            let edited = self.edited(encoding, document, &visits, place, &mentions)?;
            accept(encoding, &edited)
        })
    }
}
