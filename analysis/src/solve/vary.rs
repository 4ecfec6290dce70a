//! Random values: a random case of the formula, grown by what the formula leaves free.

use schemabind::Value;
use schemabind_model::graph::Kinds;

use super::array::Items;
use super::decimal::Decimal;
use super::literals::Sizes;
use super::number::{Range, written_as};
use super::object::{Group, Members};
use super::{Literal, Solver, kinds};
use crate::logic::{Formula, Term, WHOLE_FLOAT, kind_of};
use crate::numbers::{LARGEST_SAFE, is_portable};

/// Decisions taken at random for one value, so that every branch of a union gets its turn.
const RANDOM_DECISIONS: usize = 4;
const FUEL: usize = 400_000;
/// Further down, values are the simplest ones.
const MOST_DEPTH: usize = 12;

impl Solver {
    /// A random value for `goal`, with about `size` optional parts.
    pub fn vary(&mut self, goal: Formula, size: usize) -> Option<Value> {
        self.refuel(FUEL);
        self.shuffles = false;
        let value = self.varied(goal, size, 0)?;
        self.logic.holds(goal, &value).then_some(value)
    }

    fn varied(&mut self, goal: Formula, size: usize, depth: usize) -> Option<Value> {
        if depth == MOST_DEPTH {
            return self.solve(goal).ok();
        }
        let order = self.random_kinds(goal);
        // Deep down and at size 0, the simplest value will do.
        let random_decisions = if size > 0 || depth < 4 {
            RANDOM_DECISIONS
        } else {
            0
        };
        let (mut value, literals) = self.search_kinds(goal, order, random_decisions).ok()?;
        match kind_of(&value) {
            Kinds::OBJECT => self.grow_object(goal, &literals, &mut value, size, depth),
            Kinds::ARRAY => self.grow_array(goal, &literals, &mut value, size, depth),
            // A random scalar may miss what the literals do not say, so it gets a few tries.
            kind => (0..4).find_map(|_| {
                let scalar = self.random_scalar(kind, &literals)?;
                self.logic.holds(goal, &scalar).then(|| value = scalar)
            }),
        };
        Some(value)
    }

    /// The kinds in a random order, in which the unusual ones mostly come last.
    fn random_kinds(&mut self, goal: Formula) -> [Kinds; 8] {
        let mut order = kinds();
        self.random.shuffle(&mut order);
        // A schema without `type` still means the kind that its keywords are about.
        if self.random.u8(..8) > 0 && goal != Formula::TRUE && self.is_untyped(goal) {
            order.sort_by_key(|kind| self.logic.restrict(goal, *kind) == Formula::TRUE);
        }
        if !self.whole_floats || self.random.u8(..4) > 0 {
            order.sort_by_key(|kind| *kind == *WHOLE_FLOAT);
        }
        order
    }

    /// Whether `goal` takes any value of several unrelated kinds, as a schema without `type` does.
    fn is_untyped(&mut self, goal: Formula) -> bool {
        let kinds = [Kinds::NULL, Kinds::BOOLEAN, Kinds::FRACTION];
        (kinds.into_iter()).all(|kind| self.logic.restrict(goal, kind) == Formula::TRUE)
    }

    fn random_scalar(&mut self, kind: Kinds, literals: &[Literal]) -> Option<Value> {
        for literal in literals.iter().filter(|literal| literal.is_affirmed()) {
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
        // The factor is within `reach` of the allowed one that is nearest to zero.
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

    /// Gives an array random items, and a few more than it has. The `size` is shared among them.
    fn grow_array(
        &mut self,
        goal: Formula,
        literals: &[Literal],
        value: &mut Value,
        size: usize,
        depth: usize,
    ) -> Option<()> {
        let items = Items::of(&mut self.logic, literals).ok()?;
        let length = value.as_array()?.len() + self.random.usize(..=size.min(3));
        let length = (length as u64).min(items.sizes.most).min(32) as usize;
        for position in 0..length {
            let share = size.saturating_sub(1) / length;
            let item = self.varied(items.subgoal(position).formula, share, depth + 1)?;
            self.attempt(goal, value, |array| match array {
                Value::Array(items) if position < items.len() => items[position] = item,
                Value::Array(items) => items.push(item),
                _ => {}
            });
        }
        Some(())
    }

    /// Gives an object random values, and some optional members. The `size` is shared among them.
    fn grow_object(
        &mut self,
        goal: Formula,
        literals: &[Literal],
        value: &mut Value,
        size: usize,
        depth: usize,
    ) -> Option<()> {
        let members = Members::of(literals).ok()?;
        let mut keys: Vec<_> = value.as_object()?.keys().map(str::to_owned).collect();
        let mut optional: Vec<_> = members.named.keys().map(|name| name.to_string()).collect();
        optional.retain(|name| value.get(name).is_none());
        optional.extend(self.random_keys(&members, size));
        self.random.shuffle(&mut optional);
        optional.truncate(self.random.usize(..=optional.len().min(size).min(8)));
        let share = (size - optional.len()) * 2 / (keys.len() + optional.len() + 1);
        keys.extend(optional);
        for key in keys {
            let subgoal = members.subgoal(&mut self.logic, &key);
            if let Some(member) = self.varied(subgoal.formula, share, depth + 1) {
                self.attempt(goal, value, |object| object[key.as_str()] = member);
            }
        }
        Some(())
    }

    /// Up to `most` keys for members that the object does not name.
    fn random_keys(&mut self, members: &Members, most: usize) -> Vec<String> {
        let (closed, open): (Vec<&Group>, Vec<_>) =
            (members.all.iter()).partition(|group| group.values.formula == Formula::FALSE);
        // Each open group gets two keys. An object that names members seldom gets any other.
        let mut wanted: Vec<_> = open.iter().flat_map(|group| [group.keys; 2]).collect();
        if members.named.is_empty() || self.random.u8(..8) == 0 {
            wanted.push(Formula::TRUE);
        }
        // A key must also avoid the groups that can have no member.
        let mut allowed: Vec<_> = closed.iter().map(|group| !group.keys).collect();
        allowed.push(self.logic.kind(Kinds::STRING));
        let key = |keys| {
            let goal = self.logic.all(allowed.iter().copied().chain([keys]));
            Some(self.varied(goal, 0, 0)?.as_str()?.to_owned())
        };
        wanted.into_iter().take(most).filter_map(key).collect()
    }
}
