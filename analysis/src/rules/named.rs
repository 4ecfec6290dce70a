//! The edits that make a value keep a named rule.
//!
//! They work on near misses too, on which the interpreter runs no rule. They decide no verdict.

use std::cmp::Ordering;

use foldhash::HashSet;
use schemabind::Value;
use schemabind_model::load::pointer_to;
use schemabind_model::rules::{Path, RuleKind, Segment, Sorted};

use super::paths::{find, find_one, leads_to, pointer};
use crate::document::children;
use crate::encoding::{Encoding, Form, Site, Visit};
use crate::logic::Formula;

const FUEL: usize = 100_000;

/// A pointer, and its new value or none.
type PathEdit = (String, Option<Value>);

/// Finds the edits for the rules at one place of a document.
pub struct NamedRepair<'a, 'g> {
    pub encoding: &'a mut Encoding<'g>,
    pub root: Site,
    pub form: Form,
    pub visits: &'a [Visit<'a>],
    /// The place of the rule.
    pub place: &'a Visit<'a>,
    /// Whether an item that repeats another gets a new key. Otherwise it is dropped.
    pub renames_repeats: bool,
}

impl NamedRepair<'_, '_> {
    /// The edits for one rule, with pointers from the root of the document.
    pub fn edits(&mut self, kind: &RuleKind) -> Vec<PathEdit> {
        let value = self.place.value;
        let edits = match kind {
            RuleKind::Unique { items, by } => (find(value, &items.0).into_iter())
                .flat_map(|(at, list)| self.without_repeats(&at, list, by))
                .collect(),
            RuleKind::Sorted(rule) => (find(value, &rule.items.0).into_iter())
                .filter(|(_, list)| list.is_array())
                .flat_map(|(at, list)| self.in_order(at, list, rule))
                .collect(),
            RuleKind::References { from, to, exact } => self.resolved(&from.0, &to.path.0, *exact),
            RuleKind::Equals {
                at,
                to,
                strict_numbers,
            } => equalised(value, &at.0, &to.path.0, *strict_numbers),
            RuleKind::MaxBytes { at, limit } => cut_to_limit(value, &at.0, *limit as usize),
            RuleKind::Expr(_) | RuleKind::Function { .. } => Vec::new(),
        };
        let absolute = |(pointer, value)| (format!("{}{pointer}", self.place.pointer), value);
        edits.into_iter().map(absolute).collect()
    }

    /// What the schema demands at a pointer from the rule's place.
    fn demands(&mut self, pointer: &str) -> Formula {
        let pointer = format!("{}{pointer}", self.place.pointer);
        self.encoding
            .demands(self.root, self.form, self.visits, &pointer)
    }

    fn in_order(&mut self, at: String, list: &Value, rule: &Sorted) -> Vec<PathEdit> {
        if rule.strict {
            let edits = self.without_repeats(&at, list, &rule.by);
            // Sorting would move the items that these edits point at, so it waits a round.
            if !edits.is_empty() {
                return edits;
            }
        }
        let sorted = sorted(list, rule);
        Vec::from_iter((sorted != *list).then_some((at, Some(sorted))))
    }

    fn without_repeats(&mut self, at: &str, list: &Value, by: &[Path]) -> Vec<PathEdit> {
        let mut seen = HashSet::default();
        let mut edits = Vec::new();
        for (segment, item) in children(list) {
            if seen.insert(Vec::from_iter(by.iter().map(|key| find_one(item, &key.0)))) {
                continue;
            }
            let item_pointer = pointer_to(at, &segment);
            match by.iter().rfind(|key| find_one(item, &key.0).is_some()) {
                Some(key) if self.renames_repeats => {
                    let key = format!("{item_pointer}{key}");
                    let demands = self.demands(&key);
                    edits.extend(
                        self.encoding
                            .solver
                            .vary(demands, 2)
                            .map(|fresh| (key, Some(fresh))),
                    );
                }
                _ => edits.push((item_pointer, None)),
            }
        }
        edits
    }

