//! Works out which tags select each branch: those in `mapping`, else those that it lists, else its name.

use crate::Value;

use super::Discriminator;
use super::guards::Branch;
use crate::graph::stated::{conjunction, stated_kinds};
use crate::graph::{Kinds, Node, NodeId};
use crate::maps::{HashMap, HashSet};

/// At most this many unions within one branch are searched for its tags.
const FUEL: u32 = 1_000;

/// Swagger 2.0 has no `mapping`, and tools fill the gap with these keywords in a branch.
const TAG_KEYWORDS: [&str; 2] = ["x-discriminator-value", "x-ms-discriminator-value"];

/// The tags that select one branch.
pub(super) struct Tags {
    /// `None` if the tag says nothing of the branch, so that only its schema can.
    pub values: Option<Vec<Value>>,
    /// Whether the branch's own `const` or `enum` allows just these.
    pub are_listed: bool,
}

/// The tags of each branch. `ids` are the nodes of the branches.
pub(super) fn assign(
    nodes: &[Node],
    discriminator: &Discriminator,
    branches: &[Branch],
    ids: &[NodeId],
) -> Vec<Tags> {
    let property = Some(discriminator.property.as_str());
    let lists: Vec<_> = ids
        .iter()
        .map(|id| listed(nodes, *id, property, &mut { FUEL }))
        .collect();
    let assigner = Assigner::new(nodes, discriminator, &lists);
    let each = || branches.iter().zip(ids).zip(&lists);
    let own: Vec<_> = each()
        .map(|((branch, id), list)| {
            assigner
                .mapped(branch, *id)
                .or_else(|| assigner.unmapped(branch, list.as_deref()))
        })
        .collect();

    let taken: HashSet<_> = own.iter().flatten().flatten().cloned().collect();
    let tags = each().zip(own).map(|(((_, id), list), own)| {
        // The inherited tags that nobody has taken go to the branches that have none.
        let left = |list: &Vec<Value>| {
            list.iter()
                .filter(|tag| !taken.contains(*tag))
                .cloned()
                .collect()
        };
        let values = own.or_else(|| list.as_ref().map(left));
        // A string or a list among the branches has no properties, so no tag.
        let values = values.filter(|_| may_be(stated_kinds(nodes, *id), Kinds::OBJECT));
        Tags {
            are_listed: values == *list,
            values,
        }
    });
    tags.collect()
}

/// What is known of all branches together.
struct Assigner<'a> {
    nodes: &'a [Node],
    property: &'a str,
    /// For each schema in `mapping`, its tags.
    mapping: HashMap<NodeId, Vec<&'a str>>,
    mapped_tags: HashSet<&'a str>,
    /// For each list of tags, how many branches have it.
    list_users: HashMap<&'a [Value], usize>,
}

impl<'a> Assigner<'a> {
    fn new(
        nodes: &'a [Node],
        discriminator: &'a Discriminator,
        lists: &'a [Option<Vec<Value>>],
    ) -> Self {
        let mut assigner = Self {
            nodes,
            property: &discriminator.property,
            mapping: HashMap::default(),
            mapped_tags: HashSet::default(),
            list_users: HashMap::default(),
        };
        for (tag, target) in &discriminator.mapping {
            assigner.mapping.entry(*target).or_default().push(tag);
            assigner.mapped_tags.insert(tag);
        }
        for list in lists.iter().flatten() {
            *assigner.list_users.entry(list).or_default() += 1;
        }
        assigner
    }

    /// The tags that `mapping` or one of [`TAG_KEYWORDS`] gives to a branch, if there are any.
    fn mapped(&self, branch: &Branch, id: NodeId) -> Option<Vec<Value>> {
        let schemas = || branch.schemas.iter();
        let in_mapping = schemas().filter_map(|id| self.mapping.get(id)).flatten();
        let in_keyword = schemas().filter_map(|id| {
            let source = &self.nodes[id.0].source;
            TAG_KEYWORDS.iter().find_map(|keyword| source.text(keyword))
        });
        let kinds = self.kinds_of_tag(id);
        let texts = in_mapping.copied().chain(in_keyword);
        let tags: Vec<_> = texts.map(|text| as_tag(text, kinds)).collect();
        (!tags.is_empty()).then_some(tags)
    }

    /// The tags of any other branch, whose `const` or `enum` allows those in `list`.
    fn unmapped(&self, branch: &Branch, list: Option<&[Value]>) -> Option<Vec<Value>> {
        // `mapping` may have given this very name to another branch.
        let name = branch
            .name
            .as_deref()
            .filter(|name| !self.mapped_tags.contains(name));
        let name = name.map(Value::from);
        let Some(list) = list else {
            return branch.name.is_some().then(|| Vec::from_iter(name));
        };
        // A list of several tags that several branches have is their parent's, and tells nothing.
        let is_inherited = list.len() > 1 && self.list_users[list] > 1;
        if is_inherited || branch.is_parent {
            name.filter(|name| list.contains(name))
                .map(|name| vec![name])
        } else {
            Some(list.to_vec())
        }
    }

    /// The kinds that a branch states for the property that holds the tag.
    fn kinds_of_tag(&self, branch: NodeId) -> Kinds {
        let parts = conjunction(self.nodes, branch).into_iter();
        let schemas = parts.filter_map(|id| self.nodes[id.0].properties.get(self.property));
        schemas.map(|id| stated_kinds(self.nodes, *id)).collect()
    }
}

/// Whether a value may be of `kind`, if its schema states the kinds `stated` or none at all.
fn may_be(stated: Kinds, kind: Kinds) -> bool {
    stated.is_empty() || stated.meets(kind)
}

/// The keys of a mapping are strings, also where the tag is a number or a boolean.
fn as_tag(text: &str, stated: Kinds) -> Value {
    match text {
        _ if may_be(stated, Kinds::STRING) => text.into(),
        "null" => Value::Null,
        "true" | "false" => Value::Bool(text == "true"),
        _ => text.parse().map_or_else(|_| text.into(), Value::Number),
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
        // A union has a list only if each of its branches has one.
        for branches in node.unions() {
            *fuel = fuel.checked_sub(1)?;
            let each = branches.iter().map(|id| listed(nodes, *id, property, fuel));
            lists.extend(each.collect::<Option<Vec<_>>>().map(|lists| lists.concat()));
        }
    }
    lists.into_iter().min_by_key(Vec::len)
}
