//! Searches for documents that the schema accepts and one rule refuses.

use schemabind::Value;

use super::named::find;
use super::repair::leads_to;
use super::{Rule, Rules};
use crate::document::{places, put};
use crate::encoding::{Encoding, Form, Mutation};
use crate::logic::Formula;

const DOCUMENTS: usize = 40;
const EDITS: usize = 12;
const LARGEST: i64 = 1 << 16;

impl Rules {
    /// The valid documents in which the place of `rule` holds a value that satisfies `focus`.
    pub fn reaching(&self, encoding: &mut Encoding, rule: &Rule, focus: Formula) -> Formula {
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
        rule: &Rule,
        (frame, kept): (Formula, &Rules),
        suits: &mut dyn FnMut(&mut Encoding, &Value) -> bool,
    ) -> Option<Value> {
        let paths = paths(rule);
        let literals = literals(rule);
        let present: Vec<_> = (paths.iter())
            .map(|path| leads_to(encoding.logic(), path, Formula::TRUE))
            .collect();
        let focuses = [encoding.logic().all(present), Formula::TRUE];
        let goals = focuses.map(|focus| {
            let reaching = self.reaching(encoding, rule, focus);
            encoding.logic().all([frame, reaching])
        });
        let mut is_it = |encoding: &mut Encoding, document: &Value| {
            encoding.logic().holds(goals[1], document)
                && self.verdict(encoding, document).broken.contains(&rule.id)
                && suits(encoding, document)
        };
        for round in 0..DOCUMENTS {
            let Some(raw) = encoding.solver.vary(goals[round % 4 / 3], round) else {
                continue;
            };
            let document = kept.repaired(encoding, Form::Original, raw);
            if is_it(encoding, &document) {
                return Some(document);
            }
            let visits = encoding.visits(self.root, Form::Original, &document);
            let Some(visit) = visits.iter().find(|visit| visit.id == rule.node) else {
                continue;
            };
            let mut spots: Vec<_> = paths
                .iter()
                .flat_map(|path| find(visit.value, path))
                .collect();
            if round % 2 == 1 || spots.is_empty() {
                spots.extend(places(visit.value));
            }
            for _ in 0..EDITS {
                let (at, value) = encoding.solver.random.choice(&spots)?;
                let pointer = format!("{}{at}", visit.pointer);
                let demands = encoding.demands(self.root, Form::Original, &visits, &pointer);
                let mut edited = document.clone();
                put(
                    &mut edited,
                    &pointer,
                    suspect_value(encoding, value, demands, &literals),
                );
                if is_it(encoding, &edited) {
                    return Some(edited);
                }
            }
        }
        None
    }
}

/// A value for the same place that is more likely to break a rule, or none.
fn suspect_value(
    encoding: &mut Encoding,
    value: &Value,
    demands: Formula,
    literals: &[Value],
) -> Option<Value> {
    let random = &mut encoding.solver.random;
    let literal = random.choice(literals).cloned().unwrap_or(1.into());
    let near = literal
        .as_i64()
        .map(|number| number.saturating_add(random.i64(-1..=1)));
    let size = near
        .filter(|size| (0..=LARGEST).contains(size))
        .map(|size| size as usize);
    match (value, size, random.u8(..8)) {
        (_, _, 0) => None,
        (_, _, 1 | 2) => encoding.solver.vary(demands, 8),
        (Value::Array(items), Some(size), 3) => {
            Some(items.iter().cycle().take(size).cloned().collect())
        }
        (Value::Array(items), _, 4) => Some(items.iter().rev().cloned().collect()),
        (Value::Array(items), ..) => Some(items.iter().chain(items.last()).cloned().collect()),
        (Value::String(_), Some(size), 3 | 4) => Some("é".repeat(size.div_ceil(2)).into()),
        (Value::String(text), Some(size), _) => {
            let padding = std::iter::repeat(text.chars().last().unwrap_or('a'));
            Some(
                text.chars()
                    .chain(padding)
                    .take(size)
                    .collect::<String>()
                    .into(),
            )
        }
        _ => Some(near.map_or(literal, Value::from)),
    }
}

/// The places that a rule looks at: its paths, or the fields that its expression selects from `self`.
fn paths(rule: &Rule) -> Vec<String> {
    let Some(text) = rule.body.as_str() else {
        let paths = ["items", "from", "to", "at"].map(|key| rule.path(key).to_owned());
        let first_item = rule.body.get("items").map(|_| format!("{}/*", paths[0]));
        let paths = paths.into_iter().chain(first_item);
        return paths.filter(|path| !path.is_empty()).collect();
    };
    let words = text.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.' || c == '('));
    let chains = words.flat_map(|word| word.split_inclusive('('));
    let fields = chains.filter_map(|chain| match chain.strip_prefix("self")? {
        call if call.ends_with('(') => Some(call.rsplit_once('.')?.0),
        fields => Some(fields),
    });
    fields.map(|fields| fields.replace('.', "/")).collect()
}

/// The numbers and quoted words in a rule.
fn literals(rule: &Rule) -> Vec<Value> {
    let text = rule
        .body
        .as_str()
        .map_or(rule.body["limit"].to_string(), str::to_owned);
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    let numbers = numbers.filter_map(|digits| digits.parse::<i64>().ok().map(Value::from));
    let words = text.split(['\'', '"']).skip(1).step_by(2);
    numbers.chain(words.map(Value::from)).collect()
}
