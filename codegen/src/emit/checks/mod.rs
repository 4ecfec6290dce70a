//! One function for each subschema that checks anything; a small one is written where it is used.

mod arrays;
mod evaluated;
mod objects;
mod scalars;
mod unions;
mod uses;

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use uses::Uses;

use super::condition::Condition;
use super::owners::Owners;
use super::types::plain_type;
use super::values::kinds;
use super::{Emitter, patterns};
use crate::names::{Namespace, ident};
use crate::rules::Rules;
use crate::shape::Custom;
use crate::shape::model::{Subject, TypeId};
use crate::words::Words;
use schemabind_model::facts::Facts;
use schemabind_model::graph::{Graph, Kinds, NodeId, PatternId};
use schemabind_model::maps::HashMap;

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
    pub words: Words,
    rules: &'a Rules,
    custom: &'a Custom<'a>,
    owners: Owners<'a>,
    uses: Uses,
    names: HashMap<Function, Ident>,
    namespace: Namespace,
    /// The functions that have a name but no body yet, each with the node that it is named after.
    pending: Vec<(Function, NodeId)>,
}

impl<'a> Checks<'a> {
    pub fn new(
        emitter: &Emitter<'a>,
        custom: &'a Custom<'a>,
        owners: Owners<'a>,
        words: Words,
    ) -> Self {
        let Emitter { facts, rules, .. } = *emitter;
        Self {
            graph: facts.graph,
            facts,
            words,
            rules,
            custom,
            owners,
            uses: Uses::new(facts, rules, &emitter.ruled, custom),
            names: HashMap::default(),
            namespace: Namespace::default(),
            pending: Vec::new(),
        }
    }

    /// Every function that has been asked for, and those that they call, in the order of their
    /// names. Each comes with the type that it belongs to, if any.
    pub fn finish(&mut self) -> Vec<(Option<TypeId>, TokenStream)> {
        let mut done = BTreeMap::new();
        while let Some((function, node)) = self.pending.pop() {
            let name = self.names[&function].clone();
            let code = match function {
                Function::Check(id) => self.check_function(id, &name),
                Function::Marker(id, kind) => self.marker_function(id, kind, &name),
                Function::Pattern(id) => patterns::function(&self.graph[id], &name),
            };
            done.insert(name.to_string(), (self.owners.owner(node), code));
        }
        done.into_values().collect()
    }

    /// A `Check` for a node.
    pub fn check(&mut self, id: NodeId) -> TokenStream {
        if self.uses.is_trivial(id) {
            return quote!(anything);
        }
        let target = self.uses.target(id);
        self.name(Function::Check(target), "check", target)
    }

