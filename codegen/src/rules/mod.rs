//! Rules that JSON Schema cannot express: read, checked against the schemas, and compiled.
//!
//! `scope` finds what a rule sees, as a `view`. `named`, `function` and `expr` each turn a rule into
//! a call on the runtime's `Rule`, and this module gathers the calls of a subschema in one function.

mod entry;
mod expr;
mod facts;
mod function;
mod named;
mod path;
mod scope;
mod site;
#[cfg(all(test, feature = "cel"))]
mod tests;
mod view;

use std::cell::RefCell;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::names::{Namespace, snake};
use crate::settings::Settings;
use schemabind_model::graph::{Graph, NodeId};
use schemabind_model::load::Json;
use schemabind_model::maps::{HashMap, HashSet};
use schemabind_model::report::{Diagnostic, Report};
use scope::Scopes;
use site::{Body, Compiled, Site};
use view::Views;

/// The rules of a project.
#[derive(Default)]
pub(crate) struct Rules {
    pub by_node: HashMap<NodeId, NodeRules>,
    /// Items for the machinery module.
    pub code: TokenStream,
}

/// The words of the project, while rules are compiled.
struct Words(RefCell<crate::words::Words>);

impl Words {
    fn word(&self, text: &str) -> TokenStream {
        self.0.borrow_mut().word(text)
    }
}

/// The rules of one subschema.
pub(crate) struct NodeRules {
    /// A `schemabind::private::Rules` in [`Rules::code`].
    pub function: Ident,
    pub summaries: Vec<Summary>,
}

/// A rule as rustdoc lists it.
pub(crate) struct Summary {
    pub id: String,
    /// One sentence, not yet escaped. Paths and expressions stand in backticks.
    pub text: String,
    pub needs_context: bool,
    pub warning: bool,
}

pub(crate) fn compile(
    graph: &Graph,
    settings: &Settings,
    words: &mut crate::words::Words,
    report: &mut Report,
) -> Rules {
    let mut rules = Rules::default();
    let ruled: Vec<_> = graph
        .ids()
        .filter(|id| !graph[*id].rules().is_empty())
        .collect();
    if ruled.is_empty() {
        return rules;
    }
    let (views, scopes) = (Views::new(graph), Scopes::new(graph));
    let shared = Words(RefCell::new(std::mem::take(words)));
    let mut compiler = Compiler {
        graph,
        settings,
        words: &shared,
        report,
        views,
        scopes,
    };
    let mut names = Namespace::default();
    for id in ruled {
        let compiled = compiler.rules_of(id);
        let function = function_name(graph, id, &mut names);
        rules
            .code
            .extend(emit(&function, &graph.location(id), &compiled));
        let summaries = compiled.into_iter().map(|rule| rule.summary).collect();
        rules.by_node.insert(
            id,
            NodeRules {
                function,
                summaries,
            },
        );
    }
    *words = shared.0.take();
    rules
}

struct Compiler<'a> {
    graph: &'a Graph,
    settings: &'a Settings,
    words: &'a Words,
    report: &'a mut Report,
    views: Views<'a>,
    scopes: Scopes<'a>,
}

impl Compiler<'_> {
    fn rules_of(&mut self, id: NodeId) -> Vec<Compiled> {
        let written = self.graph[id].rules();
        if let Some((keyword, holder)) = self.scopes.trial(id) {
            let holder = self.graph.location(holder);
            self.report.push(
                Diagnostic::error(written[0].span, format!("a rule cannot stand under `{keyword}`, as this one does through {holder}"))
                    .help(format!("the schema alone decides `{keyword}`; move the rule beside it, or under `then` or `else`")),
            );
            return Vec::new();
        }
        let mut compiled: Vec<Compiled> = Vec::new();
        let mut ids = HashSet::default();
        for json in written {
            match self.rule(id, json) {
                Ok(rule) => {
                    if !ids.insert(rule.summary.id.clone()) {
                        let message = format!(
                            "another rule of this subschema has the id `{}`",
                            rule.summary.id
                        );
                        self.report.push(Diagnostic::warning(
                            json.get("id").map(|id| id.span),
                            message,
                        ));
                    }
                    compiled.push(rule);
                }
                Err(diagnostic) => self.report.push(diagnostic),
            }
        }
        compiled
    }

    /// One function serves every schema that reaches the rule, so it must suit the context of each.
    fn rule(&mut self, id: NodeId, json: &Json) -> Result<Compiled, Diagnostic> {
        let roots = self.scopes.roots(id);
        let first = roots.iter().find(|root| root.context.is_some());
        let rule = self.rule_in(id, json, first.and_then(|root| root.context))?;
        let Some(first) = first.filter(|_| rule.summary.needs_context) else {
            return Ok(rule);
        };
        for root in roots.iter().filter(|root| root.context != first.context) {
            let [this, that] = [root, first].map(|root| &self.graph.documents[root.document.0]);
            let advice = format!("give {this} the same context as {that}");
            let other = self.rule_in(id, json, root.context).map_err(|mut error| {
                error.message = format!("{this} uses this rule too: {}", error.message);
                error.help(&advice)
            })?;
            if other.statement.to_string() != rule.statement.to_string() {
                let message = format!(
                    "this rule means one thing in the context of {that} and another in that of {this}"
                );
                return Err(Diagnostic::error(json.span, message).help(advice));
            }
        }
        Ok(rule)
    }

    fn rule_in(
        &mut self,
        id: NodeId,
        json: &Json,
        context: Option<NodeId>,
    ) -> Result<Compiled, Diagnostic> {
        let site = Site {
            place: self.scopes.place(id, &mut self.views),
            context: context.map(|context| self.views.whole(context)),
            needs_context: false,
            views: &mut self.views,
            settings: self.settings,
            words: self.words,
            report: self.report,
        };
        site.compile(json)
    }
}

/// Named after the place, so that an edit elsewhere leaves the name alone.
fn function_name(graph: &Graph, id: NodeId, names: &mut Namespace) -> Ident {
    let location = graph.location(id).replace(".schema.json#", "#");
    let telling = location.split(|c: char| !c.is_ascii_alphanumeric());
    let telling =
        telling.filter(|part| !["json", "defs", "definitions", "properties"].contains(part));
    let base = snake(&format!(
        "rules of {}",
        telling.collect::<Vec<_>>().join(" ")
    ));
    format_ident!("{}", names.claim(&[base]))
}

fn emit(function: &Ident, location: &str, rules: &[Compiled]) -> TokenStream {
    let occasions = [(false, false), (false, true), (true, false), (true, true)];
    let blocks = occasions
        .into_iter()
        .filter_map(|(warning, needs_context)| {
            let due = rules.iter().filter(|rule| {
                (rule.summary.warning, rule.summary.needs_context) == (warning, needs_context)
            });
            let statements: Vec<_> = due.map(|rule| &rule.statement).collect();
            let condition = match (warning, needs_context) {
                (false, false) => quote!(!occasion.warnings),
                (true, false) => quote!(occasion.warnings),
                (_, true) => {
                    quote!(let Occasion { warnings: #warning, context: Some(context) } = occasion)
                }
            };
            (!statements.is_empty()).then(|| quote!(if #condition { #(#statements)* }))
        });
    quote! {
        fn #function<'a>(n: Node<'a>, occasion: Occasion<'a>) {
            use schemabind::rules::*;
            const AT: &str = #location;
            #(#blocks)*
        }
    }
}
