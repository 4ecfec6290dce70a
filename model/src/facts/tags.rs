//! The property whose string value tells the branches of a union apart.

use std::cmp::Reverse;
use std::sync::Arc;

use schemabind::Value;

use super::Facts;
use crate::graph::{Kinds, Node, NodeId};
use crate::maps::{HashSet, IndexMap, IndexSet};

/// The subschemas that one question may visit.
const FUEL: u32 = 500;

pub(super) type Strings<'g> = Arc<[&'g str]>;

/// What a node says of the properties that could be tags.
#[derive(Default)]
pub(super) struct Candidates<'g> {
    /// The properties that can only be one of some strings.
    listed: IndexMap<&'g str, Strings<'g>>,
    required: HashSet<&'g str>,
}

/// A tag, and what each branch says of it.
pub struct Tag<'g> {
    /// The property.
    pub name: &'g str,
    /// For each branch, the only values that it allows, if it lists them.
    pub values: Vec<Option<Strings<'g>>>,
}

impl<'g> Facts<'g> {
    /// The best tag for `branches`, each of which is several nodes that all hold.
    pub fn tag<B: AsRef<[NodeId]>>(&self, branches: &[B]) -> Option<Tag<'g>> {
        let mut found: IndexMap<&str, IndexMap<usize, Strings>> = IndexMap::default();
        for (position, branch) in branches.iter().enumerate() {
            for id in branch.as_ref() {
                for (name, strings) in &self.candidates[id.0].listed {
                    let known = found
                        .entry(name)
                        .or_default()
                        .entry(position)
                        .or_insert_with(|| strings.clone());
                    keep_shorter(known, strings);
                }
            }
        }
        // The best tag tells the most branches apart, and then has the fewest values.
        let scored = found
            .iter()
            .filter(|(_, lists)| lists.len() > 1)
            .map(|(name, lists)| {
                let distinct = lists.values().collect::<HashSet<_>>().len();
                (
                    distinct,
                    lists.values().map(|list| list.len()).sum::<usize>(),
                    name,
                    lists,
                )
            });
        let (_, _, name, lists) = scored
            .filter(|(distinct, ..)| *distinct > 1)
            .min_by_key(|(distinct, total, ..)| (Reverse(*distinct), *total))?;
        Some(Tag {
            name,
            values: (0..branches.len())
                .map(|position| lists.get(&position).cloned())
                .collect(),
        })
    }

    /// Whether every object that satisfies the node is known to have the property `name`.
    pub fn requires(&self, id: NodeId, name: &str) -> bool {
        self.candidates[id.0].required.contains(name)
    }

    /// The properties that every object which satisfies the node has.
    pub fn required(&self, id: NodeId) -> Vec<&'g str> {
        let mut names: Vec<_> = self.candidates[id.0].required.iter().copied().collect();
        names.sort_unstable();
        names
    }

    /// Whether the node is known to refuse every object whose property `name` is `value`, or is
    /// anything at all if `value` is `None`.
    pub fn refuses_member(&self, id: NodeId, name: &str, value: Option<&Value>) -> bool {
        self.refuses_member_within(id, name, value, &mut { FUEL })
    }

    fn refuses_member_within(
        &self,
        id: NodeId,
        name: &str,
        value: Option<&Value>,
        fuel: &mut u32,
    ) -> bool {
        let node = &self.graph[id];
        let refuses = |schema| {
            self.possible(schema).is_empty()
                || value.is_some_and(|value| self.refuses(schema, value))
        };
        if !self.possible(id).meets(Kinds::OBJECT)
            || self.graph.for_key(node, name).into_ids().any(refuses)
        {
            return true;
        }
        let mut under = |id| {
            *fuel = fuel.saturating_sub(1);
            *fuel > 0 && self.refuses_member_within(id, name, value, fuel)
        };
        node.conjuncts().any(&mut under)
            || [&node.any_of, &node.one_of]
                .iter()
                .any(|branches| !branches.is_empty() && branches.iter().all(|id| under(*id)))
    }

    pub(super) fn find_strings(&self, node: &'g Node) -> Option<Strings<'g>> {
        if let Some(values) = node.listed_values() {
            return values.iter().map(Value::as_str).collect();
        }
        let of = |id: &NodeId| self.strings[id.0].clone();
        let of_branches = |branches: &Vec<NodeId>| {
            let lists: Vec<_> = branches.iter().map(of).collect::<Option<_>>()?;
            (!lists.is_empty()).then(|| joined(&lists))
        };
        let of_unions = || {
            [&node.any_of, &node.one_of]
                .into_iter()
                .find_map(of_branches)
        };
        node.conjuncts().find_map(|id| of(&id)).or_else(of_unions)
    }

    pub(super) fn find_candidates(&self, node: &'g Node) -> Arc<Candidates<'g>> {
        let listed = node
            .properties
            .iter()
            .filter_map(|(name, id)| Some((name.as_str(), self.strings[id.0].clone()?)));
        let own = Candidates {
            listed: listed.collect(),
            required: node.required.iter().map(String::as_str).collect(),
        };
        let of_unions =
            [&node.any_of, &node.one_of].map(|branches| Arc::new(self.common_candidates(branches)));
        let parts: Vec<_> = [Arc::new(own)]
            .into_iter()
            .chain(node.conjuncts().map(|id| self.candidates[id.0].clone()))
            .chain(of_unions)
            .filter(|part| !(part.listed.is_empty() && part.required.is_empty()))
            .collect();
        // A copy for each reference to a wide object would take quadratic time.
        if let [only] = &parts[..] {
            return only.clone();
        }
        let mut all = Candidates::default();
        for part in parts {
            all.required.extend(&part.required);
            for (name, strings) in &part.listed {
                keep_shorter(
                    all.listed.entry(name).or_insert_with(|| strings.clone()),
                    strings,
                );
            }
        }
        Arc::new(all)
    }

    /// What holds of every branch that an object can satisfy.
    fn common_candidates(&self, branches: &[NodeId]) -> Candidates<'g> {
        let objects = branches
            .iter()
            .filter(|id| self.possible(**id).meets(Kinds::OBJECT));
        let each: Vec<_> = objects.map(|id| &self.candidates[id.0]).collect();
        let Some(first) = each.first() else {
            return Candidates::default();
        };
        let listed = first.listed.keys().filter_map(|name| {
            let lists: Option<Vec<_>> = each
                .iter()
                .map(|branch| branch.listed.get(name).cloned())
                .collect();
            Some((*name, joined(&lists?)))
        });
        let required = first
            .required
            .iter()
            .filter(|name| each.iter().all(|branch| branch.required.contains(*name)));
        Candidates {
            listed: listed.collect(),
            required: required.copied().collect(),
        }
    }
}

fn joined<'g>(lists: &[Strings<'g>]) -> Strings<'g> {
    lists
        .iter()
        .flat_map(|list| list.iter().copied())
        .collect::<IndexSet<_>>()
        .into_iter()
        .collect()
}

fn keep_shorter<'g>(known: &mut Strings<'g>, other: &Strings<'g>) {
    if other.len() < known.len() {
        *known = other.clone();
    }
}
