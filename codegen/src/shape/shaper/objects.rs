//! Structs: which properties they have, and where each goes.

use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashSet, IndexMap, IndexSet};

use super::{Shape, Shaper};
use crate::shape::places::Union;
use crate::shape::types::{Body, Struct, Ty};
use crate::shape::view::{View, conditionals, describing};

/// Property names, each with the subschemas that some condition or branch gives it.
pub(super) type Conditional<'g> = IndexMap<&'g str, Vec<NodeId>>;

impl<'g> Shaper<'g> {
    /// The struct for a view of objects, or a map if it declares no properties.
    pub(super) fn object(&mut self, view: &View) -> Shape {
        let plan = self.plan_part(view);
        let stays = |name: &str| plan.as_ref().is_none_or(|plan| !plan.names.contains(name));
        let in_part = plan.as_ref().map(|plan| plan.union);
        let mut declared = self.declared(view);
        let mut conditional = self.conditional(view, view.holding.iter().copied(), in_part);
        conditional.retain(|name, _| stays(name));
        declared.retain(|name| stays(name));
        let mut members = self.members(view, &declared, &conditional);
        let part = plan.map(|plan| self.part(view, &plan, &declared, &members));
        let mut maps = self.maps(view, &members, part.as_ref().map(|part| part.is_closed));
        // A struct of nothing but one map is that map.
        if let ([], None, [only]) = (&members[..], &part, &maps[..]) {
            return Shape::Plain(Ty::Map(Box::new(only.ty.clone()), self.key_type(view)));
        }
        let mut namespace = self.name_fields(&mut members);
        let part = part.map(|part| {
            (
                namespace.claim(&["kind".to_owned(), "variant".to_owned()]),
                Ty::Declared(part.id),
            )
        });
        for map in &mut maps {
            map.name = namespace.claim(&[map.name.clone(), format!("{}_properties", map.name)]);
        }
        Shape::Declared(Body::Struct(Struct {
            members,
            part,
            maps,
        }))
    }

    /// The names in `properties` and `required`, in schema order.
    pub(super) fn declared(&self, view: &View) -> IndexSet<&'g str> {
        let nodes = view.nodes(self.graph);
        let names = nodes
            .clone()
            .flat_map(|node| node.properties.keys())
            .chain(nodes.flat_map(|node| &node.required));
        names.map(String::as_str).collect()
    }

    /// The properties under the conditions and open unions of `holders`, apart from the union `without`.
    pub(super) fn conditional(
        &self,
        view: &View,
        holders: impl Iterator<Item = NodeId>,
        without: Option<Union>,
    ) -> Conditional<'g> {
        let mut pending = Vec::new();
        for holder in holders {
            pending.extend(conditionals(&self.graph[holder]));
            let open = view
                .open
                .iter()
                .filter(|union| union.holder == holder && Some(**union) != without);
            pending.extend(open.flat_map(|union| union.branches(self.graph)));
        }
        // A stack, filled backwards, keeps the order of the schema.
        pending.reverse();
        let mut seen = HashSet::default();
        let mut found = Conditional::default();
        while let Some(id) = pending.pop() {
            if self.viewer.shaped(id).meets(Kinds::OBJECT)
                && !view.holding.contains(&id)
                && seen.insert(id)
            {
                let node = &self.graph[id];
                for (name, schema) in node
                    .properties
                    .iter()
                    .filter(|(_, schema)| !self.facts.possible(**schema).is_empty())
                {
                    found.entry(name).or_default().push(*schema);
                }
                let next: Vec<_> = describing(node).collect();
                pending.extend(next.into_iter().rev());
            }
        }
        found
    }

    /// The subschemas that hold for the property `name`.
    pub(super) fn applied_to(&self, view: &View, name: &str) -> Vec<NodeId> {
        view.holding
            .iter()
            .flat_map(|id| self.viewer.for_key(*id, name))
            .collect()
    }
}
