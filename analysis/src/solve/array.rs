//! Builds an array: finds a position for each item that must exist, then fills in the rest.

use schemabind::Value;

use super::literals::Sizes;
use super::{Built, Decisions, Literal, Solver, Subgoal, Unsolved};
use crate::logic::{Formula, Logic, Term};

/// The most items that are built.
const LONGEST: u64 = 1 << 17;

/// A number of items from a position on that satisfy something.
#[derive(Clone, Copy)]
struct ItemCount {
    from: usize,
    count: u64,
    of: Subgoal,
}

/// What the literals say about an array.
pub struct Items {
    pub sizes: Sizes,
    /// The subgoal of each position that differs from those after it, and last that of all the rest.
    subgoals: Vec<Subgoal>,
    /// At least so many.
    wanted: Vec<ItemCount>,
    /// Fewer than so many.
    capped: Vec<ItemCount>,
    /// Whether the items must all differ or must not, and why.
    unique: Option<(bool, Decisions)>,
}

impl Items {
    pub fn of(logic: &mut Logic, literals: &[Literal]) -> Result<Self, Unsolved> {
        let mut items = Self {
            sizes: Sizes::of(literals)?,
            subgoals: Vec::new(),
            wanted: Vec::new(),
            capped: Vec::new(),
            unique: None,
        };
        // The positions that each subgoal is about, and how many first positions differ from the rest.
        let mut spans = Vec::new();
        let mut distinct = 0;
        for literal in literals {
            match literal.term {
                Term::Item(position, of) => {
                    if !literal.is_affirmed() {
                        items.sizes.raise(position as u64 + 1, literal.why);
                    }
                    spans.push((
                        position..position + 1,
                        literal.subgoal(of.signed(literal.is_affirmed())),
                    ));
                    distinct = distinct.max(position + 1);
                }
                Term::Count { from, least, of } => {
                    let counted = ItemCount {
                        from,
                        count: least,
                        of: literal.subgoal(of),
                    };
                    match (literal.is_affirmed(), least) {
                        (true, _) => items.wanted.push(counted),
                        // "Fewer than one" is a demand on every item, which needs no counting.
                        (false, 1) => spans.push((from..usize::MAX, literal.subgoal(!of))),
                        (false, _) => items.capped.push(counted),
                    }
                    distinct = distinct.max(from);
                }
                Term::Unique => items.unique = Some((literal.is_affirmed(), literal.why)),
                _ => {}
            }
        }
        for position in 0..=distinct {
            let here = spans.iter().filter(|(span, _)| span.contains(&position));
            items
                .subgoals
                .push(Subgoal::all(logic, here.map(|(_, subgoal)| *subgoal)));
        }
        items.sizes = items.sizes.checked()?;
        Ok(items)
    }

    pub fn subgoal(&self, position: usize) -> Subgoal {
        self.subgoals[position.min(self.subgoals.len() - 1)]
    }
}

/// The positions that have been given a part to play.
#[derive(Clone)]
struct Layout {
    /// The subgoals of the first positions. Those after them are all alike.
    head: Vec<Subgoal>,
    sizes: Sizes,
    /// Two positions that hold the same value.
    duplicates: Option<(usize, usize)>,
}

impl Layout {
    fn subgoal(&self, items: &Items, position: usize) -> Subgoal {
        (self.head.get(position).copied()).unwrap_or(items.subgoal(position))
    }
}

impl Solver {
    pub(super) fn build_array(&mut self, literals: &[Literal]) -> Built {
        let items = Items::of(&mut self.logic, literals)?;
        let layout = Layout {
            head: items.subgoals[..items.subgoals.len() - 1].to_vec(),
            sizes: items.sizes,
            duplicates: None,
        };
        // A count that fails alone is found before the others are tried in every order.
        for counted in items.wanted.iter().filter(|_| items.wanted.len() > 1) {
            if let Err(conflict @ Unsolved::Conflict(_)) =
                self.lay_out(&items, &[*counted], &layout)
            {
                return Err(conflict);
            }
        }
        self.lay_out(&items, &items.wanted, &layout)
    }

    /// Tries each position for the next item that `wanted` asks for, and goes on with the rest.
    fn lay_out(&mut self, items: &Items, wanted: &[ItemCount], layout: &Layout) -> Built {
        let Some((counted, others)) = wanted.split_first() else {
            return match items.unique {
                Some((false, why)) => self.lay_out_duplicates(items, layout, why),
                _ => self.fill_array(items, layout),
            };
        };
        let mut unsolved = Unsolved::Conflict(counted.of.why);
        for position in counted.from..=layout.head.len() {
            let rest = ItemCount {
                from: position + 1,
                count: counted.count - 1,
                ..*counted
            };
            let rest = Some(rest).filter(|rest| rest.count > 0).into_iter();
            let rest: Vec<_> = rest.chain(others.iter().copied()).collect();
            let outcome = self.nested(|solver| {
                let layout = solver.placed(items, layout, position, counted.of)?;
                solver.lay_out(items, &rest, &layout)
            });
            match outcome {
                Ok(value) => return Ok(value),
                Err(other) => unsolved = unsolved.or(other),
            }
        }
        Err(unsolved)
    }

