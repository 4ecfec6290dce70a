//! Structs and their fields.

use super::model::{Body, Field, Member, Struct, Subject, Ty, fields_mut};
use super::places::Union;
use super::view::{View, conditionals};
use super::{Form, Shaper};
use crate::names::{Namespace, field_names, rank};
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashMap, HashSet, IndexMap, IndexSet};

/// Property names, each with the subschemas that some condition or branch gives it.
pub(super) type Conditional<'g> = IndexMap<&'g str, Vec<NodeId>>;

impl<'g> Shaper<'g> {
    pub(super) fn object(&mut self, view: &View) -> Form {
        let plan = self.plan_part(view);
        let stays = |name: &str| plan.as_ref().is_none_or(|plan| !plan.names.contains(name));
        let (mut declared, mut conditional) = (
            self.declared(view),
            self.conditional(
                view,
                view.leaves.iter().copied(),
                plan.as_ref().map(|plan| plan.union),
            ),
        );
        conditional.retain(|name, _| stays(name));
        declared.retain(|name| stays(name));
        let mut members = self.members(view, &declared, &conditional);
        let part = plan.map(|plan| self.part(view, &plan, &declared, &members));
        let mut maps = self.maps(view, &members, part.as_ref().map(|part| part.is_closed));
        if let ([], None, [only]) = (&members[..], &part, &maps[..]) {
            return Form::Plain(Ty::Map(Box::new(only.ty.clone())));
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
        Form::Declared(Body::Struct(Struct {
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
        pending.reverse();
        let (mut seen, mut found) = (HashSet::default(), Conditional::default());
        while let Some(id) = pending.pop() {
            if self.viewer.shaped(id).meets(Kinds::OBJECT)
                && !view.leaves.contains(&id)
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
                let next: Vec<_> = node
                    .conjuncts()
                    .chain(node.any_of.iter().chain(&node.one_of).copied())
                    .chain(conditionals(node))
                    .collect();
                pending.extend(next.into_iter().rev());
            }
        }
        found
    }

    /// The subschemas that hold for the property `name`.
    pub(super) fn applied_to(&self, view: &View, name: &str) -> Vec<NodeId> {
        view.leaves
            .iter()
            .flat_map(|id| self.facts.applied_to(*id, name))
            .collect()
    }

    /// A member for each name that can be there.
    pub(super) fn members(
        &mut self,
        view: &View,
        declared: &IndexSet<&str>,
        conditional: &Conditional,
    ) -> Vec<Member> {
        let required: HashSet<_> = view
            .nodes(self.graph)
            .flat_map(|node| &node.required)
            .map(String::as_str)
            .collect();
        // Asking every leaf about every name would be quadratic in a long `allOf`.
        let (mut naming, mut open) = (HashMap::<&str, Vec<usize>>::default(), Vec::new());
        for (leaf, node) in view.nodes(self.graph).enumerate() {
            match node.additional_properties.is_none() && node.pattern_properties.is_empty() {
                true => node
                    .properties
                    .keys()
                    .for_each(|name| naming.entry(name).or_default().push(leaf)),
                false => open.push(leaf),
            }
        }
        let mut members = Vec::new();
        for name in declared
            .iter()
            .chain(conditional.keys().filter(|name| !declared.contains(*name)))
        {
            let mut leaves: Vec<_> = naming
                .get(name)
                .into_iter()
                .flatten()
                .chain(&open)
                .copied()
                .collect();
            leaves.sort_unstable();
            let mut subject = Subject::of(
                leaves
                    .into_iter()
                    .flat_map(|leaf| self.facts.applied_to(view.leaves[leaf], name)),
            );
            let refinements = conditional.get(name).map_or(&[][..], Vec::as_slice);
            let guard = if declared.contains(name) {
                Vec::new()
            } else {
                refinements.to_vec()
            };
            subject.any = if guard.is_empty() {
                self.refined(&subject, refinements)
            } else {
                guard.clone()
            };
            members.extend(self.member(name, subject, required.contains(name), guard));
        }
        self.spend(view, members.len());
        members
    }

    /// The alternatives for a property that has its shape only from conditions: theirs, or else none.
    fn refined(&self, base: &Subject, refinements: &[NodeId]) -> Vec<NodeId> {
        let shaped: Kinds = base.all.iter().map(|id| self.viewer.shaped(*id)).collect();
        let unshaped =
            (Kinds::ARRAY | Kinds::OBJECT) & (self.facts.possible_in_all(&base.all) - shaped);
        let shaping: Vec<_> = refinements
            .iter()
            .copied()
            .filter(|id| self.viewer.shaped(*id).meets(unshaped))
            .collect();
        match base.all.first() {
            Some(fallback) if !shaping.is_empty() => [shaping, vec![*fallback]].concat(),
            _ => Vec::new(),
        }
    }

    fn member(
        &mut self,
        key: &str,
        subject: Subject,
        required: bool,
        guard: Vec<NodeId>,
    ) -> Option<Member> {
        let view = self.viewer.view(subject);
        if view.kinds().is_empty() {
            return None;
        }
        if required
            && let Some((_, values)) = self.viewer.listed(&view)
            && let [only] = values[..]
            && !(only.is_array() || only.is_object())
        {
            return Some(Member::Constant(key.to_owned(), only.clone()));
        }
        let described_by: Vec<_> = view
            .leaves
            .iter()
            .rev()
            .chain(view.subject.any.first())
            .copied()
            .collect();
        let valid = |value: &_| {
            let refuses = |id: &NodeId| self.facts.refuses(*id, value);
            !view.subject.all.iter().any(refuses)
                && (guard.is_empty() || !guard.iter().all(refuses))
        };
        let default = described_by
            .iter()
            .filter(|_| !required)
            .find_map(|id| self.graph[*id].source.get("default"));
        let default = default.map(|json| json.to_value()).filter(valid);
        let ty = self.type_of(view.subject);
        Some(Member::Field(Field {
            key: key.to_owned(),
            name: String::new(),
            ty,
            required,
            guard,
            described_by,
            default,
        }))
    }

    pub(super) fn name_fields(&self, members: &mut [Member]) -> Namespace {
        let wish = |field: &mut Field| match field
            .described_by
            .iter()
            .find_map(|id| self.custom.field_name(*id, &field.key))
        {
            Some(chosen) => (None, vec![chosen.to_owned()]),
            None => {
                let names = field_names(&field.key);
                (Some((names[0] != field.key, rank(&field.key))), names)
            }
        };
        let mut namespace = Namespace::default();
        let names = self.custom.claim_all(
            &mut namespace,
            &fields_mut(members).map(wish).collect::<Vec<_>>(),
        );
        fields_mut(members)
            .zip(names)
            .for_each(|(field, name)| field.name = name);
        namespace
    }
}
