//! Prints the checks that the model has planned: one function for each subschema that checks
//! anything. A small check is written where it is used.

mod duplicates;
mod evaluated;
mod forms;
mod objects;
mod secrets;
mod steps;

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::condition::Condition;
use super::owners::Owners;
use super::rules::{Functions, RulePrinter};
use super::values::kinds;
use super::{Emitter, patterns};
use crate::names::{Namespace, ident};
use crate::shape::types::{TypeId, Types, ValueSet};
use crate::words::Words;
use forms::FormKey;
use schemabind_model::checks::{Extras, Planner, Secrets, Step};
use schemabind_model::facts::Facts;
use schemabind_model::graph::{Format, Graph, Kinds, NodeId, PatternId};
use schemabind_model::maps::{HashMap, IndexMap};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Function {
    Check(NodeId),
    /// Marks the children of a value of one kind that the node evaluates.
    Marker(NodeId, Kinds),
    Pattern(PatternId),
    Rules(NodeId),
}

/// An item of the machinery, with the type that it belongs to, if any.
type Item = (Option<TypeId>, TokenStream);

pub(super) struct Checks<'a> {
    graph: &'a Graph,
    facts: &'a Facts<'a>,
    pub words: Words,
    functions: &'a Functions,
    types: &'a Types,
    /// Whether a rule looks at an old document.
    has_updates: bool,
    owners: Owners<'a>,
    pub planner: Planner<'a>,
    secrets: Secrets<'a>,
    /// For each node whose check is a duplicate, the node whose check is compiled.
    originals: HashMap<NodeId, NodeId>,
    names: HashMap<Function, Ident>,
    /// The name of each `Form` that is a static, and that item once it is whole.
    forms: IndexMap<FormKey, (Ident, Option<Item>)>,
    namespace: Namespace,
    /// The functions that have a name but no body yet, each with the node that it is named after.
    pending: Vec<(Function, NodeId)>,
}

impl<'a> Checks<'a> {
    pub fn new(emitter: &Emitter<'a>, owners: Owners<'a>, words: Words) -> Self {
        let Emitter {
            facts,
            functions,
            types,
            ..
        } = *emitter;
        let planner = Planner::new(facts, |id| Extras {
            has_rules: !facts.graph[id].rules.is_empty(),
            converts: types.conversions.contains_key(&id),
        });
        Self {
            graph: facts.graph,
            facts,
            words,
            has_updates: facts
                .graph
                .nodes
                .iter()
                .flat_map(|node| &node.rules)
                .any(|rule| rule.reads_old())
                || facts.graph.roots.iter().any(|root| root.is_kubernetes),
            functions,
            types,
            owners,
            secrets: Secrets::new(facts.graph),
            originals: duplicates::originals(facts.graph, &planner),
            planner,
            names: HashMap::default(),
            forms: IndexMap::default(),
            namespace: Namespace::default(),
            pending: Vec::new(),
        }
    }

    /// Every function that has been asked for, and those that they call, in the order of their
    /// names. The forms follow them.
    pub fn finish(&mut self) -> Vec<Item> {
        let mut done = BTreeMap::new();
        while let Some((function, node)) = self.pending.pop() {
            let name = self.names[&function].clone();
            let code = match function {
                Function::Check(id) => self.check_function(id, &name),
                Function::Marker(id, kind) => self.marker_function(id, kind, &name),
                Function::Pattern(id) => patterns::function(&self.graph[id], &name),
                Function::Rules(id) => {
                    let mut printer = RulePrinter {
                        functions: self.functions,
                        words: &mut self.words,
                        has_updates: self.has_updates,
                    };
                    printer.function(self.graph, id, &name)
                }
            };
            done.insert(name.to_string(), (self.owners.owner(node), code));
        }
        let secrets = self.secrets_table().map(|table| (None, table));
        let forms = self.forms.drain(..).filter_map(|(_, (_, item))| item);
        done.into_values().chain(forms).chain(secrets).collect()
    }

    /// A `Check` for a node.
    pub fn check(&mut self, id: NodeId) -> TokenStream {
        if self.planner.usage.is_trivial(id) {
            return quote!(anything);
        }
        let target = self.planner.usage.target(id);
        self.name(Function::Check(target), "check", target)
    }

