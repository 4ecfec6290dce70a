//! The edges of the graph: how a node holds each of its subschemas.

use super::{Graph, Kinds, Node, NodeId, PatternId};
use crate::maps::IndexSet;

/// The keyword under which a node holds a subschema, with the key or position within it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Edge<'g> {
    /// `$ref`, `$dynamicRef` or `$recursiveRef`.
    Reference,
    /// An item of `allOf`.
    AllOf(usize),
    /// A branch of `anyOf`.
    AnyOf(usize),
    /// A branch of `oneOf`.
    OneOf(usize),
    /// `not`.
    Not,
    /// `if`.
    If,
    /// `then`.
    Then,
    /// `else`.
    Else,
    /// An entry of `dependentSchemas`.
    DependentSchema(&'g str),
    /// An item of `prefixItems`.
    PrefixItem(usize),
    /// An entry of `properties`.
    Property(&'g str),
    /// An entry of `patternProperties`.
    PatternProperty(PatternId),
    /// `items`.
    Items,
    /// `contains`.
    Contains,
    /// `unevaluatedItems`.
    UnevaluatedItems,
    /// `additionalProperties`.
    AdditionalProperties,
    /// `propertyNames`.
    PropertyNames,
    /// `unevaluatedProperties`.
    UnevaluatedProperties,
}

impl Edge<'_> {
    /// Whether the subschema applies to the same value as its holder, and not to a part of it.
    pub fn is_in_place(self) -> bool {
        matches!(
            self,
            Self::Reference
                | Self::AllOf(_)
                | Self::AnyOf(_)
                | Self::OneOf(_)
                | Self::Not
                | Self::If
                | Self::Then
                | Self::Else
                | Self::DependentSchema(_)
        )
    }

    /// Whether the subschema says what its holder's own value may look like, and does not only test it.
    pub fn describes_holder(self) -> bool {
        self.is_in_place() && !matches!(self, Self::Not | Self::If)
    }

    /// The keyword, as 2020-12 spells it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Reference => "$ref",
            Self::AllOf(_) => "allOf",
            Self::AnyOf(_) => "anyOf",
            Self::OneOf(_) => "oneOf",
            Self::Not => "not",
            Self::If => "if",
            Self::Then => "then",
            Self::Else => "else",
            Self::DependentSchema(_) => "dependentSchemas",
            Self::PrefixItem(_) => "prefixItems",
            Self::Property(_) => "properties",
            Self::PatternProperty(_) => "patternProperties",
            Self::Items => "items",
            Self::Contains => "contains",
            Self::UnevaluatedItems => "unevaluatedItems",
            Self::AdditionalProperties => "additionalProperties",
            Self::PropertyNames => "propertyNames",
            Self::UnevaluatedProperties => "unevaluatedProperties",
        }
    }
}

/// The one list of a node's edges, as a macro so that it serves `iter` and `iter_mut` alike.
/// The edges that stay in place come first.
#[rustfmt::skip]
macro_rules! edges {
    ($node:ident.$iter:ident()) => {
        $node.references.$iter().map(|id| (Edge::Reference, id))
            .chain($node.all_of.$iter().enumerate().map(|(at, id)| (Edge::AllOf(at), id)))
            .chain($node.any_of.$iter().enumerate().map(|(at, id)| (Edge::AnyOf(at), id)))
            .chain($node.one_of.$iter().enumerate().map(|(at, id)| (Edge::OneOf(at), id)))
            .chain($node.not.$iter().map(|id| (Edge::Not, id)))
            .chain($node.condition.$iter().map(|id| (Edge::If, id)))
            .chain($node.then.$iter().map(|id| (Edge::Then, id)))
            .chain($node.otherwise.$iter().map(|id| (Edge::Else, id)))
            .chain($node.dependent_schemas.$iter().map(|(name, id)| (Edge::DependentSchema(name), id)))
            .chain($node.prefix_items.$iter().enumerate().map(|(at, id)| (Edge::PrefixItem(at), id)))
            .chain($node.properties.$iter().map(|(name, id)| (Edge::Property(name), id)))
            .chain($node.pattern_properties.$iter().map(|(pattern, id)| (Edge::PatternProperty(*pattern), id)))
            .chain($node.items.$iter().map(|id| (Edge::Items, id)))
            .chain($node.contains.$iter().map(|id| (Edge::Contains, id)))
            .chain($node.unevaluated_items.$iter().map(|id| (Edge::UnevaluatedItems, id)))
            .chain($node.additional_properties.$iter().map(|id| (Edge::AdditionalProperties, id)))
            .chain($node.property_names.$iter().map(|id| (Edge::PropertyNames, id)))
            .chain($node.unevaluated_properties.$iter().map(|id| (Edge::UnevaluatedProperties, id)))
    };
}

impl Node {
    /// Every direct subschema, with the edge that leads to it.
    pub fn edges(&self) -> std::vec::IntoIter<(Edge<'_>, NodeId)> {
        // `for_each` walks each list once, where `next` would ask all eighteen for every item.
        let mut edges = Vec::new();
        edges!(self.iter()).for_each(|(edge, id)| edges.push((edge, *id)));
        edges.into_iter()
    }

