//! An object with shared properties and a union: a struct with a `kind` enum.

use super::Shaper;
use super::arms::Case;
use super::model::{Body, Content, Enum, Member, TypeId, Variant};
use super::places::Union;
use super::view::View;
use crate::names::{Namespace, variant_names};
use schemabind_model::facts::Tag;
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::IndexSet;

/// A branch whose tag has more values than this stays one variant, with the tag as a field.
const MOST_SPLIT: usize = 8;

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
            let (shared, (live, _)) =
                (self.declared(view), self.viewer.live(*union, Kinds::OBJECT));
            let tag = self
                .facts
                .tag(&live.iter().map(|id| [*id]).collect::<Vec<_>>());
            if !(union.exclusive || tag.is_some())
                || live.len() * (shared.len() + view.leaves.len()) > self.budget
            {
                return None;
            }
            let branches: Vec<_> = live
                .iter()
                .map(|id| (*id, self.viewer.view(view.subject.and(*id))))
                .collect();
            let mut names: IndexSet<_> = tag.iter().map(|tag| tag.name).collect();
            for (_, branch) in &branches {
                let own = || {
                    branch
                        .leaves
                        .iter()
                        .copied()
                        .filter(|id| !view.leaves.contains(id))
                };
                let differs = |name: &&str| {
                    let refinements: Vec<_> = own()
                        .flat_map(|id| self.facts.applied_to(id, name))
                        .collect();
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
                .view(super::Subject::of([*id]).within(before & (Kinds::ARRAY | Kinds::OBJECT)));
            view.shaping.iter().any(|leaf| !known.contains(leaf))
        };
        (!before.is_empty() && !before.meets(after))
            || (before == Kinds::ANY && after != Kinds::ANY)
            || refinements.iter().any(adds_shape)
    }

    pub(super) fn part(
        &mut self,
        view: &View,
        plan: &Plan<'g>,
        on_struct: &IndexSet<&str>,
        shared: &[Member],
    ) -> Part {
        let (mut variants, mut wishes, mut cases, mut is_closed) =
            (Vec::new(), Vec::new(), Vec::new(), true);
        for (position, (id, branch)) in plan.branches.iter().enumerate() {
            let mut declared = self.declared(branch);
            declared.retain(|name| !on_struct.contains(name));
            let mut conditional = self.conditional(
                branch,
                branch
                    .leaves
                    .iter()
                    .copied()
                    .filter(|id| !view.leaves.contains(id)),
                None,
            );
            conditional.retain(|name, _| !on_struct.contains(name));
            let tag = plan.tag.as_ref().filter(|tag| {
                branch
                    .subject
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
                let is_fallback = plan
                    .tag
                    .as_ref()
                    .is_some_and(|tag| tag.values[position].is_none());
                let label = match tagged {
                    Some((_, value)) => value.to_owned(),
                    None if is_fallback => self
                        .labels
                        .of_itself(*id)
                        .unwrap_or_else(|| "other".to_owned()),
                    None => self
                        .labels
                        .of_branch(*id)
                        .unwrap_or_else(|| "other".to_owned()),
                };
                wishes.push(match self.custom.variant_name(*id) {
                    Some(chosen) => (None, vec![chosen.to_owned()]),
                    None => (Some(()), variant_names(&label)),
                });
                let (variant, holds) = (variants.len(), vec![branch.subject.all.clone()]);
                cases.push(Case {
                    variant,
                    kinds: Kinds::OBJECT,
                    paths: vec![vec![*id]],
                    holds,
                    tagged,
                });
                variants.push(Variant {
                    name: String::new(),
                    described_by: Some(*id),
                    content: Content::Members(members),
                });
            }
        }
        variants
            .iter_mut()
            .zip(self.custom.claim_all(&mut Namespace::default(), &wishes))
            .for_each(|(variant, name)| variant.name = name);
        self.budget = self.budget.saturating_sub(variants.len());
        let (tag, arms) = self.arms(&cases, plan.tag.as_ref().map(|tag| tag.name));
        let id = self.declare(
            view.subject.clone(),
            self.home(view),
            Body::Part(Enum {
                variants,
                tag,
                arms,
            }),
        );
        Part { id, is_closed }
    }
}
