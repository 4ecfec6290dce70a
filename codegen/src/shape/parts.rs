//! An object with shared properties and a union: a struct with a `kind` enum, which is its *part*.

use super::arms::Case;
use super::overrides::Claim;
use super::places::Union;
use super::shaper::Shaper;
use super::types::{Body, Content, Enum, Member, TypeId, ValueSet, Variant};
use super::variants::Priority;
use super::view::View;
use crate::names::{variant_name, variant_names};
use schemabind_model::facts::Tag;
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::IndexSet;

/// A branch whose tag has more values than this stays one variant, with the tag as a field.
const MOST_SPLIT: usize = 8;

/// Which union becomes the part.
pub(super) struct Plan<'g> {
    pub union: Union,
    /// The properties that belong to the variants.
    pub names: IndexSet<&'g str>,
    branches: Vec<(NodeId, View)>,
    tag: Option<Tag<'g>>,
}

pub(super) struct Part {
    pub id: TypeId,
    /// Whether every variant leaves no key for the struct's last map.
    pub is_closed: bool,
}

impl<'g> Shaper<'g> {
    /// The first union whose branches exclude each other and differ in their properties.
    pub(super) fn plan_part(&self, view: &View) -> Option<Plan<'g>> {
        view.open.iter().find_map(|union| {
            let shared = self.declared(view);
            let (live, _) = self.viewer.live(*union, Kinds::OBJECT);
            let tag = self
                .facts
                .tag(&live.iter().map(|id| [*id]).collect::<Vec<_>>());
            if !(union.exclusive || tag.is_some())
                || live.len() * (shared.len() + view.holding.len()) > self.budget
            {
                return None;
            }
            let branches: Vec<_> = live
                .iter()
                .map(|id| (*id, self.viewer.view(view.values.and(*id))))
                .collect();
            let mut names: IndexSet<_> = tag.iter().map(|tag| tag.name).collect();
            for (_, branch) in &branches {
                let own = || {
                    branch
                        .holding
                        .iter()
                        .copied()
                        .filter(|id| !view.holding.contains(id))
                };
                let differs = |name: &&str| {
                    let refinements: Vec<_> =
                        own().flat_map(|id| self.viewer.for_key(id, name)).collect();
                    !shared.contains(name)
                        || self.changes_type(&self.applied_to(view, name), &refinements)
                };
                names.extend(self.declared(branch).into_iter().filter(differs));
                names.extend(
                    self.conditional(branch, own(), None)
                        .into_keys()
                        .filter(|name| !shared.contains(name)),
                );
            }
            (!names.is_empty()).then_some(Plan {
                union: *union,
                names,
                branches,
                tag,
            })
        })
    }

    /// Whether a branch forbids a shared property, or says far more of it.
    fn changes_type(&self, base: &[NodeId], refinements: &[NodeId]) -> bool {
        let (before, after) = (
            self.facts.possible_in_all(base),
            self.facts.possible_in_all(refinements),
        );
        let known: IndexSet<_> = base
            .iter()
            .flat_map(|id| {
                self.viewer
                    .closure(*id, before)
                    .iter()
                    .copied()
                    .collect::<Vec<_>>()
            })
            .collect();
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
        plan: &Plan<'g>,
        on_struct: &IndexSet<&str>,
        shared: &[Member],
    ) -> Part {
        let mut variants = Vec::new();
        let mut claims = Vec::new();
        let mut cases = Vec::new();
        let mut is_closed = true;
        for (position, (id, branch)) in plan.branches.iter().enumerate() {
            let mut declared = self.declared(branch);
            declared.retain(|name| !on_struct.contains(name));
            let mut conditional = self.conditional(
                branch,
                branch
                    .holding
                    .iter()
                    .copied()
                    .filter(|id| !view.holding.contains(id)),
                None,
            );
            conditional.retain(|name, _| !on_struct.contains(name));
            // A branch gives a variant for each value of a tag that it requires.
            let tag = plan.tag.as_ref().filter(|tag| {
                branch
                    .values
                    .all
                    .iter()
                    .any(|id| self.facts.requires(*id, tag.name))
            });
            let values = tag
                .and_then(|tag| tag.values[position].as_deref())
                .filter(|values| (1..=MOST_SPLIT).contains(&values.len()));
            let split: Vec<_> = values.map_or(vec![None], |values| {
                values
                    .iter()
                    .map(|value| tag.map(|tag| (tag.name, *value)))
                    .collect()
            });
            for tagged in split {
                let mut members: Vec<_> = tagged
                    .iter()
                    .map(|(key, value)| Member::Constant((*key).to_owned(), (*value).into()))
                    .collect();
                if let Some((key, _)) = tagged {
                    declared.shift_remove(key);
                    conditional.shift_remove(key);
                }
                members.extend(self.members(branch, &declared, &conditional));
                self.name_fields(&mut members);
                is_closed &= self.patterns(branch).len() == self.patterns(view).len()
                    && self
                        .facts
                        .possible_in_all(&self.rest(branch, shared.iter().chain(&members)))
                        .is_empty();
                let is_untagged = plan
                    .tag
                    .as_ref()
                    .is_some_and(|tag| tag.values[position].is_none());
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
                    content: Content::Members(members),
                });
            }
        }
        self.name_variants(&mut variants, claims);
        self.budget = self.budget.saturating_sub(variants.len());
        let (tag, arms) = self.arms(&cases, plan.tag.as_ref().map(|tag| tag.name));
        let id = self.declare(
            view.values.clone(),
            self.origin(view),
            Body::Part(Enum {
                variants,
                tag,
                arms,
            }),
        );
        Part { id, is_closed }
    }

    /// The names for the variant of `branch` that stands for the value `tag`. A branch
    /// `is_untagged` if its rivals have a tag and it has none.
    fn part_claim(&self, branch: NodeId, tag: Option<&str>, is_untagged: bool) -> Claim<Priority> {
        if let Some(chosen) = self.overrides.variant_name(branch) {
            return (None, vec![chosen.to_owned()]);
        }
        let own = self.labels.of_itself(branch);
        let label = self.labels.of_branch(branch);
        let best = match tag {
            Some(tag) => self.graph[branch].annotations.name.as_deref().or(Some(tag)),
            None if is_untagged => own.as_deref(),
            None => label.as_deref(),
        };
        let best = variant_names(best.unwrap_or("other"));
        let others = [own, label, self.labels.of_properties(branch)];
        let others = others.iter().flatten().map(|label| variant_name(label));
        // A tag that differs from another only in symbols or case gets spelled out last.
        let names = best[..1]
            .iter()
            .cloned()
            .chain(others)
            .chain(best[1..].iter().cloned());
        (Some(Priority::Payload), names.collect())
    }
}
