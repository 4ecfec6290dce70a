//! Builds an object: the members that must exist by name, then a key for each that must exist
//! under some name.

use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use schemabind_model::graph::Kinds;

use super::literals::Sizes;
use super::{Built, Literal, Solver, Subgoal, Unsolved};
use crate::logic::{Formula, Logic, Term};

type Name = Rc<str>;
/// The members that the object is to have.
type Chosen = IndexMap<Name, Subgoal>;
/// Goes on with a key and what its value must satisfy.
type Take<'f, T> = dyn FnMut(&mut Solver, Name, Subgoal) -> Result<T, Unsolved> + 'f;

/// Members by a condition on their key, with what their values must satisfy.
#[derive(Clone, Copy)]
pub struct Group {
    pub keys: Formula,
    pub values: Subgoal,
}

/// What the literals say about an object.
pub struct Members {
    pub sizes: Sizes,
    /// What each named member must satisfy, if it is there.
    pub named: IndexMap<Name, Vec<Subgoal>, RandomState>,
    /// The members that must be there.
    present: Vec<Name>,
    /// Every member of each group must have such a value.
    pub all: Vec<Group>,
    /// Each group must have at least one member with such a value.
    some: Vec<Group>,
}

impl Members {
    pub fn of(literals: &[Literal]) -> Result<Self, Unsolved> {
        let mut members = Self {
            sizes: Sizes::of(literals)?,
            named: IndexMap::default(),
            present: Vec::new(),
            all: Vec::new(),
            some: Vec::new(),
        };
        for literal in literals {
            // A denied `Has` is a member that must satisfy `false`; a denied `Member` must exist.
            let (name, of, present) = match &literal.term {
                Term::Has(name) => (name, Formula::TRUE, literal.is_affirmed()),
                Term::Member(name, of) => (name, *of, !literal.is_affirmed()),
                &Term::Every { keys, values } => {
                    let values = literal.subgoal(values.signed(literal.is_affirmed()));
                    let groups = if literal.is_affirmed() {
                        &mut members.all
                    } else {
                        &mut members.some
                    };
                    groups.push(Group { keys, values });
                    continue;
                }
                _ => continue,
            };
            let subgoals = members.named.entry(name.clone()).or_default();
            subgoals.push(literal.subgoal(of.signed(literal.is_affirmed())));
            if present {
                members.present.push(name.clone());
            }
        }
        Ok(members)
    }

    /// What the member of this name must satisfy, if there is one.
    pub fn subgoal(&self, logic: &mut Logic, name: &str) -> Subgoal {
        let groups = self.all.iter();
        let groups = groups.filter(|group| logic.holds_for_key(group.keys, name));
        let mut subgoals: Vec<_> = groups.map(|group| group.values).collect();
        subgoals.extend(self.named.get(name).into_iter().flatten());
        Subgoal::all(logic, subgoals)
    }
}

impl Solver {
    pub(super) fn build_object(&mut self, literals: &[Literal]) -> Built {
        let members = Members::of(literals)?;
        let mut chosen = Chosen::new();
        let mut unknown = false;
        for name in &members.present {
            self.charge(members.all.len())?;
            // The subgoal rests on the literal that demands the member too, as that is among its parts.
            let subgoal = members.subgoal(&mut self.logic, name);
            match self.solve_subgoal(subgoal) {
                Err(conflict @ Unsolved::Conflict(_)) => return Err(conflict),
                outcome => unknown |= outcome.is_err(),
            }
            chosen.insert(name.clone(), subgoal);
        }
        // A group that fails alone is found before the others are tried in every order.
        for group in members
            .some
            .iter()
            .filter(|_| unknown || members.some.len() > 1)
        {
            let alone = self.with_key(&members, &chosen, *group, &[], &mut |_, _, _| Ok(()));
            if let Err(conflict @ Unsolved::Conflict(_)) = alone {
                return Err(conflict);
            }
        }
        self.add_members(&members, &members.some, chosen)
    }

