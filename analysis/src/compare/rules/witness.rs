//! Searches for documents that show that a gained rule breaks something.

use schemabind::Value;

use crate::compare::pair::Pair;
use crate::encoding::Encoding;
use crate::rules::{RuleRef, Start};
use crate::shrink::shrink;

impl Pair<'_, '_> {
    /// A document that both schemas and all rules of `from` accept, and that breaks `rule`.
    pub(super) fn rule_witness(&mut self, rule: RuleRef) -> Option<Value> {
        if !self.to_rules.can_break(rule) {
            return None;
        }
        let before = self.from_rules.clone();
        let after = self.to_rules.clone();
        let start = Start {
            formula: self.before,
            rules: &before,
        };
        let was_valid = |encoding: &mut Encoding, it: &Value| before.surely_hold(encoding, it);
        let found = after.violate(self.encoding, rule, start, &was_valid)?;
        let mut is_witness = |it: &Value| {
            after.is_broken(rule, None, it)
                && self.confirms_valid(it)
                && was_valid(self.encoding, it)
        };
        is_witness(&found).then(|| shrink(found, is_witness))
    }

    /// A document and an update of it that `from` allows, and that breaks `rule`.
    pub(super) fn update_witness(&mut self, rule: RuleRef) -> Option<[Value; 2]> {
        if !self.to_rules.get(rule).reads_old() {
            return None;
        }
        let before = self.from_rules.clone();
        let after = self.to_rules.clone();
        let both = self.encoding.logic().all([self.before, self.after]);
        let is_witness = |encoding: &Encoding, old: &Value, new: &Value| {
            let logic = &encoding.solver.logic;
            logic.holds(both, old)
                && logic.holds(both, new)
                && after.is_broken(rule, Some(old), new)
                && before.breaches(old).is_empty()
                && before.breaches_after(Some(old), new).is_empty()
        };
        let start = Start {
            formula: self.before,
            rules: &before,
        };
        let [old, new] = after.violate_by_update(self.encoding, rule, start, &is_witness)?;
        let new = shrink(new, |new| is_witness(self.encoding, &old, new));
        let old = shrink(old, |old| is_witness(self.encoding, old, &new));
        Some([old, new]).filter(|both| both.iter().all(|it| self.confirms_valid(it)))
    }
}
