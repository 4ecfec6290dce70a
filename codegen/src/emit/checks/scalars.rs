//! `type`, `const`, `enum`, and the keywords on numbers and strings.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use serde_json::Value;

use super::Checks;
use crate::emit::tokens::{self, count, literal, number};
use crate::graph::{Kinds, NodeId};
use crate::names::ident;

impl Checks<'_> {
    /// `at` is an expression for the node's location.
    pub(super) fn scalar_terms(
        &mut self,
        id: NodeId,
        value: &Ident,
        at: &TokenStream,
    ) -> Vec<TokenStream> {
        let node = &self.graph[id];
        let mut calls = Vec::new();
        let listed: Option<Kinds> = node
            .listed_values()
            .map(|values| values.iter().map(Kinds::of).collect());
        if node.kinds.is_empty() {
            calls.push(quote!(never(#at)));
        } else if !listed.unwrap_or(Kinds::ANY).within(node.kinds) {
            let kinds = tokens::kinds(node.kinds);
            calls.push(quote!(is(#kinds, #at)));
        }
        let lists = node
            .constant
            .as_ref()
            .map(std::slice::from_ref)
            .into_iter()
            .chain(node.allowed.as_deref());
        calls.extend(lists.map(|values| self.among(values.iter(), at)));

        let bounds = [
            ("minimum", &node.minimum),
            ("above", &node.exclusive_minimum),
            ("maximum", &node.maximum),
            ("below", &node.exclusive_maximum),
            ("multiple_of", &node.multiple_of),
        ];
        for (method, bound) in bounds {
            calls.extend(
                bound
                    .as_ref()
                    .map(|bound| (ident(method), number(bound)))
                    .map(|(method, bound)| quote!(#method(#bound, #at))),
            );
        }
        calls.extend(size_calls("length", node.min_length, node.max_length, at));
        if let Some(pattern) = node
            .pattern
            .filter(|pattern| !self.graph[*pattern].matches_everything())
        {
            let (matcher, source) = (self.matcher(pattern, id), self.graph[pattern].source());
            calls.push(quote!(pattern(#matcher, #source, #at)));
        }
        if let Some(name) = &node.format {
            calls.extend(
                crate::format::checker(name, node.draft as u16)
                    .map(|holds| quote!(format(#holds, #name, #at))),
            );
        }
        calls.into_iter().map(|call| quote!(#value.#call)).collect()
    }

    /// The call that allows only `values`.
    pub(super) fn among<'v>(
        &self,
        values: impl Iterator<Item = &'v Value> + Clone,
        at: &TokenStream,
    ) -> TokenStream {
        match values
            .clone()
            .map(Value::as_str)
            .collect::<Option<Vec<_>>>()
        {
            Some(strings) => {
                let words = self.words.list(strings);
                quote!(among(#words, #at))
            }
            None => {
                let literals = values.map(|value| literal(value, self.words));
                quote!(among_values(&[#(#literals),*], #at))
            }
        }
    }
}

/// The calls of `min_NOUN` and `max_NOUN`.
pub(super) fn size_calls(
    noun: &str,
    least: u64,
    most: Option<u64>,
    at: &TokenStream,
) -> Vec<TokenStream> {
    let call = |(side, limit): (&str, Option<u64>)| {
        let (limit, method) = (count(limit?), ident(&format!("{side}_{noun}")));
        Some(quote!(#method(#limit, #at)))
    };
    [
        ("min", Some(least).filter(|least| *least > 0)),
        ("max", most),
    ]
    .into_iter()
    .filter_map(call)
    .collect()
}