    /// Replaces each direct subschema by what `target` makes of it.
    pub(crate) fn redirect(&mut self, mut target: impl FnMut(Edge, NodeId) -> NodeId) {
        edges!(self.iter_mut()).for_each(|(edge, id)| *id = target(edge, *id));
    }

    /// Every direct subschema.
    pub fn children(&self) -> Vec<NodeId> {
        self.edges().map(|(_, id)| id).collect()
    }

    /// The subschemas that apply to the same value as this one.
    pub fn in_place(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.edges()
            .filter(|(edge, _)| edge.is_in_place())
            .map(|(_, id)| id)
    }

    /// The subschemas that must hold whenever this one does: references and `allOf`.
    pub fn conjuncts(&self) -> impl Iterator<Item = NodeId> {
        self.references.iter().chain(&self.all_of).copied()
    }

    /// The branches of `anyOf` and those of `oneOf`, as one list for each keyword that is there.
    pub fn unions(&self) -> impl Iterator<Item = &[NodeId]> {
        [&self.any_of[..], &self.one_of]
            .into_iter()
            .filter(|branches| !branches.is_empty())
    }

    /// The branches of `anyOf`, and then those of `oneOf`.
    pub fn branches(&self) -> impl Iterator<Item = NodeId> {
        self.any_of.iter().chain(&self.one_of).copied()
    }

    /// The subschema that `prefixItems` or `items` applies to the item at `position`.
    pub fn for_item(&self, position: usize) -> Option<(Edge<'_>, NodeId)> {
        match self.prefix_items.get(position) {
            Some(id) => Some((Edge::PrefixItem(position), *id)),
            None => self.items.map(|id| (Edge::Items, id)),
        }
    }
}

/// What a node's own keywords apply to the property of one name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Applied<'g> {
    /// The subschemas that are known to apply.
    pub edges: Vec<(Edge<'g>, NodeId)>,
    /// The patterns whose matcher gives up on the name. It does so at run time too.
    pub undecided: Vec<PatternId>,
}

impl Applied<'_> {
    /// The subschemas, without their edges.
    pub fn into_ids(self) -> impl Iterator<Item = NodeId> {
        self.edges.into_iter().map(|(_, id)| id)
    }
}

impl Graph {
    /// `starts`, and all that the `followed` edges lead to from there, nearest first.
    pub fn following(
        &self,
        starts: impl IntoIterator<Item = NodeId>,
        followed: impl Fn(Edge) -> bool,
    ) -> IndexSet<NodeId> {
        let mut found = IndexSet::from_iter(starts);
        let mut done = 0;
        while let Some(&id) = found.get_index(done) {
            let edges = self[id].edges().filter(|(edge, _)| followed(*edge));
            found.extend(edges.map(|(_, id)| id));
            done += 1;
        }
        found
    }

    /// `starts`, and all subschemas that [describe](Edge::describes_holder) the same value.
    pub fn describing(&self, starts: impl IntoIterator<Item = NodeId>) -> IndexSet<NodeId> {
        self.following(starts, |edge| edge.describes_holder())
    }

    /// The schema of the property `name`, in the nearest node that describes the value of `id` and has it.
    pub fn declaration(&self, id: NodeId, name: &str) -> Option<NodeId> {
        let mut nodes = self.describing([id]).into_iter();
        nodes.find_map(|id| self[id].properties.get(name).copied())
    }

    /// The kinds that any of `ids` names by `type`, `const` or `enum`, or all if none does.
    pub fn named_kinds(&self, ids: &IndexSet<NodeId>) -> Kinds {
        // An `enum` of strings beside `type: array` is meant for the items, so there the type counts.
        let own = |id: &NodeId| {
            let node = &self[*id];
            let listed = node.listed_kinds().filter(|it| it.meets(node.kinds));
            listed.unwrap_or(node.kinds)
        };
        let named: Kinds = ids.iter().map(own).filter(|it| *it != Kinds::ANY).collect();
        if named.is_empty() { Kinds::ANY } else { named }
    }

    /// What `properties`, `patternProperties` and `additionalProperties` of `node` apply to the key `name`.
    pub fn for_key<'g>(&self, node: &'g Node, name: &str) -> Applied<'g> {
        let mut applied = Applied::default();
        if let Some((name, id)) = node.properties.get_key_value(name) {
            applied.edges.push((Edge::Property(name), *id));
        }
        for &(pattern, id) in &node.pattern_properties {
            match self[pattern].is_match(name) {
                Some(true) => applied.edges.push((Edge::PatternProperty(pattern), id)),
                Some(false) => {}
                None => applied.undecided.push(pattern),
            }
        }
        if applied.edges.is_empty()
            && applied.undecided.is_empty()
            && let Some(id) = node.additional_properties
        {
            applied.edges.push((Edge::AdditionalProperties, id));
        }
        applied
    }
}
