//! Builds an array: finds a position for each item that must exist, then fills in the rest.

use serde_json::Value;

use super::reasons::Sizes;
use super::{Built, Fact, Need, Solver, Stuck, Why};
use crate::logic::{Formula, Logic, Term};

const LONGEST: u64 = 1 << 17;

/// A number of items from a position on that satisfy something.
#[derive(Clone, Copy)]
struct Tally {
    from: usize,
    count: u64,
    of: Need,
}

/// What the facts say about an array.
pub struct Items {
    pub sizes: Sizes,
    /// The need of each position that differs from those after it, and last that of all the rest.
    needs: Vec<Need>,
    /// At least so many.
    wanted: Vec<Tally>,
    /// Fewer than so many.
    capped: Vec<Tally>,
    /// Whether the items must all differ or must not, and why.
    unique: Option<(bool, Why)>,
}

impl Items {
    pub fn of(logic: &mut Logic, facts: &[Fact]) -> Result<Self, Stuck> {
        let mut items = Self {
            sizes: Sizes::of(facts)?,
            needs: Vec::new(),
            wanted: Vec::new(),
            capped: Vec::new(),
            unique: None,
        };
        let (mut spans, mut special) = (Vec::new(), 0);
        for fact in facts {
            match fact.term {
                Term::Item(position, of) => {
                    if !fact.holds() {
                        items.sizes.raise(position as u64 + 1, fact.why);
                    }
                    spans.push((position..position + 1, fact.need(of.signed(fact.holds()))));
                    special = special.max(position + 1);
                }
                Term::Count { from, least, of } => {
                    let tally = Tally {
                        from,
                        count: least,
                        of: fact.need(of),
                    };
                    match (fact.holds(), least) {
                        (true, _) => items.wanted.push(tally),
                        (false, 1) => spans.push((from..usize::MAX, fact.need(!of))),
                        (false, _) => items.capped.push(tally),
                    }
                    special = special.max(from);
                }
                Term::Unique => items.unique = Some((fact.holds(), fact.why)),
                _ => {}
            }
        }
        for position in 0..=special {
            let here = spans.iter().filter(|(span, _)| span.contains(&position));
            items
                .needs
                .push(Need::all(logic, here.map(|(_, need)| *need)));
        }
        items.sizes = items.sizes.checked()?;
        Ok(items)
    }

    pub fn need(&self, position: usize) -> Need {
        self.needs[position.min(self.needs.len() - 1)]
    }
}

/// The positions that have been given a part to play.
#[derive(Clone)]
struct Layout {
    /// The needs of the first positions. Those after them are all alike.
    head: Vec<Need>,
    sizes: Sizes,
    /// Two positions that hold the same value.
    twins: Option<(usize, usize)>,
}

impl Solver {
    pub(super) fn build_array(&mut self, facts: &[Fact]) -> Built {
        let items = Items::of(&mut self.logic, facts)?;
        let layout = Layout {
            head: items.needs[..items.needs.len() - 1].to_vec(),
            sizes: items.sizes,
            twins: None,
        };
        // A tally that fails alone is found before the others are tried in every order.
        for tally in items.wanted.iter().filter(|_| items.wanted.len() > 1) {
            if let Err(conflict @ Stuck::Conflict(_)) = self.lay_out(&items, &[*tally], &layout) {
                return Err(conflict);
            }
        }
        self.lay_out(&items, &items.wanted, &layout)
    }

    fn lay_out(&mut self, items: &Items, wanted: &[Tally], layout: &Layout) -> Built {
        let Some((tally, others)) = wanted.split_first() else {
            return match items.unique {
                Some((false, why)) => self.lay_out_twins(items, layout, why),
                _ => self.fill_array(items, layout),
            };
        };
        let mut stuck = Stuck::Conflict(tally.of.why);
        for position in tally.from..=layout.head.len() {
            let rest = Tally {
                from: position + 1,
                count: tally.count - 1,
                ..*tally
            };
            let rest = Some(rest).filter(|rest| rest.count > 0).into_iter();
            let rest: Vec<_> = rest.chain(others.iter().copied()).collect();
            let outcome = self.nested(|solver| {
                let layout = solver.placed(items, layout, position, tally.of)?;
                solver.lay_out(items, &rest, &layout)
            });
            match outcome {
                Ok(value) => return Ok(value),
                Err(other) => stuck = stuck.or(other),
            }
        }
        Err(stuck)
    }