    /// Adds a member for each group in `some`, then others until the object is large enough.
    fn add_members(&mut self, members: &Members, some: &[Group], mut chosen: Chosen) -> Built {
        let sizes = members.sizes;
        if chosen.len() as u64 > sizes.most {
            let why = chosen
                .values()
                .fold(sizes.why_most, |why, subgoal| why | subgoal.why);
            return Err(Unsolved::Conflict(why));
        }
        if let Some((group, others)) = some.split_first() {
            return self.with_key(
                members,
                &chosen,
                *group,
                others,
                &mut |solver, name, subgoal| {
                    let mut more = chosen.clone();
                    more.insert(name, subgoal);
                    solver.nested(|solver| solver.add_members(members, others, more))
                },
            );
        }
        while (chosen.len() as u64) < sizes.least {
            let keys = !self.logic.named(chosen.keys());
            let values = Subgoal::NOTHING;
            let group = Group { keys, values };
            let added = self.with_key(members, &chosen, group, &[], &mut |_, name, subgoal| {
                Ok((name, subgoal))
            });
            let (name, subgoal) = added.map_err(|unsolved| unsolved.given(sizes.why_least))?;
            chosen.insert(name, subgoal);
        }
        let member =
            |(name, subgoal): (Name, Subgoal)| Ok((name.to_string(), self.solve_subgoal(subgoal)?));
        chosen.into_iter().map(member).collect()
    }

    /// Offers `take` each key that could hold a member of `group`, until it succeeds. The `later`
    /// groups are those that still need a member after this one.
    fn with_key<T>(
        &mut self,
        members: &Members,
        chosen: &Chosen,
        group: Group,
        later: &[Group],
        take: &mut Take<T>,
    ) -> Result<T, Unsolved> {
        let mut unsolved = Unsolved::Conflict(group.values.why);
        let unchosen = members
            .named
            .keys()
            .filter(|name| !chosen.contains_key(*name));
        let names: Vec<_> = chosen.keys().chain(unchosen).collect();
        self.charge(names.len() * 2)?;
        for &name in &names {
            if !self.logic.holds_for_key(group.keys, name) {
                continue;
            }
            let known = chosen.get(name).copied();
            let known = known.unwrap_or_else(|| members.subgoal(&mut self.logic, name));
            let subgoal = Subgoal::all(&mut self.logic, [known, group.values]);
            match self
                .solve_subgoal(subgoal)
                .and_then(|_| take(self, name.clone(), subgoal))
            {
                Ok(taken) => return Ok(taken),
                Err(other) => unsolved = unsolved.or(other),
            }
        }

        let unnamed = [self.logic.kind(Kinds::STRING), !self.logic.named(names)];
        let keys = self.logic.all(unnamed.into_iter().chain([group.keys]));
        // The group that shares its keys with this one is the likeliest to end in a conflict.
        let mut dividers = members.all.clone();
        dividers.sort_by_key(|divider| divider.keys != group.keys);
        dividers.extend(later.iter().map(|it| Group {
            values: Subgoal::NOTHING,
            ..*it
        }));
        self.with_unnamed_key(Group { keys, ..group }, &dividers, take)
            .map_err(|other| unsolved.or(other))
    }

    /// The same for the keys that no literal names. They are divided into regions, inside or outside
    /// each of the `dividers` in turn. All keys of a region have the same demands on their values,
    /// so one key for each region is enough.
    fn with_unnamed_key<T>(
        &mut self,
        group: Group,
        dividers: &[Group],
        take: &mut Take<T>,
    ) -> Result<T, Unsolved> {
        let mut unsolved = Unsolved::NEVER;
        // Each region has the number of dividers so far, its keys, and the demand on their values.
        let mut regions = vec![(0, group.keys, group.values)];
        while let Some((divided, keys, subgoal)) = regions.pop() {
            self.charge(1)?;
            let (value, key) = match self.solve_subgoal(subgoal) {
                Err(conflict @ Unsolved::Conflict(_)) => (Err(conflict), Err(conflict)),
                value => (value, self.solve(keys)),
            };
            let outcome = match (key, dividers.get(divided)) {
                (Err(conflict @ Unsolved::Conflict(_)), _) => Err(conflict),
                (_, Some(divider)) => {
                    let inside = Subgoal::all(&mut self.logic, [subgoal, divider.values]);
                    regions.push((divided + 1, self.logic.all([keys, divider.keys]), inside));
                    regions.push((divided + 1, self.logic.all([keys, !divider.keys]), subgoal));
                    continue;
                }
                (key, None) => (value.and(key))
                    .and_then(|key| take(self, key.as_str().unwrap_or_default().into(), subgoal)),
            };
            match outcome {
                Ok(taken) => return Ok(taken),
                Err(other) => unsolved = unsolved.or(other),
            }
        }
        Err(unsolved)
    }
}
