//! The fields and constants of a struct, or of one variant of its part.

use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashMap, HashSet, IndexSet};

use super::objects::Conditional;
use super::shaper::Shaper;
use super::types::{Field, Member, ValueSet, fields_mut};
use super::view::{Listed, View};
use crate::names::{Namespace, field_names, rank};

impl Shaper<'_> {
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
        // Asking every node about every name would be quadratic in a long `allOf`. So each name
        // gets the positions of the nodes that declare it, and of those that may apply to any key.
        let mut declaring: HashMap<&str, Vec<usize>> = HashMap::default();
        let mut open = Vec::new();
        for (position, node) in view.nodes(self.graph).enumerate() {
            if node.additional_properties.is_some() || !node.pattern_properties.is_empty() {
                open.push(position);
                continue;
            }
            for name in node.properties.keys() {
                declaring.entry(name).or_default().push(position);
            }
        }
        let mut members = Vec::new();
        let only_conditional = conditional.keys().filter(|name| !declared.contains(*name));
        for name in declared.iter().chain(only_conditional) {
            let mut positions =
                [declaring.get(name).map_or(&[][..], Vec::as_slice), &open].concat();
            positions.sort_unstable();
            let holders = positions.into_iter().map(|position| view.holding[position]);
            let mut values = ValueSet::of(holders.flat_map(|id| self.viewer.for_key(id, name)));
            let refinements = conditional.get(name).map_or(&[][..], Vec::as_slice);
            let guard = if declared.contains(name) {
                Vec::new()
            } else {
                refinements.to_vec()
            };
            values.any = if guard.is_empty() {
                self.refined(&values, refinements)
            } else {
                guard.clone()
            };
            members.extend(self.member(name, values, required.contains(name), guard));
        }
        self.spend(view, members.len());
        members
    }

    /// The alternatives for a property that has its shape only from conditions: theirs, or else none.
    fn refined(&self, base: &ValueSet, refinements: &[NodeId]) -> Vec<NodeId> {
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

    /// `None` for a property that no value fits.
    fn member(
        &mut self,
        key: &str,
        values: ValueSet,
        required: bool,
        guard: Vec<NodeId>,
    ) -> Option<Member> {
        let view = self.viewer.view(values);
        if view.kinds().is_empty() {
            return None;
        }
        if required
            && let Some([Listed { value: only, .. }]) = self.viewer.listed(&view).as_deref()
            && !(only.is_array() || only.is_object())
        {
            return Some(Member::Constant(key.to_owned(), (*only).clone()));
        }
        let described_by: Vec<_> = view
            .holding
            .iter()
            .rev()
            .chain(view.values.any.first())
            .copied()
            .collect();
        // A default that its own schema refuses is a common slip, and gets no accessor.
        let valid = |value: &_| {
            let refuses = |id: &NodeId| self.facts.refuses(*id, value);
            !view.values.all.iter().any(refuses) && (guard.is_empty() || !guard.iter().all(refuses))
        };
        let default = described_by
            .iter()
            .filter(|_| !required)
            .find_map(|id| self.graph[*id].source.get("default"));
        let default = default.map(|json| json.to_value()).filter(valid);
        let ty = self.type_of(view.values);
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

    /// Names the fields, and returns the names that are then taken.
    pub(super) fn name_fields(&self, members: &mut [Member]) -> Namespace {
        let claim = |field: &mut Field| match field
            .described_by
            .iter()
            .find_map(|id| self.overrides.field_name(*id, &field.key))
        {
            Some(chosen) => (None, vec![chosen.to_owned()]),
            None => {
                // A key that is its own Rust name keeps it.
                let names = field_names(&field.key);
                (
                    Some((names[0] != field.key, rank(&field.key), field.key.clone())),
                    names,
                )
            }
        };
        let mut namespace = Namespace::default();
        let names = self.overrides.claim_all(
            &mut namespace,
            &fields_mut(members).map(claim).collect::<Vec<_>>(),
        );
        fields_mut(members)
            .zip(names)
            .for_each(|(field, name)| field.name = name);
        namespace
    }
}
