//! Judges values that stand in the schema itself: enum members, tags and defaults.

use std::cell::Cell;

use crate::value::Members;
use crate::{Number, Value};

use super::Facts;
use crate::graph::{Graph, Kinds, Node, NodeId};
use crate::maps::{HashMap, HashSet};

/// One question visits at most this many subschemas. Past that, the answer is [`Unknown`].
const FUEL: u32 = 2_000;

/// In this order, "all" is the minimum and "any" the maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    No,
    Unknown,
    Yes,
}

use Truth::{No, Unknown, Yes};

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Yes } else { No }
    }
}

fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    truths
        .into_iter()
        .try_fold(Yes, |all, next| (next != No).then(|| all.min(next)))
        .unwrap_or(No)
}

/// The answer for keywords that are not evaluated here.
fn unknown_if(unchecked: bool) -> Truth {
    if unchecked { Unknown } else { Yes }
}

fn counts(count: usize, least: u64, most: Option<u64>) -> Truth {
    (least..=most.unwrap_or(u64::MAX))
        .contains(&(count as u64))
        .into()
}

pub(super) fn enum_members(graph: &Graph) -> HashMap<NodeId, HashSet<&Value>> {
    let members = |id: NodeId| Some((id, graph[id].allowed.as_ref()?.iter().collect()));
    graph.ids().filter_map(members).collect()
}

impl Facts<'_> {
    /// Whether the node is known to refuse `value`.
    pub fn refuses(&self, id: NodeId, value: &Value) -> bool {
        Evaluator::new(self).whole(id, value) == No
    }

    /// The same, without the node's references, unions and conditions.
    pub fn refuses_alone(&self, id: NodeId, value: &Value) -> bool {
        Evaluator::new(self).alone(id, value) == No
    }
}

struct Evaluator<'f, 'g> {
    facts: &'f Facts<'g>,
    fuel: Cell<u32>,
}

impl<'f, 'g> Evaluator<'f, 'g> {
    fn new(facts: &'f Facts<'g>) -> Self {
        Self {
            facts,
            fuel: Cell::new(FUEL),
        }
    }

    /// Whether `value` satisfies the node.
    fn whole(&self, id: NodeId, value: &Value) -> Truth {
        let Some(fuel) = self.fuel.get().checked_sub(1) else {
            return Unknown;
        };
        self.fuel.set(fuel);
        let node = &self.facts.graph[id];
        let alone = self.alone(id, value);
        if alone == No {
            return No;
        }
        let each = |ids: &[NodeId]| {
            ids.iter()
                .map(|id| self.whole(*id, value))
                .collect::<Vec<_>>()
        };
        let arm = |arm: Option<NodeId>| arm.map_or(Yes, |id| self.whole(id, value));
        let one_of = each(&node.one_of);
        let count = |truth| one_of.iter().filter(|found| **found == truth).count();
        all([
            alone,
            all(node.conjuncts().map(|id| self.whole(id, value))),
            each(&node.any_of).into_iter().max().unwrap_or(Yes),
            match (count(Yes), count(Unknown)) {
                _ if one_of.is_empty() => Yes,
                (1, 0) => Yes,
                (0, 0) | (2.., _) => No,
                _ => Unknown,
            },
            match node.condition.map(|id| self.whole(id, value)) {
                Some(Yes) | None => arm(node.then),
                Some(No) => arm(node.otherwise),
                Some(Unknown) => Unknown,
            },
        ])
    }

    /// Whether `value` satisfies the node, apart from its references, unions and conditions.
    fn alone(&self, id: NodeId, value: &Value) -> Truth {
        let node = &self.facts.graph[id];
        let kinds = Kinds::of(value);
        if !kinds.meets(node.kinds) || !self.is_listed(id, value) {
            return No;
        }
        all([
            // A whole number may be written as `2` or `2.0`, and draft 4 takes only the first.
            unknown_if(!kinds.within(node.kinds)),
            match value {
                Value::Null | Value::Bool(_) => Yes,
                Value::Number(number) => Self::number(node, *number),
                Value::String(text) => self.string(node, text),
                Value::Array(items) => self.array(node, items),
                Value::Object(members) => self.object(id, members, value),
            },
            match node.not.map(|not| self.whole(not, value)) {
                Some(Yes) => No,
                Some(Unknown) => Unknown,
                Some(No) | None => Yes,
            },
        ])
    }

    fn is_listed(&self, id: NodeId, value: &Value) -> bool {
        let node = &self.facts.graph[id];
        let members = self.facts.enum_members.get(&id);
        node.constant.iter().all(|constant| constant == value)
            && members.is_none_or(|members| members.contains(value))
    }

    fn number(node: &Node, number: Number) -> Truth {
        Truth::from(
            node.minimum.is_none_or(|bound| number >= bound)
                && node.exclusive_minimum.is_none_or(|bound| number > bound)
                && node.maximum.is_none_or(|bound| number <= bound)
                && node.exclusive_maximum.is_none_or(|bound| number < bound)
                && node
                    .multiple_of
                    .is_none_or(|step| number.is_multiple_of(step)),
        )
    }

    fn string(&self, node: &Node, text: &str) -> Truth {
        all([
            counts(text.chars().count(), node.min_length, node.max_length),
            node.pattern.map_or(Yes, |pattern| {
                self.facts.graph[pattern]
                    .is_match(text)
                    .map_or(Unknown, Truth::from)
            }),
            unknown_if(node.format.is_some()),
        ])
    }

    fn array(&self, node: &Node, items: &[Value]) -> Truth {
        let schemas = node.prefix_items.iter().chain(node.items.iter().cycle());
        all([
            counts(items.len(), node.min_items, node.max_items),
            all(schemas.zip(items).map(|(id, item)| self.whole(*id, item))),
            unknown_if(node.unique_items || node.contains.or(node.unevaluated_items).is_some()),
        ])
    }

    fn object(&self, id: NodeId, members: &Members, value: &Value) -> Truth {
        let node = &self.facts.graph[id];
        let present =
            |names: &[String]| Truth::from(names.iter().all(|name| members.contains_key(name)));
        let member = |(name, value): (&String, &Value)| {
            let applied = self.facts.graph.for_key(node, name);
            all(applied.into_ids().map(|id| self.whole(id, value)))
        };
        let dependent_names = node
            .dependent_required
            .iter()
            .filter(|(name, _)| members.contains_key(name));
        let dependent_schemas = node
            .dependent_schemas
            .iter()
            .filter(|(name, _)| members.contains_key(name));
        all([
            counts(members.len(), node.min_properties, node.max_properties),
            present(&node.required),
            all(dependent_names.map(|(_, names)| present(names))),
            all(dependent_schemas.map(|(_, id)| self.whole(*id, value))),
            all(members.iter().map(member)),
            unknown_if(
                !node.pattern_properties.is_empty()
                    || node
                        .property_names
                        .or(node.unevaluated_properties)
                        .is_some(),
            ),
        ])
    }
}
