//! Finds a value that satisfies a formula, or proves that there is none, within a bound on work.
//!
//! `search` splits a formula into cases until only literals about one kind of value are left. The
//! module of that kind builds a value from them, asking for items, members and keys in turn.

mod array;
mod decimal;
mod language;
mod literals;
mod number;
mod object;
mod search;
mod string;
mod vary;

use foldhash::{HashMap, HashSet};
use schemabind::Value;
use schemabind_model::graph::Kinds;

pub use literals::Unsolved;
use literals::{Built, Decisions, Literal, Subgoal};

use crate::document::size;
use crate::logic::{Formula, Logic, Term, WHOLE_FLOAT, kind_of};

/// The most decisions and goals inside each other. Each costs stack.
const MOST_NESTING: usize = 5_000;
/// The most levels of a document.
const MOST_DEPTH: usize = 520;
/// The tries of one question: by how much its fuel is divided, and whether alternatives are shuffled.
/// One hard alternative must not starve an easy one, so short tries in other orders come first.
const TRIES: [(usize, bool); 5] = [(8, false), (16, true), (16, true), (16, true), (2, false)];

/// What is known of a goal.
enum Known {
    /// It is being solved further up. It is `assumed` once an answer has counted on its having no solution.
    Pending {
        assumed: bool,
    },
    Solved(Built),
}

/// Answers questions. Its *fuel* is the number of steps that it may still take for one.
pub struct Solver {
    pub logic: Logic,
    pub random: fastrand::Rng,
    /// Whether [`Self::vary`] spells some integers like `2.0`.
    pub whole_floats: bool,
    /// The answers to goals, which later questions reuse.
    known: HashMap<Formula, Known>,
    /// The goals of the current question for which nothing was found, oldest first.
    failures: Vec<Formula>,
    /// For each disjunction, how often all its alternatives have failed.
    dead_ends: HashMap<Formula, usize>,
    languages: string::Languages,
    /// The steps that the current question has left.
    fuel: usize,
    spent: usize,
    nesting: usize,
    depth: usize,
    /// Whether alternatives are tried in random order.
    shuffles: bool,
    /// Whether all formulas are exact, so that a conflict is a proof.
    proves: bool,
}

/// The kinds, simplest first.
fn kinds() -> [Kinds; 8] {
    [
        Kinds::NULL,
        Kinds::BOOLEAN,
        Kinds::PLAIN_INTEGER,
        Kinds::STRING,
        Kinds::FRACTION,
        Kinds::OBJECT,
        Kinds::ARRAY,
        *WHOLE_FLOAT,
    ]
}

impl Solver {
    pub fn new(seed: u64) -> Self {
        Self {
            logic: Logic::default(),
            random: fastrand::Rng::with_seed(seed),
            whole_floats: false,
            known: HashMap::default(),
            failures: Vec::new(),
            dead_ends: HashMap::default(),
            languages: string::Languages::default(),
            fuel: 0,
            spent: 0,
            nesting: 0,
            depth: 0,
            shuffles: false,
            proves: true,
        }
    }

    /// For when a formula is not exact: finding nothing then proves nothing.
    pub fn give_up_proofs(&mut self) {
        self.proves = false;
    }

    /// A value for `goal`, after at most `fuel` steps. A [`Unsolved::Conflict`] is a proof that none exists.
    pub fn ask(&mut self, goal: Formula, fuel: usize) -> Built {
        for (share, shuffles) in TRIES {
            self.refuel(fuel / share);
            self.shuffles = shuffles;
            match self.solve(goal) {
                Ok(value) if self.logic.holds(goal, &value) => return Ok(value),
                Err(conflict @ Unsolved::Conflict(_)) if self.proves => return Err(conflict),
                // With fuel to spare, another try would end in the same way.
                _ if self.fuel > 0 => break,
                _ => {}
            }
        }
        Err(Unsolved::Unknown)
    }

    /// Whether it is proved, in at most `fuel` steps, that no value satisfies `goal`.
    pub fn refutes(&mut self, goal: Formula, fuel: usize) -> bool {
        matches!(self.ask(goal, fuel), Err(Unsolved::Conflict(_)))
    }

    /// Starts a question. Goals that only ran out of fuel before may be tried again.
    fn refuel(&mut self, fuel: usize) {
        self.fuel = fuel;
        for goal in self.failures.drain(..) {
            if let Some(Known::Solved(Err(Unsolved::Unknown))) = self.known.get(&goal) {
                self.known.remove(&goal);
            }
        }
    }

