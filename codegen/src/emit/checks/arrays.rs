//! The keywords on arrays.

use proc_macro2::TokenStream;
use quote::quote;

use super::scalars::{called_on, size_calls};
use super::{Checks, each};
use crate::emit::condition::Condition;
use crate::emit::values::{self, count, index};
use schemabind_model::graph::{Kinds, NodeId};

impl Checks<'_> {
    /// All that needs no loop.
    pub(super) fn array_terms(&mut self, id: NodeId, value: &TokenStream) -> Vec<Condition> {
        let node = &self.graph[id];
        let mut calls = size_calls("items", node.min_items, node.max_items, &quote!(at));
        if !node.prefix_items.iter().all(|id| self.uses.is_trivial(*id)) {
            let checks = self.checks(&node.prefix_items);
            calls.push(quote!(prefix_items(#checks)));
        }
        if let Some((items, kinds)) = self.plain_items(id)
            && kinds != Kinds::ANY
        {
            let kinds = values::kinds(kinds);
            let at = self.graph.location(self.uses.target(items));
            calls.push(quote!(items_are(#kinds, #at)));
        }
        if node.unique_items {
            calls.push(quote!(unique_items(at)));
        }
        if let Some(contained) = node.contains {
            let check = self.check(contained);
            let least = count(node.min_contains);
            let most = count(node.max_contains.unwrap_or(u64::MAX));
            let ruled = self.uses.is_ruled(contained);
            calls.push(quote!(contains(#check, #least, #most, #ruled, at)));
        }
        called_on(value, &calls)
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
        let prefix = index(node.prefix_items.len());
        let children = if node.prefix_items.is_empty() {
            quote!(n.items())
        } else {
            quote!(n.items().skip(#prefix))
        };
        Some(each(&children, &self.expression(items, &quote!(v))))
    }
}
