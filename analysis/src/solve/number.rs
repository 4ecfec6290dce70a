//! Builds a number: the one nearest to zero, so that a broken bound is broken narrowly.

use schemabind::{Number, Value};
use schemabind_model::graph::Kinds;

use super::decimal::Decimal;
use super::{Built, Decisions, Literal, Solver, Unsolved, excluded};
use crate::logic::{Term, WHOLE_FLOAT, kind_of};
use crate::numbers::{exact_neighbours, respelled};

/// How many multiples are tried, beyond those that are ruled out one by one.
const TRIES: usize = 256;
/// Fractions are looked for with so many decimal places, and then at the last digits of the bounds.
const PLACES: i32 = 17;

/// `value`, written like `2` or like `2.0` if it is whole and that is what `kind` asks for.
pub fn written_as(value: Value, kind: Kinds) -> Option<Value> {
    match value.as_number() {
        Some(number) if number.is_integer() && kind_of(&value) != kind => {
            respelled(number, kind == *WHOLE_FLOAT).map(Value::Number)
        }
        _ => Some(value),
    }
}

/// What the literals say about a number. The candidates are tested against the literals
/// themselves, so it does not matter here whether a number may equal a bound.
#[derive(Default)]
pub struct Range {
    low: Option<Number>,
    high: Option<Number>,
    steps: Vec<Number>,
    avoided_steps: Vec<Number>,
}

impl Range {
    pub fn of(kind: Kinds, literals: &[Literal]) -> Self {
        let mut range = Self::default();
        if kind == Kinds::FRACTION {
            range.avoided_steps.push(1.into());
        } else {
            range.steps.push(1.into());
        }
        for literal in literals {
            match (&literal.term, literal.is_affirmed()) {
                (&(Term::AtLeast(bound) | Term::Above(bound)), true) => {
                    range.low = range.low.max(Some(bound))
                }
                (&(Term::AtLeast(bound) | Term::Above(bound)), false) => {
                    range.high = Some(range.high.map_or(bound, |high| high.min(bound)));
                }
                (&Term::MultipleOf(step), true) => range.steps.push(step),
                (&Term::MultipleOf(step), false) => range.avoided_steps.push(step),
                _ => {}
            }
        }
        range
    }

    /// The number of which all candidates are multiples, if there is one.
    pub fn step(&self) -> Option<Decimal> {
        let mut steps = self.steps.iter().map(|step| Decimal::of(*step));
        let first = steps.next()??;
        steps.try_fold(first, |step, other| step.common_multiple(other?))
    }

    /// Factors of `step` between which all multiples in the range lie. `None` is no known bound.
    pub fn factors(&self, step: Decimal) -> [Option<i128>; 2] {
        [self.low, self.high].map(|bound| Decimal::of(bound?)?.steps(step))
    }

    /// Whether every multiple of the steps is a multiple of an avoided one.
    fn avoids_all(&self) -> bool {
        let common = self.step().and_then(Decimal::to_number);
        let mut steps = self.steps.iter().copied().chain(common);
        steps.any(|step| self.avoided_steps.iter().any(|it| step.is_multiple_of(*it)))
    }

    /// The bounds and numbers close to them, for ranges too narrow or too far out to count through.
    fn edges(&self) -> impl Iterator<Item = Number> {
        let bounds = self.low.into_iter().chain(self.high);
        let bounds = bounds.chain(self.steps.iter().copied());
        bounds.flat_map(|bound| exact_neighbours(bound).chain([bound]))
    }
}

/// The factors from `low` to `high`, nearest to zero first.
fn outwards([low, high]: [Option<i128>; 2]) -> impl Iterator<Item = i128> {
    let low = low.unwrap_or(i128::MIN);
    let high = high.unwrap_or(i128::MAX);
    let start = 0.min(high).max(low);
    let mut up = start..=high;
    let mut down = (low..start).rev();
    let mut upwards = true;
    std::iter::from_fn(move || {
        upwards = !upwards;
        // The start itself comes first, and then the two directions take turns.
        if upwards || *up.start() == start {
            up.next().or_else(|| down.next())
        } else {
            down.next().or_else(|| up.next())
        }
    })
}

impl Solver {
    pub(super) fn build_number(&mut self, kind: Kinds, literals: &[Literal]) -> Built {
        let range = Range::of(kind, literals);
        let conflict = Unsolved::Conflict(Decisions::of(literals));
        if let Some((low, _)) = range.low.zip(range.high).filter(|(low, high)| low >= high) {
            return self.fitting(kind, literals, low).ok_or(conflict);
        }
        if range.avoids_all() {
            return Err(conflict);
        }
        let tries = TRIES + excluded(literals);
        if let Some(step) = range.step() {
            match self.count_through(kind, literals, &range, step, tries) {
                Err(Unsolved::Unknown) => {}
                outcome => return outcome,
            }
        } else {
            // These steps are only guesses, so running out of their multiples proves nothing.
            let halves = Decimal::unit(-1).times(5);
            for step in halves
                .into_iter()
                .chain((1..=PLACES).map(|places| Decimal::unit(-places)))
            {
                if let Ok(value) = self.count_through(kind, literals, &range, step, tries / 8) {
                    return Ok(value);
                }
            }
        }
        let found = range
            .edges()
            .find_map(|number| self.fitting(kind, literals, number));
        found.ok_or(Unsolved::Unknown)
    }

    /// Tries the multiples of `step` in the range. A conflict says that all were tried.
    fn count_through(
        &mut self,
        kind: Kinds,
        literals: &[Literal],
        range: &Range,
        step: Decimal,
        tries: usize,
    ) -> Built {
        for (tried, factor) in outwards(range.factors(step)).enumerate() {
            if tried == tries || !self.spend(1) {
                return Err(Unsolved::Unknown);
            }
            let number = step.times(factor).and_then(Decimal::to_number);
            if let Some(value) = self.fitting(kind, literals, number.ok_or(Unsolved::Unknown)?) {
                return Ok(value);
            }
        }
        Err(Unsolved::Conflict(Decisions::of(literals)))
    }

    pub(super) fn fitting(
        &self,
        kind: Kinds,
        literals: &[Literal],
        number: Number,
    ) -> Option<Value> {
        let value = written_as(number.into(), kind)?;
        (kind_of(&value) == kind && self.fits(literals, &value)).then_some(value)
    }
}
