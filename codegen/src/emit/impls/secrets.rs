//! Which values `Debug` must not show: those under `format: password` or `writeOnly`.
//!
//! Each type hides the secrets of its own subschemas. So a field of a declared type is hidden only
//! where the field's place adds a secret that the type does not know of.
//! Where that is not certain, it is hidden.

use std::ops::RangeBounds;

use crate::emit::Emitter;
use crate::shape::types::{Declaration, Member, Struct, Ty, Variant};
use schemabind_model::graph::{Edge, Kinds, NodeId};
use schemabind_model::maps::{HashSet, IndexSet};

/// The subschemas that may apply to one value and have a secret at or under them.
pub(super) type Applying = IndexSet<NodeId>;

impl Emitter<'_> {
    /// What may apply to a value of the type. It is empty for a type that holds no secret.
    pub(super) fn applying_to(&self, declared: &Declaration) -> Applying {
        let own = declared.values.all.iter().chain(&declared.values.any);
        self.applying(own.copied(), Edge::is_in_place)
    }

    /// Whether every value of the type is a secret as a whole.
    pub(super) fn is_secret_type(&self, declared: &Declaration) -> bool {
        self.has_secret(&self.certainly_applying(declared), Kinds::ANY)
    }

    /// Whether one of `nodes` makes a value of `kinds` a secret as a whole.
    pub(super) fn has_secret(&self, nodes: &Applying, kinds: Kinds) -> bool {
        nodes.iter().any(|id| {
            self.graph[*id].annotations.is_secret() && self.facts.possible(*id).meets(kinds)
        })
    }

    /// Whether the `Debug` of `ty` could show a secret of a value under `nodes`.
    pub(super) fn leaks(&self, ty: &Ty, nodes: &Applying) -> bool {
        if nodes.is_empty() {
            return false;
        }
        match ty {
            Ty::Nullable(inner) | Ty::Boxed(inner) => self.leaks(inner, nodes),
            Ty::List(inner) => {
                self.has_secret(nodes, Kinds::ANY) || self.leaks(inner, &self.items_of(nodes, ..))
            }
            Ty::Map(inner) => {
                let members = self.children(nodes, |edge| !is_item(edge));
                self.has_secret(nodes, Kinds::ANY)
                    || self.has_secret_keys(nodes)
                    || self.leaks(inner, &members)
            }
            Ty::Declared(id) => {
                let added = nodes - &self.applying_to(&self.types[*id]);
                self.has_secret(&added, Kinds::ANY) || !self.children(&added, |_| true).is_empty()
            }
            // These show all that is inside them.
            Ty::Any | Ty::Foreign(..) => true,
            _ => self.has_secret(nodes, Kinds::ANY),
        }
    }

    /// Whether the `Debug` of a variant's payload could show a secret. `nodes` apply to the enum.
    pub(super) fn variant_leaks(
        &self,
        declared: &Declaration,
        variant: &Variant,
        ty: &Ty,
        nodes: &Applying,
    ) -> bool {
        let payload = ty.unboxed();
        let kinds = match payload {
            Ty::Declared(id) => self.types[*id].values.kinds,
            Ty::Bool => Kinds::BOOLEAN,
            Ty::Integer(_) | Ty::Number | Ty::Float => Kinds::NUMBER,
            Ty::String => Kinds::STRING,
            Ty::List(_) => Kinds::ARRAY,
            Ty::Map(_) => Kinds::OBJECT,
            _ => Kinds::ANY,
        };
        let mut fitting = nodes.clone();
        fitting.retain(|id| self.facts.possible(*id).meets(kinds));
        // Branches of one plain type share a variant, so any of them may be the secret one.
        if !matches!(payload, Ty::Declared(_)) {
            return self.leaks(ty, &fitting);
        }
        let mut own = self.certainly_applying(declared);
        own.extend(self.applying(variant.described_by, Edge::is_in_place));
        let branches = fitting.iter().copied();
        own.extend(branches.filter(|id| self.graph[*id].annotations.is_secret()));
        self.leaks(ty, &own)
    }

    /// What may apply to the property `key` of an object under `nodes`.
    pub(super) fn property_of(&self, nodes: &Applying, key: &str) -> Applying {
        let applied = nodes.iter().flat_map(|id| {
            let node = &self.graph[*id];
            let unevaluated = node.unevaluated_properties;
            let unevaluated = unevaluated.filter(|_| !node.properties.contains_key(key));
            self.graph.for_key(node, key).into_ids().chain(unevaluated)
        });
        self.applying(applied, Edge::is_in_place)
    }

    /// What may apply to the items at `positions` of an array under `nodes`.
    pub(super) fn items_of(
        &self,
        nodes: &Applying,
        positions: impl RangeBounds<usize>,
    ) -> Applying {
        self.children(nodes, |edge| match edge {
            Edge::PrefixItem(position) => positions.contains(&position),
            _ => is_item(edge),
        })
    }

    /// Whether the map of a struct's other properties could show a secret.
    pub(super) fn entries_leak(
        &self,
        body: &Struct,
        is_tolerant: bool,
        ty: &Ty,
        nodes: &Applying,
    ) -> bool {
        let members = body
            .members
            .iter()
            .filter(|member| !member.may_misfit(is_tolerant));
        let never_in_map: HashSet<_> = members.map(Member::key).collect();
        let members = self.children(nodes, |edge| match edge {
            Edge::Property(key) => !never_in_map.contains(key),
            _ => !is_item(edge),
        });
        self.has_secret_keys(nodes) || self.leaks(ty, &members)
    }

    fn has_secret_keys(&self, nodes: &Applying) -> bool {
        !self
            .children(nodes, |edge| edge == Edge::PropertyNames)
            .is_empty()
    }

    fn certainly_applying(&self, declared: &Declaration) -> Applying {
        let all = declared.values.all.iter().copied();
        self.applying(all, |edge| matches!(edge, Edge::Reference | Edge::AllOf(_)))
    }

    /// What may apply to the parts of a value under `nodes`, along the edges that are `wanted`.
    fn children(&self, nodes: &Applying, wanted: impl Fn(Edge) -> bool) -> Applying {
        let edges = nodes.iter().flat_map(|id| self.graph[*id].edges());
        let edges = edges.filter(|(edge, _)| !edge.is_in_place() && wanted(*edge));
        self.applying(edges.map(|(_, id)| id), Edge::is_in_place)
    }

    /// `starts` and all that the `followed` edges lead to, as far as they lead on to a secret.
    fn applying<'g>(
        &'g self,
        starts: impl IntoIterator<Item = NodeId>,
        followed: impl Fn(Edge<'g>) -> bool,
    ) -> Applying {
        let mut pending = Vec::from_iter(starts);
        let mut found = Applying::default();
        while let Some(id) = pending.pop() {
            if self.reaches_secret[id.0] && found.insert(id) {
                let edges = self.graph[id].edges().filter(|(edge, _)| followed(*edge));
                pending.extend(edges.map(|(_, id)| id));
            }
        }
        found
    }
}

fn is_item(edge: Edge) -> bool {
    matches!(
        edge,
        Edge::PrefixItem(_) | Edge::Items | Edge::Contains | Edge::UnevaluatedItems
    )
}
