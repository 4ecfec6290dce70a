//! The words that variants, and the types inside them, are named after.
//!
//! A *label* is text from the schema, in no particular case. *Rivals* are the branches of one
//! union that are all objects, or all arrays, so that their JSON type does not tell them apart.

use std::rc::Rc;

use schemabind_model::graph::{Edge, Kinds, NodeId};
use schemabind_model::maps::{HashMap, IndexSet};
use schemabind_model::{Number, Value};

use super::memo::Memo;
use super::overrides::Overrides;
use super::places::Union;
use super::view::Viewer;

/// A label joins at most this many tags or property names.
const MOST_JOINED: usize = 3;

/// What tells one branch from its rivals.
struct Marks<'g> {
    /// The values of the tag that it lists.
    tags: Vec<&'g str>,
    /// Whether no rival lists the same ones.
    has_own_tags: bool,
    /// Of its properties, the one that the fewest rivals have too, unless all have all.
    rarest_property: Option<&'g str>,
}

/// Finds the label of any node.
pub(super) struct Labels<'g> {
    viewer: &'g Viewer<'g>,
    overrides: &'g Overrides<'g>,
    of_unions: Memo<Union, Rc<HashMap<NodeId, String>>>,
}

impl<'g> Labels<'g> {
    pub fn new(viewer: &'g Viewer<'g>, overrides: &'g Overrides<'g>) -> Self {
        Self {
            viewer,
            overrides,
            of_unions: Memo::default(),
        }
    }

    /// The name of the definition that a node is or refers to, or else its title.
    pub fn of_itself(&self, id: NodeId) -> Option<String> {
        let graph = self.viewer.graph;
        let places = self.viewer.places;
        if places.is_named(id) || graph[id].annotations.name.is_some() {
            return Some(places.own_name(id));
        }
        let conjuncts = graph[id]
            .conjuncts()
            .filter(|id| !graph[*id].annotations.selects_branch);
        let referred = match conjuncts.collect::<Vec<_>>()[..] {
            [only] if graph[id].properties.is_empty() => self.of_itself(only),
            _ => None,
        };
        referred.or_else(|| places.short_title(id).map(str::to_owned))
    }

    /// What tells a branch from its siblings, where its JSON type does not.
    pub fn of_branch(&self, branch: NodeId) -> Option<String> {
        self.among_rivals(branch).or_else(|| self.of_itself(branch))
    }

    /// The label of a branch that has rivals.
    pub fn among_rivals(&self, branch: NodeId) -> Option<String> {
        let union = *self.viewer.places.unions_of(branch).first()?;
        let labels = self
            .of_unions
            .get(union, || Rc::new(self.label_rivals(union)));
        labels.get(&branch).cloned()
    }

    /// The first properties of an object, for one that nothing shorter tells from the others.
    pub fn of_properties(&self, id: NodeId) -> Option<String> {
        let names: IndexSet<_> = self
            .properties(id)
            .into_iter()
            .map(|(_, name)| name)
            .collect();
        let names: Vec<_> = names.into_iter().take(MOST_JOINED).collect();
        (!names.is_empty()).then(|| names.join(" "))
    }

    /// What the `if` of `holder` asks for: the value of a property, or else that one is there.
    fn of_condition(&self, holder: NodeId) -> Option<String> {
        let graph = self.viewer.graph;
        let condition = &graph[graph[holder].condition?];
        let value = condition.properties.iter().find_map(|(name, id)| {
            Some(match graph[*id].listed_values()?.first()? {
                Value::Bool(true) => name.clone(),
                text if text.is_string() => value_label(text),
                other => format!("{name} {}", value_label(other)),
            })
        });
        value.or_else(|| condition.required.first().cloned())
    }

    /// The condition under which an `edge` of `holder` applies, if it is one of those that have one.
    pub fn of_edge(&self, holder: NodeId, edge: Edge) -> Option<String> {
        match edge {
            Edge::DependentSchema(name) => Some(name.to_owned()),
            Edge::Then => self.of_condition(holder),
            Edge::Else => Some("other".to_owned()),
            _ => None,
        }
    }

