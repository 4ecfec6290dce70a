//! The limits on documents, which belong to the rules axis.

use schemabind::Value;
use schemabind_model::graph::Kinds;
use schemabind_model::rules::Segment;

use crate::compare::pair::Pair;
use crate::compare::{Axis, FUEL, Finding, Verdict};
use crate::encoding::{Form, Side};
use crate::rules::{Rules, leads_to};
use crate::solve::Unsolved;

/// One limit in one version.
struct Limit {
    name: &'static str,
    /// Its value, as messages and ids have it.
    text: String,
    /// A number that grows with what it allows.
    allowance: u64,
}

fn limits(rules: &Rules) -> [Limit; 3] {
    let limit = |name, text, allowance| Limit {
        name,
        text,
        allowance,
    };
    let bytes = rules.max_bytes();
    let depth = rules.max_depth();
    let regular_file = rules.limits.regular_file;
    [
        limit("maxBytes", bytes.to_string(), bytes),
        limit("maxDepth", depth.to_string(), depth),
        limit(
            "regularFile",
            regular_file.to_string(),
            (!regular_file).into(),
        ),
    ]
}

impl Pair<'_, '_> {
    pub(super) fn limit_findings(&mut self) -> Vec<Finding> {
        let pairs = std::iter::zip(limits(&self.from_rules), limits(&self.to_rules));
        pairs
            .filter(|(from, to)| from.allowance != to.allowance)
            .map(|(from, to)| self.limit_finding(from, to))
            .collect()
    }

    fn limit_finding(&mut self, from: Limit, to: Limit) -> Finding {
        let name = to.name;
        let (verdict, witness) = if to.allowance > from.allowance {
            (Verdict::Compatible, None)
        } else if name == "maxDepth" {
            self.deeper_than(to.allowance)
        } else {
            // Any document can be padded with spaces, or be read through a link.
            (Verdict::Breaking, None)
        };
        let [old, new] = match self.from.side {
            Side::Old => [from.text, to.text],
            Side::New => [to.text, from.text],
        };
        let message = format!("the limit `{name}` changed from {old} to {new}");
        let location = self.location(self.version(Side::New).site(), &["x-limits", name]);
        Finding {
            witness,
            ..self.finding(Axis::Rules, verdict, location, &[name, &old, &new], message)
        }
    }

    /// Whether a document that is otherwise valid in both versions is nested deeper than `limit`.
    fn deeper_than(&mut self, limit: u64) -> (Verdict, Option<Value>) {
        let logic = self.encoding.logic();
        let nested = logic.kind(Kinds::ARRAY | Kinds::OBJECT);
        let deep = leads_to(logic, &vec![Segment::Each; limit as usize], nested);
        let goal = logic.all([self.before, self.after, deep]);
        let found = match self.encoding.solver.ask(goal, FUEL / 4) {
            Ok(found) => (self.from_rules).repaired(self.encoding, Form::Original, found),
            Err(Unsolved::Conflict(_)) => return (Verdict::Compatible, None),
            Err(Unsolved::Unknown) => return (Verdict::Undecided, None),
        };
        let was_valid = self.from_rules.surely_hold(self.encoding, &found);
        if was_valid && self.holds(deep, &found) && self.confirms_valid(&found) {
            (Verdict::Breaking, Some(found))
        } else {
            (Verdict::Undecided, None)
        }
    }
}