    /// A slice of `Check`s.
    fn checks(&mut self, ids: &[NodeId]) -> TokenStream {
        let checks = ids.iter().map(|id| self.check(*id));
        quote!(&[#(#checks),*])
    }

    /// The `Check` for a whole document of `values`. `origin` is where a wrong kind is reported.
    pub fn document_check(&mut self, values: &ValueSet, origin: Option<NodeId>) -> TokenStream {
        self.values_check(self.secrets_of(values, origin), values, origin)
    }

    /// The call that tells the runtime where the secrets in `values` are. Only a document's root may make it.
    pub fn secrets_of(&self, values: &ValueSet, origin: Option<NodeId>) -> Option<Condition> {
        let nodes = values.all.iter().chain(&values.any).copied();
        self.announce_secrets(nodes.chain(origin))
    }

    /// A `Check` for `values`, which starts with the call about their `secrets` if one is given.
    pub fn values_check(
        &mut self,
        secrets: Option<Condition>,
        values: &ValueSet,
        origin: Option<NodeId>,
    ) -> TokenStream {
        let at = origin.map(|origin| self.graph.location(origin));
        let at = at.unwrap_or_default();
        let possible = self.facts.possible_in_all(&values.all);
        let narrows = !possible.within(values.kinds);
        if let ([only], [], false, None) = (&values.all[..], &values.any[..], narrows, &secrets) {
            return self.check(*only);
        }
        let mut terms = Vec::from_iter(secrets);
        if narrows {
            let kinds = kinds(values.kinds);
            terms.push(quote!(n.is(#kinds, #at)).into());
        }
        terms.extend(self.calls(&values.all));
        if !values.any.is_empty() {
            let checks = self.checks(&values.any);
            terms.push(quote!(n.any_of_with_rules::<Check>(#checks, #at)).into());
        }
        let valid = Condition::all(terms);
        quote!(|n| #valid)
    }

    /// The check of `value` by steps that `node` does not have itself. It reports at `at`.
    pub fn extra_steps(
        &mut self,
        steps: &[Step],
        node: NodeId,
        value: &TokenStream,
        at: &TokenStream,
    ) -> Condition {
        let (value, at) = (value.clone(), at.clone());
        self.steps(steps, &Site { node, value, at })
    }

    /// The check of `n` against all of `ids`.
    pub fn apply_all(&mut self, ids: &[NodeId]) -> Condition {
        Condition::all(self.calls(ids))
    }

    /// A call of each check that can fail, on `n`.
    fn calls(&mut self, ids: &[NodeId]) -> Vec<Condition> {
        let mut calls = Vec::new();
        for id in ids {
            if !self.planner.usage.is_trivial(*id) {
                let check = self.check(*id);
                calls.push(quote!(#check(n)).into());
            }
        }
        calls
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

    /// The check of `value` against a node.
    fn apply(&mut self, id: NodeId, value: &TokenStream) -> Condition {
        if !self.planner.usage.is_small(self.graph, id) {
            let check = self.check(id);
            return quote!(#check(#value)).into();
        }
        let steps = self.planner.steps(id);
        let location = self.graph.location(id);
        if let [Step::Kind(allowed), Step::Format(Format { name, kind })] = &steps[..] {
            let allowed = kinds(*allowed);
            let holds = steps::format_path(*kind);
            return quote!(#value.is_in_format(#allowed, #holds, #name, #location)).into();
        }
        let site = |at| Site {
            node: id,
            value: value.clone(),
            at,
        };
        if steps.len() < 2 {
            return self.steps(&steps, &site(quote!(#location)));
        }
        let valid = self.steps(&steps, &site(quote!(at)));
        Condition::loose(quote!({
            let at = #location;
            #valid
        }))
    }

    fn check_function(&mut self, id: NodeId, name: &Ident) -> TokenStream {
        let location = self.graph.location(id);
        if let Some(&original) = self.originals.get(&id) {
            let check = self.name(Function::Check(original), "check", original);
            let original = self.graph.location(original);
            return quote!(fn #name(n: Node) -> bool { n.check_like(#check, #original, #location) });
        }
        let site = Site {
            node: id,
            value: quote!(n),
            at: quote!(at),
        };
        let body = self.body(&self.planner.steps(id), &site);
        let body = quote!(let at = #location; #body);
        if self.planner.usage.is_shared(id) {
            // A closure would need a second function, to become a pointer.
            quote! {
                fn #name(n: Node) -> bool {
                    fn check(n: Node) -> bool { #body }
                    n.shared(check)
                }
            }
        } else {
            quote!(fn #name(n: Node) -> bool { #body })
        }
    }
}

/// Where in generated code a step stands.
struct Site {
    /// The node whose step it is.
    node: NodeId,
    /// The expression for the value.
    value: TokenStream,
    /// The expression for the node's location.
    at: TokenStream,
}

impl Site {
    /// The site of a step of the same node on a member, which is called `v`.
    fn member(&self) -> Self {
        Self {
            node: self.node,
            value: quote!(v),
            at: self.at.clone(),
        }
    }
}
