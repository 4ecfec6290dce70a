//! The property whose string value tells the branches of a union apart.

use std::cmp::Reverse;
use std::hash::Hash;
use std::sync::Arc;

use crate::Value;

use super::Facts;
use crate::graph::{Kinds, Node, NodeId};
use crate::maps::{HashSet, IndexMap, IndexSet};

/// One question visits at most this many subschemas. Past that, the answer is "not known".
const FUEL: u32 = 500;

pub(super) type Strings<'g> = Arc<[&'g str]>;

/// What a node says of the properties that could be tags.
#[derive(Default)]
pub(super) struct KnownProperties<'g> {
    /// The properties that can only be one of some strings.
    listed: IndexMap<&'g str, Strings<'g>>,
    /// The properties that every object has.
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
    /// The best tag for the branches of one union.
    pub fn tag_of_branches(&self, branches: &[NodeId]) -> Option<Tag<'g>> {
        self.tag(&Vec::from_iter(branches.chunks(1)))
    }

    /// The best tag for `branches`, each of which is several nodes that all hold.
    pub fn tag(&self, branches: &[&[NodeId]]) -> Option<Tag<'g>> {
        // For each property, the values that it can have in each branch that lists them.
        let mut found: IndexMap<&str, IndexMap<usize, Strings>> = IndexMap::default();
        for (position, branch) in branches.iter().enumerate() {
            for (name, strings) in branch.iter().flat_map(|id| &self.properties[id.0].listed) {
                keep_shortest(found.entry(name).or_default(), position, strings);
            }
        }
        // The best tag tells the most branches apart, and then has the fewest values.
        let scored = found.iter().filter_map(|(name, lists)| {
            let distinct = lists.values().collect::<HashSet<_>>().len();
            let total: usize = lists.values().map(|list| list.len()).sum();
            (distinct > 1).then_some(((Reverse(distinct), total), name, lists))
        });
        let (_, name, lists) = scored.min_by_key(|(score, ..)| *score)?;
        let values = (0..branches.len()).map(|position| lists.get(&position).cloned());
        Some(Tag {
            name,
            values: values.collect(),
        })
    }

    /// Whether every object that satisfies the node is known to have the property `name`.
    pub fn requires(&self, id: NodeId, name: &str) -> bool {
        self.properties[id.0].required.contains(name)
    }

    /// The properties that every object which satisfies the node has.
    pub fn required(&self, id: NodeId) -> Vec<&'g str> {
        let mut names: Vec<_> = self.properties[id.0].required.iter().copied().collect();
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
            || node
                .unions()
                .any(|branches| branches.iter().all(|id| under(*id)))
    }

    /// The only values that a node allows, if they are known and are all strings.
    pub(super) fn find_strings(&self, node: &'g Node) -> Option<Strings<'g>> {
        if let Some(values) = node.listed_values() {
            return values.iter().map(Value::as_str).collect();
        }
        let of = |id: &NodeId| self.strings[id.0].clone();
        let of_union = |branches: &[NodeId]| {
            let lists: Option<Vec<_>> = branches.iter().map(of).collect();
            Some(joined(&lists?))
        };
        let of_unions = || node.unions().find_map(of_union);
        node.conjuncts().find_map(|id| of(&id)).or_else(of_unions)
    }

    pub(super) fn find_properties(&self, node: &'g Node) -> Arc<KnownProperties<'g>> {
        let listed = node
            .properties
            .iter()
            .filter_map(|(name, id)| Some((name.as_str(), self.strings[id.0].clone()?)));
        let own = KnownProperties {
            listed: listed.collect(),
            required: node.required.iter().map(String::as_str).collect(),
        };
        let of_unions = node
            .unions()
            .map(|branches| Arc::new(self.common_properties(branches)));
        let parts: Vec<_> = [Arc::new(own)]
            .into_iter()
            .chain(node.conjuncts().map(|id| self.properties[id.0].clone()))
            .chain(of_unions)
            .filter(|part| !(part.listed.is_empty() && part.required.is_empty()))
            .collect();
        // A copy for each reference to a wide object would take quadratic time.
        if let [only] = &parts[..] {
            return only.clone();
        }
        let mut all = KnownProperties::default();
        for part in parts {
            all.required.extend(&part.required);
            for (name, strings) in &part.listed {
                keep_shortest(&mut all.listed, name, strings);
            }
        }
        Arc::new(all)
    }

    /// What holds of every branch that an object can satisfy.
    fn common_properties(&self, branches: &[NodeId]) -> KnownProperties<'g> {
        let objects = branches
            .iter()
            .filter(|id| self.possible(**id).meets(Kinds::OBJECT));
        let each: Vec<_> = objects.map(|id| &self.properties[id.0]).collect();
        let Some(first) = each.first() else {
            return KnownProperties::default();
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
        KnownProperties {
            listed: listed.collect(),
            required: required.copied().collect(),
        }
    }
}

/// The strings of all lists, each once.
fn joined<'g>(lists: &[Strings<'g>]) -> Strings<'g> {
    lists
        .iter()
        .flat_map(|list| list.iter().copied())
        .collect::<IndexSet<_>>()
        .into_iter()
        .collect()
}

/// Where several lists hold at once, any of them is true, and the shortest says most.
fn keep_shortest<'g, K: Eq + Hash>(
    lists: &mut IndexMap<K, Strings<'g>>,
    key: K,
    list: &Strings<'g>,
) {
    let known = lists.entry(key).or_insert_with(|| list.clone());
    if list.len() < known.len() {
        *known = list.clone();
    }
}
