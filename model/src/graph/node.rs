//! One subschema.

use std::sync::Arc;

use crate::{Number, Value};

use super::rule::Rule;
use super::{Annotations, Draft, Format, Kinds, NodeId, PatternId, Place};
use crate::load::{Json, JsonValue};
use crate::maps::IndexMap;

/// A subschema, with each keyword in the meaning that 2020-12 gives it. A keyword that its draft
/// ignores is absent. `true` has no keywords, and `false` has no [`kinds`](Self::kinds).
///
/// Older spellings do not survive: a list under `items` is in `prefix_items`, a flag under
/// `exclusiveMinimum` has moved its bound, and `dependencies` is split in two. A missing lower
/// limit has the value that restricts nothing. [`Node::edges`] lists the fields that hold subschemas.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)] // The fields without a comment are the keywords of the same name.
pub struct Node {
    /// Where it was written.
    pub place: Place,
    /// What was written, with the rules file merged in: the source of spans and of annotations.
    pub source: Arc<Json>,
    /// The draft that it was written in. It still decides whether `contains` counts for
    /// `unevaluatedItems`.
    pub draft: Draft,
    /// What it says without judging.
    pub annotations: Annotations,
    /// The examples that its file gives for it.
    pub examples: Vec<Arc<Json>>,

    /// `type`.
    pub kinds: Kinds,
    /// Whether a member that is null counts as absent. It is then dropped before any check.
    pub drops_null: bool,
    /// Whether an update excuses a fault under its `allOf`, `anyOf` or `oneOf` only if the whole value is unchanged.
    pub ratchets_as_whole: bool,
    /// `const`.
    pub constant: Option<Value>,
    /// `enum`.
    pub allowed: Option<Vec<Value>>,

    pub minimum: Option<Number>,
    pub exclusive_minimum: Option<Number>,
    pub maximum: Option<Number>,
    pub exclusive_maximum: Option<Number>,
    pub multiple_of: Option<Number>,

    pub min_length: u64,
    pub max_length: Option<u64>,
    pub pattern: Option<PatternId>,
    /// `format`, if it is asserted and its dialect knows it.
    pub format: Option<Format>,

    pub prefix_items: Vec<NodeId>,
    /// The subschema for the items after `prefix_items`.
    pub items: Option<NodeId>,
    pub min_items: u64,
    pub max_items: Option<u64>,
    pub unique_items: bool,
    /// What tells the items apart, if their order does not count. It implies a rule.
    pub list_type: Option<ListType>,
    pub contains: Option<NodeId>,
    /// 1 unless the schema says otherwise. Both limits count only beside `contains`.
    pub min_contains: u64,
    pub max_contains: Option<u64>,
    pub unevaluated_items: Option<NodeId>,

    pub properties: IndexMap<String, NodeId>,
    pub pattern_properties: Vec<(PatternId, NodeId)>,
    pub additional_properties: Option<NodeId>,
    pub property_names: Option<NodeId>,
    pub required: Vec<String>,
    /// The defaults that checks and rules see in place of missing properties.
    pub filled_defaults: IndexMap<String, Value>,
    pub min_properties: u64,
    pub max_properties: Option<u64>,
    pub dependent_required: Vec<(String, Vec<String>)>,
    pub dependent_schemas: Vec<(String, NodeId)>,
    pub unevaluated_properties: Option<NodeId>,

    /// The targets of `$ref`, `$dynamicRef` and `$recursiveRef`.
    pub references: Vec<NodeId>,
    pub all_of: Vec<NodeId>,
    pub any_of: Vec<NodeId>,
    pub one_of: Vec<NodeId>,
    pub not: Option<NodeId>,
    /// `if`.
    pub condition: Option<NodeId>,
    pub then: Option<NodeId>,
    /// `else`.
    pub otherwise: Option<NodeId>,

    /// The validations of a CRD as written. They become rules once the graph is whole.
    pub validations: Vec<Arc<Json>>,
    /// Its rules, from `x-rules`, `list_type` and `validations`.
    pub rules: Vec<Arc<Rule>>,
}

/// A list whose items are unique, and which rules compare in any order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ListType {
    /// The items differ as a whole.
    Set,
    /// The items are objects that differ in the members with these names.
    Map(Vec<String>),
}

