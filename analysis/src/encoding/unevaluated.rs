//! `unevaluatedProperties` and `unevaluatedItems`, spelt out for each set of branches that may match.

use std::rc::Rc;

use indexmap::IndexMap;
use schemabind_model::graph::{Draft, NodeId};

use super::{Encoding, Form, Site};
use crate::logic::{Formula, Term};

/// Each open-ended cover that depends on a branch doubles the formula.
const MOST_CONDITIONS: usize = 10;

/// Members or items that some keyword evaluates.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Cover {
    /// The member of this name.
    Name(Rc<str>),
    /// The members whose keys satisfy this.
    Keys(Formula),
    /// So many first items.
    Prefix(usize),
    /// The items that satisfy this.
    Items(Formula),
}

/// For each cover, the condition under which it counts.
pub type Covers = IndexMap<Cover, Formula>;

impl Encoding<'_> {
    pub(super) fn unevaluated_members(&mut self, site: Site, form: Form, of: Formula) -> Formula {
        let mut named = Vec::new();
        let mut open = Vec::new();
        for (cover, condition) in self.covers(site, form).iter() {
            match cover {
                Cover::Name(name) => named.push((name.clone(), *condition)),
                Cover::Keys(keys) => open.push((*keys, *condition)),
                _ => {}
            }
        }
        let names = self.logic().named(named.iter().map(|(name, _)| name));
        let mut parts = vec![self.by_cases(&open, &mut |encoding, covered| {
            let keys = encoding.logic().any(covered.iter().copied().chain([names]));
            encoding.every_member(!keys, of)
        })];
        let logic = self.logic();
        // A named member is fine if some cover takes it, or if its value satisfies the keyword.
        for (name, condition) in named {
            let matching = open
                .iter()
                .filter(|(keys, _)| logic.holds_for_key(*keys, &name));
            let mut ways: Vec<_> = matching.map(|(_, condition)| *condition).collect();
            ways.extend([condition, logic.atom(Term::Member(name, of))]);
            parts.push(logic.any(ways));
        }
        logic.all(parts)
    }

    pub(super) fn unevaluated_items(&mut self, site: Site, form: Form, of: Formula) -> Formula {
        let covers = self.covers(site, form);
        // Each cover becomes a number of first items, and a formula for the items that it takes anywhere.
        let open = covers.iter().filter_map(|(cover, condition)| match cover {
            Cover::Prefix(length) => Some(((*length, Formula::FALSE), *condition)),
            Cover::Items(items) => Some(((0, *items), *condition)),
            _ => None,
        });
        self.by_cases(&open.collect::<Vec<_>>(), &mut |encoding, covered| {
            let from = covered.iter().map(|(length, _)| *length).max();
            let allowed = covered.iter().map(|(_, items)| *items).chain([of]);
            let allowed = encoding.logic().any(allowed);
            !encoding.count(from.unwrap_or(0), 1, !allowed)
        })
    }

    /// The formula "for some set of `covers` whose conditions hold, `rest` holds of that set". `rest`
    /// makes the demand on the members or items that the set leaves unevaluated.
    fn by_cases<T: Copy>(
        &mut self,
        covers: &[(T, Formula)],
        rest: &mut dyn FnMut(&mut Self, &[T]) -> Formula,
    ) -> Formula {
        let is_certain = |(_, condition): &&(T, Formula)| *condition == Formula::TRUE;
        let (mut certain, mut open): (Vec<&(T, Formula)>, Vec<_>) =
            covers.iter().partition(is_certain);
        if open.len() > MOST_CONDITIONS {
            // Taking the others as met makes the formula too lenient, so a conflict proves nothing.
            self.solver.give_up_proofs();
            certain.extend(open.split_off(MOST_CONDITIONS));
        }
        let mut cases = Vec::new();
        // Each bit of `set` says whether one open cover counts.
        for set in 0..1_usize << open.len() {
            let chosen = open
                .iter()
                .enumerate()
                .filter(|(bit, _)| set >> bit & 1 == 1);
            let chosen = chosen.map(|(_, cover)| cover).chain(&certain);
            let (covered, mut conditions): (Vec<_>, Vec<_>) = chosen.map(|it| **it).unzip();
            // The conditions of the certain covers come last, and are taken as met.
            conditions.truncate(conditions.len() - certain.len());
            conditions.push(rest(self, &covered));
            cases.push(self.logic().all(conditions));
        }
        self.logic().any(cases)
    }

    /// Whether two nodes leave the same members and items to their `unevaluated*` keywords.
    pub fn evaluate_alike(&mut self, one: Site, other: Site) -> bool {
        let [one, other] = [one, other].map(|site| self.covers(site, Form::Original));
        self.fill_slots();
        one == other
    }

    /// What a node evaluates if it holds, apart from its own `unevaluated*` keywords.
    fn covers(&mut self, site: Site, form: Form) -> Rc<Covers> {
        // A reference shares its target's class, but sees the target's `unevaluated*` keywords.
        let key = (self.number(site), self.key(site, form).1);
        if let Some(known) = self.lowered(key.1).covers.get(&key) {
            return known.clone();
        }
        let own = self.own_covers(site, form).into_iter();
        let mut ways = IndexMap::<_, Vec<_>>::new();
        ways.extend(own.map(|cover| (cover, vec![Formula::TRUE])));
        for (id, condition) in self.conditional_subschemas(site, form) {
            let child = self.node(site.to(id));
            // A subschema with an `unevaluated*` keyword of its own leaves nothing to its parent.
            let everything = [
                (child.unevaluated_properties).map(|_| Cover::Keys(Formula::TRUE)),
                child.unevaluated_items.map(|_| Cover::Items(Formula::TRUE)),
            ];
            let everything = everything.into_iter().flatten();
            let mut covers = Covers::clone(&self.covers(site.to(id), form));
            covers.extend(everything.map(|cover| (cover, Formula::TRUE)));
            for (cover, inner) in covers {
                let way = self.logic().all([condition, inner]);
                ways.entry(cover).or_default().push(way);
            }
        }
        let covers = ways.into_iter();
        let covers = covers.map(|(cover, ways)| (cover, self.logic().any(ways)));
        let covers = Rc::new(covers.collect::<Covers>());
        self.lowered(key.1).covers.insert(key, covers.clone());
        covers
    }

    fn own_covers(&mut self, site: Site, form: Form) -> Vec<Cover> {
        let node = self.node(site);
        let names = node.properties.keys();
        let mut covers: Vec<_> = names
            .map(|name| Cover::Name(name.as_str().into()))
            .collect();
        for (pattern, _) in &node.pattern_properties {
            covers.push(Cover::Keys(self.matching(site, *pattern)));
        }
        covers.extend((node.additional_properties).map(|_| Cover::Keys(Formula::TRUE)));
        covers.extend(node.items.map(|_| Cover::Items(Formula::TRUE)));
        let prefix = Some(node.prefix_items.len()).filter(|length| *length > 0);
        covers.extend(prefix.map(Cover::Prefix));
        if let Some(id) = node.contains.filter(|_| node.draft == Draft::V2020) {
            covers.push(Cover::Items(self.below(site.to(id), form)));
        }
        covers
    }

    /// The subschemas on the same value, each with the condition under which it evaluates anything.
    fn conditional_subschemas(&mut self, site: Site, form: Form) -> Vec<(NodeId, Formula)> {
        let node = self.node(site);
        let mut found: Vec<_> = node.conjuncts().map(|id| (id, Formula::TRUE)).collect();
        for &id in node.any_of.iter().chain(&node.one_of) {
            found.push((id, self.lower(site.to(id), form)));
        }
        if let Some(id) = node.condition {
            let met = self.lower(site.to(id), form);
            let unmet = !self.lower(site.to(id), form.flipped());
            found.push((id, met));
            found.extend(node.then.map(|then| (then, met)));
            found.extend(node.otherwise.map(|otherwise| (otherwise, unmet)));
        }
        for (name, id) in &node.dependent_schemas {
            found.push((*id, self.logic().atom(Term::Has(name.as_str().into()))));
        }
        found
    }
}
