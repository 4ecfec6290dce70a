//! Searches for documents that show that a gained rule breaks something.

use schemabind::Value;

use super::pair::{End, Pair};
use crate::encoding::Encoding;
use crate::rules::RuleRef;
use crate::shrink::shrink;

impl Pair<'_, '_> {
    /// A document that both schemas and all rules of `from` accept, and that breaks `rule`.
    pub fn rule_witness(&mut self, rule: RuleRef) -> Option<Value> {
        if !self.rules(End::To).can_break(rule) {
            return None;
        }
        let before = self.rules(End::From).clone();
        let after = self.rules(End::To).clone();
        let mut was_valid =
            |encoding: &mut Encoding, it: &Value| before.verdict(encoding, it).is_clean();
        let found = after.violate(self.encoding, rule, (self.before, &before), &mut was_valid)?;
        let mut shows = |it: &Value| {
            self.confirms(it, true)
                && was_valid(self.encoding, it)
                && after.verdict(self.encoding, it).breaks(rule)
        };
        shows(&found).then(|| shrink(found, shows))
    }

    /// A document and an update of it that `from` allows, and that breaks `rule`.
    pub fn update_witness(&mut self, rule: RuleRef) -> Option<[Value; 2]> {
        if !self.rule(End::To, rule).reads_old() {
            return None;
        }
        let before = self.rules(End::From).clone();
        let after = self.rules(End::To).clone();
        let formulas = [self.before, self.after];
        let shows = |encoding: &Encoding, old: &Value, new: &Value| {
            let fits = |document| {
                formulas
                    .iter()
                    .all(|it| encoding.solver.logic.holds(*it, document))
            };
            fits(old)
                && fits(new)
                && after
                    .breaches_after(Some(old), new)
                    .iter()
                    .any(|it| it.rule == Some(rule))
                && before.breaches(old).is_empty()
                && before.breaches_after(Some(old), new).is_empty()
        };
        let [old, new] =
            after.violate_by_update(self.encoding, rule, (self.before, &before), &shows)?;
        let new = shrink(new, |new| shows(self.encoding, &old, new));
        let old = shrink(old, |old| shows(self.encoding, old, &new));
        Some([old, new]).filter(|both| both.iter().all(|it| self.confirms(it, true)))
    }
}