    /// A slice of `Check`s.
    fn checks(&mut self, ids: &[NodeId]) -> TokenStream {
        let checks = ids.iter().map(|id| self.check(*id));
        quote!(&[#(#checks),*])
    }

    /// A `Check` for a subject. `home` is where a wrong kind is reported.
    pub fn subject(&mut self, subject: &Subject, home: Option<NodeId>) -> TokenStream {
        let at = home.map(|home| self.graph.location(home));
        let at = at.unwrap_or_default();
        let possible = self.facts.possible_in_all(&subject.all);
        let narrows = !possible.within(subject.kinds);
        if let ([only], [], false) = (&subject.all[..], &subject.any[..], narrows) {
            return self.check(*only);
        }
        let mut terms = Vec::new();
        if narrows {
            let kinds = kinds(subject.kinds);
            terms.push(quote!(n.is(#kinds, #at)).into());
        }
        for id in &subject.all {
            terms.extend(self.call(*id, &quote!(n)));
        }
        if !subject.any.is_empty() {
            let checks = self.checks(&subject.any);
            terms.push(quote!(n.any_of_with_rules(#checks, #at)).into());
        }
        let valid = Condition::all(terms);
        quote!(|n| #valid)
    }

    /// Whether `value` satisfies a node, without a report.
    pub fn fits(&mut self, id: NodeId, value: &TokenStream) -> Condition {
        let check = self.check(id);
        quote!(#value.fits(#check)).into()
    }

    /// The `Matcher` of a pattern that `user` holds.
    pub fn matcher(&mut self, pattern: PatternId, user: NodeId) -> TokenStream {
        self.name(Function::Pattern(pattern), "pattern", user)
    }

    /// The name of a function. The first call queues the function for [`Self::finish`].
    fn name(&mut self, function: Function, prefix: &str, id: NodeId) -> TokenStream {
        let name = self.names.entry(function).or_insert_with(|| {
            self.pending.push((function, id));
            let names = self.owners.function_names(prefix, id);
            ident(&self.namespace.claim(&names))
        });
        quote!(#name)
    }

    fn call(&mut self, id: NodeId, value: &TokenStream) -> Option<Condition> {
        if self.uses.is_trivial(id) {
            return None;
        }
        let check = self.check(id);
        Some(quote!(#check(#value)).into())
    }

    /// The check of `value` against a node; `None` if it always passes.
    fn term(&mut self, id: NodeId, value: &TokenStream) -> Option<Condition> {
        let id = self.uses.target(id);
        if self.uses.is_trivial(id) || !self.uses.is_inlined(id) {
            return self.call(id, value);
        }
        let at = self.graph.location(id);
        if self.graph[id].constrained_kinds().is_empty() {
            return Some(Condition::all(self.scalar_terms(id, value, &quote!(#at))));
        }
        let mut terms = self.scalar_terms(id, value, &quote!(at));
        terms.extend(self.array_terms(id, value));
        let valid = Condition::all(terms);
        Some(Condition::loose(quote!({
            let at = #at;
            #valid
        })))
    }

    /// The same, with `true` for a node that always passes.
    fn expression(&mut self, id: NodeId, value: &TokenStream) -> Condition {
        self.term(id, value).unwrap_or_else(|| quote!(true).into())
    }

    fn check_function(&mut self, id: NodeId, name: &Ident) -> TokenStream {
        let n = quote!(n);
        let mut first = self.scalar_terms(id, &n, &quote!(at));
        first.extend(self.array_terms(id, &n));
        let mut last = Vec::new();
        let item_loop = self.item_loop(id);
        let member_loop = self.object_terms(id, &mut first, &mut last);
        last.extend(self.in_place_terms(id));
        last.extend(self.unevaluated_terms(id));
        if let Some(ty) = self.custom.foreign_type(id, self.facts) {
            let ty = plain_type(&ty);
            last.push(quote!(n.converts::<#ty>(at)).into());
        }
        if let Some(rules) = self.rules.by_node.get(&id) {
            let function = &rules.function;
            last.push(quote!(n.rules(#function)).into());
        }

        // Without a loop between them, the terms make one chain.
        let mut before_loops = None;
        if item_loop.is_none() && member_loop.is_none() {
            last.splice(..0, first);
        } else if !first.is_empty() {
            let fails = Condition::all(first).negated();
            before_loops = Some(quote!(if #fails { return false; }));
        }
        let at = self.graph.location(id);
        let last = Condition::all(last);
        let body = quote! {
            let at = #at;
            #before_loops
            #item_loop
            #member_loop
            #last
        };
        if self.uses.is_shared(id) {
            quote!(fn #name(n: Node) -> bool { n.shared(|n| { #body }) })
        } else {
            quote!(fn #name(n: Node) -> bool { #body })
        }
    }

    fn in_place_terms(&mut self, id: NodeId) -> Vec<Condition> {
        let node = &self.graph[id];
        let n = quote!(n);
        let conjuncts = node.conjuncts();
        let mut terms: Vec<_> = conjuncts.filter_map(|id| self.term(id, &n)).collect();
        terms.extend(self.union(id, false));
        terms.extend(self.union(id, true));
        if let Some(not) = node.not {
            let check = self.check(not);
            let forbidden = unions::describe(self.graph, not);
            terms.push(quote!(n.not(#check, #forbidden, at)).into());
        }
        if let Some(condition) = node.condition {
            let [then, otherwise] =
                [node.then, node.otherwise].map(|arm| arm.and_then(|id| self.term(id, &n)));
            let mut holds = || self.fits(condition, &n);
            terms.extend(match (then, otherwise) {
                (None, None) => None,
                (Some(then), None) => Some(holds().negated().or(then)),
                (None, Some(otherwise)) => Some(holds().or(otherwise)),
                (Some(then), Some(otherwise)) => Some(holds().choose(then, otherwise)),
            });
        }
        terms
    }
}

/// A loop that leaves the check at the first of `children`, each called `v`, that is not `valid`.
fn each(children: &TokenStream, valid: &Condition) -> TokenStream {
    quote! {
        for v in #children {
            let valid = #valid;
            if !valid {
                return false;
            }
        }
    }
}
