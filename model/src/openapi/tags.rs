//! Works out which tags select each branch of a discriminator, and makes the branch demand them.

use schemabind::Value;

use super::discriminator::Discriminator;
use crate::graph::stated::{conjunction, stated_kinds};
use crate::graph::{Kinds, Node, NodeId};
use crate::maps::{HashMap, HashSet};

/// The unions within one branch that are searched for its tags.
const FUEL: u32 = 1_000;

/// One alternative of a discriminator.
pub(super) struct Branch {
    /// The branch, which is not in the graph yet.
    pub node: Node,
    /// The name of the schema that it refers to.
    pub name: Option<String>,
    /// The schemas under which `mapping` can name it.
    pub schemas: Vec<NodeId>,
    /// Whether it is the parent of a hierarchy, as a variant of itself.
    pub is_parent: bool,
}

/// What a branch says of the tag by itself.
struct Stated {
    /// The values that `const` or `enum` allow.
    listed: Option<Vec<Value>>,
    kinds: Kinds,
}

/// Adds the branches to the graph, each with a guard that demands its tags.
pub(super) fn select(
    nodes: &mut Vec<Node>,
    discriminator: &Discriminator,
    holder: &Node,
    branches: Vec<Branch>,
) -> Vec<NodeId> {
    let property = &discriminator.property;
    let ids: Vec<_> = branches
        .iter()
        .map(|branch| branch.node.clone().add_to(nodes))
        .collect();
    let stated: Vec<_> = ids.iter().map(|id| stated(nodes, *id, property)).collect();
    let mut tags = assign(nodes, discriminator, &branches, &stated);
    for (id, tags) in ids.iter().zip(&mut tags) {
        // A string or a list among the branches has no properties, so no tag.
        let kinds = stated_kinds(nodes, *id);
        tags.take_if(|_| !kinds.is_empty() && !kinds.meets(Kinds::OBJECT));
    }

    let mut selected = Vec::new();
    for (position, branch) in branches.into_iter().enumerate() {
        let (id, stated) = (ids[position], &stated[position]);
        let mut guard = holder.derived("discriminator");
        guard.place = nodes[id.0].place.child("discriminator");
        guard.annotations.selects_branch = true;
        let mut tag = guard.derived(property);
        if discriminator
            .default
            .is_some_and(|default| branch.schemas.contains(&default))
        {
            let others = tags
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != position);
            let mut known = tag.derived("not");
            known.allowed = Some(
                others
                    .flat_map(|(_, tags)| tags.iter().flatten())
                    .cloned()
                    .collect(),
            );
            tag.not = Some(known.add_to(nodes));
        } else if let Some(own) = &tags[position] {
            if own.is_empty() {
                continue;
            }
            // A branch that lists just these tags needs no guard. It may then leave the tag out,
            // unless it requires it: its author has seen to the tag, and means that.
            // With `defaultMapping`, a missing tag belongs to that schema alone.
            if stated.listed.as_ref() != Some(own) || discriminator.default.is_some() {
                tag.allowed = Some(own.clone());
                guard.required.push(property.clone());
            }
        }
        if tag.allowed.is_some() || tag.not.is_some() {
            guard.properties.insert(property.clone(), tag.add_to(nodes));
            let guard = guard.add_to(nodes);
            nodes[id.0].all_of.push(guard);
        }
        nodes[id.0].annotations.name = branch.name;
        selected.push(id);
    }
    selected
}

