//! One function for each subschema that checks anything; a small one is written where it is used.

mod arrays;
mod evaluated;
mod objects;
mod scalars;
mod unions;
mod uses;

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use uses::Uses;

use super::Emitter;
use super::tokens::{self, all};
use super::types::plain_type;
use crate::facts::Facts;
use crate::graph::{Graph, Kinds, NodeId, PatternId};
use crate::load::pointer_segments;
use crate::names::{Namespace, ident, snake};
use crate::rules::Rules;
use crate::shape::Custom;
use crate::shape::model::Subject;
use crate::words::Words;

/// The pointer segments that a function is named after.
const NAMING_SEGMENTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Function {
    Check(NodeId),
    /// Marks the children of a value of one kind that the node evaluates.
    Marker(NodeId, Kinds),
    Pattern(PatternId),
}

pub(super) struct Checks<'a> {
    graph: &'a Graph,
    facts: &'a Facts<'a>,
    words: &'a Words,
    rules: &'a Rules,
    custom: &'a Custom<'a>,
    uses: Uses,
    names: HashMap<Function, Ident>,
    namespace: Namespace,
    pending: Vec<Function>,
}

impl<'a> Checks<'a> {
    pub fn new(emitter: &Emitter<'a>, custom: &'a Custom<'a>) -> Self {
        let Emitter {
            facts,
            words,
            rules,
            ..
        } = *emitter;
        let (names, namespace, pending) = Default::default();
        Self {
            graph: facts.graph,
            facts,
            words,
            rules,
            custom,
            uses: Uses::new(facts, rules, &emitter.ruled, custom),
            names,
            namespace,
            pending,
        }
    }

    /// Every function that has been asked for, and those that they call, by name.
    pub fn finish(mut self) -> Vec<TokenStream> {
        let mut done = BTreeMap::new();
        while let Some(function) = self.pending.pop() {
            let name = self.names[&function].clone();
            let code = match function {
                Function::Check(id) => self.check_function(id, &name),
                Function::Marker(id, kind) => self.marker_function(id, kind, &name),
                Function::Pattern(id) => self.graph[id].emit(&name),
            };
            done.insert(name.to_string(), code);
        }
        done.into_values().collect()
    }