    fn lay_out_twins(&mut self, items: &Items, layout: &Layout, why: Why) -> Built {
        let mut stuck = Stuck::Conflict(why);
        let need = |at| layout.head.get(at).copied().unwrap_or(items.need(at));
        for second in 1..layout.head.len() + 2 {
            for first in 0..second {
                let both = Need::all(&mut self.logic, [need(first), need(second)]);
                let outcome = self.nested(|solver| {
                    let layout = solver.placed(items, layout, first, both)?;
                    let mut layout = solver.placed(items, &layout, second, both)?;
                    layout.twins = Some((first, second));
                    solver.fill_array(items, &layout)
                });
                match outcome {
                    Ok(value) => return Ok(value),
                    Err(other) => stuck = stuck.or(other),
                }
            }
        }
        Err(stuck)
    }

    fn placed(
        &mut self,
        items: &Items,
        layout: &Layout,
        at: usize,
        need: Need,
    ) -> Result<Layout, Stuck> {
        self.charge(layout.head.len())?;
        let mut layout = layout.clone();
        layout.sizes.raise(at as u64 + 1, need.why);
        layout.sizes.checked()?;
        let known = layout.head.len();
        layout.head.extend((known..=at).map(|at| items.need(at)));
        layout.head[at] = Need::all(&mut self.logic, [layout.head[at], need]);
        self.meet(layout.head[at])?;
        Ok(layout)
    }

    fn fill_array(&mut self, items: &Items, layout: &Layout) -> Built {
        let (length, why) = (layout.sizes.least, layout.sizes.why_least);
        let need = |at| layout.head.get(at).copied().unwrap_or(items.need(at));
        let needs: Vec<_> = (0..length.min(LONGEST) as usize).map(need).collect();
        let mut values = Vec::new();
        for need in &needs {
            values.push(self.meet(*need).map_err(|stuck| stuck.given(why))?);
        }
        if length > LONGEST {
            return Err(Stuck::Unknown);
        }
        let why = needs.iter().fold(why, |why, need| why | need.why);
        let mut narrowed = needs.clone();
        for (order, cap) in items.capped.iter().enumerate() {
            let forced = self.avoid(cap, &mut narrowed, &mut values)?;
            if forced >= cap.count {
                // An earlier cap has made choices that others could have made differently.
                let conflict = Stuck::Conflict(why | cap.of.why);
                return Err(if order == 0 { conflict } else { Stuck::Unknown });
            }
        }
        if let Some((true, why_unique)) = items.unique {
            let outcome = self.make_distinct(items, &needs, &narrowed, &mut values);
            outcome.map_err(|stuck| stuck.given(why | why_unique))?;
        }
        if let Some((first, second)) = layout.twins {
            let both = Need::all(&mut self.logic, [narrowed[first], narrowed[second]]);
            values[first] = self.meet(both).map_err(|_| Stuck::Unknown)?;
            values[second] = values[first].clone();
        }
        Ok(values.into())
    }

    /// Keeps as many items as possible out of a tally, and counts those that must be in it.
    fn avoid(
        &mut self,
        cap: &Tally,
        needs: &mut [Need],
        values: &mut [Value],
    ) -> Result<u64, Stuck> {
        let mut forced = 0;
        for (need, value) in needs.iter_mut().zip(values).skip(cap.from) {
            let outside = need.and(&mut self.logic, !cap.of.formula);
            match self.meet(outside) {
                Ok(found) => (*need, *value) = (outside, found),
                Err(Stuck::Conflict(_)) => forced += 1,
                Err(Stuck::Unknown) => return Err(Stuck::Unknown),
            }
        }
        Ok(forced)
    }

    fn make_distinct(
        &mut self,
        items: &Items,
        needs: &[Need],
        narrowed: &[Need],
        values: &mut [Value],
    ) -> Result<(), Stuck> {
        for position in 1..values.len() {
            self.charge(position)?;
            let fresh = !self.logic.among(&values[..position]);
            let need = narrowed[position].and(&mut self.logic, fresh);
            if let Ok(value) = self.meet(need) {
                values[position] = value;
                continue;
            }
            // A proof needs more positions that share a need than there are values to meet it.
            let mut is_crowded = |shared: Formula| {
                let sharing = |(at, need): &(usize, &Need)| {
                    need.formula == shared || items.need(*at).formula == shared
                };
                let used = values[..position].iter();
                let used = used.filter(|value| self.logic.holds(shared, value)).count();
                let another = self.logic.all([shared, fresh]);
                needs.iter().enumerate().filter(sharing).count() > used
                    && matches!(self.solve(another), Err(Stuck::Conflict(_)))
            };
            let shared = [needs[position].formula, items.need(position).formula];
            let crowded = shared.into_iter().any(&mut is_crowded);
            return Err(if crowded {
                Stuck::NEVER
            } else {
                Stuck::Unknown
            });
        }
        Ok(())
    }
}