/// The tags of each branch: those in `mapping`, else those that it lists, else its name.
fn assign(
    nodes: &[Node],
    discriminator: &Discriminator,
    branches: &[Branch],
    stated: &[Stated],
) -> Vec<Option<Vec<Value>>> {
    let mut mapped: HashMap<NodeId, Vec<&str>> = HashMap::default();
    for (tag, target) in &discriminator.mapping {
        mapped.entry(*target).or_default().push(tag);
    }
    // A list of several tags that several branches have is their parent's, and tells nothing.
    let mut lists: HashMap<String, usize> = HashMap::default();
    let key = |listed: &Vec<Value>| Value::from(listed.clone()).to_string();
    for listed in stated.iter().filter_map(|stated| stated.listed.as_ref()) {
        *lists.entry(key(listed)).or_default() += 1;
    }
    let is_inherited = |listed: &Vec<Value>| listed.len() > 1 && lists[&key(listed)] > 1;
    let is_mapped: HashSet<_> = discriminator
        .mapping
        .iter()
        .map(|(tag, _)| tag.as_str())
        .collect();

    let certain = |(branch, stated): (&Branch, &Stated)| {
        let mut texts: Vec<_> = branch
            .schemas
            .iter()
            .filter_map(|id| mapped.get(id))
            .flatten()
            .copied()
            .collect();
        // Swagger 2.0 has no mapping, and tools fill the gap with these.
        let sources = branch.schemas.iter().map(|id| &nodes[id.0].source);
        texts.extend(sources.filter_map(|source| {
            source
                .text("x-discriminator-value")
                .or(source.text("x-ms-discriminator-value"))
        }));
        if !texts.is_empty() {
            return Some(
                texts
                    .into_iter()
                    .map(|text| as_tag(text, stated.kinds))
                    .collect(),
            );
        }
        let name = branch
            .name
            .as_deref()
            .filter(|name| !is_mapped.contains(name))
            .map(Value::from);
        match &stated.listed {
            Some(listed) if !is_inherited(listed) && !branch.is_parent => Some(listed.clone()),
            Some(listed) => name
                .filter(|name| listed.contains(name))
                .map(|name| vec![name]),
            None if branch.name.is_some() => Some(Vec::from_iter(name)),
            None => None,
        }
    };
    let mut tags: Vec<Option<Vec<Value>>> = branches.iter().zip(stated).map(certain).collect();

    // The inherited tags that nobody has taken go to the branches that have none.
    let taken: HashSet<_> = tags
        .iter()
        .flatten()
        .flatten()
        .map(Value::to_string)
        .collect();
    for (tags, stated) in tags.iter_mut().zip(stated) {
        if let Some(listed) = stated.listed.as_ref().filter(|_| tags.is_none()) {
            *tags = Some(
                listed
                    .iter()
                    .filter(|tag| !taken.contains(&tag.to_string()))
                    .cloned()
                    .collect(),
            );
        }
    }
    tags
}

/// The keys of a mapping are strings, also where the tag is a number or a boolean.
fn as_tag(text: &str, kinds: Kinds) -> Value {
    let parsed = text
        .parse()
        .ok()
        .filter(|_| !kinds.is_empty() && !kinds.meets(Kinds::STRING));
    parsed.unwrap_or_else(|| text.into())
}

fn stated(nodes: &[Node], branch: NodeId, property: &str) -> Stated {
    let together = conjunction(nodes, branch);
    let schemas = together
        .iter()
        .filter_map(|id| nodes[id.0].properties.get(property));
    Stated {
        listed: listed(nodes, branch, Some(property), &mut { FUEL }),
        kinds: schemas.map(|id| stated_kinds(nodes, *id)).collect(),
    }
}

/// The shortest list of values that `id` allows: for its `property`, or else for itself.
fn listed(
    nodes: &[Node],
    id: NodeId,
    property: Option<&str>,
    fuel: &mut u32,
) -> Option<Vec<Value>> {
    let mut lists = Vec::new();
    for node in conjunction(nodes, id).iter().map(|id| &nodes[id.0]) {
        lists.extend(match property {
            Some(name) => node
                .properties
                .get(name)
                .and_then(|id| listed(nodes, *id, None, fuel)),
            None => node.listed_values().map(<[Value]>::to_vec),
        });
        for branches in [&node.any_of, &node.one_of]
            .into_iter()
            .filter(|branches| !branches.is_empty())
        {
            *fuel = fuel.checked_sub(1)?;
            let each = branches.iter().map(|id| listed(nodes, *id, property, fuel));
            lists.extend(each.collect::<Option<Vec<_>>>().map(|lists| lists.concat()));
        }
    }
    lists.into_iter().min_by_key(Vec::len)
}
