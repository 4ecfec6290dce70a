//! Documents that differ from a given one in a single value.

use schemabind::Value;

use super::{Sample, Sampling};
use crate::document::put;
use crate::encoding::Form;
use crate::logic::Formula;

const FUEL: usize = 100_000;
/// The tries for each variation that is asked for.
const TRIES_EACH: usize = 4;

impl Sampling<'_> {
    /// Up to `count` invalid variations of `documents`.
    pub fn perturbations(&mut self, documents: &[Value], count: usize) -> Vec<Sample> {
        let tries = documents
            .iter()
            .cycle()
            .take(count.saturating_mul(TRIES_EACH));
        let samples = tries.filter_map(|document| {
            let changed = self.perturbed(document, false)?;
            self.sample(changed, false, || {
                "a document with one value changed".to_owned()
            })
        });
        samples.take(count).collect()
    }

    /// `document` with one value replaced or left out, in the hope of a verdict of `valid`.
    pub(super) fn perturbed(&mut self, document: &Value, valid: bool) -> Option<Value> {
        let encoding = &mut self.encoding;
        let root = self.root;
        let visits = encoding.visits(root, Form::Original, document);
        encoding.solver.spend(visits.len());
        let visit = encoding.solver.random.choice(&visits)?;
        let value = match encoding.solver.random.u8(..8) {
            // One time in eight, the value is left out.
            0 => None,
            _ if valid => {
                let demands = encoding.demands(root, Form::Original, &visits, &visit.pointer);
                Some(encoding.solver.vary(demands, 6)?)
            }
            1 => encoding.solver.vary(Formula::TRUE, 2),
            _ => {
                // The new value fails one keyword of the subschema, and satisfies the others.
                let clauses = encoding.clauses(root.to(visit.id), Form::Original);
                let broken = encoding.solver.random.choice(0..clauses.len())?;
                let parts = clauses.iter().enumerate();
                let goal = encoding
                    .logic()
                    .all(parts.map(|(at, it)| it.formula.signed(at != broken)));
                Some(encoding.solver.ask(goal, FUEL).ok()?)
            }
        };
        let mut perturbation = document.clone();
        put(&mut perturbation, &visit.pointer, value);
        Some(perturbation)
    }
}
