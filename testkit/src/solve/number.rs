//! Builds a number: the one nearest to zero, so that a broken bound is broken narrowly.

use schemabind_model::graph::Kinds;
use schemabind_model::graph::values::{compare, float};
use serde_json::{Number, Value};

use super::{Built, Decisions, Literal, Solver, Unsolved, excluded};
use crate::logic::decimal::Decimal;
use crate::logic::{Term, WHOLE_FLOAT, kind_of};

/// How many multiples are tried, beyond those that are ruled out one by one.
const TRIES: usize = 256;

/// `value`, written like `2.0` if that is what `kind` asks for.
pub fn written_as(value: Value, kind: Kinds) -> Value {
    match value.as_f64() {
        Some(float) if kind == *WHOLE_FLOAT => float.into(),
        _ => value,
    }
}

/// What the literals say about a number. A bound is `true` if the number may equal it.
#[derive(Default)]
pub struct Range<'f> {
    pub low: Option<(&'f Number, bool)>,
    pub high: Option<(&'f Number, bool)>,
    pub steps: Vec<Decimal>,
    avoided_steps: Vec<Decimal>,
}

impl<'f> Range<'f> {
    pub fn of(kind: Kinds, literals: &'f [Literal]) -> Self {
        let mut range = Self::default();
        match kind {
            Kinds::FRACTION => range.avoided_steps.push(Decimal::ONE),
            _ => range.steps.push(Decimal::ONE),
        }
        for literal in literals {
            let (bound, inclusive) = match &literal.term {
                Term::AtLeast(bound) => (bound, literal.holds()),
                Term::Above(bound) => (bound, !literal.holds()),
                Term::MultipleOf(step) => {
                    let steps = [&mut range.avoided_steps, &mut range.steps];
                    steps[usize::from(literal.holds())].push(Decimal::of(step));
                    continue;
                }
                _ => continue,
            };
            let end = if literal.holds() {
                &mut range.low
            } else {
                &mut range.high
            };
            let is_tighter = end.is_none_or(|(known, _)| match compare(bound, known) {
                order if order.is_eq() => !inclusive,
                order => order.is_gt() == literal.holds(),
            });
            if is_tighter {
                *end = Some((bound, inclusive));
            }
        }
        range
    }

    /// The number of which all candidates are multiples, if there is one.
    pub fn step(&self) -> Option<Decimal> {
        let (first, rest) = self.steps.split_first()?;
        rest.iter()
            .try_fold(*first, |step, other| step.common_multiple(*other))
    }

    /// Factors of `step` between which all multiples in the range lie. `None` is no known bound.
    pub fn factors(&self, step: Decimal) -> [Option<i128>; 2] {
        let factor = |(bound, _)| Decimal::of(bound).steps(step);
        [self.low.and_then(factor), self.high.and_then(factor)]
    }

    /// The bounds and their nearest neighbours, for ranges too narrow or too far out to count through.
    fn edges(&self) -> Vec<Number> {
        let bounds = self.low.into_iter().chain(self.high);
        let near = |(bound, _): (&Number, _)| {
            let at = float(bound);
            let near = [at * 2.0, at / 2.0, at.next_up(), at.next_down()];
            [bound.clone()]
                .into_iter()
                .chain(near.into_iter().filter_map(Number::from_f64))
        };
        bounds.flat_map(near).collect()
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
        // The start itself comes first, whichever way it is the turn of.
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
        if let Some(((low, _), (high, _))) = range.low.zip(range.high)
            && compare(low, high).is_ge()
        {
            let whole = schemabind_model::graph::values::whole(low).and_then(Number::from_i128);
            let only = whole.unwrap_or_else(|| low.clone());
            return self.fitting(kind, literals, only).ok_or(conflict);
        }
        let tries = TRIES + excluded(literals);
        if let Some(step) = range.step() {
            if (range.avoided_steps.iter()).any(|avoided| step.is_multiple_of(*avoided)) {
                return Err(conflict);
            }
            match self.count_through(kind, literals, &range, step, tries) {
                Err(Unsolved::Unknown) => {}
                outcome => return outcome,
            }
        } else {
            let halves = Decimal::unit(-1).times(5);
            for step in halves
                .into_iter()
                .chain((1..18).map(|places| Decimal::unit(-places)))
            {
                if let Ok(value) = self.count_through(kind, literals, &range, step, tries / 8) {
                    return Ok(value);
                }
            }
        }
        let mut edges = range.edges().into_iter();
        let found = edges.find_map(|number| self.fitting(kind, literals, number));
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
        let mut unsolved = Unsolved::Conflict(Decisions::of(literals));
        for (tried, factor) in outwards(range.factors(step)).enumerate() {
            if tried == tries || !self.spend(1) {
                return Err(Unsolved::Unknown);
            }
            let exact = step.times(factor).ok_or(Unsolved::Unknown)?;
            let number = exact.to_number().ok_or(Unsolved::Unknown)?;
            if Decimal::of(&number) != exact && factor != 0 {
                unsolved = Unsolved::Unknown;
            }
            if let Some(value) = self.fitting(kind, literals, number) {
                return Ok(value);
            }
        }
        Err(unsolved)
    }

    pub(super) fn fitting(
        &self,
        kind: Kinds,
        literals: &[Literal],
        number: Number,
    ) -> Option<Value> {
        let value = written_as(number.into(), kind);
        (kind_of(&value) == kind && self.fits(literals, &value)).then_some(value)
    }
}
