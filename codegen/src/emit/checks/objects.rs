//! The keywords on objects.

use proc_macro2::TokenStream;
use quote::quote;

use super::scalars::{called_on, size_calls};
use super::{Checks, each};
use crate::emit::condition::Condition;
use crate::emit::values::index;
use schemabind_model::graph::{NodeId, PatternId};
use schemabind_model::maps::HashSet;

/// Up to this many properties are looked up one by one, if the others need no check.
const MOST_LOOKED_UP: usize = 2;

impl Checks<'_> {
    /// Adds the terms that go before and after the loop over the members, and returns that loop.
    pub(super) fn object_terms(
        &mut self,
        id: NodeId,
        first: &mut Vec<Condition>,
        last: &mut Vec<Condition>,
    ) -> Option<TokenStream> {
        let node = &self.graph[id];
        let sizes = size_calls(
            "properties",
            node.min_properties,
            node.max_properties,
            &quote!(at),
        );
        first.extend(called_on(&quote!(n), &sizes));
        let other_keys = self.other_keys(id);
        let checked = node
            .properties
            .iter()
            .filter(|(_, schema)| !self.uses.is_trivial(**schema));
        let checked: Vec<_> = checked.map(|(name, _)| name).collect();
        let loops = other_keys.is_some() || checked.len() > MOST_LOOKED_UP;
        let looked_up = if loops { &[] } else { &checked[..] };

        let sought: Vec<_> = node
            .required
            .iter()
            .filter(|name| !looked_up.contains(name))
            .collect();
        // A trial that lacks a required property should end before it goes deep.
        let goes_deep = || {
            node.children()
                .iter()
                .any(|child| !self.uses.is_shallow(*child))
        };
        let counts = loops && !sought.is_empty() && !(self.uses.is_tried(id) && goes_deep());
        if counts {
            let count = index(sought.len());
            let sought = self.words.list(sought);
            last.push(
                Condition::from(quote!(found == #count)).or(quote!(n.lacks(#sought, at)).into()),
            );
        } else if !sought.is_empty() {
            let sought = self.words.list(sought);
            first.push(quote!(n.required(#sought, at)).into());
        }
        first.extend(looked_up.iter().map(|name| self.looked_up(id, name)));

        last.extend(self.dependent_terms(id));
        if let Some(names) = node.property_names
            && !self.uses.is_trivial(names)
        {
            let check = self.check(names);
            last.push(quote!(n.property_names(#check)).into());
        }
        loops.then(|| self.member_loop(id, other_keys, counts))
    }

    /// The check of one property, and that it is there if it is required.
    fn looked_up(&mut self, id: NodeId, name: &String) -> Condition {
        let word = self.words.word(name);
        let valid = Condition::all(self.declared_terms(id, name));
        let exists = Condition::from(quote!(v.exists()));
        let holds = if self.graph[id].required.contains(name) {
            exists.choose(valid, quote!(n.lacks(&[#word], at)).into())
        } else {
            exists.negated().or(valid)
        };
        Condition::loose(quote!({
            let v = n.get(#word);
            #holds
        }))
    }

    fn member_loop(
        &mut self,
        id: NodeId,
        other_keys: Option<Condition>,
        counts: bool,
    ) -> TokenStream {
        let node = &self.graph[id];
        let required = if counts { &node.required[..] } else { &[] };
        let counted: HashSet<_> = required.iter().collect();
        let undeclared = required
            .iter()
            .filter(|name| !node.properties.contains_key(*name));
        let mut arms = Vec::new();
        let mut unchecked = Vec::new();
        for name in node.properties.keys().chain(undeclared) {
            let terms = self.declared_terms(id, name);
            if counted.contains(name) {
                let word = self.words.word(name);
                let valid = Condition::all(terms);
                arms.push(quote!(#word => { found += 1; #valid }));
            } else if !terms.is_empty() {
                let word = self.words.word(name);
                let valid = Condition::all(terms);
                arms.push(quote!(#word => #valid));
            } else if other_keys.is_some() {
                unchecked.push(name);
            }
        }
        if !unchecked.is_empty() {
            let words = self.words.pattern(unchecked);
            arms.push(quote!(#words => true));
        }
        let mut valid = Condition::all(Vec::from_iter(other_keys));
        if !arms.is_empty() {
            valid = Condition::loose(quote!(match v.key_word() { #(#arms,)* _ => #valid }));
        }
        let counter = counts.then(|| quote!(let mut found = 0_usize;));
        let each = each(&quote!(n.members()), &valid);
        quote!(#counter #each)
    }

    /// The checks of the member `v`, whose key is `name`.
    fn declared_terms(&mut self, id: NodeId, name: &str) -> Vec<Condition> {
        let graph = self.graph;
        let patterns = graph[id]
            .pattern_properties
            .iter()
            .map(|(pattern, _)| *pattern);
        // Such a matcher gives up on this key at run time too, and refuses the document.
        let undecided = patterns.filter(|pattern| graph[*pattern].is_match(name).is_none());
        let refusals: Vec<_> = undecided
            .map(|pattern| self.key_matches(pattern, id))
            .collect();
        if !refusals.is_empty() {
            return refusals;
        }
        let applied = self.facts.applied_to(id, name).into_iter();
        applied
            .filter_map(|schema| self.member_term(id, schema))
            .collect()
    }

    /// The check of a member `v` that `properties` does not name.
    fn other_keys(&mut self, id: NodeId) -> Option<Condition> {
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
                    Condition::all(Vec::from_iter(term)),
                ));
            }
        }
        match (patterns.len(), additional) {
            (0, additional) => additional,
            (_, None) => {
                let implied = patterns
                    .into_iter()
                    .map(|(matches, valid)| matches.negated().or(valid));
                Some(Condition::all(implied.collect()))
            }
            (1, Some(additional)) => patterns
                .pop()
                .map(|(matches, valid)| matches.choose(valid, additional)),
            (_, Some(additional)) => {
                let (matches, checks): (Vec<_>, Vec<_>) = patterns.into_iter().unzip();
                Some(Condition::loose(quote!({
                    let (mut matched, mut valid) = (false, true);
                    #(if valid && #matches {
                        matched = true;
                        valid = #checks;
                    })*
                    valid && (matched || #additional)
                })))
            }
        }
    }

    fn key_matches(&mut self, pattern: PatternId, id: NodeId) -> Condition {
        let matcher = self.matcher(pattern, id);
        quote!(v.key_matches(#matcher, at)).into()
    }

    /// The check of the member `v` against a subschema of `holder`.
    fn member_term(&mut self, holder: NodeId, schema: NodeId) -> Option<Condition> {
        if !self.graph[schema].kinds.is_empty() {
            return self.term(schema, &quote!(v));
        }
        let keyword = if self.graph[holder].additional_properties == Some(schema) {
            "additionalProperties"
        } else {
            "properties"
        };
        Some(quote!(v.unexpected(#keyword, at)).into())
    }

    fn dependent_terms(&mut self, id: NodeId) -> Vec<Condition> {
        let node = &self.graph[id];
        let mut terms = Vec::new();
        for (trigger, names) in &node.dependent_required {
            if !names.is_empty() {
                let trigger = self.words.word(trigger);
                let names = self.words.list(names);
                terms.push(quote!(n.dependent_required(#trigger, #names, at)).into());
            }
        }
        for (trigger, schema) in &node.dependent_schemas {
            if let Some(valid) = self.term(*schema, &quote!(n)) {
                let trigger = self.words.word(trigger);
                terms.push(Condition::from(quote!(!n.get(#trigger).exists())).or(valid));
            }
        }
        terms
    }
}
