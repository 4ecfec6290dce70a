//! The fields and constants of a struct, or of one variant of its part.

use schemabind_model::graph::{Graph, Kinds, NodeId};
use schemabind_model::maps::{HashMap, HashSet, IndexSet};

use super::Shaper;
use super::objects::Conditional;
use crate::names::{Namespace, Rank, field_names, rank};
use crate::shape::overrides::Claim;
use crate::shape::types::{Field, Member, ValueSet, fields, fields_mut};
use crate::shape::view::View;

/// The nodes of a view that may apply a subschema to each key. Asking every node about every name
/// would be quadratic in a long `allOf`.
struct Holders<'v> {
    view: &'v View,
    /// For each name, the positions of the nodes that declare it, apart from those in `of_any`.
    of_name: HashMap<&'v str, Vec<usize>>,
    /// The positions of the nodes that may apply one to any key.
    of_any: Vec<usize>,
}

impl<'v> Holders<'v> {
    fn new(view: &'v View, graph: &'v Graph) -> Self {
        let mut of_name: HashMap<&str, Vec<usize>> = HashMap::default();
        let mut of_any = Vec::new();
        for (position, node) in view.nodes(graph).enumerate() {
            if node.additional_properties.is_some() || !node.pattern_properties.is_empty() {
                of_any.push(position);
            } else {
                for name in node.properties.keys() {
                    of_name.entry(name).or_default().push(position);
                }
            }
        }
        Self {
            view,
            of_name,
            of_any,
        }
    }

    /// Those for the key `name`, in the order of the view.
    fn of(&self, name: &str) -> Vec<NodeId> {
        let declaring = self.of_name.get(name).map_or(&[][..], Vec::as_slice);
        let mut positions = [declaring, &self.of_any].concat();
        positions.sort_unstable();
        positions
            .into_iter()
            .map(|position| self.view.holding[position])
            .collect()
    }
}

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
        let holders = Holders::new(view, self.graph);
        // The outermost node comes last, and so its default wins.
        let filling = view
            .nodes(self.graph)
            .filter(|node| node.annotations.fills_fields);
        let filled = filling.flat_map(|node| &node.filled_defaults);
        let filled: HashMap<_, _> = filled.map(|(name, value)| (name.as_str(), value)).collect();
        let mut members = Vec::new();
        let only_conditional = conditional.keys().filter(|name| !declared.contains(*name));
        for name in declared.iter().chain(only_conditional) {
            let holders = holders.of(name).into_iter();
            let mut values = ValueSet::of(holders.flat_map(|id| self.viewer.for_key(id, name)));
            let refinements = conditional.get(name).map_or(&[][..], Vec::as_slice);
            // Where only conditions declare a property, it may have any value while none of them holds.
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
            let filled = filled.get(name).copied();
            let filled = filled.filter(|value| {
                guard.is_empty() && !values.all.iter().any(|id| self.facts.refuses(*id, value))
            });
            let mut member = self.member(name, values, required.contains(name), guard);
            if let (Some(Member::Field(field)), Some(value)) = (&mut member, filled) {
                field.default = Some(value.clone());
                field.is_filled = true;
            }
            members.extend(member);
        }
        self.spend(view, members.len());
        members
    }

    /// The alternatives for a property that has its shape only from conditions: theirs, or else none.
    fn refined(&self, base: &ValueSet, refinements: &[NodeId]) -> Vec<NodeId> {
        let shaped = self.viewer.shaped_by_any(&base.all);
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

    /// An optional field without a name, for a value of `node` that stands in no object. `None` if no value fits.
    pub fn field_of(&mut self, node: NodeId) -> Option<Field> {
        match self.member("", ValueSet::of([node]), false, Vec::new())? {
            Member::Field(field) => Some(field),
            Member::Constant(..) => None,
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
            && let Some(only) = self.viewer.only_value(&view)
            && !(only.is_array() || only.is_object())
        {
            return Some(Member::Constant(key.to_owned(), only.clone()));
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
            .find_map(|id| self.graph[*id].default());
        let default = default.filter(valid);
        let ty = self.type_of(view.values);
        Some(Member::Field(Field {
            key: key.to_owned(),
            name: String::new(),
            ty,
            required,
            guard,
            described_by,
            default,
            is_filled: false,
            preset: None,
        }))
    }

    /// Names the fields, and returns the names that are then taken.
    pub(super) fn name_fields(&self, members: &mut [Member]) -> Namespace {
        let claims: Vec<_> = fields(members)
            .map(|field| self.field_claim(field))
            .collect();
        let mut namespace = Namespace::default();
        let names = self.overrides.claim_all(&mut namespace, &claims);
        for (field, name) in fields_mut(members).zip(names) {
            field.name = name;
        }
        namespace
    }

    /// A key that is its own Rust name keeps it. After that, the plainest key wins.
    fn field_claim(&self, field: &Field) -> Claim<(bool, Rank, String)> {
        let key = &field.key;
        let mut describing = field.described_by.iter();
        if let Some(chosen) = describing.find_map(|id| self.overrides.field_name(*id, key)) {
            return (None, vec![chosen.to_owned()]);
        }
        let names = field_names(key);
        (Some((names[0] != *key, rank(key), key.clone())), names)
    }
}
