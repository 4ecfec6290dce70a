//! `type`, `const`, `enum`, and the keywords on numbers and strings.

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::Value;

use super::Checks;
use crate::emit::condition::Condition;
use crate::emit::values::{count, kinds, literals, number};
use crate::names::ident;
use schemabind_model::graph::{Draft, Kinds, NodeId};

impl Checks<'_> {
    /// `at` is an expression for the node's location.
    pub(super) fn scalar_terms(
        &mut self,
        id: NodeId,
        value: &TokenStream,
        at: &TokenStream,
    ) -> Vec<Condition> {
        let node = &self.graph[id];
        let mut calls = Vec::new();
        let listed: Option<Kinds> = node
            .listed_values()
            .map(|values| values.iter().map(Kinds::of).collect());
        if node.kinds.is_empty() {
            calls.push(quote!(never(#at)));
        } else if !listed.unwrap_or(Kinds::ANY).within(node.kinds) {
            let kinds = kinds(node.kinds);
            calls.push(quote!(is(#kinds, #at)));
        }
        if let Some(constant) = &node.constant {
            calls.push(self.among(&[constant], at));
        }
        if let Some(allowed) = &node.allowed {
            calls.push(self.among(&allowed.iter().collect::<Vec<_>>(), at));
        }
        let bounds = [
            ("minimum", &node.minimum),
            ("above", &node.exclusive_minimum),
            ("maximum", &node.maximum),
            ("below", &node.exclusive_maximum),
            ("multiple_of", &node.multiple_of),
        ];
        for (method, bound) in bounds {
            if let Some(bound) = bound.as_ref().map(number) {
                let method = ident(method);
                calls.push(quote!(#method(#bound, #at)));
            }
        }
        calls.extend(size_calls("length", node.min_length, node.max_length, at));
        if let Some(pattern) = node.pattern
            && !self.graph[pattern].matches_everything()
        {
            let matcher = self.matcher(pattern, id);
            let source = self.graph[pattern].source();
            calls.push(quote!(pattern(#matcher, #source, #at)));
        }
        if let Some(name) = &node.format {
            let holds = format_check(name, node.draft);
            calls.push(quote!(format(#holds, #name, #at)));
        }
        called_on(value, &calls)
    }

    /// The call that allows only `values`.
    pub(super) fn among(&mut self, values: &[&Value], at: &TokenStream) -> TokenStream {
        let strings = values.iter().map(|value| value.as_str());
        if let Some(strings) = strings.collect::<Option<Vec<_>>>() {
            let words = self.words.list(strings);
            quote!(among(#words, #at))
        } else {
            let literals = literals(values.iter().copied(), &mut self.words);
            quote!(among_values(#literals, #at))
        }
    }
}

/// The path of the runtime's `fn(&str) -> bool` for a format that `draft` knows.
fn format_check(name: &str, draft: Draft) -> TokenStream {
    // Host names may be internationalised only from draft 7 on.
    if name == "hostname" && draft < Draft::V7 {
        return quote!(schemabind::format::plain_hostname);
    }
    let function = ident(&name.replace('-', "_"));
    quote!(schemabind::format::#function)
}

pub(super) fn called_on(value: &TokenStream, calls: &[TokenStream]) -> Vec<Condition> {
    calls
        .iter()
        .map(|call| quote!(#value.#call).into())
        .collect()
}

/// The calls of `min_NOUN` and `max_NOUN`.
pub(super) fn size_calls(
    noun: &str,
    least: u64,
    most: Option<u64>,
    at: &TokenStream,
) -> Vec<TokenStream> {
    let mut calls = Vec::new();
    for (end, bound) in [("min", (least > 0).then_some(least)), ("max", most)] {
        if let Some(bound) = bound.map(count) {
            let method = ident(&format!("{end}_{noun}"));
            calls.push(quote!(#method(#bound, #at)));
        }
    }
    calls
}
