//! Finds the kinds of value to which each node gives a shape.

use schemabind_model::graph::{Edge, Kinds, NodeId};

use super::{Viewer, conditionals, groups, is_loose};
use crate::shape::foreign::Role;
use crate::shape::overrides::Overrides;

/// The kinds to which one node gives a shape.
#[derive(Clone, Copy)]
pub(in crate::shape) struct Shapes {
    /// Those that its own keywords shape.
    pub own: Kinds,
    /// Those, and the ones that its subschemas in place shape.
    whole: Kinds,
    /// Whether its several kinds need an enum of their own.
    pub needs_enum: bool,
}

impl Shapes {
    pub const NONE: Self = Self {
        own: Kinds::NONE,
        whole: Kinds::NONE,
        needs_enum: false,
    };
}

impl Viewer<'_> {
    /// Works them out for a node whose subschemas in place are done.
    pub(super) fn find_shapes(&self, id: NodeId, overrides: &Overrides) -> Shapes {
        let node = &self.graph[id];
        if node.annotations.selects_branch {
            return Shapes::NONE;
        }
        // A type that the user has chosen or named must not give way to a plain one.
        let is_chosen =
            self.foreign.in_role(id, Role::Whole).is_some() || overrides.type_name(id).is_some();
        let own = if is_chosen {
            Kinds::ANY
        } else {
            self.own_shape(id)
        };
        let needs_enum = self.needs_enum(id);
        let by_itself = if needs_enum { self.main_kinds(id) } else { own };
        let shaped = |part| self.shaped(part);
        let by_parts: Kinds = node
            .conjuncts()
            .chain(node.branches())
            .map(shaped)
            .collect();
        // A condition can add fields or items, but the values that it lists make no enum.
        let by_conditions =
            conditionals(node).map(shaped).collect::<Kinds>() & (Kinds::ARRAY | Kinds::OBJECT);
        let whole = (by_itself | by_parts | by_conditions) & self.facts.possible(id);
        Shapes {
            own,
            whole,
            needs_enum,
        }
    }

    fn own_shape(&self, id: NodeId) -> Kinds {
        let node = &self.graph[id];
        if let Some(kinds) = node.listed_kinds() {
            return kinds;
        }
        // Neither `true` nor `false` says what a value looks like.
        let describes = |child: NodeId| {
            !self.facts.possible(child).is_empty() && self.facts.certain(child) != Kinds::ANY
        };
        let patterned = node.pattern_properties.iter().map(|(_, child)| *child);
        let others = node.additional_properties.or(node.unevaluated_properties);
        let is_object = !node.properties.is_empty()
            || node.annotations.is_subtype
            || patterned.chain(others).any(describes);
        let is_array = !node.prefix_items.is_empty()
            || node.items.or(node.unevaluated_items).is_some_and(describes);
        let is_text = self.is_definition_of_its_own(id) && self.is_checked_text(id);
        Kinds::OBJECT.when(is_object) | Kinds::ARRAY.when(is_array) | Kinds::STRING.when(is_text)
    }

    /// The kinds to which any of the nodes gives a shape.
    pub fn shaped_by_any(&self, ids: &[NodeId]) -> Kinds {
        ids.iter().map(|id| self.shaped(*id)).collect()
    }

    /// The kinds to which the node, or what it applies in place, gives a shape.
    pub fn shaped(&self, id: NodeId) -> Kinds {
        self.shapes[id.0].whole
    }

    /// Places with the same kinds share one enum, such as `StringOrInteger`. That cannot serve a
    /// definition, which needs its own name, nor a place with an existing Rust type.
    fn needs_enum(&self, id: NodeId) -> bool {
        let kinds = self.main_kinds(id);
        groups(kinds).count() > 1
            && !is_loose(kinds)
            && (self.is_definition_of_its_own(id) || self.foreign.get(id).is_some())
    }

    /// Whether a node is named, and is more than another name for what it refers to.
    fn is_definition_of_its_own(&self, id: NodeId) -> bool {
        self.places.is_named(id) && !self.only_refers(id)
    }

    /// Whether a node is one reference, perhaps as the only item of `allOf` or of a union.
    fn only_refers(&self, id: NodeId) -> bool {
        let mut edges = self.graph[id].edges();
        self.graph[id].constrained_kinds().is_empty()
            && match (edges.next(), edges.next()) {
                (Some((Edge::Reference, _)), None) => true,
                (Some((Edge::AllOf(_) | Edge::AnyOf(_) | Edge::OneOf(_), only)), None) => {
                    self.only_refers(only)
                }
                _ => false,
            }
    }

    /// Whether it is a string that not every text fits.
    pub fn is_checked_text(&self, id: NodeId) -> bool {
        self.main_kinds(id) == Kinds::STRING
            && !(self.facts.certain(id).meets(Kinds::STRING) && self.graph[id].rules.is_empty())
    }
}
