//! `type`, `const`, `enum`, and the keywords on numbers and strings.

use serde_json::Value;

use super::Checks;
use crate::code::{Code, Condition, code};
use crate::emit::values::{count, kinds, literals, number};
use schemabind_model::graph::{Kinds, NodeId};

impl Checks<'_> {
    /// `at` is an expression for the node's location.
    pub(super) fn scalar_terms(&mut self, id: NodeId, value: &Code, at: &Code) -> Vec<Condition> {
        let node = &self.graph[id];
        let mut calls = Vec::new();
        let listed: Option<Kinds> = node
            .listed_values()
            .map(|values| values.iter().map(Kinds::of).collect());
        if node.kinds.is_empty() {
            calls.push(code!("never({})", at));
        } else if !listed.unwrap_or(Kinds::ANY).within(node.kinds) {
            calls.push(code!("is({}, {})", kinds(node.kinds), at));
        }
        if let Some(constant) = &node.constant {
            calls.push(self.among(&[constant], at));
        }
        if let Some(allowed) = &node.allowed {
            calls.push(self.among(&allowed.iter().collect::<Vec<_>>(), at));
        }
        let mut bound = |method: &str, bound: &Option<_>| {
            if let Some(bound) = bound {
                calls.push(code!(
                    "{}({}, {})",
                    Code::verbatim(method),
                    number(bound),
                    at
                ));
            }
        };
        bound("minimum", &node.minimum);
        bound("above", &node.exclusive_minimum);
        bound("maximum", &node.maximum);
        bound("below", &node.exclusive_maximum);
        bound("multiple_of", &node.multiple_of);
        calls.append(&mut size_calls(
            "length",
            node.min_length,
            node.max_length,
            at,
        ));
        if let Some(pattern) = node.pattern
            && !self.graph[pattern].matches_everything()
        {
            calls.push(code!(
                "pattern({}, {}, {})",
                self.matcher(pattern, id),
                self.graph[pattern].source(),
                at
            ));
        }
        if let Some(name) = &node.format {
            let holds = crate::format::checker(name, node.draft);
            calls.push(code!("format({}, {}, {})", holds, name, at));
        }
        called_on(value, &calls)
    }

    /// The call that allows only `values`.
    pub(super) fn among(&self, values: &[&Value], at: &Code) -> Code {
        match values
            .iter()
            .map(|value| value.as_str())
            .collect::<Option<Vec<_>>>()
        {
            Some(strings) => code!("among({}, {})", self.words.list(strings), at),
            None => code!(
                "among_values({}, {})",
                literals(values.iter().copied(), self.words),
                at
            ),
        }
    }
}

pub(super) fn called_on(value: &Code, calls: &[Code]) -> Vec<Condition> {
    calls
        .iter()
        .map(|call| code!("{}.{}", value, call).into())
        .collect()
}

/// The calls of `min_NOUN` and `max_NOUN`.
pub(super) fn size_calls(noun: &str, least: u64, most: Option<u64>, at: &Code) -> Vec<Code> {
    let mut calls = Vec::new();
    if least > 0 {
        calls.push(code!(
            "min_{}({}, {})",
            Code::verbatim(noun),
            count(least),
            at
        ));
    }
    if let Some(most) = most {
        calls.push(code!(
            "max_{}({}, {})",
            Code::verbatim(noun),
            count(most),
            at
        ));
    }
    calls
}
