//! Random values: a random case of the formula, grown by what the formula leaves free.

use schemabind::Value;
use schemabind_model::graph::Kinds;

use super::array::Items;
use super::decimal::Decimal;
use super::literals::Sizes;
use super::number::{Range, written_as};
use super::object::Members;
use super::{Literal, Solver, kinds};
use crate::logic::{Formula, Term, WHOLE_FLOAT, kind_of};
use crate::numbers::{LARGEST_SAFE, is_portable};

/// Decisions taken at random for one value, so that every branch of a union gets its turn.
const RANDOM_DECISIONS: usize = 4;
const FUEL: usize = 400_000;
const MOST_DEPTH: usize = 12;

impl Solver {
    /// A random value for `goal`, with about `room` optional parts.
    pub fn vary(&mut self, goal: Formula, room: usize) -> Option<Value> {
        self.refuel(FUEL);
        self.shuffles = false;
        let value = self.varied(goal, room, 0)?;
        self.logic.holds(goal, &value).then_some(value)
    }

    fn varied(&mut self, goal: Formula, room: usize, depth: usize) -> Option<Value> {
        if depth == MOST_DEPTH {
            return self.solve(goal).ok();
        }
        let mut order = kinds();
        self.random.shuffle(&mut order);
        // A schema without `type` still means the kind that its keywords are about.
        if self.random.u8(..8) > 0 {
            order.sort_by_key(|kind| match self.logic.restrict(goal, *kind) {
                Formula::TRUE => goal != Formula::TRUE && self.is_untyped(goal),
                _ => false,
            });
        }
        if !self.whole_floats || self.random.u8(..4) > 0 {
            order.sort_by_key(|kind| *kind == *WHOLE_FLOAT);
        }
        let random_decisions = if room > 0 || depth < 4 {
            RANDOM_DECISIONS
        } else {
            0
        };
        let (mut value, literals) = self.search_kinds(goal, order, random_decisions).ok()?;
        match kind_of(&value) {
            Kinds::OBJECT => self.grow_object(goal, &literals, &mut value, room, depth),
            Kinds::ARRAY => self.grow_array(goal, &literals, &mut value, room, depth),
            kind => (0..4).find_map(|_| {
                let scalar = self.random_scalar(kind, &literals)?;
                self.logic.holds(goal, &scalar).then(|| value = scalar)
            }),
        };
        Some(value)
    }

    fn is_untyped(&mut self, goal: Formula) -> bool {
        let kinds = [Kinds::NULL, Kinds::BOOLEAN, Kinds::FRACTION];
        (kinds.into_iter()).all(|kind| self.logic.restrict(goal, kind) == Formula::TRUE)
    }

    fn random_scalar(&mut self, kind: Kinds, literals: &[Literal]) -> Option<Value> {
        for literal in literals.iter().filter(|literal| literal.holds()) {
            if let Term::Listed(scalars) = &literal.term {
                return written_as(self.random.choice(&scalars.values)?.clone(), kind);
            }
        }
        match kind {
            Kinds::NULL => None,
            Kinds::BOOLEAN => Some(self.random.bool().into()),
            Kinds::STRING => self.random_string(literals),
            _ => self.random_number(kind, literals),
        }
    }

    fn random_string(&mut self, literals: &[Literal]) -> Option<Value> {
        let sizes = Sizes::of(literals).ok()?;
        let language = self.language(literals, true)?;
        let choices = [4, 12, 12, 40][self.random.usize(..4)];
        let lengths = language.lengths(sizes.least, sizes.most.min(1 << 16));
        let lengths: Vec<_> = lengths.take(choices).collect();
        let length = self.random.choice(lengths)?;
        let tame = self.random.u8(..4) > 0;
        Some(language.walk(length, tame, &mut self.random).into())
    }

