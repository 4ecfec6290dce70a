//! The keywords on arrays.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::Checks;
use super::scalars::size_calls;
use crate::emit::tokens::{self, count};
use crate::graph::{Kinds, NodeId};
use crate::names::ident;

impl Checks<'_> {
    /// All that needs no loop.
    pub(super) fn array_terms(&mut self, id: NodeId, value: &Ident) -> Vec<TokenStream> {
        let node = &self.graph[id];
        let mut calls = size_calls("items", node.min_items, node.max_items, &quote!(at));
        if node
            .prefix_items
            .iter()
            .any(|id| !self.uses.is_trivial(*id))
        {
            let checks = node.prefix_items.iter().map(|id| self.check(*id));
            calls.push(quote!(prefix_items(&[#(#checks),*])));
        }
        if let Some((items, kinds)) = self
            .plain_items(id)
            .filter(|(_, kinds)| *kinds != Kinds::ANY)
        {
            let (kinds, at) = (
                tokens::kinds(kinds),
                self.graph.location(self.uses.target(items)),
            );
            calls.push(quote!(items_are(#kinds, #at)));
        }
        if node.unique_items {
            calls.push(quote!(unique_items(at)));
        }
        if let Some(contained) = node.contains {
            let (check, ruled) = (self.check(contained), self.uses.is_ruled(contained));
            let (least, most) = (
                count(node.min_contains),
                count(node.max_contains.unwrap_or(u64::MAX)),
            );
            calls.push(quote!(contains(#check, #least, #most, #ruled, at)));
        }
        calls.into_iter().map(|call| quote!(#value.#call)).collect()
    }

    /// The schema of all items, if it only restricts their kinds.
    fn plain_items(&self, id: NodeId) -> Option<(NodeId, Kinds)> {
        let items = self.graph[id]
            .items
            .filter(|_| self.graph[id].prefix_items.is_empty())?;
        Some((items, self.uses.only_kinds(self.facts, items)?))
    }

    pub(super) fn item_loop(&mut self, id: NodeId) -> Option<TokenStream> {
        let node = &self.graph[id];
        let items = node
            .items
            .filter(|items| !self.uses.is_trivial(*items) && self.plain_items(id).is_none())?;
        let skipped = Some(node.prefix_items.len())
            .filter(|count| *count > 0)
            .map(Literal::usize_unsuffixed)
            .into_iter();
        let valid = self.expression(items, &ident("v"));
        Some(quote! {
            for v in n.items() #(.skip(#skipped))* {
                let valid = #valid;
                if !valid {
                    return false;
                }
            }
        })
    }
}
