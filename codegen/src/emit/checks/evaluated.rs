//! `unevaluatedProperties` and `unevaluatedItems`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::{Checks, Function};
use crate::emit::tokens;
use crate::graph::{Draft, Kinds, Node, NodeId};

fn unevaluated(node: &Node, kind: Kinds) -> Option<NodeId> {
    if kind == Kinds::OBJECT {
        node.unevaluated_properties
    } else {
        node.unevaluated_items
    }
}

impl Checks<'_> {
    pub(super) fn unevaluated_terms(&mut self, id: NodeId) -> Vec<TokenStream> {
        let term = |kind: Kinds| {
            let schema = unevaluated(&self.graph[id], kind)
                .filter(|schema| !self.uses.is_trivial(*schema))?;
            let (marker, at) = (
                self.name(Function::Marker(id, kind), "evaluated", id),
                self.graph.location(id),
            );
            let check = match kind == Kinds::OBJECT && self.graph[schema].kinds.is_empty() {
                true => quote!(|v| v.unexpected("unevaluatedProperties", #at)),
                false => self.check(schema),
            };
            let kind = tokens::kinds(kind);
            Some(quote!(n.unevaluated(#kind, #marker, #check)))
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
        let name = self.name(Function::Marker(id, kind), "evaluated", id);
        quote!(#name)
    }

    pub(super) fn marker_function(&mut self, id: NodeId, kind: Kinds, name: &Ident) -> TokenStream {
        let node = &self.graph[id];
        let mut marks = if kind == Kinds::OBJECT {
            self.own_properties(id)
        } else {
            self.own_items(id)
        };
        marks.extend(node.conjuncts().map(|child| self.by(Some(child), kind)));
        for branch in node
            .any_of
            .iter()
            .chain(&node.one_of)
            .filter(|branch| self.facts.possible(**branch).meets(kind))
        {
            let (check, marker) = (self.check(*branch), self.marker(*branch, kind));
            marks.push(quote!(e.by_fitting(n, #check, #marker);));
        }
        if let Some(condition) = node.condition {
            let holds = self.fits(condition, &quote!(n));
            let [condition, then, otherwise] =
                [node.condition, node.then, node.otherwise].map(|child| self.by(child, kind));
            marks.push(quote!(if #holds { #condition #then } else { #otherwise }));
        }
        for (trigger, schema) in node
            .dependent_schemas
            .iter()
            .filter(|_| kind == Kinds::OBJECT)
        {
            let (trigger, marks_of_schema) =
                (self.words.word(trigger), self.by(Some(*schema), kind));
            marks.push(quote!(if n.get(#trigger).exists() { #marks_of_schema }));
        }
        quote!(fn #name(n: Node, e: &mut Evaluated) { #(#marks)* })
    }

    fn by(&mut self, id: Option<NodeId>, kind: Kinds) -> TokenStream {
        id.map(|id| self.marker(id, kind))
            .map(|marker| quote!(e.by(n, #marker);))
            .unwrap_or_default()
    }

    fn own_properties(&mut self, id: NodeId) -> Vec<TokenStream> {
        let (node, at) = (&self.graph[id], self.graph.location(id));
        if node.additional_properties.is_some() {
            return vec![quote!(Evaluated::everything(n, e);)];
        }
        let names = (!node.properties.is_empty()).then(|| self.words.list(node.properties.keys()));
        let matchers = node
            .pattern_properties
            .iter()
            .map(|(pattern, _)| self.matcher(*pattern, id));
        names
            .map(|names| quote!(e.named(n, #names);))
            .into_iter()
            .chain(matchers.map(|matcher| quote!(e.matching(n, #matcher, #at);)))
            .collect()
    }

    fn own_items(&mut self, id: NodeId) -> Vec<TokenStream> {
        let node = &self.graph[id];
        if node.items.is_some() {
            return vec![quote!(Evaluated::everything(n, e);)];
        }
        let prefix = Some(node.prefix_items.len())
            .filter(|count| *count > 0)
            .map(Literal::usize_unsuffixed);
        let contained = node
            .contains
            .filter(|_| node.draft >= Draft::V2020)
            .map(|contained| self.check(contained));
        prefix
            .map(|count| quote!(e.first(#count);))
            .into_iter()
            .chain(contained.map(|check| quote!(e.fitting(n, #check);)))
            .collect()
    }
}