    /// What one of several conditional subschemas of a property is for: the nearest condition or
    /// rival above it, or else the definition that it stands in.
    pub fn of_circumstance(&self, mut id: NodeId) -> Option<String> {
        while let Some((holder, edge)) = self.viewer.places.parent(id) {
            if let Some(label) = self.of_edge(holder, edge).or_else(|| self.among_rivals(id)) {
                return Some(label);
            }
            id = holder;
        }
        self.of_itself(id)
            .filter(|_| !self.viewer.places.is_entry(id))
    }

    /// The properties of an object, each with whether it is required. Those come first, since they say most.
    fn properties(&self, id: NodeId) -> IndexSet<(bool, &'g str)> {
        let holding = self.viewer.holding(id, Kinds::OBJECT);
        let nodes = holding.iter().rev().map(|id| &self.viewer.graph[*id]);
        let required = nodes.clone().flat_map(|node| &node.required);
        let declared = nodes
            .flat_map(|node| &node.properties)
            .filter(|(_, id)| !self.viewer.facts.possible(**id).is_empty());
        required
            .map(|name| (true, name.as_str()))
            .chain(declared.map(|(name, _)| (false, name.as_str())))
            .collect()
    }

    fn label_rivals(&self, union: Union) -> HashMap<NodeId, String> {
        let mut labels = HashMap::default();
        for kinds in [Kinds::OBJECT, Kinds::ARRAY] {
            let rivals = self.viewer.live(union, kinds).branches;
            if rivals.len() < 2 {
                continue;
            }
            for (&id, marks) in rivals.iter().zip(self.marks(&rivals)) {
                if let Some(label) = self.label_rival(id, &marks) {
                    labels.entry(id).or_insert(label);
                }
            }
        }
        labels
    }

    /// What tells each of `rivals` from the others.
    fn marks(&self, rivals: &[NodeId]) -> Vec<Marks<'g>> {
        let tag = self.viewer.facts.tag_of_branches(rivals);
        let tags_of = |position: usize| {
            let values = tag.as_ref().and_then(|tag| tag.values[position].as_deref());
            values.unwrap_or_default()
        };
        let tag_users = count((0..rivals.len()).map(tags_of));
        let properties: Vec<_> = rivals.iter().map(|id| self.properties(*id)).collect();
        let users = count(properties.iter().flatten());
        let marks = properties.iter().enumerate().map(|(position, own)| {
            let telling = own.iter().filter(|property| users[property] < rivals.len());
            Marks {
                tags: tags_of(position).to_vec(),
                has_own_tags: tag_users[tags_of(position)] == 1,
                rarest_property: telling
                    .min_by_key(|property| users[property])
                    .map(|(_, name)| *name),
            }
        });
        marks.collect()
    }

    fn label_rival(&self, id: NodeId, marks: &Marks) -> Option<String> {
        let own_tags = |most: usize| {
            (marks.has_own_tags && (1..=most).contains(&marks.tags.len()))
                .then(|| marks.tags.join(" or "))
        };
        let by_content = || match (&marks.tags[..], marks.rarest_property) {
            // A tag that is shared still says what the branch is about.
            ([shared], Some(property)) => Some(format!("{shared} {property}")),
            ([shared], None) => Some((*shared).to_owned()),
            (_, property) => property.map(str::to_owned),
        };
        let chosen = self.overrides.variant_name(id);
        let given = chosen.or(self.viewer.graph[id].annotations.name.as_deref());
        given
            .map(str::to_owned)
            .or_else(|| own_tags(1))
            .or_else(|| self.of_itself(id))
            .or_else(|| own_tags(MOST_JOINED))
            .or_else(by_content)
    }
}

/// How often each item occurs.
fn count<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::default();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// The JSON type, if the kinds are of one.
pub(super) fn kind_label(kinds: Kinds) -> &'static str {
    match (kinds - Kinds::NULL).names()[..] {
        [only] => only,
        [] if kinds.meets(Kinds::NUMBER) => "number",
        _ => "value",
    }
}

/// The label of a listed value.
pub(super) fn value_label(value: &Value) -> String {
    match value {
        Value::String(text) => text.to_string(),
        Value::Number(number) => {
            // `0.50` and `0.5` are one value, and get one name.
            let (is_negative, digits, exponent) = number.to_parts();
            let usual = Number::from_parts(is_negative, digits, exponent).unwrap_or(*number);
            number
                .as_i128()
                .map_or_else(|| usual.to_string(), |whole| whole.to_string())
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
