//! Formulas about one JSON value. Equal formulas are one formula, so what two schemas share
//! cancels out at a glance.

mod evaluate;
pub mod formats;
mod term;

use std::rc::Rc;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use schemabind::{Map, Value};
use schemabind_model::graph::Kinds;
use schemabind_model::pattern::Pattern;

pub use evaluate::Memo;
pub use term::{Formula, Scalars, Term, WHOLE_FLOAT, kind_of};

/// The store of all terms.
pub struct Logic {
    /// The first is the empty conjunction, which is [`Formula::TRUE`].
    terms: IndexSet<Term, RandomState>,
    /// The meaning of each slot.
    slots: Vec<Formula>,
    /// By their source.
    patterns: IndexMap<String, Pattern>,
    /// The results of [`Self::restrict`], by term and kind.
    restricted: HashMap<(usize, Kinds), Formula>,
    without_null: Option<Formula>,
}

impl Default for Logic {
    fn default() -> Self {
        Self {
            terms: IndexSet::from_iter([Term::All(Rc::new([]))]),
            slots: Vec::new(),
            patterns: IndexMap::new(),
            restricted: HashMap::default(),
            without_null: None,
        }
    }
}

impl Logic {
    /// The term that `formula` affirms or denies.
    pub fn term(&self, formula: Formula) -> &Term {
        &self.terms[formula.index()]
    }

    pub fn atom(&mut self, term: Term) -> Formula {
        Formula::of(self.terms.insert_full(term).0)
    }

    pub fn all(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        let parts = parts.into_iter().filter(|part| *part != Formula::TRUE);
        let mut parts: Vec<_> = parts.collect();
        // Sorting makes equal conjunctions one term, and puts a formula next to its negation.
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [only] => only,
            [Formula::FALSE, ..] => Formula::FALSE,
            _ if parts.windows(2).any(|pair| pair[0] == !pair[1]) => Formula::FALSE,
            _ => self.atom(Term::All(parts.into())),
        }
    }

    pub fn any(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        !self.all(parts.into_iter().map(|part| !part))
    }

    pub fn implies(&mut self, condition: Formula, consequence: Formula) -> Formula {
        self.any([!condition, consequence])
    }

    /// Whether at least one of `parts` holds, and whether at least two do, in linear size.
    pub fn one_and_two(&mut self, parts: &[Formula]) -> (Formula, Formula) {
        if parts.len() < 2 {
            return (self.any(parts.to_vec()), Formula::FALSE);
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let (one_left, two_left) = self.one_and_two(left);
        let (one_right, two_right) = self.one_and_two(right);
        let one_in_each = self.all([one_left, one_right]);
        let one = self.any([one_left, one_right]);
        (one, self.any([two_left, two_right, one_in_each]))
    }

    pub fn kind(&mut self, kinds: Kinds) -> Formula {
        match kinds {
            Kinds::ANY => Formula::TRUE,
            Kinds::NONE => Formula::FALSE,
            _ => self.atom(Term::Kind(kinds)),
        }
    }

    /// The value equals one of `values`.
    pub fn among<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) -> Formula {
        let mut scalars = Vec::new();
        let mut cases = Vec::new();
        for value in values {
            match value {
                Value::Array(items) => cases.push(self.equals_array(items)),
                Value::Object(members) => cases.push(self.equals_object(members)),
                scalar => scalars.push(scalar),
            }
        }
        if !scalars.is_empty() {
            cases.push(self.atom(Term::Listed(Rc::new(Scalars::new(scalars)))));
        }
        self.any(cases)
    }

    fn equals_array(&mut self, items: &[Value]) -> Formula {
        let item = |(at, item)| Term::Item(at, self.among([item]));
        let terms = items.iter().enumerate().map(item).collect();
        self.all_with_size(terms, Term::MinItems, items.len())
    }

    fn equals_object(&mut self, members: &Map) -> Formula {
        let mut terms = Vec::new();
        for (name, value) in members {
            terms.push(Term::Has(name.into()));
            terms.push(Term::Member(name.into(), self.among([value])));
        }
        self.all_with_size(terms, Term::MinProperties, members.len())
    }

    /// All `terms` hold, and the value has exactly `size` of what `at_least` counts.
    pub fn all_with_size(
        &mut self,
        terms: Vec<Term>,
        at_least: fn(u64) -> Term,
        size: usize,
    ) -> Formula {
        let mut parts: Vec<_> = terms.into_iter().map(|term| self.atom(term)).collect();
        parts.push(self.atom(at_least(size as u64)));
        parts.push(!self.atom(at_least(size as u64 + 1)));
        self.all(parts)
    }

    /// The value is one of the strings `names`.
    pub fn named(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Formula {
        let names = names.into_iter().map(|name| Value::from(name.as_ref()));
        self.among(&names.collect::<Vec<_>>())
    }

    /// The number of a pattern, for [`Term::Pattern`].
    pub fn pattern_number(&mut self, pattern: &Pattern) -> usize {
        let known = self.patterns.get_index_of(pattern.source());
        known.unwrap_or_else(|| {
            let source = pattern.source().to_owned();
            self.patterns.insert_full(source, pattern.clone()).0
        })
    }

    pub fn pattern(&self, number: usize) -> &Pattern {
        &self.patterns[number]
    }

    /// A formula that [`Self::fill`] gives its meaning later, so that it can be part of that meaning.
    pub fn slot(&mut self) -> Formula {
        self.slots.push(Formula::TRUE);
        self.atom(Term::Slot(self.slots.len() - 1))
    }

    pub fn fill(&mut self, slot: Formula, meaning: Formula) {
        if let Term::Slot(number) = *self.term(slot) {
            self.slots[number] = meaning;
        }
    }

    /// What the slot of this number stands for.
    pub fn meaning(&self, slot: usize) -> Formula {
        self.slots[slot]
    }

    /// The value is not null, and holds no null at any depth.
    pub fn without_null(&mut self) -> Formula {
        if let Some(known) = self.without_null {
            return known;
        }
        let slot = self.slot();
        let of_objects = self.atom(Term::Every {
            keys: Formula::TRUE,
            values: slot,
        });
        let is_object = self.kind(Kinds::OBJECT);
        let has_stray_item = self.atom(Term::Count {
            from: 0,
            least: 1,
            of: !slot,
        });
        let parts = [
            !self.kind(Kinds::NULL),
            !has_stray_item,
            self.implies(is_object, of_objects),
        ];
        let meaning = self.all(parts);
        self.fill(slot, meaning);
        *self.without_null.insert(meaning)
    }

    /// What `formula` says about a value of one kind: only atoms of that kind are left.
    pub fn restrict(&mut self, formula: Formula, kind: Kinds) -> Formula {
        let key = (formula.index(), kind);
        let restricted = self.restricted.get(&key).copied().unwrap_or_else(|| {
            let restricted = match self.term(formula).clone() {
                Term::All(parts) => {
                    let parts = parts.iter().map(|part| self.restrict(*part, kind));
                    let parts: Vec<_> = parts.collect();
                    self.all(parts)
                }
                Term::Slot(number) => self.restrict(self.slots[number], kind),
                Term::Kind(kinds) => Formula::TRUE.signed(kinds.meets(kind)),
                atom if atom.kinds().meets(kind) => Formula::of(formula.index()),
                _ => Formula::FALSE,
            };
            self.restricted.insert(key, restricted);
            restricted
        });
        restricted.signed(formula.affirms())
    }
}
