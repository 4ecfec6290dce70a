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

/// The alternatives of a disjunction that are still open, and why there are no others.
struct Choice {
    disjunction: Formula,
    alternatives: Vec<Formula>,
    why: Decisions,
}

/// The search for a value of one kind.
struct Search {
    kind: Kinds,
    /// For each term that is settled, how and why.
    settled: HashMap<usize, (Formula, Decisions)>,
    /// The settled terms in order, so that a failed decision can be undone.
    trail: Vec<usize>,
    literals: Vec<Literal>,
    disjunctions: Vec<Disjunction>,
    /// The number of decisions that are taken at random, whether they are needed or not.
    random_decisions: usize,
    /// How often it has split without a value to guide it.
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
            Term::All(parts) => self.disjunctions.push(Disjunction {
                formula,
                parts,
                why,
            }),
            term => self.literals.push(Literal { formula, term, why }),
        }
        Ok(())
    }

    /// What is left to choose, or `None` if the disjunction is already met.
    fn choice(&self, disjunction: &Disjunction) -> Option<Choice> {
        let mut alternatives = Vec::new();
        let mut why = disjunction.why;
        for part in disjunction.parts.iter() {
            match self.settled.get(&part.index()) {
                // This part holds, so it is no way out.
                Some((settled, reason)) if settled == part => why |= *reason,
                Some(_) => return None,
                None => alternatives.push(!*part),
            }
        }
        Some(Choice {
            disjunction: disjunction.formula,
            alternatives,
            why,
        })
    }

    /// Takes every alternative that is the last of its choice, and returns the real choices.
    fn propagate(&mut self, solver: &mut Solver) -> Result<Vec<Choice>, Unsolved> {
        loop {
            let mut undecided = Vec::new();
            let mut next = 0;
            let before = self.trail.len();
            while let Some(disjunction) = self.disjunctions.get(next) {
                next += 1;
                solver.charge(1 + disjunction.parts.len() / 8)?;
                let Some(choice) = self.choice(disjunction) else {
                    continue;
                };
                match choice.alternatives[..] {
                    [] => return Err(Unsolved::Conflict(choice.why)),
                    [last] => self.assume(solver, last, choice.why)?,
                    _ => undecided.push(choice),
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
            let choice = undecided.swap_remove(solver.random.usize(..undecided.len()));
            return self.split(solver, choice, level);
        }
        // A choice that is narrow, or has often been a dead end, is the likeliest to end the search.
        undecided.sort_by_cached_key(|choice| {
            let dead_ends = solver
                .dead_ends
                .get(&choice.disjunction)
                .copied()
                .unwrap_or(0);
            (choice.alternatives.len() << 10) / (1 + dead_ends)
        });
        let mut undecided = undecided.into_iter();
        let choice = match solver.build(self.kind, &self.literals) {
            Ok(value) => {
                let mut memo = Memo::default();
                let logic = &solver.logic;
                let wrong =
                    undecided.find(|choice| !logic.holds_in(choice.disjunction, &value, &mut memo));
                solver.charge(memo.work())?;
                match wrong {
                    Some(choice) => choice,
                    None => return Ok((value, std::mem::take(&mut self.literals))),
                }
            }
            Err(Unsolved::Unknown) if self.blind_splits < MOST_BLIND_SPLITS => {
                self.blind_splits += 1;
                undecided.next().ok_or(Unsolved::Unknown)?
            }
            Err(unsolved) => return Err(unsolved),
        };
        self.split(solver, choice, level)
    }

    /// Tries each alternative as the decision of this `level`.
    fn split(&mut self, solver: &mut Solver, mut choice: Choice, level: usize) -> Found {
        if solver.shuffles || self.random_decisions > 0 {
            solver.random.shuffle(&mut choice.alternatives);
        }
        let mut unsolved = Unsolved::Conflict(choice.why);
        let mut refuted: Option<(Formula, Decisions)> = None;
        for alternative in choice.alternatives {
            // The later alternatives need not look again at the values of a refuted one.
            // On recursive unions, this spares four steps in five.
            if let Some((earlier, why)) = refuted.take() {
                self.assume(solver, !earlier, why)?;
            }
            match self.decide(solver, alternative, level) {
                Ok(found) => return Ok(found),
                Err(Unsolved::Conflict(why)) if why.includes(level) => {
                    refuted = Some((alternative, why.without(level)));
                    unsolved = unsolved.given(why.without(level));
                }
                // The decision played no part, so no other alternative would help.
                Err(conflict @ Unsolved::Conflict(_)) => return Err(conflict),
                Err(Unsolved::Unknown) => unsolved = Unsolved::Unknown,
            }
        }
        *solver.dead_ends.entry(choice.disjunction).or_default() += 1;
        Err(unsolved)
    }

    /// Searches on with `alternative` as the decision of this `level`, and then undoes all that followed from it.
    fn decide(&mut self, solver: &mut Solver, alternative: Formula, level: usize) -> Found {
        let trail = self.trail.len();
        let literals = self.literals.len();
        let disjunctions = self.disjunctions.len();
        let outcome = solver.nested(|solver| {
            self.assume(solver, alternative, Decisions::decision(level))?;
            self.run(solver, level + 1)
        });
        for term in self.trail.drain(trail..) {
            self.settled.remove(&term);
        }
        self.literals.truncate(literals);
        self.disjunctions.truncate(disjunctions);
        outcome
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
                disjunctions: Vec::new(),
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
