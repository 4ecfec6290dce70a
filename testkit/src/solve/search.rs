//! Splits a formula into cases. A value is built from the literals so far, and only a choice that
//! this value gets wrong is ever split.

use std::rc::Rc;

use foldhash::HashMap;
use schemabind::Value;
use schemabind_model::graph::Kinds;

use super::{Decisions, Literal, Solver, Unsolved};
use crate::logic::{Formula, Memo, Term};

/// How often one search goes on splitting after literals for which it has neither value nor proof.
const MOST_BLIND_SPLITS: usize = 32;

/// A value, and literals about it that suffice for part of its goal.
type Found = Result<(Value, Vec<Literal>), Unsolved>;

/// A denied conjunction: at least one of its parts must fail.
#[derive(Clone)]
struct Disjunction {
    formula: Formula,
    parts: Rc<[Formula]>,
    why: Decisions,
}

/// The alternatives of a choice that are still open, and why there are no others.
struct Open {
    choice: Formula,
    alternatives: Vec<Formula>,
    why: Decisions,
}

struct Search {
    kind: Kinds,
    /// For each term that is settled, how and why.
    settled: HashMap<usize, (Formula, Decisions)>,
    /// The settled terms in order, so that a failed decision can be undone.
    trail: Vec<usize>,
    literals: Vec<Literal>,
    choices: Vec<Disjunction>,
    /// The number of decisions that are taken at random, whether they are needed or not.
    random_decisions: usize,
    blind_splits: usize,
}

impl Search {
    /// Takes `formula` as true: a conjunction by its parts, a disjunction as a choice for later.
    fn assume(
        &mut self,
        solver: &mut Solver,
        formula: Formula,
        why: Decisions,
    ) -> Result<(), Unsolved> {
        match self.settled.get(&formula.index()) {
            Some((settled, _)) if *settled == formula => return Ok(()),
            Some((_, other)) => return Err(Unsolved::Conflict(why | *other)),
            None => solver.charge(1)?,
        }
        self.settled.insert(formula.index(), (formula, why));
        self.trail.push(formula.index());
        match solver.logic.term(formula).clone() {
            Term::All(parts) if formula.affirms() => {
                return (parts.iter()).try_for_each(|part| self.assume(solver, *part, why));
            }
            Term::All(parts) => self.choices.push(Disjunction {
                formula,
                parts,
                why,
            }),
            term => self.literals.push(Literal { formula, term, why }),
        }
        Ok(())
    }

    /// `None` if the choice is already met.
    fn open(&self, choice: &Disjunction) -> Option<Open> {
        let mut alternatives = Vec::new();
        let mut why = choice.why;
        for part in choice.parts.iter() {
            match self.settled.get(&part.index()) {
                Some((settled, reason)) if settled == part => why |= *reason,
                Some(_) => return None,
                None => alternatives.push(!*part),
            }
        }
        Some(Open {
            choice: choice.formula,
            alternatives,
            why,
        })
    }

    /// Takes every alternative that is the last of its choice, and returns the real choices.
    fn propagate(&mut self, solver: &mut Solver) -> Result<Vec<Open>, Unsolved> {
        loop {
            let mut undecided = Vec::new();
            let mut next = 0;
            let before = self.trail.len();
            while let Some(choice) = self.choices.get(next) {
                next += 1;
                solver.charge(1 + choice.parts.len() / 8)?;
                let Some(open) = self.open(choice) else {
                    continue;
                };
                match open.alternatives[..] {
                    [] => return Err(Unsolved::Conflict(open.why)),
                    [last] => self.assume(solver, last, open.why)?,
                    _ => undecided.push(open),
                }
            }
            if self.trail.len() == before {
                return Ok(undecided);
            }
        }
    }

    /// Searches on from `level` decisions.
    fn run(&mut self, solver: &mut Solver, level: usize) -> Found {
        let mut undecided = self.propagate(solver)?;
        if level < self.random_decisions && !undecided.is_empty() {
            let open = undecided.swap_remove(solver.random.usize(..undecided.len()));
            return self.split(solver, open, level);
        }
        // A choice that is narrow, or has often been a dead end, is the likeliest to end the search.
        undecided.sort_by_cached_key(|open| {
            let dead_ends = solver.dead_ends.get(&open.choice).copied().unwrap_or(0);
            (open.alternatives.len() << 10) / (1 + dead_ends)
        });
        let mut undecided = undecided.into_iter();
        let open = match solver.build(self.kind, &self.literals) {
            Ok(value) => {
                let mut memo = Memo::default();
                let logic = &solver.logic;
                let wrong = undecided.find(|open| !logic.holds_in(open.choice, &value, &mut memo));
                solver.charge(memo.work())?;
                match wrong {
                    Some(open) => open,
                    None => return Ok((value, std::mem::take(&mut self.literals))),
                }
            }
            Err(Unsolved::Unknown) if self.blind_splits < MOST_BLIND_SPLITS => {
                self.blind_splits += 1;
                undecided.next().ok_or(Unsolved::Unknown)?
            }
            Err(unsolved) => return Err(unsolved),
        };
        self.split(solver, open, level)
    }

    /// Tries each alternative as the decision of this `level`.
    fn split(&mut self, solver: &mut Solver, mut open: Open, level: usize) -> Found {
        if solver.shuffles || self.random_decisions > 0 {
            solver.random.shuffle(&mut open.alternatives);
        }
        let mut unsolved = Unsolved::Conflict(open.why);
        let marks = (self.trail.len(), self.literals.len(), self.choices.len());
        for alternative in open.alternatives {
            let outcome = solver.nested(|solver| {
                self.assume(solver, alternative, Decisions::decision(level))?;
                self.run(solver, level + 1)
            });
            unsolved = match outcome {
                Ok(found) => return Ok(found),
                Err(Unsolved::Conflict(why)) if why.includes(level) => {
                    unsolved.given(why.without(level))
                }
                // The decision played no part, so no other alternative would help.
                Err(conflict @ Unsolved::Conflict(_)) => return Err(conflict),
                Err(Unsolved::Unknown) => Unsolved::Unknown,
            };
            for term in self.trail.drain(marks.0..) {
                self.settled.remove(&term);
            }
            self.literals.truncate(marks.1);
            self.choices.truncate(marks.2);
        }
        *solver.dead_ends.entry(open.choice).or_default() += 1;
        Err(unsolved)
    }
}

impl Solver {
    /// A value of the first of `kinds` that has one.
    pub(super) fn search_kinds(
        &mut self,
        goal: Formula,
        kinds: impl IntoIterator<Item = Kinds>,
        random_decisions: usize,
    ) -> Found {
        let mut unsolved = Unsolved::NEVER;
        for kind in kinds {
            let goal = self.logic.restrict(goal, kind);
            if goal == Formula::FALSE {
                continue;
            }
            let mut search = Search {
                kind,
                settled: HashMap::default(),
                trail: Vec::new(),
                literals: Vec::new(),
                choices: Vec::new(),
                random_decisions,
                blind_splits: 0,
            };
            let outcome = self.nested(|solver| {
                search.assume(solver, goal, Decisions::default())?;
                search.run(solver, 0)
            });
            match outcome {
                Ok(found) => return Ok(found),
                Err(other) => unsolved = unsolved.or(other),
            }
        }
        Err(unsolved)
    }
}
