//! An object with shared properties and a union: a struct with a `kind` enum, which is its *part*.

use schemabind_model::facts::Tag;
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::IndexSet;

use super::Shaper;
use super::arms::Case;
use crate::shape::places::Union;
use crate::shape::types::{Body, Content, Enum, Member, TypeId, ValueSet, Variant};
use crate::shape::view::View;

/// A branch whose tag has more values than this stays one variant, with the tag as a field.
const MOST_SPLIT: usize = 8;

/// Which union becomes the part.
pub(super) struct PartPlan<'g> {
    pub union: Union,
    /// The properties that belong to the variants.
    pub names: IndexSet<&'g str>,
    /// Each branch, with the view of the objects that satisfy it.
    branches: Vec<(NodeId, View)>,
    tag: Option<Tag<'g>>,
}

/// A part that has been declared.
pub(super) struct Part {
    pub id: TypeId,
    /// Whether every variant leaves no key for the struct's last map.
    pub is_closed: bool,
}

impl<'g> Shaper<'g> {
    /// The first union whose branches exclude each other and differ in their properties.
    pub(super) fn plan_part(&self, view: &View) -> Option<PartPlan<'g>> {
        view.open
            .iter()
            .find_map(|union| self.plan_for(view, *union))
    }

    fn plan_for(&self, view: &View, union: Union) -> Option<PartPlan<'g>> {
        let shared = self.declared(view);
        let live = self.viewer.live(union, Kinds::OBJECT).branches;
        let tag = self.facts.tag_of_branches(&live);
        let cost = live.len() * (shared.len() + view.holding.len());
        if !(union.exclusive || tag.is_some()) || cost > self.budget {
            return None;
        }
        let branches = live
            .iter()
            .map(|id| (*id, self.viewer.view(view.values.and(*id))));
        let branches: Vec<_> = branches.collect();
        let mut names: IndexSet<_> = tag.iter().map(|tag| tag.name).collect();
        for (_, branch) in &branches {
            names.extend(self.names_of_branch(view, branch, &shared));
        }
        (!names.is_empty()).then_some(PartPlan {
            union,
            names,
            branches,
            tag,
        })
    }

    /// The properties that a branch adds to the `shared` ones of `view`, or whose type it changes.
    fn names_of_branch(&self, view: &View, branch: &View, shared: &IndexSet<&str>) -> Vec<&'g str> {
        let own = || branch.holding_beyond(view);
        let differs = |name: &&str| {
            let refinements: Vec<_> = own().flat_map(|id| self.viewer.for_key(id, name)).collect();
            !shared.contains(name) || self.changes_type(&self.applied_to(view, name), &refinements)
        };
        let declared = self.declared(branch).into_iter().filter(differs);
        let conditional = self.conditional(branch, own(), None).into_keys();
        declared
            .chain(conditional.filter(|name| !shared.contains(name)))
            .collect()
    }

    /// Whether a branch forbids a shared property, or says far more of it.
    fn changes_type(&self, base: &[NodeId], refinements: &[NodeId]) -> bool {
        let before = self.facts.possible_in_all(base);
        let after = self.facts.possible_in_all(refinements);
        let known = self.viewer.holding_all(base.iter().copied(), before);
        let adds_shape = |id: &NodeId| {
            let view = self
                .viewer
                .view(ValueSet::of([*id]).within(before & (Kinds::ARRAY | Kinds::OBJECT)));
            view.shaping.iter().any(|id| !known.contains(id))
        };
        (!before.is_empty() && !before.meets(after))
            || (before == Kinds::ANY && after != Kinds::ANY)
            || refinements.iter().any(adds_shape)
    }

    /// Declares the part. `on_struct` are the names that stay on the struct, and `shared` their members.
    pub(super) fn part(
        &mut self,
        view: &View,
        plan: &PartPlan<'g>,
        on_struct: &IndexSet<&str>,
        shared: &[Member],
    ) -> Part {
        let mut variants = Vec::new();
        let mut claims = Vec::new();
        let mut cases = Vec::new();
        let mut is_closed = true;
        for (position, (id, branch)) in plan.branches.iter().enumerate() {
            let is_untagged = plan
                .tag
                .as_ref()
                .is_some_and(|tag| tag.values[position].is_none());
            for tagged in self.split_by_tag(plan, position) {
                let members = self.variant_members(view, branch, on_struct, tagged);
                is_closed &= self.leaves_no_key(view, branch, shared.iter().chain(&members));
                claims.push(self.part_claim(*id, tagged.map(|(_, value)| value), is_untagged));
                cases.push(Case {
                    variant: variants.len(),
                    kinds: Kinds::OBJECT,
                    paths: vec![vec![*id]],
                    holds: vec![branch.values.all.clone()],
                    tagged,
                });
                variants.push(Variant {
                    name: String::new(),
                    described_by: Some(*id),
                    description: None,
                    content: Content::Members(members),
                });
            }
        }
        self.name_variants(&mut variants, claims);
        self.budget = self.budget.saturating_sub(variants.len());
        let (tag, arms) = self.arms(&cases, plan.tag.as_ref().map(|tag| tag.name));
        let body = Body::Part(Enum {
            variants,
            tag,
            arms,
        });
        let id = self.declare(view.values.clone(), self.origin(view), body);
        Part { id, is_closed }
    }

    /// The tag and its value for each variant of the branch at `position`. A branch gives one variant
    /// for each value of a tag that it requires, and else one without a value.
    fn split_by_tag(
        &self,
        plan: &PartPlan<'g>,
        position: usize,
    ) -> Vec<Option<(&'g str, &'g str)>> {
        let (_, branch) = &plan.branches[position];
        if let Some(tag) = &plan.tag
            && let Some(values) = &tag.values[position]
            && (1..=MOST_SPLIT).contains(&values.len())
            && branch
                .values
                .all
                .iter()
                .any(|id| self.facts.requires(*id, tag.name))
        {
            values
                .iter()
                .map(|value| Some((tag.name, *value)))
                .collect()
        } else {
            vec![None]
        }
    }

    /// The members of one variant: its tag as a constant, and the properties that are not `on_struct`.
    fn variant_members(
        &mut self,
        view: &View,
        branch: &View,
        on_struct: &IndexSet<&str>,
        tagged: Option<(&str, &str)>,
    ) -> Vec<Member> {
        let is_own =
            |name: &str| !on_struct.contains(name) && tagged.is_none_or(|(tag, _)| tag != name);
        let mut declared = self.declared(branch);
        declared.retain(|name| is_own(name));
        let mut conditional = self.conditional(branch, branch.holding_beyond(view), None);
        conditional.retain(|name, _| is_own(name));

        let constant = tagged.map(|(tag, value)| Member::Constant(tag.to_owned(), value.into()));
        let mut members = Vec::from_iter(constant);
        members.extend(self.members(branch, &declared, &conditional));
        self.name_fields(&mut members);
        members
    }

    /// Whether `members` and the patterns of `view` take every key that an object of `branch` can have.
    fn leaves_no_key<'m>(
        &self,
        view: &View,
        branch: &View,
        members: impl Iterator<Item = &'m Member>,
    ) -> bool {
        self.patterns(branch).len() == self.patterns(view).len()
            && self
                .facts
                .possible_in_all(&self.rest(branch, members))
                .is_empty()
    }
}