impl Node {
    /// The schema `true`.
    pub fn new(place: Place, source: Arc<Json>, draft: Draft) -> Self {
        Self {
            place,
            source,
            draft,
            annotations: Annotations::default(),
            examples: Vec::new(),
            kinds: Kinds::ANY,
            drops_null: false,
            ratchets_as_whole: false,
            constant: None,
            allowed: None,
            minimum: None,
            exclusive_minimum: None,
            maximum: None,
            exclusive_maximum: None,
            multiple_of: None,
            min_length: 0,
            max_length: None,
            pattern: None,
            format: None,
            prefix_items: Vec::new(),
            items: None,
            min_items: 0,
            max_items: None,
            unique_items: false,
            list_type: None,
            contains: None,
            min_contains: 1,
            max_contains: None,
            unevaluated_items: None,
            properties: IndexMap::default(),
            pattern_properties: Vec::new(),
            additional_properties: None,
            property_names: None,
            required: Vec::new(),
            filled_defaults: IndexMap::default(),
            min_properties: 0,
            max_properties: None,
            dependent_required: Vec::new(),
            dependent_schemas: Vec::new(),
            unevaluated_properties: None,
            references: Vec::new(),
            all_of: Vec::new(),
            any_of: Vec::new(),
            one_of: Vec::new(),
            not: None,
            condition: None,
            then: None,
            otherwise: None,
            validations: Vec::new(),
            rules: Vec::new(),
        }
    }

    /// The schema `true`, for a node that a front end or a pass makes out of `keyword` of this one.
    pub(crate) fn derived(&self, keyword: &str) -> Self {
        let span = self.source.get(keyword).unwrap_or(&self.source).span;
        let source = Arc::new(Json {
            span,
            value: JsonValue::Bool(true),
        });
        Self::new(self.place.child(keyword), source, self.draft)
    }

    /// Adds the node to a graph's list.
    pub(crate) fn add_to(self, nodes: &mut Vec<Node>) -> NodeId {
        nodes.push(self);
        NodeId(nodes.len() - 1)
    }

    /// The only values that `const`, or else `enum`, allows.
    pub fn listed_values(&self) -> Option<&[Value]> {
        self.constant
            .as_ref()
            .map(std::slice::from_ref)
            .or(self.allowed.as_deref())
    }

    /// The kinds of its [listed values](Self::listed_values).
    pub fn listed_kinds(&self) -> Option<Kinds> {
        Some(self.listed_values()?.iter().map(Kinds::of).collect())
    }

    /// The kinds of value that this node's own keywords say more about than `type`, `const` and `enum` do.
    pub fn constrained_kinds(&self) -> Kinds {
        Kinds::NUMBER.when(self.constrains_numbers())
            | Kinds::STRING.when(self.constrains_strings())
            | Kinds::ARRAY.when(self.constrains_arrays())
            | Kinds::OBJECT.when(self.constrains_objects())
    }

    /// Whether its own keywords say no more than `type` does. It may have subschemas in place.
    pub(crate) fn is_bare(&self) -> bool {
        self.constrained_kinds().is_empty() && self.listed_values().is_none()
    }

    fn constrains_numbers(&self) -> bool {
        self.minimum.is_some()
            || self.exclusive_minimum.is_some()
            || self.maximum.is_some()
            || self.exclusive_maximum.is_some()
            || self.multiple_of.is_some()
    }

    fn constrains_strings(&self) -> bool {
        self.min_length > 0
            || self.max_length.is_some()
            || self.pattern.is_some()
            || self.format.is_some()
    }

    fn constrains_arrays(&self) -> bool {
        !self.prefix_items.is_empty()
            || self.items.is_some()
            || self.contains.is_some()
            || self.unevaluated_items.is_some()
            || self.min_items > 0
            || self.max_items.is_some()
            || self.unique_items
    }

    fn constrains_objects(&self) -> bool {
        !self.properties.is_empty()
            || !self.pattern_properties.is_empty()
            || !self.required.is_empty()
            || self.additional_properties.is_some()
            || self.property_names.is_some()
            || self.unevaluated_properties.is_some()
            || self.min_properties > 0
            || self.max_properties.is_some()
            || !self.dependent_required.is_empty()
            || !self.dependent_schemas.is_empty()
    }
}
