//! Random edits to the values that a rule looks at. They may make it hold, or fail.

use schemabind::Value;

use super::Rules;
use super::paths::{Mentions, find, leads_to};
use crate::document::{all_values, put};
use crate::encoding::{Encoding, Form, Visit};
use crate::logic::Formula;

/// No list or text is made longer than this.
const LARGEST: i64 = 1 << 16;

impl Rules<'_> {
    /// `document` with a change inside the value of `place`, which is the one of its `visits` that has a rule.
    /// The schema may refuse the result.
    pub(super) fn edited(
        &self,
        encoding: &mut Encoding,
        document: &Value,
        visits: &[Visit],
        place: &Visit,
        mentions: &Mentions,
    ) -> Option<Value> {
        let random = &mut encoding.solver.random;
        let mut edited = document.clone();
        // A value that is absent cannot be edited, so the whole place is sometimes made anew.
        if random.u8(..3) == 0 {
            let wanted = wanted(encoding, mentions);
            let demands = encoding.demands(self.root, Form::Original, visits, &place.pointer);
            let goal = encoding.logic().all([demands, wanted]);
            let size = encoding.solver.random.usize(..4);
            put(
                &mut edited,
                &place.pointer,
                Some(encoding.solver.vary(goal, size)?),
            );
            return Some(edited);
        }
        let mut targets: Vec<_> = mentions
            .paths
            .iter()
            .flat_map(|path| find(place.value, path))
            .collect();
        if targets.is_empty() || random.u8(..4) == 0 {
            targets.extend(all_values(place.value));
        }
        let (at, value) = random.choice(targets)?;
        let pointer = format!("{}{at}", place.pointer);
        let demands = encoding.demands(self.root, Form::Original, visits, &pointer);
        put(
            &mut edited,
            &pointer,
            replacement(encoding, value, demands, &mentions.constants),
        );
        Some(edited)
    }
}

/// A random demand on the mentioned values: that some are there, that some are not, and that one
/// is a mentioned constant.
fn wanted(encoding: &mut Encoding, mentions: &Mentions) -> Formula {
    let solver = &mut encoding.solver;
    let mut parts = Vec::new();
    for path in mentions.paths.iter().filter(|path| !path.is_empty()) {
        let present = leads_to(&mut solver.logic, path, Formula::TRUE);
        // With many paths, a demand on each would nearly always contradict the schema.
        if solver.random.usize(..mentions.paths.len()) < 2 {
            parts.push(present.signed(solver.random.u8(..3) > 0));
        }
    }
    let pair = solver
        .random
        .choice(&mentions.paths)
        .zip(solver.random.choice(&mentions.constants));
    if let Some((path, constant)) = pair.filter(|_| solver.random.bool()) {
        let constant = solver.logic.among([constant]);
        parts.push(leads_to(&mut solver.logic, path, constant));
    }
    solver.logic.all(parts)
}

/// Another value for the same place, or none. It is close to a constant of the rule, in value or in size.
fn replacement(
    encoding: &mut Encoding,
    value: &Value,
    demands: Formula,
    constants: &[Value],
) -> Option<Value> {
    let random = &mut encoding.solver.random;
    let constant = random.choice(constants).cloned().unwrap_or(1.into());
    // A bound in a rule is most likely crossed at the bound, or one step to either side.
    let near = (constant.as_i64()).map(|number| number.saturating_add(random.i64(-1..=1)));
    let size = near
        .filter(|size| (0..=LARGEST).contains(size))
        .map(|size| size as usize);
    // The last number picks one of the edits that suit the value.
    match (value, size, random.u8(..8)) {
        (_, _, 0) => None,
        (_, _, 1 | 2) => encoding.solver.vary(demands, 8),
        (Value::Array(items), Some(size), 3) => {
            Some(items.iter().cycle().take(size).cloned().collect())
        }
        (Value::Array(items), _, 4) => Some(items.iter().rev().cloned().collect()),
        (Value::Array(items), ..) => Some(items.iter().chain(items.last()).cloned().collect()),
        // This has about `size` bytes, and half as many characters.
        (Value::String(_), Some(size), 3 | 4) => Some("é".repeat(size.div_ceil(2)).into()),
        (Value::String(text), Some(size), _) => {
            let padding = std::iter::repeat(text.chars().last().unwrap_or('a'));
            Some(String::from_iter(text.chars().chain(padding).take(size)).into())
        }
        // For `startsWith`, `endsWith` and `contains`.
        (Value::String(text), _, 3) => Some(format!("{}{text}", constant.as_str()?).into()),
        (Value::String(text), _, 4) => Some(format!("{text}{}", constant.as_str()?).into()),
        _ => Some(near.map_or(constant, Value::from)),
    }
}
