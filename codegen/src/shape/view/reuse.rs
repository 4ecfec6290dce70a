//! Finds the definition whose type can stand for a view, so that a `$ref` gives no new type.

use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::IndexMap;

use super::{View, Viewer, is_nullable};
use crate::shape::foreign::Role;
use crate::shape::places::Union;
use crate::shape::types::ValueSet;

#[cfg(test)]
thread_local! {
    /// How many nodes have been looked for in the search for a type to reuse.
    pub(in crate::shape) static COMPARISONS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

impl Viewer<'_> {
    /// Whether a root or definition gets a declaration.
    pub fn gets_type(&self, id: NodeId) -> bool {
        let role = self.foreign.get(id).map(|foreign| foreign.role);
        if !self.places.is_entry(id) {
            return !matches!(role, Some(Role::Whole | Role::Extern));
        }
        let node = &self.graph[id];
        let only_holds_definitions = self.facts.certain(id) == Kinds::ANY
            && node.edges().next().is_none()
            && node.rules.is_empty()
            && ["$defs", "definitions"]
                .iter()
                .any(|keyword| node.source.get(keyword).is_some());
        !only_holds_definitions || self.places.chosen_name(id).is_some()
    }

    /// The kinds that the type named after a node holds. Only a root keeps a null that could be `None`.
    pub fn main_kinds(&self, id: NodeId) -> Kinds {
        let kinds = self.facts.possible(id);
        if is_nullable(kinds) && !self.places.is_entry(id) {
            kinds - Kinds::NULL
        } else {
            kinds
        }
    }

    /// The named node whose very type `values` asks for.
    pub fn named(&self, values: &ValueSet) -> Option<NodeId> {
        let [id] = values.all[..] else { return None };
        (self.places.is_named(id) && values.any.is_empty() && values.kinds == self.main_kinds(id))
            .then_some(id)
    }

    /// Whether the type of `id` says all that the view does of the shape.
    fn stands_for(&self, id: NodeId, view: &View, decided: &IndexMap<Union, NodeId>) -> bool {
        let holding = self.holding(id, view.kinds());
        let is_as_decided = |(union, branch): (&Union, &NodeId)| {
            !holding.contains(&union.holder) || holding.contains(branch)
        };
        let holds = |shaping: &NodeId| {
            #[cfg(test)]
            COMPARISONS.set(COMPARISONS.get() + 1);
            holding.contains(shaping)
        };
        // A node lacks the outermost first. So in a deep hierarchy each ancestor fails at once.
        view.shaping.iter().rev().all(holds) && decided.iter().all(is_as_decided)
    }

    /// The view of the innermost one node that gives the same shape, so that its type is reused.
    pub fn simplest(&self, view: View) -> View {
        if view.shaping.is_empty() || !view.values.any.is_empty() {
            return view;
        }
        let decided = self.decided(&view.holding);
        let found = view.holding.iter().find(|id| {
            (self.places.is_reusable(**id) || view.values.all.contains(id))
                && self.stands_for(**id, &view, &decided)
        });
        match found {
            Some(&id) if view.values.all != [id] => {
                self.view(ValueSet::of([id]).within(view.kinds()))
            }
            _ => view,
        }
    }

    /// The first definition that the view refers to and whose type holds it, apart from `except`.
    pub fn outermost_definition(&self, view: &View, except: Option<NodeId>) -> Option<NodeId> {
        if view.kinds().is_empty() || !view.values.any.is_empty() {
            return None;
        }
        let decided = self.decided(&view.holding);
        view.holding.iter().copied().rfind(|&id| {
            self.places.is_named(id)
                && Some(id) != except
                && self.main_kinds(id) == view.kinds()
                && (self.gets_type(id) || self.foreign.in_role(id, Role::Extern).is_some())
                && self.stands_for(id, view, &decided)
        })
    }
}