    /// For a denied `uniqueItems`: tries each pair of positions for the repeated value.
    fn lay_out_duplicates(&mut self, items: &Items, layout: &Layout, why: Decisions) -> Built {
        let mut unsolved = Unsolved::Conflict(why);
        let subgoal = |at| layout.subgoal(items, at);
        // The positions past the head are all alike, so two of them are enough.
        for second in 1..layout.head.len() + 2 {
            for first in 0..second {
                let both = Subgoal::all(&mut self.logic, [subgoal(first), subgoal(second)]);
                let outcome = self.nested(|solver| {
                    let layout = solver.placed(items, layout, first, both)?;
                    let mut layout = solver.placed(items, &layout, second, both)?;
                    layout.duplicates = Some((first, second));
                    solver.fill_array(items, &layout)
                });
                match outcome {
                    Ok(value) => return Ok(value),
                    Err(other) => unsolved = unsolved.or(other),
                }
            }
        }
        Err(unsolved)
    }

    /// The layout in which the item at `at` exists and meets `subgoal` too, if any value does.
    fn placed(
        &mut self,
        items: &Items,
        layout: &Layout,
        at: usize,
        subgoal: Subgoal,
    ) -> Result<Layout, Unsolved> {
        self.charge(layout.head.len())?;
        let mut layout = layout.clone();
        layout.sizes.raise(at as u64 + 1, subgoal.why);
        layout.sizes.checked()?;
        let known = layout.head.len();
        layout.head.extend((known..=at).map(|at| items.subgoal(at)));
        layout.head[at] = Subgoal::all(&mut self.logic, [layout.head[at], subgoal]);
        self.solve_subgoal(layout.head[at])?;
        Ok(layout)
    }

    /// The shortest array of a layout.
    fn fill_array(&mut self, items: &Items, layout: &Layout) -> Built {
        let length = layout.sizes.least;
        let why = layout.sizes.why_least;
        let subgoal = |at| layout.subgoal(items, at);
        let subgoals: Vec<_> = (0..length.min(LONGEST) as usize).map(subgoal).collect();
        let mut values = Vec::new();
        for subgoal in &subgoals {
            values.push(
                self.solve_subgoal(*subgoal)
                    .map_err(|unsolved| unsolved.given(why))?,
            );
        }
        // This comes after the items, since a conflict in one of them is a proof at any length.
        if length > LONGEST {
            return Err(Unsolved::Unknown);
        }
        let why = subgoals.iter().fold(why, |why, subgoal| why | subgoal.why);
        let mut narrowed = subgoals.clone();
        for (order, cap) in items.capped.iter().enumerate() {
            let forced = self.avoid(cap, &mut narrowed, &mut values)?;
            if forced >= cap.count {
                // An earlier cap has made choices that others could have made differently.
                let conflict = Unsolved::Conflict(why | cap.of.why);
                return Err(if order == 0 {
                    conflict
                } else {
                    Unsolved::Unknown
                });
            }
        }
        if let Some((true, why_unique)) = items.unique {
            let outcome = self.make_distinct(items, &subgoals, &narrowed, &mut values);
            outcome.map_err(|unsolved| unsolved.given(why | why_unique))?;
        }
        if let Some((first, second)) = layout.duplicates {
            let both = Subgoal::all(&mut self.logic, [narrowed[first], narrowed[second]]);
            values[first] = self.solve_subgoal(both).map_err(|_| Unsolved::Unknown)?;
            values[second] = values[first].clone();
        }
        Ok(values.into())
    }

    /// Keeps as many items as possible out of a count, and counts those that must be in it.
    fn avoid(
        &mut self,
        cap: &ItemCount,
        subgoals: &mut [Subgoal],
        values: &mut [Value],
    ) -> Result<u64, Unsolved> {
        let mut forced = 0;
        for (subgoal, value) in subgoals.iter_mut().zip(values).skip(cap.from) {
            let outside = subgoal.and(&mut self.logic, !cap.of.formula);
            match self.solve_subgoal(outside) {
                Ok(found) => {
                    *subgoal = outside;
                    *value = found;
                }
                Err(Unsolved::Conflict(_)) => forced += 1,
                Err(Unsolved::Unknown) => return Err(Unsolved::Unknown),
            }
        }
        Ok(forced)
    }

    /// Replaces each item with one that differs from all before it. `narrowed` has the `subgoals`
    /// as the caps have left them.
    fn make_distinct(
        &mut self,
        items: &Items,
        subgoals: &[Subgoal],
        narrowed: &[Subgoal],
        values: &mut [Value],
    ) -> Result<(), Unsolved> {
        for position in 1..values.len() {
            self.charge(position)?;
            let fresh = !self.logic.among(&values[..position]);
            let subgoal = narrowed[position].and(&mut self.logic, fresh);
            if let Ok(value) = self.solve_subgoal(subgoal) {
                values[position] = value;
                continue;
            }
            // The pigeonhole principle: a proof needs more positions that share a subgoal than
            // there are values to meet it.
            let mut is_crowded = |shared: Formula| {
                let sharing = |(at, subgoal): &(usize, &Subgoal)| {
                    subgoal.formula == shared || items.subgoal(*at).formula == shared
                };
                let used = values[..position].iter();
                let used = used.filter(|value| self.logic.holds(shared, value)).count();
                let another = self.logic.all([shared, fresh]);
                subgoals.iter().enumerate().filter(sharing).count() > used
                    && matches!(self.solve(another), Err(Unsolved::Conflict(_)))
            };
            let shared = [subgoals[position].formula, items.subgoal(position).formula];
            let crowded = shared.into_iter().any(&mut is_crowded);
            return Err(if crowded {
                Unsolved::NEVER
            } else {
                Unsolved::Unknown
            });
        }
        Ok(())
    }
}