    /// Gives each reference a target and, if the rule is `exact`, drops the targets without one.
    fn resolved(&mut self, from: &[Segment], to: &[Segment], exact: bool) -> Vec<PathEdit> {
        let references = find(self.place.value, from);
        let targets = find(self.place.value, to);
        let known: HashSet<_> = targets.iter().map(|(_, value)| *value).collect();
        let mut edits = Vec::new();
        for (at, reference) in references
            .iter()
            .filter(|(_, value)| !known.contains(value))
        {
            edits.extend(match self.encoding.solver.random.choice(&targets) {
                Some((_, target)) => Some((at.clone(), Some((*target).clone()))),
                None => self.first_target(to, reference),
            });
        }
        if exact {
            let used: HashSet<_> = references.iter().map(|(_, value)| *value).collect();
            // What is dropped is the whole item that holds an unused target.
            let inside_item = pointer(split_after_last_each(to).1);
            let unused = targets.iter().filter(|(_, value)| !used.contains(value));
            edits.extend(
                unused
                    .map(|(at, _)| (at.strip_suffix(&inside_item).unwrap_or(at).to_owned(), None)),
            );
        }
        edits
    }

    /// Makes a target for `reference` where there is none yet.
    fn first_target(&mut self, to: &[Segment], reference: &Value) -> Option<PathEdit> {
        // The value to replace is the deepest that exists on the way to the targets.
        let exists = |length: &usize| find_one(self.place.value, &to[..*length]).is_some();
        let (holder, rest) = to.split_at((0..to.len()).rfind(exists)?);
        let reference = self.encoding.logic().among([reference]);
        let goal = leads_to(self.encoding.logic(), rest, reference);
        let demands = self.demands(&pointer(holder));
        let goal = self.encoding.logic().all([demands, goal]);
        let made = self.encoding.solver.ask(goal, FUEL).ok()?;
        // Of an object, only the member that was missing is taken over.
        if made.is_object() && rest[0] != Segment::Each {
            let member = find_one(&made, &rest[..1])?.clone();
            return Some((pointer(&to[..=holder.len()]), Some(member)));
        }
        Some((pointer(holder), Some(made)))
    }
}

fn split_after_last_each(path: &[Segment]) -> (&[Segment], &[Segment]) {
    let last = path.iter().rposition(|segment| *segment == Segment::Each);
    path.split_at(last.map_or(0, |at| at + 1))
}

/// Gives each value `at` a path the one at `to`.
fn equalised(place: &Value, at: &[Segment], to: &[Segment], strict_numbers: bool) -> Vec<PathEdit> {
    let wanted = find_one(place, to);
    let spelling = |value: Option<&Value>| value.filter(|_| strict_numbers).map(Value::to_string);
    // Only up to the last `*` must the path exist: after it, absence is a value.
    let (holders, rest) = split_after_last_each(at);
    let wrong = find(place, holders).into_iter().filter(|(_, holder)| {
        let found = find_one(holder, rest);
        found != wanted || spelling(found) != spelling(wanted)
    });
    wrong
        .map(|(holder, _)| (holder + &pointer(rest), wanted.cloned()))
        .collect()
}

fn cut_to_limit(place: &Value, at: &[Segment], limit: usize) -> Vec<PathEdit> {
    let cut = |(pointer, value): (String, &Value)| {
        let text = value.as_str().filter(|text| text.len() > limit)?;
        Some((
            pointer,
            Some(text[..text.floor_char_boundary(limit)].into()),
        ))
    };
    find(place, at).into_iter().filter_map(cut).collect()
}

/// The items that can be ordered, in order.
fn sorted(list: &Value, rule: &Sorted) -> Value {
    let descending = rule.descending;
    let order = |one: &Value, other: &Value| {
        rule.by.iter().try_fold(Ordering::Equal, |order, key| {
            let next = match (find_one(one, &key.0)?, find_one(other, &key.0)?) {
                (Value::String(one), Value::String(other)) => one.as_str().cmp(other),
                (Value::Number(one), Value::Number(other)) => one.cmp(other),
                (Value::Bool(one), Value::Bool(other)) => one.cmp(other),
                _ => return None,
            };
            Some(order.then(if descending { next.reverse() } else { next }))
        })
    };
    let mut items = list.as_array().unwrap_or_default().to_vec();
    // An item without its keys, or with keys of another kind than the first item's, is dropped.
    let first = items
        .iter()
        .find(|item| order(item, item).is_some())
        .cloned();
    items.retain(|item| {
        first
            .as_ref()
            .is_some_and(|first| order(first, item).is_some())
    });
    items.sort_by(|one, other| order(one, other).unwrap_or(Ordering::Equal));
    items.into()
}
