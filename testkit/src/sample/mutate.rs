//! Documents that differ from a given one in a single value.

use serde_json::Value;

use super::{Maker, Sample};
use crate::document::put;
use crate::logic::Formula;
use crate::model::View;

const FUEL: usize = 100_000;

impl Maker<'_> {
    /// Up to `count` variations of `documents` that are as `valid` says.
    pub fn mutants(&mut self, documents: &[Value], count: usize, valid: bool) -> Vec<Sample> {
        let mut samples = Vec::new();
        for document in documents.iter().cycle().take(count.saturating_mul(4)) {
            if samples.len() == count {
                break;
            }
            let about = || "a document with one value changed".to_owned();
            let mutant = self.mutated(document, valid);
            samples.extend(mutant.and_then(|mutant| self.sample(mutant, valid, about)));
        }
        samples
    }

    /// `document` with one value replaced or left out, in the hope of a verdict of `valid`.
    pub(super) fn mutated(&mut self, document: &Value, valid: bool) -> Option<Value> {
        let (model, root) = (&mut self.model, self.root);
        let visits = model.visits(root, View::Exact, document);
        model.solver.spend(visits.len());
        let visit = model.solver.random.choice(&visits)?;
        let value = match model.solver.random.u8(..8) {
            0 => None,
            _ if valid => {
                let demands = model.demands(root, View::Exact, &visits, &visit.pointer);
                Some(model.solver.vary(demands, 6)?)
            }
            1 => model.solver.vary(Formula::TRUE, 2),
            _ => {
                let clauses = model.clauses(root.to(visit.id), View::Exact);
                let broken = model.solver.random.choice(0..clauses.len())?;
                let parts = clauses.iter().enumerate();
                let goal = model
                    .logic()
                    .all(parts.map(|(at, it)| it.formula.signed(at != broken)));
                Some(model.solver.ask(goal, FUEL).ok()?)
            }
        };
        let mut mutant = document.clone();
        put(&mut mutant, &visit.pointer, value);
        Some(mutant)
    }
}
