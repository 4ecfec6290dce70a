//! Splits `enum`, `anyOf`, `oneOf` and lists of types into one flat list of alternatives.

use schemabind_model::Value;
use schemabind_model::graph::{Kinds, NodeId};

use super::variants::Variants;
use super::{Shape, Shaper};
use crate::shape::places::Union;
use crate::shape::types::{Ty, ValueSet};
use crate::shape::view::{Listed, View, groups, is_loose};

/// Some of the values of a view.
struct Alternative<'g> {
    /// The nested branches that lead to them, the outermost first.
    path: Vec<NodeId>,
    values: Subset<'g>,
}

enum Subset<'g> {
    /// A listed value.
    One(Listed<'g>),
    /// Those that get one Rust type.
    Set(ValueSet),
    /// Whatever a schema without `type` allows beside what it describes.
    Undescribed(Kinds),
}

impl Subset<'_> {
    fn as_bool(&self) -> Option<bool> {
        match self {
            Self::One(listed) => listed.value.as_bool(),
            _ => None,
        }
    }
}

impl<'g> Shaper<'g> {
    /// Whether the view becomes an enum.
    pub(super) fn has_alternatives(&self, view: &View) -> bool {
        !view.values.any.is_empty()
            || groups(view.kinds()).count() > 1
            || self.viewer.listed(view).is_some()
            || view
                .open
                .first()
                .is_some_and(|union| self.splits(view, *union))
    }

    /// Whether the branches become variants of the whole value. Properties beside them stay on a struct instead.
    fn splits(&self, view: &View, union: Union) -> bool {
        let objects = self.viewer.live(union, Kinds::OBJECT).branches;
        !view.kinds().meets(Kinds::OBJECT)
            || view
                .nodes(self.graph)
                .all(|node| node.properties.is_empty())
            || objects
                .iter()
                .all(|branch| self.stands_alone(view, *branch))
    }

    /// Whether a branch is a definition that already says all that the nodes around it do of the shape.
    fn stands_alone(&self, view: &View, branch: NodeId) -> bool {
        let own = self
            .viewer
            .view(ValueSet::of([branch]).within(view.kinds()));
        let own = self.viewer.simplest(own);
        let has_type = |name: &String| {
            let mut schemas = own
                .nodes(self.graph)
                .filter_map(|node| node.properties.get(name));
            schemas.any(|id| !is_loose(self.facts.possible(*id)))
        };
        own.has_shape()
            && matches!(own.values.all[..], [only] if self.viewer.places.is_named(only))
            && view.nodes(self.graph).all(|node| {
                node.properties.keys().all(has_type)
                    && node.items.is_none()
                    && node.prefix_items.is_empty()
                    && node.pattern_properties.is_empty()
            })
    }

    /// The enum for a view that has alternatives.
    pub(super) fn union(&mut self, view: &View) -> Shape {
        let mut alternatives = Vec::new();
        self.split(view, &[], &mut alternatives);
        self.spend(view, alternatives.len());
        let lists = |flag| {
            alternatives
                .iter()
                .any(|one| one.values.as_bool() == Some(flag))
        };
        // `true` and `false` together are a `bool`, and not two variants.
        let has_bool = view.kinds() == Kinds::BOOLEAN || (lists(true) && lists(false));
        let of_kinds = |kinds| ValueSet::default().within(kinds);
        let mut variants = Variants::default();
        for Alternative { path, values } in alternatives {
            let (ty, values) = match values {
                _ if has_bool && values.as_bool().is_some() => (Ty::Bool, of_kinds(Kinds::BOOLEAN)),
                Subset::One(listed) => {
                    self.add_unit(&mut variants, listed, &path);
                    continue;
                }
                Subset::Undescribed(kinds) => (Ty::Any, of_kinds(kinds)),
                Subset::Set(values) => (self.type_of(values.clone()), values),
            };
            self.add_payload(&mut variants, ty, values, path);
        }
        self.finish(variants)
    }