    fn random_number(&mut self, kind: Kinds, literals: &[Literal]) -> Option<Value> {
        let range = Range::of(kind, literals);
        let fine = Decimal::unit(-[1, 2, 3, 9][self.random.usize(..4)]);
        let step = range.step().unwrap_or(fine);
        let [low, high] = range.factors(step);
        let reach = [10, 100, 100, 100_000, 1 << 33, LARGEST_SAFE.into()][self.random.usize(..6)];
        let centre = low.unwrap_or(i128::MIN).max(0.min(high.unwrap_or(0)));
        let low = centre.saturating_sub(reach).max(low.unwrap_or(i128::MIN));
        let high = centre.saturating_add(reach).min(high.unwrap_or(i128::MAX));
        let factor = (low <= high).then(|| self.random.i128(low..=high))?;
        let number = step.times(factor)?.to_number()?;
        // A number that some readers would round is taken only where the bounds call for one.
        let is_usable = is_portable(number) || !is_portable(step.times(centre)?.to_number()?);
        self.fitting(kind, literals, number).filter(|_| is_usable)
    }

    /// Makes a change to `value`, and keeps it if the goal still holds.
    fn attempt(&mut self, goal: Formula, value: &mut Value, change: impl FnOnce(&mut Value)) {
        let mut changed = value.clone();
        change(&mut changed);
        if self.spend(crate::document::size(&changed)) && self.logic.holds(goal, &changed) {
            *value = changed;
        }
    }

    fn grow_array(
        &mut self,
        goal: Formula,
        literals: &[Literal],
        value: &mut Value,
        room: usize,
        depth: usize,
    ) -> Option<()> {
        let items = Items::of(&mut self.logic, literals).ok()?;
        let length = value.as_array()?.len() + self.random.usize(..=room.min(3));
        let length = (length as u64).min(items.sizes.most).min(32) as usize;
        for position in 0..length {
            let share = room.saturating_sub(1) / length;
            let item = self.varied(items.subgoal(position).formula, share, depth + 1)?;
            self.attempt(goal, value, |array| match array {
                Value::Array(items) if position < items.len() => items[position] = item,
                Value::Array(items) => items.push(item),
                _ => {}
            });
        }
        Some(())
    }

    fn grow_object(
        &mut self,
        goal: Formula,
        literals: &[Literal],
        value: &mut Value,
        room: usize,
        depth: usize,
    ) -> Option<()> {
        let members = Members::of(literals).ok()?;
        let mut keys: Vec<_> = value.as_object()?.keys().map(str::to_owned).collect();
        let mut optional: Vec<_> = members.named.keys().map(|name| name.to_string()).collect();
        optional.retain(|name| value.get(name).is_none());
        let open = members
            .all
            .iter()
            .filter(|group| group.values.formula != Formula::FALSE);
        let mut open: Vec<_> = open.flat_map(|group| [group.keys; 2]).collect();
        if members.named.is_empty() || self.random.u8(..8) == 0 {
            open.push(Formula::TRUE);
        }
        // A key must also avoid the groups that can have no member.
        let closed = members
            .all
            .iter()
            .filter(|group| group.values.formula == Formula::FALSE);
        let mut allowed: Vec<_> = closed.map(|group| !group.keys).collect();
        allowed.push(self.logic.kind(Kinds::STRING));
        for group in open.into_iter().take(room) {
            let key = self.logic.all(allowed.iter().copied().chain([group]));
            let key = self.varied(key, 0, 0);
            optional.extend(key.and_then(|key| key.as_str().map(str::to_owned)));
        }
        self.random.shuffle(&mut optional);
        optional.truncate(self.random.usize(..=optional.len().min(room).min(8)));
        let share = (room - optional.len()) * 2 / (keys.len() + optional.len() + 1);
        keys.extend(optional);
        for key in keys {
            let subgoal = members.subgoal(&mut self.logic, &key);
            if let Some(member) = self.varied(subgoal.formula, share, depth + 1) {
                self.attempt(goal, value, |object| object[key.as_str()] = member);
            }
        }
        Some(())
    }
}
