//! Literals, and the decisions that they rest on. A conflict names its decisions, so that the
//! search can jump back over all others (conflict-directed backjumping).

use std::ops::{BitOr, BitOrAssign};

use schemabind::Value;

use crate::logic::{Formula, Logic, Term};

/// A set of decisions, by their depth. The last bit stands for all that are deeper still.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Decisions(u128);

impl Decisions {
    const LAST: usize = 127;

    pub fn decision(level: usize) -> Self {
        Self(1 << level.min(Self::LAST))
    }

    pub fn of(literals: &[Literal]) -> Self {
        literals
            .iter()
            .fold(Self(0), |why, literal| why | literal.why)
    }

    pub fn includes(self, level: usize) -> bool {
        self.0 & Self::decision(level).0 != 0
    }

    pub fn without(self, level: usize) -> Self {
        // The last bit is shared, so only the shallowest decision that has it may clear it.
        if level <= Self::LAST {
            Self(self.0 & !Self::decision(level).0)
        } else {
            self
        }
    }
}

impl BitOr for Decisions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Decisions {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Why no value was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unsolved {
    /// There is none, given these decisions.
    Conflict(Decisions),
    /// There may be one.
    Unknown,
}

impl Unsolved {
    /// A conflict that rests on no decision.
    pub const NEVER: Self = Self::Conflict(Decisions(0));

    /// The outcome of two failed alternatives.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Conflict(one), Self::Conflict(other)) => Self::Conflict(one | other),
            _ => Self::Unknown,
        }
    }

    /// The same outcome, resting on `why` as well.
    pub fn given(self, why: Decisions) -> Self {
        self.or(Self::Conflict(why))
    }
}

/// A value, or why there is none.
pub type Built = Result<Value, Unsolved>;

/// An atom that the value must satisfy, or must not. Here and elsewhere, `why` has the decisions
/// that a demand rests on.
#[derive(Debug, Clone)]
pub struct Literal {
    pub formula: Formula,
    pub term: Term,
    pub why: Decisions,
}

impl Literal {
    /// Whether the value must satisfy the atom.
    pub fn is_affirmed(&self) -> bool {
        self.formula.affirms()
    }

    pub fn subgoal(&self, formula: Formula) -> Subgoal {
        Subgoal {
            formula,
            why: self.why,
        }
    }
}

/// What an item, a member or a key must satisfy.
#[derive(Debug, Clone, Copy)]
pub struct Subgoal {
    pub formula: Formula,
    pub why: Decisions,
}

impl Subgoal {
    /// Demands nothing.
    pub const NOTHING: Self = Self {
        formula: Formula::TRUE,
        why: Decisions(0),
    };

    /// All of `subgoals` at once, as one flat conjunction: recursion must meet the same goal again.
    pub fn all(logic: &mut Logic, subgoals: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        let mut why = Decisions(0);
        for subgoal in subgoals {
            match logic.term(subgoal.formula) {
                Term::All(inner) if subgoal.formula.affirms() => parts.extend(inner.iter()),
                _ => parts.push(subgoal.formula),
            }
            why |= subgoal.why;
        }
        let formula = logic.all(parts);
        Self { formula, why }
    }

    /// With a further demand that rests on no decision.
    pub fn and(self, logic: &mut Logic, formula: Formula) -> Self {
        Self::all(logic, [self, Self { formula, ..self }])
    }
}

/// The bounds on the number of characters, items or members.
#[derive(Debug, Clone, Copy)]
pub struct Sizes {
    pub least: u64,
    pub most: u64,
    pub why_least: Decisions,
    pub why_most: Decisions,
}

impl Sizes {
    pub fn of(literals: &[Literal]) -> Result<Self, Unsolved> {
        let mut sizes = Self {
            least: 0,
            most: u64::MAX,
            why_least: Decisions(0),
            why_most: Decisions(0),
        };
        for literal in literals {
            let (Term::MinLength(size) | Term::MinItems(size) | Term::MinProperties(size)) =
                literal.term
            else {
                continue;
            };
            if literal.is_affirmed() {
                sizes.raise(size, literal.why);
            } else if size == 0 {
                return Err(Unsolved::Conflict(literal.why));
            } else if size <= sizes.most {
                sizes.most = size - 1;
                sizes.why_most = literal.why;
            }
        }
        sizes.checked()
    }

    pub fn raise(&mut self, least: u64, why: Decisions) {
        if least > self.least {
            self.least = least;
            self.why_least = why;
        }
    }

    pub fn checked(self) -> Result<Self, Unsolved> {
        if self.least <= self.most {
            Ok(self)
        } else {
            Err(Unsolved::Conflict(self.why_least | self.why_most))
        }
    }
}
