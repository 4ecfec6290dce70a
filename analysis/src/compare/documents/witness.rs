//! Finds witnesses where the solver cannot, and makes them fit to be shown.

use schemabind::Value;

use crate::compare::FUEL;
use crate::compare::pair::Pair;
use crate::encoding::Form;
use crate::logic::Formula;
use crate::shrink::shrink;

const RANDOM_DOCUMENTS: usize = 100;
/// How many witnesses are tried, for one that keeps the rules and is confirmed.
const TRIES: usize = 8;

impl Pair<'_, '_> {
    /// Tries ever larger random documents of `from` against `goal`.
    pub(super) fn random_witness(&mut self, goal: Formula) -> Option<Value> {
        let deadline = self.encoding.solver.spent() + FUEL / 8;
        for size in 0..RANDOM_DOCUMENTS {
            if self.encoding.solver.spent() >= deadline {
                break;
            }
            let document = self.encoding.solver.vary(self.before, size);
            if let Some(witness) = document.filter(|it| self.holds(goal, it)) {
                return Some(witness);
            }
        }
        None
    }

    /// A small witness for `goal`, which `found` satisfies. If it can be had, it keeps the rules
    /// of `from` and is confirmed.
    pub(super) fn small_witness(&mut self, mut goal: Formula, mut found: Value) -> Value {
        // A cluster drops most nulls, so a witness for one has none unless it must.
        if self.is_kubernetes() {
            let without_null = self.encoding.logic().without_null();
            let stricter = self.encoding.logic().all([goal, without_null]);
            if self.holds(stricter, &found) {
                goal = stricter;
            } else if let Ok(other) = self.encoding.solver.ask(stricter, FUEL / 8) {
                (goal, found) = (stricter, other);
            }
        }
        for size in 0..TRIES {
            let start = if size == 0 {
                Some(found.clone())
            } else {
                self.encoding.solver.vary(goal, size)
            };
            let Some(start) = start else { continue };
            let repaired = (self.from_rules).repaired(self.encoding, Form::Original, start);
            let is_good = |it: &Value| {
                self.holds(goal, it)
                    && self.from_rules.breaches(it).is_empty()
                    && self.confirms_break(it)
            };
            if is_good(&repaired) {
                return shrink(repaired, is_good);
            }
        }
        shrink(found, |it| self.holds(goal, it))
    }
}
