//! The keywords on objects.

use indexmap::IndexSet;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::scalars::size_calls;
use super::{Checks, unwrapped};
use crate::emit::tokens::all;
use crate::graph::{NodeId, PatternId};
use crate::names::ident;

/// Up to this many properties are looked up one by one, if the others need no check.
const MOST_LOOKED_UP: usize = 2;

impl Checks<'_> {
    /// Adds the terms that go before and after the loop over the members, and returns that loop.
    pub(super) fn object_terms(
        &mut self,
        id: NodeId,
        first: &mut Vec<TokenStream>,
        last: &mut Vec<TokenStream>,
    ) -> Option<TokenStream> {
        let node = &self.graph[id];
        first.extend(
            size_calls(
                "properties",
                node.min_properties,
                node.max_properties,
                &quote!(at),
            )
            .iter()
            .map(|call| quote!(n.#call)),
        );
        let other_keys = self.other_keys(id);
        let checked: Vec<_> = node
            .properties
            .iter()
            .filter(|(_, schema)| !self.uses.is_trivial(**schema))
            .collect();
        let loops = other_keys.is_some() || checked.len() > MOST_LOOKED_UP;
        // A trial that lacks a required property should end before it goes deep.
        let goes_deep = || {
            node.children()
                .iter()
                .any(|child| !self.uses.is_shallow(*child))
        };
        let counts = loops && !node.required.is_empty() && !(self.uses.is_tried(id) && goes_deep());
        // Those that are looked up anyway need no second search.
        let is_looked_up =
            |name: &String| !loops && checked.iter().any(|(known, _)| *known == name);
        let sought: Vec<_> = node
            .required
            .iter()
            .filter(|name| !is_looked_up(name))
            .collect();
        let (required, total) = (
            self.words.list(&sought),
            Literal::usize_unsuffixed(node.required.len()),
        );
        if counts {
            last.push(quote!((found == #total || n.lacks(#required, at))));
        } else if !sought.is_empty() {
            first.push(quote!(n.required(#required, at)));
        }
        for (name, _) in checked.iter().filter(|_| !loops) {
            let (word, valid) = (self.words.word(name), all(self.declared_terms(id, name)));
            first.push(match node.required.contains(name) {
true => quote!(({ let v = n.get(#word); if v.exists() { #valid } else { n.lacks(&[#word], at) } })),
false => quote!(({ let v = n.get(#word); !v.exists() || #valid })),
});
        }
        last.extend(self.dependent_terms(id));
        if let Some(names) = node
            .property_names
            .filter(|names| !self.uses.is_trivial(*names))
            .map(|names| self.check(names))
        {
            last.push(quote!(n.property_names(#names)));
        }
        loops.then(|| self.member_loop(id, other_keys, counts))
    }

    fn member_loop(
        &mut self,
        id: NodeId,
        other_keys: Option<TokenStream>,
        counts: bool,
    ) -> TokenStream {
        let node = &self.graph[id];
        let counted: IndexSet<_> = node.required.iter().filter(|_| counts).collect();
        let (mut arms, mut unchecked) = (Vec::new(), Vec::new());
        for name in node.properties.keys().chain(
            counted
                .iter()
                .copied()
                .filter(|name| !node.properties.contains_key(*name)),
        ) {
            let terms = self.declared_terms(id, name);
            if counted.contains(name) {
                let (word, valid) = (self.words.word(name), unwrapped(terms));
                arms.push(quote!(#word => { found += 1; #valid }));
            } else if !terms.is_empty() {
                let (word, valid) = (self.words.word(name), unwrapped(terms));
                arms.push(quote!(#word => #valid,));
            } else if other_keys.is_some() {
                unchecked.push(self.words.word(name));
            }
        }
        arms.extend((!unchecked.is_empty()).then(|| quote!(#(#unchecked)|* => true,)));
        let other_keys = other_keys.unwrap_or_else(|| quote!(true));
        let valid = if arms.is_empty() {
            other_keys
        } else {
            quote!(match v.key_word() { #(#arms)* _ => #other_keys, })
        };
        let counter = counts.then(|| quote!(let mut found = 0_usize;));
        quote! {
            #counter
            for v in n.members() {
                let valid = #valid;
                if !valid {
                    return false;
                }
            }
        }
    }

    /// The checks of the member `v`, whose key is `name`.
    fn declared_terms(&mut self, id: NodeId, name: &str) -> Vec<TokenStream> {
        let node = &self.graph[id];
        let undecided =
            |(pattern, _): &(PatternId, NodeId)| self.graph[*pattern].is_match(name).is_none();
        if node.pattern_properties.iter().any(undecided) {
            // The matcher gives up on this key at run time too, and refuses the document.
            let patterns = node
                .pattern_properties
                .iter()
                .filter(|entry| undecided(entry));
            return patterns
                .map(|(pattern, _)| *pattern)
                .collect::<Vec<_>>()
                .into_iter()
                .map(|pattern| self.key_matches(pattern, id))
                .collect();
        }
        self.facts
            .applied_to(id, name)
            .into_iter()
            .filter_map(|schema| self.member_term(id, schema))
            .collect()
    }

    /// The check of a member `v` that `properties` does not name.
    fn other_keys(&mut self, id: NodeId) -> Option<TokenStream> {
        let node = &self.graph[id];
        let additional = node
            .additional_properties
            .and_then(|schema| self.member_term(id, schema));
        let mut patterns = Vec::new();
        for (pattern, schema) in &node.pattern_properties {
            let term = self.member_term(id, *schema);
            if term.is_some() || additional.is_some() {
                patterns.push((
                    self.key_matches(*pattern, id),
                    all(term.into_iter().collect()),
                ));
            }
        }
        let (matches, valid): (Vec<_>, Vec<_>) = patterns.iter().cloned().unzip();
        match (&patterns[..], additional) {
            ([], additional) => additional.map(|term| unwrapped(vec![term])),
            (_, None) => Some(unwrapped(
                patterns
                    .iter()
                    .map(|(matches, valid)| quote!((!#matches || #valid)))
                    .collect(),
            )),
            ([(matches, valid)], Some(additional)) => {
                Some(quote!(if #matches { #valid } else { #additional }))
            }
            (_, Some(additional)) => Some(quote!({
                let (mut matched, mut valid) = (false, true);
                #(if valid && #matches { matched = true; valid = #valid; })*
                valid && (matched || #additional)
            })),
        }
    }

    fn key_matches(&mut self, pattern: PatternId, id: NodeId) -> TokenStream {
        let matcher = self.matcher(pattern, id);
        quote!(v.key_matches(#matcher, at))
    }

    /// The check of the member `v` against a subschema of `holder`.
    fn member_term(&mut self, holder: NodeId, schema: NodeId) -> Option<TokenStream> {
        let is_additional = self.graph[holder].additional_properties == Some(schema);
        let keyword = if is_additional {
            "additionalProperties"
        } else {
            "properties"
        };
        match self.graph[schema].kinds.is_empty() {
            true => Some(quote!(v.unexpected(#keyword, at))),
            false => self.term(schema, &ident("v")),
        }
    }

    fn dependent_terms(&mut self, id: NodeId) -> Vec<TokenStream> {
        let node = &self.graph[id];
        let mut terms = Vec::new();
        for (trigger, names) in node
            .dependent_required
            .iter()
            .filter(|(_, names)| !names.is_empty())
        {
            let (trigger, names) = (self.words.word(trigger), self.words.list(names));
            terms.push(quote!(n.dependent_required(#trigger, #names, at)));
        }
        for (trigger, schema) in &node.dependent_schemas {
            let trigger = self.words.word(trigger);
            terms.extend(
                self.term(*schema, &ident("n"))
                    .map(|valid| quote!((!n.get(#trigger).exists() || #valid))),
            );
        }
        terms
    }
}
