//! `unevaluatedProperties` and `unevaluatedItems`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Checks, Function};
use crate::emit::condition::Condition;
use crate::emit::values::{index, kinds};
use schemabind_model::graph::{Draft, Kinds, Node, NodeId};

fn unevaluated(node: &Node, kind: Kinds) -> Option<NodeId> {
    if kind == Kinds::OBJECT {
        node.unevaluated_properties
    } else {
        node.unevaluated_items
    }
}

impl Checks<'_> {
    pub(super) fn unevaluated_terms(&mut self, id: NodeId) -> Vec<Condition> {
        let term = |kind: Kinds| {
            let schema = unevaluated(&self.graph[id], kind)
                .filter(|schema| !self.uses.is_trivial(*schema))?;
            let marker = self.name(Function::Marker(id, kind), "evaluated", id);
            let at = self.graph.location(id);
            let check = if kind == Kinds::OBJECT && self.graph[schema].kinds.is_empty() {
                quote!(|v| v.unexpected("unevaluatedProperties", #at))
            } else {
                self.check(schema)
            };
            let kind = kinds(kind);
            Some(quote!(n.unevaluated(#kind, #marker, #check)).into())
        };
        [Kinds::ARRAY, Kinds::OBJECT]
            .into_iter()
            .filter_map(term)
            .collect()
    }

    /// A marker leaves out its own node's `unevaluated*`, which only those around it see.
    fn marker(&mut self, id: NodeId, kind: Kinds) -> TokenStream {
        let id = self.uses.target(id);
        if unevaluated(&self.graph[id], kind).is_some() {
            return quote!(Evaluated::everything);
        }
        self.name(Function::Marker(id, kind), "evaluated", id)
    }

    pub(super) fn marker_function(&mut self, id: NodeId, kind: Kinds, name: &Ident) -> TokenStream {
        let node = &self.graph[id];
        let mut marks = if kind == Kinds::OBJECT {
            self.own_properties(id)
        } else {
            self.own_items(id)
        };
        marks.extend(node.conjuncts().map(|child| self.by(child, kind)));
        for &branch in node.any_of.iter().chain(&node.one_of) {
            if self.facts.possible(branch).meets(kind) {
                let check = self.check(branch);
                let marker = self.marker(branch, kind);
                marks.push(quote!(e.by_fitting(n, #check, #marker);));
            }
        }
        if let Some(condition) = node.condition {
            let holds = self.fits(condition, &quote!(n));
            let [condition, then, otherwise] = [node.condition, node.then, node.otherwise]
                .map(|child| child.map(|child| self.by(child, kind)));
            marks.push(quote!(if #holds { #condition #then } else { #otherwise }));
        }
        if kind == Kinds::OBJECT {
            for (trigger, schema) in &node.dependent_schemas {
                let trigger = self.words.word(trigger);
                let mark = self.by(*schema, kind);
                marks.push(quote!(if n.get(#trigger).exists() { #mark }));
            }
        }
        quote!(fn #name(n: Node, e: &mut Evaluated) { #(#marks)* })
    }

    fn by(&mut self, id: NodeId, kind: Kinds) -> TokenStream {
        let marker = self.marker(id, kind);
        quote!(e.by(n, #marker);)
    }

    fn own_properties(&mut self, id: NodeId) -> Vec<TokenStream> {
        let node = &self.graph[id];
        if node.additional_properties.is_some() {
            return vec![quote!(Evaluated::everything(n, e);)];
        }
        let mut marks = Vec::new();
        if !node.properties.is_empty() {
            let names = self.words.list(node.properties.keys());
            marks.push(quote!(e.named(n, #names);));
        }
        let at = self.graph.location(id);
        for (pattern, _) in &node.pattern_properties {
            let matcher = self.matcher(*pattern, id);
            marks.push(quote!(e.matching(n, #matcher, #at);));
        }
        marks
    }

    fn own_items(&mut self, id: NodeId) -> Vec<TokenStream> {
        let node = &self.graph[id];
        if node.items.is_some() {
            return vec![quote!(Evaluated::everything(n, e);)];
        }
        let mut marks = Vec::new();
        if !node.prefix_items.is_empty() {
            let count = index(node.prefix_items.len());
            marks.push(quote!(e.first(#count);));
        }
        if let Some(contained) = node.contains
            && node.draft >= Draft::V2020
        {
            let check = self.check(contained);
            marks.push(quote!(e.fitting(n, #check);));
        }
        marks
    }
}
