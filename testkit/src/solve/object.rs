//! Builds an object: the members that must exist by name, then a key for each that must exist
//! under some name.

use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use schemabind_model::graph::Kinds;

use super::reasons::Sizes;
use super::{Built, Fact, Need, Solver, Stuck};
use crate::logic::{Formula, Logic, Term};

type Name = Rc<str>;
/// The members that the object is to have.
type Chosen = IndexMap<Name, Need>;

/// Members by a condition on their key, with what their values must satisfy.
#[derive(Clone, Copy)]
pub struct Group {
    pub keys: Formula,
    pub values: Need,
}

/// What the facts say about an object.
pub struct Members {
    pub sizes: Sizes,
    pub named: IndexMap<Name, Vec<Need>, RandomState>,
    present: Vec<Name>,
    /// Every member of each.
    pub all: Vec<Group>,
    /// At least one member of each.
    some: Vec<Group>,
}

impl Members {
    pub fn of(facts: &[Fact]) -> Result<Self, Stuck> {
        let mut members = Self {
            sizes: Sizes::of(facts)?,
            named: IndexMap::default(),
            present: Vec::new(),
            all: Vec::new(),
            some: Vec::new(),
        };
        for fact in facts {
            let (name, of, present) = match &fact.term {
                Term::Has(name) => (name, Formula::TRUE, fact.holds()),
                Term::Member(name, of) => (name, *of, !fact.holds()),
                &Term::Every { keys, values } => {
                    let values = fact.need(values.signed(fact.holds()));
                    let groups = [&mut members.some, &mut members.all];
                    groups[usize::from(fact.holds())].push(Group { keys, values });
                    continue;
                }
                _ => continue,
            };
            let needs = members.named.entry(name.clone()).or_default();
            needs.push(fact.need(of.signed(fact.holds())));
            if present {
                members.present.push(name.clone());
            }
        }
        Ok(members)
    }

    /// What the member of this name must satisfy, if there is one.
    pub fn need(&self, logic: &mut Logic, name: &str) -> Need {
        let groups = self.all.iter();
        let groups = groups.filter(|group| logic.holds_for_key(group.keys, name));
        let mut needs: Vec<_> = groups.map(|group| group.values).collect();
        needs.extend(self.named.get(name).into_iter().flatten());
        Need::all(logic, needs)
    }
}

impl Solver {
    pub(super) fn build_object(&mut self, facts: &[Fact]) -> Built {
        let members = Members::of(facts)?;
        let (mut chosen, mut unknown) = (Chosen::new(), false);
        for name in &members.present {
            self.charge(members.all.len())?;
            // The need rests on the fact that demands the member too, as that is among its parts.
            let need = members.need(&mut self.logic, name);
            match self.meet(need) {
                Err(conflict @ Stuck::Conflict(_)) => return Err(conflict),
                outcome => unknown |= outcome.is_err(),
            }
            chosen.insert(name.clone(), need);
        }
        // A group that fails alone is found before the others are tried in every order.
        for group in members
            .some
            .iter()
            .filter(|_| unknown || members.some.len() > 1)
        {
            let alone = self.with_key(&members, &chosen, *group, &[], &mut |_, _, _| Ok(()));
            if let Err(conflict @ Stuck::Conflict(_)) = alone {
                return Err(conflict);
            }
        }
        self.add_members(&members, &members.some, chosen)
    }

    fn add_members(&mut self, members: &Members, some: &[Group], mut chosen: Chosen) -> Built {
        let sizes = members.sizes;
        if chosen.len() as u64 > sizes.most {
            let why = chosen
                .values()
                .fold(sizes.why_most, |why, need| why | need.why);
            return Err(Stuck::Conflict(why));
        }
        if let Some((group, others)) = some.split_first() {
            return self.with_key(
                members,
                &chosen,
                *group,
                others,
                &mut |solver, name, need| {
                    let mut more = chosen.clone();
                    more.insert(name, need);
                    solver.nested(|solver| solver.add_members(members, others, more))
                },
            );
        }
        while (chosen.len() as u64) < sizes.least {
            let keys = !self.logic.named(chosen.keys());
            let values = Need::NOTHING;
            let group = Group { keys, values };
            let added = self.with_key(members, &chosen, group, &[], &mut |_, name, need| {
                Ok((name, need))
            });
            let (name, need) = added.map_err(|stuck| stuck.given(sizes.why_least))?;
            chosen.insert(name, need);
        }
        let member = |(name, need): (Name, Need)| Ok((name.to_string(), self.meet(need)?));
        chosen.into_iter().map(member).collect()
    }

    /// Offers `take` each key that could hold a member of `group`, until it succeeds. Of the keys
    /// that no fact names, one stands for all that the other groups do not tell apart.
    fn with_key<T>(
        &mut self,
        members: &Members,
        chosen: &Chosen,
        group: Group,
        later: &[Group],
        take: &mut dyn FnMut(&mut Self, Name, Need) -> Result<T, Stuck>,
    ) -> Result<T, Stuck> {
        let mut stuck = Stuck::Conflict(group.values.why);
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
            let known = known.unwrap_or_else(|| members.need(&mut self.logic, name));
            let need = Need::all(&mut self.logic, [known, group.values]);
            match self.meet(need).and_then(|_| take(self, name.clone(), need)) {
                Ok(taken) => return Ok(taken),
                Err(other) => stuck = stuck.or(other),
            }
        }

        let free = |group: &Group| Group {
            values: Need::NOTHING,
            ..*group
        };
        let mut dividers = members.all.clone();
        dividers.sort_by_key(|divider| divider.keys != group.keys);
        dividers.extend(later.iter().map(free));
        let unnamed = [self.logic.kind(Kinds::STRING), !self.logic.named(names)];
        let keys = self.logic.all(unnamed.into_iter().chain([group.keys]));
        let mut regions = vec![(0, keys, group.values)];
        while let Some((divided, keys, need)) = regions.pop() {
            self.charge(1)?;
            let (value, key) = match self.meet(need) {
                Err(conflict @ Stuck::Conflict(_)) => (Err(conflict), Err(conflict)),
                value => (value, self.solve(keys)),
            };
            let outcome = match (key, dividers.get(divided)) {
                (Err(conflict @ Stuck::Conflict(_)), _) => Err(conflict),
                (_, Some(divider)) => {
                    let inside = Need::all(&mut self.logic, [need, divider.values]);
                    regions.push((divided + 1, self.logic.all([keys, divider.keys]), inside));
                    regions.push((divided + 1, self.logic.all([keys, !divider.keys]), need));
                    continue;
                }
                (key, None) => (value.and(key))
                    .and_then(|key| take(self, key.as_str().unwrap_or_default().into(), need)),
            };
            match outcome {
                Ok(taken) => return Ok(taken),
                Err(other) => stuck = stuck.or(other),
            }
        }
        Err(stuck)
    }
}