    /// A `Check` for a node.
    pub fn check(&mut self, id: NodeId) -> TokenStream {
        if self.uses.is_trivial(id) {
            return quote!(anything);
        }
        let name = self.name(
            Function::Check(self.uses.target(id)),
            "check",
            self.uses.target(id),
        );
        quote!(#name)
    }

    /// A `Check` for a subject. `home` is where a wrong kind is reported.
    pub fn subject(&mut self, subject: &Subject, home: Option<NodeId>) -> TokenStream {
        let at = home
            .map(|home| self.graph.location(home))
            .unwrap_or_default();
        let narrows = !self
            .facts
            .possible_in_all(&subject.all)
            .within(subject.kinds);
        if let ([only], [], false) = (&subject.all[..], &subject.any[..], narrows) {
            return self.check(*only);
        }
        let (kinds, n) = (tokens::kinds(subject.kinds), ident("n"));
        let mut terms: Vec<_> = narrows
            .then(|| quote!(n.is(#kinds, #at)))
            .into_iter()
            .collect();
        terms.extend(subject.all.iter().filter_map(|id| self.call(*id, &n)));
        if !subject.any.is_empty() {
            let branches = subject.any.iter().map(|id| self.check(*id));
            terms.push(quote!(n.any_of_with_rules(&[#(#branches),*], #at)));
        }
        let terms = all(terms);
        quote!(|n| #terms)
    }

    /// Whether `value` satisfies a node, without a report.
    pub fn fits(&mut self, id: NodeId, value: &TokenStream) -> TokenStream {
        let check = self.check(id);
        quote!(#value.fits(#check))
    }

    /// The `Matcher` of a pattern that `user` holds.
    pub fn matcher(&mut self, pattern: PatternId, user: NodeId) -> Ident {
        self.name(Function::Pattern(pattern), "pattern", user)
    }

    fn name(&mut self, function: Function, prefix: &str, id: NodeId) -> Ident {
        let name = || {
            let place = &self.graph[id].place;
            let segments = pointer_segments(&place.pointer)
                .filter(|segment| !matches!(&**segment, "properties" | "$defs" | "definitions"));
            let mut words: Vec<_> = segments.rev().take(NAMING_SEGMENTS).collect();
            if words.is_empty() {
                words.extend(
                    self.graph.documents[place.document.0]
                        .split('.')
                        .next()
                        .map(Into::into),
                );
            }
            words.push(prefix.into());
            words.reverse();
            self.pending.push(function);
            ident(&self.namespace.claim(&[snake(&words.join(" "))]))
        };
        self.names.entry(function).or_insert_with(name).clone()
    }

    fn call(&mut self, id: NodeId, value: &Ident) -> Option<TokenStream> {
        (!self.uses.is_trivial(id))
            .then(|| self.check(id))
            .map(|check| quote!(#check(#value)))
    }

    /// The check of `value` against a node, as an operand of `&&`; `None` if it always passes.
    fn term(&mut self, id: NodeId, value: &Ident) -> Option<TokenStream> {
        let id = self.uses.target(id);
        if self.uses.is_trivial(id) || !self.uses.is_inlined(id) {
            return self.call(id, value);
        }
        let (at, node) = (self.graph.location(id), &self.graph[id]);
        if node.constrained_kinds().is_empty() {
            return Some(all(self.scalar_terms(id, value, &quote!(#at))));
        }
        let mut terms = self.scalar_terms(id, value, &quote!(at));
        terms.extend(self.array_terms(id, value));
        let terms = all(terms);
        Some(quote!(({ let at = #at; #terms })))
    }

    /// The same, where any expression can stand.
    fn expression(&mut self, id: NodeId, value: &Ident) -> TokenStream {
        unwrapped(self.term(id, value).into_iter().collect())
    }

    fn check_function(&mut self, id: NodeId, name: &Ident) -> TokenStream {
        let (at, n) = (self.graph.location(id), ident("n"));
        let mut first = self.scalar_terms(id, &n, &quote!(at));
        first.extend(self.array_terms(id, &n));
        let mut last = Vec::new();
        let loops = [
            self.item_loop(id),
            self.object_terms(id, &mut first, &mut last),
        ];
        last.extend(self.in_place_terms(id));
        last.extend(self.unevaluated_terms(id));
        last.extend(
            self.custom
                .foreign_type(id, self.facts)
                .map(|ty| plain_type(&ty))
                .map(|ty| quote!(n.converts::<#ty>(at))),
        );
        last.extend(
            self.rules
                .by_node
                .get(&id)
                .map(|rules| &rules.function)
                .map(|rules| quote!(n.rules(#rules))),
        );
        let body = if loops.iter().all(Option::is_none) {
            unwrapped([first, last].concat())
        } else {
            let first = (!first.is_empty())
                .then(|| all(first))
                .map(|first| quote!(if !(#first) { return false; }));
            let last = unwrapped(last);
            quote!(#first #(#loops)* #last)
        };
        let body = if self.uses.is_shared(id) {
            quote!(n.shared(|n| { let at = #at; #body }))
        } else {
            quote!(let at = #at; #body)
        };
        quote!(fn #name(n: Node) -> bool { #body })
    }

    fn in_place_terms(&mut self, id: NodeId) -> Vec<TokenStream> {
        let (node, n) = (&self.graph[id], ident("n"));
        let mut terms: Vec<_> = node
            .conjuncts()
            .filter_map(|id| self.term(id, &n))
            .collect();
        terms.extend(
            [false, true]
                .into_iter()
                .filter_map(|exclusive| self.union(id, exclusive)),
        );
        if let Some(not) = node.not {
            let (check, what) = (self.check(not), unions::describe(self.graph, not));
            terms.push(quote!(n.not(#check, #what, at)));
        }
        if let Some(condition) = node.condition {
            let [then, otherwise] =
                [node.then, node.otherwise].map(|arm| arm.and_then(|id| self.term(id, &n)));
            let mut holds = || self.fits(condition, &quote!(n));
            terms.extend(match (then, otherwise) {
                (None, None) => None,
                (Some(then), None) => Some(holds()).map(|holds| quote!((!#holds || #then))),
                (None, Some(otherwise)) => {
                    Some(holds()).map(|holds| quote!((#holds || #otherwise)))
                }
                (Some(then), Some(otherwise)) => {
                    Some(holds()).map(|holds| quote!((if #holds { #then } else { #otherwise })))
                }
            });
        }
        terms
    }
}

/// `a && b`; a single term loses the parentheses that it needed as an operand.
fn unwrapped(terms: Vec<TokenStream>) -> TokenStream {
    let mut tokens = all(terms).into_iter();
    match (tokens.next(), tokens.next()) {
        (Some(proc_macro2::TokenTree::Group(group)), None) => group.stream(),
        (first, second) => first.into_iter().chain(second).chain(tokens).collect(),
    }
}
