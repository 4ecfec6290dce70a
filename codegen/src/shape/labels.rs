//! The words that variants, and the types inside them, are named after.

use std::rc::Rc;

use serde_json::Value;

use super::custom::Custom;
use super::places::Union;
use super::view::Viewer;
use schemabind_model::facts::Memo;
use schemabind_model::graph::{Kinds, NodeId, values};
use schemabind_model::maps::{HashMap, IndexSet};

pub(super) struct Labels<'g> {
    viewer: Rc<Viewer<'g>>,
    custom: &'g Custom<'g>,
    of_unions: Memo<Union, Rc<HashMap<NodeId, String>>>,
}

impl<'g> Labels<'g> {
    pub fn new(viewer: Rc<Viewer<'g>>, custom: &'g Custom<'g>) -> Self {
        Self {
            viewer,
            custom,
            of_unions: Memo::default(),
        }
    }

    /// The name of the definition that a node is or refers to, or else its title.
    pub fn of_itself(&self, id: NodeId) -> Option<String> {
        let (node, places) = (&self.viewer.graph[id], &self.viewer.places);
        let conjuncts: Vec<_> = node.conjuncts().collect();
        match (self.custom.type_name(id), &conjuncts[..]) {
            (Some(chosen), _) => Some(chosen.to_owned()),
            _ if places.is_named(id) => Some(places.own_name(id)),
            (_, [only]) if node.properties.is_empty() => self
                .of_itself(*only)
                .or_else(|| places.short_title(id).map(str::to_owned)),
            _ => places.short_title(id).map(str::to_owned),
        }
    }

    /// What tells a branch from its siblings, where its JSON type does not.
    pub fn of_branch(&self, branch: NodeId) -> Option<String> {
        self.among_rivals(branch).or_else(|| self.of_itself(branch))
    }

    /// The label of a branch that shares its kind with another.
    pub fn among_rivals(&self, branch: NodeId) -> Option<String> {
        let union = *self.viewer.places.unions_of(branch).first()?;
        self.of_unions
            .get(union, || Rc::new(self.label_rivals(union)))
            .get(&branch)
            .cloned()
    }

    fn label_rivals(&self, union: Union) -> HashMap<NodeId, String> {
        let (graph, facts) = (self.viewer.graph, self.viewer.facts);
        let mut labels = HashMap::default();
        for kinds in [Kinds::OBJECT, Kinds::ARRAY] {
            let rivals = self.viewer.live(union, kinds).0;
            if rivals.len() < 2 {
                continue;
            }
            let tag = facts.tag(&rivals.iter().map(|id| [*id]).collect::<Vec<_>>());
            // Required names first, since they say most.
            let keys = |id: &NodeId| {
                let nodes: Vec<_> = self
                    .viewer
                    .closure(*id, kinds)
                    .iter()
                    .rev()
                    .map(|id| &graph[*id])
                    .collect();
                let declared = nodes
                    .iter()
                    .flat_map(|node| &node.properties)
                    .filter(|(_, id)| !facts.possible(**id).is_empty());
                let (required, declared) = (
                    nodes.iter().flat_map(|node| &node.required),
                    declared.map(|(name, _)| name),
                );
                required
                    .map(|name| (true, name))
                    .chain(declared.map(|name| (false, name)))
                    .collect::<IndexSet<_>>()
            };
            let keys: Vec<_> = rivals.iter().map(keys).collect();
            let mut users: HashMap<_, usize> = HashMap::default();
            keys.iter()
                .flatten()
                .for_each(|key| *users.entry(key).or_default() += 1);
            for (position, id) in rivals.iter().enumerate() {
                let tags = tag
                    .as_ref()
                    .and_then(|tag| tag.values[position].as_deref())
                    .unwrap_or_default();
                let rarest = || {
                    keys[position]
                        .iter()
                        .filter(|key| users[key] < rivals.len())
                        .min_by_key(|key| users[key])
                };
                let label = (self
                    .custom
                    .variant_name(*id)
                    .or(tags.first().copied().filter(|_| tags.len() == 1))
                    .map(str::to_owned))
                .or_else(|| self.of_itself(*id))
                .or_else(|| (1..=3).contains(&tags.len()).then(|| tags.join(" or ")))
                .or_else(|| rarest().map(|(_, name)| (*name).clone()));
                if let Some(label) = label {
                    labels.entry(*id).or_insert(label);
                }
            }
        }
        labels
    }
}

/// The JSON type, if the kinds are of one.
pub(super) fn kind_label(kinds: Kinds) -> &'static str {
    match (kinds - Kinds::NULL).names()[..] {
        [only] => only,
        [] if kinds.meets(Kinds::NUMBER) => "number",
        _ => "value",
    }
}

pub(super) fn value_label(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => {
            values::whole(number).map_or_else(|| number.to_string(), |whole| whole.to_string())
        }
        Value::Array(items) if items.is_empty() => "empty array".to_owned(),
        Value::Object(members) if members.is_empty() => "empty object".to_owned(),
        Value::Array(_) => format!("array {value}"),
        Value::Object(members) => {
            format!("object {}", members.keys().min().map_or("", String::as_str))
        }
        _ => value.to_string(),
    }
}