    /// Counts work. False once the current question has had its share.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.spent = self.spent.saturating_add(steps);
        self.fuel = self.fuel.saturating_sub(steps);
        self.fuel > 0
    }

    /// All work so far.
    pub fn spent(&self) -> usize {
        self.spent
    }

    /// Counts work, and gives up once the current question has had its share.
    fn charge(&mut self, steps: usize) -> Result<(), Unsolved> {
        self.spend(steps).then_some(()).ok_or(Unsolved::Unknown)
    }

    /// Runs one level of a recursion that the schema can make arbitrarily deep.
    fn nested<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Unsolved>,
    ) -> Result<T, Unsolved> {
        if !self.spend(1) || self.nesting == MOST_NESTING {
            return Err(Unsolved::Unknown);
        }
        self.nesting += 1;
        let outcome = work(self);
        self.nesting -= 1;
        outcome
    }

    /// The decisions inside a subgoal are its own, so a conflict rests on those that demand the subgoal.
    fn solve_subgoal(&mut self, subgoal: Subgoal) -> Built {
        self.solve(subgoal.formula)
            .map_err(|unsolved| match unsolved {
                Unsolved::Conflict(_) => Unsolved::Conflict(subgoal.why),
                Unsolved::Unknown => Unsolved::Unknown,
            })
    }

    /// A value for `goal`. Each answer is remembered.
    fn solve(&mut self, goal: Formula) -> Built {
        match self.known.get_mut(&goal) {
            // The smallest solution, if there is one, holds no solution of the same goal.
            Some(Known::Pending { assumed }) => {
                *assumed = true;
                return Err(Unsolved::NEVER);
            }
            Some(Known::Solved(answer)) => {
                let answer = answer.clone();
                self.charge(answer.as_ref().map_or(1, size))?;
                return answer;
            }
            None if self.depth == MOST_DEPTH => return Err(Unsolved::Unknown),
            None => {}
        }
        self.known.insert(goal, Known::Pending { assumed: false });
        let earlier = self.failures.len();
        self.depth += 1;
        let answer = self.search_kinds(goal, kinds(), 0).map(|(value, _)| value);
        self.depth -= 1;
        let before = self.known.insert(goal, Known::Solved(answer.clone()));
        let refuted = matches!(answer, Err(Unsolved::Conflict(_)));
        // The failures since then assumed that this goal has no solution, which was not borne out.
        if !refuted && matches!(before, Some(Known::Pending { assumed: true })) {
            for unfounded in self.failures.drain(earlier..) {
                self.known.remove(&unfounded);
            }
        }
        self.failures.extend(answer.is_err().then_some(goal));
        answer
    }

    /// A value of `kind` for which all `literals` hold.
    fn build(&mut self, kind: Kinds, literals: &[Literal]) -> Built {
        self.charge(literals.len())?;
        // With a list of values, or a kind that has few, trying each is both search and proof.
        let listed = literals.iter().find_map(|literal| match &literal.term {
            Term::Listed(scalars) if literal.is_affirmed() => Some(scalars),
            _ => None,
        });
        let candidates = match (listed, kind) {
            (Some(scalars), _) => Vec::from_iter(scalars.values.iter().cloned()),
            (_, Kinds::NULL) => vec![Value::Null],
            (_, Kinds::BOOLEAN) => vec![false.into(), true.into()],
            (_, Kinds::STRING) => return self.build_string(literals),
            (_, Kinds::ARRAY) => return self.build_array(literals),
            (_, Kinds::OBJECT) => return self.build_object(literals),
            _ => return self.build_number(kind, literals),
        };
        self.charge(candidates.len() / 4)?;
        let mut candidates = candidates
            .into_iter()
            .filter_map(|value| number::written_as(value, kind));
        let found = candidates.find(|value| kind_of(value) == kind && self.fits(literals, value));
        found.ok_or_else(|| Unsolved::Conflict(Decisions::of(literals)))
    }

    fn fits(&self, literals: &[Literal], value: &Value) -> bool {
        (literals.iter()).all(|literal| self.logic.holds(literal.formula, value))
    }
}

/// The number of distinct values that `literals` rule out one by one.
fn excluded(literals: &[Literal]) -> usize {
    let lists = literals.iter().filter_map(|literal| match &literal.term {
        Term::Listed(scalars) => Some(&scalars.values),
        _ => None,
    });
    lists.flatten().collect::<HashSet<_>>().len()
}
