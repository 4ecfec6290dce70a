//! Changes a document until it keeps the rules.

use schemabind::Value;

use super::named::NamedRepair;
use super::paths::Mentions;
use super::{RuleRef, Rules};
use crate::document::put;
use crate::encoding::{Encoding, Form};

/// One repair may break another rule, so the named rules are repaired in rounds.
const NAMED_ROUNDS: usize = 12;
/// In the first rounds, an item that repeats another gets a new key. After them, it is dropped.
const RENAMING_ROUNDS: usize = 9;
/// How many random edits are tried for one breach, before its place is left out.
const EDITS: usize = 24;
const MOST_BREACHES: usize = 64;

impl Rules<'_> {
    /// A document like `document` that keeps more of the rules, as `form` of the schema applies
    /// them. The caller checks what else it needs of the result.
    pub fn repaired(&self, encoding: &mut Encoding, form: Form, mut document: Value) -> Value {
        if self.all.is_empty() {
            return document;
        }
        document = self.with_named_rules_kept(encoding, form, document);
        // The interpreter runs rules only on documents that the schema accepts.
        if form == Form::Original {
            for _ in 0..MOST_BREACHES {
                let Some(better) = self.improved(encoding, &document) else {
                    break;
                };
                document = better;
            }
        }
        document
    }

    /// A named rule says what is wrong, so its breaches are repaired without a search.
    fn with_named_rules_kept(
        &self,
        encoding: &mut Encoding,
        form: Form,
        mut document: Value,
    ) -> Value {
        for round in 0..NAMED_ROUNDS {
            let visits = encoding.visits(self.root, form, &document);
            let mut edits = Vec::new();
            for visit in &visits {
                let rules = RuleRef::all_at(&self.schema.graph, visit.id);
                for rule in rules.filter(|rule| self.can_break(*rule)) {
                    let mut repair = NamedRepair {
                        encoding,
                        root: self.root,
                        form,
                        visits: &visits,
                        place: visit,
                        renames_repeats: round < RENAMING_ROUNDS,
                    };
                    edits.extend(repair.edits(&self.get(rule).kind));
                }
            }
            if edits.is_empty() {
                break;
            }
            // From the back, so that dropping an item moves none that is still to be changed.
            for (pointer, value) in edits.into_iter().rev() {
                put(&mut document, &pointer, value);
            }
        }
        document
    }

    /// One step of a local search: a valid document with fewer breaches, if one is found.
    fn improved(&self, encoding: &mut Encoding, document: &Value) -> Option<Value> {
        let breaches = self.breaches(document);
        // The innermost goes first, since the rules further out look at its value too.
        let breach = breaches.iter().max_by_key(|it| it.pointer.len())?;
        let rule = breach.rule?;
        let visits = encoding.visits(self.root, Form::Original, document);
        let inside = format!("{}/", breach.pointer);
        let holders = visits
            .iter()
            .filter(|visit| inside.starts_with(&format!("{}/", visit.pointer)));
        // Visits leave out some keywords. The nearest value that has one then stands for the place.
        let place = holders.max_by_key(|visit| (visit.id == rule.node, visit.pointer.len()))?;
        let whole = encoding.formula(self.root, Form::Original);
        let is_better = |encoding: &mut Encoding, edited: &Value| {
            encoding.solver.spend(visits.len());
            encoding.logic().holds(whole, edited) && self.breaches(edited).len() < breaches.len()
        };
        let mentions = Mentions::of(self.get(rule));
        for _ in 0..EDITS {
            let edited = self.edited(encoding, document, &visits, place, &mentions);
            if let Some(better) = edited.filter(|it| is_better(encoding, it)) {
                return Some(better);
            }
        }
        // The last resort is to leave out the value at fault, or the nearest optional value around it.
        let around =
            std::iter::successors(Some(&*breach.pointer), |it| Some(it.rsplit_once('/')?.0));
        around
            .filter(|pointer| !pointer.is_empty())
            .find_map(|pointer| {
                let mut edited = document.clone();
                put(&mut edited, pointer, None);
                is_better(encoding, &edited).then_some(edited)
            })
    }
}
