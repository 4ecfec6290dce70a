//! Searches for documents that the schema accepts and one rule refuses.

use schemabind::Value;

use super::paths::{Mentions, leads_to};
use super::{RuleRef, Rules};
use crate::encoding::{Encoding, Form, Mutation};
use crate::logic::Formula;

const DOCUMENTS: usize = 40;
const EDITS: usize = 18;

impl Rules<'_> {
    /// The valid documents in which the place of `rule` holds a value that satisfies `focus`.
    /// They are the ones that become invalid if its subschema refuses such values.
    pub fn reaching(&self, encoding: &mut Encoding, rule: RuleRef, focus: Formula) -> Formula {
        encoding.clear_mutations();
        encoding.mutate(Mutation {
            site: self.root.to(rule.node),
            part: None,
            gain: Formula::FALSE,
            loss: focus,
        });
        let goal = encoding.distinguishing(self.root, true);
        encoding.clear_mutations();
        goal
    }

    /// A document that satisfies `frame`, breaks `rule`, and is what `suits` looks for.
    /// It starts from documents that keep the rules of `kept`.
    pub fn violate(
        &self,
        encoding: &mut Encoding,
        rule: RuleRef,
        (frame, kept): (Formula, &Rules),
        suits: &mut dyn FnMut(&mut Encoding, &Value) -> bool,
    ) -> Option<Value> {
        let mentions = Mentions::of(self.get(rule));
        let paths = mentions.paths.iter();
        let present: Vec<_> = paths
            .map(|path| leads_to(encoding.logic(), path, Formula::TRUE))
            .collect();
        let [with_all, with_any] = [encoding.logic().all(present), Formula::TRUE].map(|focus| {
            let reaching = self.reaching(encoding, rule, focus);
            encoding.logic().all([frame, reaching])
        });
        let mut is_it = |encoding: &mut Encoding, document: &Value| {
            encoding.logic().holds(with_any, document)
                && self
                    .breaches(document)
                    .iter()
                    .any(|it| it.rule == Some(rule))
                && suits(encoding, document)
        };
        for round in 0..DOCUMENTS {
            // Most rules need all their values to say anything, but some forbid just that.
            let goal = if round % 2 == 0 { with_all } else { with_any };
            let Some(start) = encoding.solver.vary(goal, round / 2) else {
                continue;
            };
            if is_it(encoding, &start) {
                return Some(start);
            }
            let document = kept.repaired(encoding, Form::Original, start);
            if is_it(encoding, &document) {
                return Some(document);
            }
            let visits = self.visits(encoding, Form::Original, &document);
            let Some(visit) = visits.iter().find(|visit| visit.id == rule.node) else {
                continue;
            };
            for _ in 0..EDITS {
                let edited = self.edited(encoding, &document, (visit, &visits), &mentions);
                if let Some(found) = edited.filter(|it| is_it(encoding, it)) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// A document that satisfies `frame`, and an update of it at the place of `rule`, for which
    /// `shows` holds. It starts from documents that keep the rules of `kept`.
    pub fn violate_by_update(
        &self,
        encoding: &mut Encoding,
        rule: RuleRef,
        (frame, kept): (Formula, &Rules),
        shows: &dyn Fn(&Encoding, &Value, &Value) -> bool,
    ) -> Option<[Value; 2]> {
        let mentions = Mentions::of(self.get(rule));
        let reaching = self.reaching(encoding, rule, Formula::TRUE);
        let goal = encoding.logic().all([frame, reaching]);
        for room in 0..DOCUMENTS {
            let Some(start) = encoding.solver.vary(goal, room) else {
                continue;
            };
            let document = kept.repaired(encoding, Form::Original, start);
            let visits = self.visits(encoding, Form::Original, &document);
            let Some(visit) = visits.iter().find(|visit| visit.id == rule.node) else {
                continue;
            };
            for _ in 0..EDITS {
                let Some(edited) = self.edited(encoding, &document, (visit, &visits), &mentions)
                else {
                    continue;
                };
                // A rule may forbid the edit, or its undoing.
                for [old, new] in [[&document, &edited], [&edited, &document]] {
                    if shows(encoding, old, new) {
                        return Some([old.clone(), new.clone()]);
                    }
                }
            }
        }
        None
    }
}
