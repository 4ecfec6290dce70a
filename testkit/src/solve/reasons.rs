//! Facts, and the decisions that they rest on. A conflict names its decisions, so that the search
//! can jump back over all others.

use std::ops::{BitOr, BitOrAssign};

use serde_json::Value;

use crate::logic::{Formula, Logic, Term};

/// A set of decisions, by their depth. The last bit stands for all that are deeper still.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Why(u128);

impl Why {
    const LAST: usize = 127;

    pub fn decision(level: usize) -> Self {
        Self(1 << level.min(Self::LAST))
    }

    pub fn of(facts: &[Fact]) -> Self {
        facts.iter().fold(Self(0), |why, fact| why | fact.why)
    }

    pub fn includes(self, level: usize) -> bool {
        self.0 & Self::decision(level).0 != 0
    }

    pub fn without(self, level: usize) -> Self {
        match level <= Self::LAST {
            true => Self(self.0 & !Self::decision(level).0),
            false => self,
        }
    }
}

impl BitOr for Why {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Why {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Why no value was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stuck {
    /// There is none, given these decisions.
    Conflict(Why),
    /// There may be one.
    Unknown,
}

impl Stuck {
    pub const NEVER: Self = Self::Conflict(Why(0));

    /// The outcome of two failed alternatives.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Conflict(one), Self::Conflict(other)) => Self::Conflict(one | other),
            _ => Self::Unknown,
        }
    }

    /// The same outcome, resting on `why` as well.
    pub fn given(self, why: Why) -> Self {
        self.or(Self::Conflict(why))
    }
}

pub type Built = Result<Value, Stuck>;

/// An atom that the value must satisfy, or must not.
#[derive(Debug, Clone)]
pub struct Fact {
    pub formula: Formula,
    pub term: Term,
    pub why: Why,
}

impl Fact {
    pub fn holds(&self) -> bool {
        self.formula.affirms()
    }

    pub fn need(&self, formula: Formula) -> Need {
        Need {
            formula,
            why: self.why,
        }
    }
}

/// What an item, a member or a key must satisfy.
#[derive(Debug, Clone, Copy)]
pub struct Need {
    pub formula: Formula,
    pub why: Why,
}

impl Need {
    pub const NOTHING: Self = Self {
        formula: Formula::TRUE,
        why: Why(0),
    };

    /// All of `needs` at once, as one flat conjunction: recursion must meet the same goal again.
    pub fn all(logic: &mut Logic, needs: impl IntoIterator<Item = Self>) -> Self {
        let (mut parts, mut why) = (Vec::new(), Why(0));
        for need in needs {
            match logic.term(need.formula) {
                Term::All(inner) if need.formula.affirms() => parts.extend(inner.iter()),
                _ => parts.push(need.formula),
            }
            why |= need.why;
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
    pub why_least: Why,
    pub why_most: Why,
}

impl Sizes {
    pub fn of(facts: &[Fact]) -> Result<Self, Stuck> {
        let mut sizes = Self {
            least: 0,
            most: u64::MAX,
            why_least: Why(0),
            why_most: Why(0),
        };
        for fact in facts {
            let (Term::MinLength(size) | Term::MinItems(size) | Term::MinProperties(size)) =
                fact.term
            else {
                continue;
            };
            match fact.holds() {
                true => sizes.raise(size, fact.why),
                false if size == 0 => return Err(Stuck::Conflict(fact.why)),
                false if size <= sizes.most => (sizes.most, sizes.why_most) = (size - 1, fact.why),
                false => {}
            }
        }
        sizes.checked()
    }

    pub fn raise(&mut self, least: u64, why: Why) {
        if least > self.least {
            (self.least, self.why_least) = (least, why);
        }
    }

    pub fn checked(self) -> Result<Self, Stuck> {
        match self.least <= self.most {
            true => Ok(self),
            false => Err(Stuck::Conflict(self.why_least | self.why_most)),
        }
    }
}