    /// Adds the alternatives of `view`, which `path` leads to.
    fn split(&self, view: &View, path: &[NodeId], out: &mut Vec<Alternative<'g>>) {
        let values = &view.values;
        let kinds = view.kinds();
        let here = |values| Alternative {
            path: path.to_vec(),
            values,
        };
        // Only unions inside the last branch are flattened: several side by side would multiply.
        let inside = path
            .last()
            .map(|branch| self.viewer.holding(*branch, kinds));
        let is_inside = |union: &Union| {
            inside
                .as_ref()
                .is_none_or(|nodes| nodes.contains(&union.holder))
        };
        let union = view.open.iter().copied().find(is_inside);
        if !values.any.is_empty() {
            for &branch in &values.any {
                self.split_branch(values.and(branch), path, branch, out);
            }
        } else if let Some(listed) = self.viewer.listed(view) {
            out.extend(listed.map(Subset::One).map(here));
        } else if let Some(union) = union.filter(|union| self.splits(view, *union)) {
            for &branch in self.viewer.live(union, kinds).branches.iter() {
                // Merging a branch with what stands around it costs a type, so it is left out where it can be.
                let is_over_budget = self.budget == 0 || out.len() > self.budget;
                let values = if is_over_budget || self.stands_alone(view, branch) {
                    ValueSet::of([branch]).within(kinds)
                } else {
                    values.and(branch)
                };
                self.split_branch(values, path, branch, out);
            }
        } else if union.is_some() && kinds != Kinds::OBJECT {
            // The union stays whole on the struct for the objects.
            out.push(here(Subset::Set(values.within(Kinds::OBJECT))));
            self.split(
                &self.viewer.view(values.within(kinds - Kinds::OBJECT)),
                path,
                out,
            );
        } else {
            out.extend(self.split_by_kind(values).into_iter().map(here));
        }
    }

    /// One alternative for each JSON type. Those that the schema does not describe share one.
    fn split_by_kind(&self, values: &ValueSet) -> Vec<Subset<'g>> {
        let shaped = self.viewer.shaped_by_any(&values.all);
        let is_loose = !values.all.is_empty() && is_loose(self.facts.possible_in_all(&values.all));
        let unshaped: Kinds = groups(values.kinds)
            .filter(|group| !group.meets(shaped))
            .collect();
        // One or two kinds are still worth a variant each.
        let undescribed = Some(unshaped).filter(|kinds| is_loose && groups(*kinds).count() > 2);
        let described = groups(values.kinds - undescribed.unwrap_or(Kinds::NONE));
        let described = described.map(|group| match values.all.last() {
            Some(&node) if group == Kinds::NULL => Subset::One(Listed {
                value: &Value::Null,
                node,
                position: None,
            }),
            _ => Subset::Set(values.within(group)),
        });
        described
            .chain(undescribed.map(Subset::Undescribed))
            .collect()
    }

    /// A branch that refers to a type stays whole, so that its variant holds that type.
    fn split_branch(
        &self,
        values: ValueSet,
        path: &[NodeId],
        branch: NodeId,
        out: &mut Vec<Alternative<'g>>,
    ) {
        let view = self.viewer.view(values);
        let path = [path, &[branch]].concat();
        let simplest = self.viewer.simplest(view.clone());
        let is_constant = self
            .viewer
            .listed(&view)
            .is_some_and(|listed| listed.take(2).count() < 2);
        let is_target = |id: NodeId| {
            self.viewer.places.is_reusable(id)
                && self.viewer.holding(branch, view.kinds()).contains(&id)
        };
        let is_reused =
            simplest.has_shape() && matches!(simplest.values.all[..], [only] if is_target(only));
        if (is_reused && !is_constant) || self.whole_foreign(&view).is_some() {
            out.push(Alternative {
                path,
                values: Subset::Set(view.values),
            });
        } else if !view.kinds().is_empty() {
            self.split(&view, &path, out);
        }
    }
}
