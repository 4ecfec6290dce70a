//! Whether a value satisfies a formula.

use std::marker::PhantomData;

use foldhash::{HashMap, HashSet};
use schemabind::Value;

use super::formats::FORMATS;
use super::{Formula, Logic, Term, kind_of};

/// Verdicts on the parts of one document. Without them, nested unions take exponential time.
#[derive(Default)]
pub struct Memo<'v> {
    verdicts: HashMap<(usize, *const Value), bool>,
    /// The keys are addresses, so the document must neither move nor change.
    document: PhantomData<&'v Value>,
}

impl Memo<'_> {
    /// A measure of the work done so far.
    pub fn work(&self) -> usize {
        self.verdicts.len()
    }
}

impl Logic {
    pub fn holds(&self, formula: Formula, value: &Value) -> bool {
        self.holds_in(formula, value, &mut Memo::default())
    }

    pub fn holds_for_key(&self, formula: Formula, key: &str) -> bool {
        formula == Formula::TRUE || self.holds(formula, &key.into())
    }

    pub fn holds_in<'v>(&self, formula: Formula, value: &'v Value, memo: &mut Memo<'v>) -> bool {
        self.term_holds(formula, value, memo) == formula.affirms()
    }

    fn term_holds<'v>(&self, formula: Formula, value: &'v Value, memo: &mut Memo<'v>) -> bool {
        match (self.term(formula), value) {
            (Term::All(parts), _) => {
                let key = (formula.index(), std::ptr::from_ref(value));
                memo.verdicts.get(&key).copied().unwrap_or_else(|| {
                    let verdict = parts.iter().all(|part| self.holds_in(*part, value, memo));
                    memo.verdicts.insert(key, verdict);
                    verdict
                })
            }
            (Term::Slot(number), _) => self.holds_in(self.slots[*number], value, memo),
            (Term::Kind(kinds), _) => kinds.meets(kind_of(value)),
            (Term::Listed(_), Value::Array(_) | Value::Object(_)) => false,
            (Term::Listed(scalars), _) => scalars.values.contains(value),

            (Term::AtLeast(bound), Value::Number(number)) => number >= bound,
            (Term::Above(bound), Value::Number(number)) => number > bound,
            (Term::MultipleOf(step), Value::Number(number)) => number.is_multiple_of(*step),

            (Term::MinLength(least), Value::String(text)) => text.chars().count() as u64 >= *least,
            (Term::Pattern(number), Value::String(text)) => {
                self.pattern(*number).is_match(text) == Some(true)
            }
            (Term::Format(number), Value::String(text)) => (FORMATS[*number].check)(text),

            (Term::MinItems(least), Value::Array(items)) => items.len() as u64 >= *least,
            (Term::Item(position, of), Value::Array(items)) => {
                let item = items.get(*position);
                item.is_none_or(|item| self.holds_in(*of, item, memo))
            }
            (&Term::Count { from, least, of }, Value::Array(items)) => {
                let tail = items.iter().skip(from);
                let counted = tail.filter(|item| self.holds_in(of, item, memo));
                counted.take(least as usize).count() as u64 == least
            }
            (Term::Unique, Value::Array(items)) => {
                let mut seen = HashSet::default();
                items.iter().all(|item| seen.insert(item))
            }

            (Term::MinProperties(least), Value::Object(members)) => members.len() as u64 >= *least,
            (Term::Has(name), Value::Object(members)) => members.contains_key(name),
            (Term::Member(name, of), Value::Object(members)) => {
                let member = members.get(name);
                member.is_none_or(|member| self.holds_in(*of, member, memo))
            }
            (&Term::Every { keys, values }, Value::Object(members)) => {
                members.iter().all(|(key, member)| {
                    !self.holds_for_key(keys, key) || self.holds_in(values, member, memo)
                })
            }
            _ => false,
        }
    }
}
