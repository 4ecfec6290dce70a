//! Formulas about one JSON value. Equal formulas are one formula, so what two schemas share
//! cancels out at a glance.

mod evaluate;
pub mod formats;
mod term;

use std::rc::Rc;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use schemabind::Value;
use schemabind_model::graph::Kinds;
use schemabind_model::pattern::Pattern;

pub use evaluate::Memo;
pub use term::{Formula, Scalars, Term, WHOLE_FLOAT, kind_of};

/// The store of all terms.
pub struct Logic {
    terms: IndexSet<Term, RandomState>,
    slots: Vec<Formula>,
    patterns: IndexMap<String, Pattern>,
    restricted: HashMap<(usize, Kinds), Formula>,
}

impl Default for Logic {
    fn default() -> Self {
        Self {
            terms: IndexSet::from_iter([Term::All(Rc::new([]))]),
            slots: Vec::new(),
            patterns: IndexMap::new(),
            restricted: HashMap::default(),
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
        let left = self.one_and_two(left);
        let right = self.one_and_two(right);
        let across = self.all([left.0, right.0]);
        (
            self.any([left.0, right.0]),
            self.any([left.1, right.1, across]),
        )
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
            let (size, parts): (fn(u64) -> Term, Vec<_>) = match value {
                Value::Array(items) => {
                    let item = |(at, item)| Term::Item(at, self.among([item]));
                    (Term::MinItems, items.iter().enumerate().map(item).collect())
                }
                Value::Object(members) => {
                    let member = |(name, value): (&str, _)| {
                        let name = Rc::<str>::from(name);
                        [
                            Term::Has(name.clone()),
                            Term::Member(name, self.among([value])),
                        ]
                    };
                    let members = members.iter().flat_map(member);
                    (Term::MinProperties, members.collect())
                }
                scalar => {
                    scalars.push(scalar);
                    continue;
                }
            };
            let count = value.as_object().map_or(parts.len(), |map| map.len()) as u64;
            let mut parts: Vec<_> = parts.into_iter().map(|term| self.atom(term)).collect();
            parts.extend([self.atom(size(count)), !self.atom(size(count + 1))]);
            cases.push(self.all(parts));
        }
        if !scalars.is_empty() {
            cases.push(self.atom(Term::Listed(Rc::new(Scalars::new(scalars)))));
        }
        self.any(cases)
    }

    /// The value is one of the strings `names`.
    pub fn named(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Formula {
        let names = names.into_iter().map(|name| Value::from(name.as_ref()));
        self.among(&names.collect::<Vec<_>>())
    }

    /// The number of a pattern, for [`Term::Pattern`].
    pub fn number_pattern(&mut self, pattern: &Pattern) -> usize {
        let known = self.patterns.get_index_of(pattern.source());
        known.unwrap_or_else(|| {
            let source = pattern.source().to_owned();
            self.patterns.insert_full(source, pattern.clone()).0
        })
    }

    pub fn pattern(&self, number: usize) -> &Pattern {
        &self.patterns[number]
    }

    /// A formula that is given its meaning later, by [`Self::fill`]: the way to recursion.
    pub fn slot(&mut self) -> Formula {
        self.slots.push(Formula::TRUE);
        self.atom(Term::Slot(self.slots.len() - 1))
    }

    pub fn fill(&mut self, slot: Formula, meaning: Formula) {
        if let Term::Slot(number) = *self.term(slot) {
            self.slots[number] = meaning;
        }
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
