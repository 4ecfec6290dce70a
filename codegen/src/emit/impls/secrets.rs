//! Which values `Debug` must not show: those under `format: password` or `writeOnly`.
//!
//! Each type hides the secrets of its own subschemas. So a field of a declared type is hidden only
//! where the field's place adds a secret that the type does not know of.
//! Where that is not certain, it is hidden.
//!
//! A value in one variant of a union may also have a member that only another branch calls secret.
//! No field takes that, so what hides it is a map or a `Value`.

use std::ops::RangeBounds;

use crate::emit::Emitter;
use crate::shape::types::{
    Body, Content, Declaration, Field, Member, Struct, Ty, TypeId, Variant, fields,
};
use schemabind_model::graph::{Edge, Kinds, NodeId};
use schemabind_model::maps::{HashSet, IndexSet};

/// The subschemas that may apply to one value and have a secret at or under them.
pub(in crate::emit) type Applying = IndexSet<NodeId>;

impl Emitter<'_> {
    /// What may apply to a value of the type. It is empty for a type that holds no secret.
    pub(super) fn applying_to(&self, declared: &Declaration) -> Applying {
        let own = declared.values.all.iter().chain(&declared.values.any);
        self.applying(own.copied(), Edge::is_in_place)
    }

    /// For each type, what the other branches of the unions around it may apply to its values.
    pub(in crate::emit) fn find_secrets_beside(&self) -> Vec<Applying> {
        let count = self.types.declarations.len();
        let mut beside = vec![Applying::default(); count];
        let mut pending: IndexSet<_> = (0..count).map(TypeId).collect();
        while let Some(id) = pending.pop() {
            let declared = &self.types[id];
            let mut nodes = beside[id.0].clone();
            if matches!(declared.body, Body::Enum(_)) {
                nodes.extend(self.applying_to(declared));
            }
            if nodes.is_empty() {
                continue;
            }
            for (ty, nodes) in self.held_with(&declared.body, &nodes) {
                if let Some((held, nodes)) = self.declared_inside(ty, nodes) {
                    let added = &(&nodes - &beside[held.0]) - &self.applying_to(&self.types[held]);
                    pending.extend((!added.is_empty()).then_some(held));
                    beside[held.0].extend(added);
                }
            }
        }
        beside
    }

    /// The types in `body`, apart from its maps, each with what `nodes` apply to it.
    fn held_with<'b>(&self, body: &'b Body, nodes: &Applying) -> Vec<(&'b Ty, Applying)> {
        let whole = |ty| (ty, nodes.clone());
        let field = |field: &'b Field| (&field.ty, self.property_of(nodes, &field.key));
        match body {
            Body::Text => Vec::new(),
            Body::Newtype(ty) => vec![whole(ty)],
            Body::Struct(body) => {
                let part = body.part.iter().map(|(_, ty)| whole(ty));
                fields(&body.members).map(field).chain(part).collect()
            }
            Body::Tuple(tuple) => (tuple.items.iter().chain(&tuple.rest))
                .map(|ty| (ty, self.items_of(nodes, ..)))
                .collect(),
            Body::Enum(body) | Body::Part(body) => (body.variants.iter())
                .flat_map(|variant| match &variant.content {
                    Content::Unit(_) => Vec::new(),
                    Content::Payload(ty) => vec![whole(ty)],
                    Content::Members(members) => fields(members).map(field).collect(),
                })
                .collect(),
        }
    }

    /// The declared type inside the lists, options and boxes of `ty`, with what `nodes` apply to it.
    fn declared_inside(&self, ty: &Ty, nodes: Applying) -> Option<(TypeId, Applying)> {
        match ty {
            Ty::Declared(id) => Some((*id, nodes)),
            Ty::Nullable(inner) | Ty::Boxed(inner) => self.declared_inside(inner, nodes),
            Ty::List(inner) => self.declared_inside(inner, self.items_of(&nodes, ..)),
            _ => None,
        }
    }

    /// Whether a place of type `ty` could show a secret. `at` gives what some nodes of its holder apply to it.
    pub(super) fn place_leaks(
        &self,
        holder: TypeId,
        ty: &Ty,
        own: &Applying,
        at: impl Fn(&Applying) -> Applying,
    ) -> bool {
        self.leaks(ty, &at(own)) || self.leaks_from_beside(holder, ty, at)
    }

    /// The same, for the secrets of other branches alone.
    pub(super) fn leaks_from_beside(
        &self,
        holder: TypeId,
        ty: &Ty,
        at: impl Fn(&Applying) -> Applying,
    ) -> bool {
        takes_undeclared(ty) && self.leaks(ty, &at(&self.beside[holder.0]))
    }

    /// Whether every value of the type is a secret as a whole.
    pub(super) fn is_secret_type(&self, declared: &Declaration) -> bool {
        self.has_secret(&self.certainly_applying(declared), Kinds::ANY)
    }

    /// Whether one of `nodes` makes a value of `kinds` a secret as a whole.
    pub(super) fn has_secret(&self, nodes: &Applying, kinds: Kinds) -> bool {
        nodes
            .iter()
            .any(|id| self.secrecy.is_secret(*id) && self.facts.possible(*id).meets(kinds))
    }

    /// Whether the `Debug` of `ty` could show a secret of a value of `node`.
    pub(in crate::emit) fn leaks_value_of(&self, ty: &Ty, node: NodeId) -> bool {
        self.leaks(ty, &self.applying([node], Edge::is_in_place))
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
            Ty::Map(inner, _) => {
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
            Ty::Map(_, _) => Kinds::OBJECT,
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
        own.extend(branches.filter(|id| self.secrecy.is_secret(*id)));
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
            if self.secrecy.may_hold_secret(id) && found.insert(id) {
                let edges = self.graph[id].edges().filter(|(edge, _)| followed(*edge));
                pending.extend(edges.map(|(_, id)| id));
            }
        }
        found
    }
}

/// Whether `ty` itself holds members that no schema of its own declares.
fn takes_undeclared(ty: &Ty) -> bool {
    match ty {
        Ty::List(inner) | Ty::Nullable(inner) | Ty::Boxed(inner) => takes_undeclared(inner),
        _ => matches!(ty, Ty::Any | Ty::Map(_, _)),
    }
}

fn is_item(edge: Edge) -> bool {
    matches!(
        edge,
        Edge::PrefixItem(_) | Edge::Items | Edge::Contains | Edge::UnevaluatedItems
    )
}
