//! The limits on documents, which belong to the rules axis.

use schemabind::Value;
use schemabind_model::graph::{Kinds, Limits};
use schemabind_model::rules::Segment;

use super::documents::FUEL;
use super::pair::{End, Pair};
use super::{Axis, Finding, Verdict};
use crate::encoding::Form;
use crate::rules::{DEFAULT_MAX_BYTES, DEFAULT_MAX_DEPTH, leads_to};
use crate::solve::Unsolved;

/// Each limit by its name: its value, and a number that grows with what it allows.
fn settings(limits: Limits) -> [(&'static str, Value, u64); 3] {
    let bytes = limits.max_bytes.unwrap_or(DEFAULT_MAX_BYTES);
    let depth = limits.max_depth.unwrap_or(DEFAULT_MAX_DEPTH);
    [
        ("maxBytes", bytes.into(), bytes),
        ("maxDepth", depth.into(), depth),
        (
            "regularFile",
            limits.regular_file.into(),
            (!limits.regular_file).into(),
        ),
    ]
}

impl Pair<'_, '_> {
    pub fn limits(&mut self) -> Vec<Finding> {
        let [before, after] = [End::From, End::To].map(|end| settings(self.rules(end).limits));
        let mut findings = Vec::new();
        for ((name, from, room), (_, to, room_left)) in before.into_iter().zip(after) {
            let (verdict, witness) = match name {
                _ if room_left == room => continue,
                _ if room_left > room => (Verdict::Compatible, None),
                "maxDepth" => self.deeper_than(room_left),
                // Any document can be padded with spaces, or be read through a link.
                _ => (Verdict::Breaking, None),
            };
            let [old, new] = if self.from.side == 0 {
                [from, to]
            } else {
                [to, from]
            }
            .map(|it| it.to_string());
            let message = format!("the limit `{name}` changed from {old} to {new}");
            let location = self.location(self.version(1).site(), &["x-limits", name]);
            findings.push(Finding {
                witness,
                ..self.finding(
                    (Axis::Rules, verdict),
                    location,
                    &[name, &old, &new],
                    message,
                )
            });
        }
        findings
    }

    fn deeper_than(&mut self, limit: u64) -> (Verdict, Option<Value>) {
        let logic = self.encoding.logic();
        let nested = logic.kind(Kinds::ARRAY | Kinds::OBJECT);
        let deep = leads_to(logic, &vec![Segment::Each; limit as usize], nested);
        let goal = logic.all([self.before, self.after, deep]);
        let rules = self.rules(End::From).clone();
        let found = match self.encoding.solver.ask(goal, FUEL / 4) {
            Ok(found) => rules.repaired(self.encoding, Form::Original, found),
            Err(Unsolved::Conflict(_)) => return (Verdict::Compatible, None),
            Err(Unsolved::Unknown) => return (Verdict::Undecided, None),
        };
        let was_valid = rules.verdict(self.encoding, &found).is_clean();
        if was_valid && self.holds(deep, &found) && self.confirms(&found, true) {
            (Verdict::Breaking, Some(found))
        } else {
            (Verdict::Undecided, None)
        }
    }
}
