//! Prints the rules that the model has checked: one function for each subschema that has any.

mod expr;
mod functions;
mod spelling;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

pub(crate) use functions::Functions;

use super::values::integer;
use crate::words::Words;
use expr::ProgramPrinter;
use schemabind_model::graph::{Graph, NodeId};
use schemabind_model::rules::{Expression, Path, Rule, RuleKind, Segment, Target};

/// Prints rules. In their code, `n` is the rule's place and `input` the runtime's `RuleInput`.
pub(super) struct RulePrinter<'a> {
    pub functions: &'a Functions,
    pub words: &'a mut Words,
    /// Whether a rule of the project looks at an old document, so that lists must name their keys.
    pub has_updates: bool,
}

impl RulePrinter<'_> {
    /// The function `name`, which runs the rules of the node `id`.
    pub fn function(&mut self, graph: &Graph, id: NodeId, name: &Ident) -> TokenStream {
        let rules = &graph[id].rules;
        let mut phases = Vec::new();
        if let Some(keys) = rules
            .iter()
            .find_map(|rule| rule.list_keys())
            .filter(|_| self.has_updates)
        {
            let keys = self.paths(keys);
            phases.push(quote!(Phase::ListKeys => input.key_list(n, #keys),));
        }
        for (is_warning, phase) in [(false, quote!(Errors)), (true, quote!(Warnings))] {
            let due = rules.iter().filter(|rule| rule.is_warning == is_warning);
            let statements: Vec<_> = due.map(|rule| self.statement(rule)).collect();
            phases.extend(
                (!statements.is_empty()).then(|| quote!(Phase::#phase => { #(#statements)* })),
            );
        }
        let location = graph.location(id);
        quote! {
            fn #name<'a>(n: Node<'a>, input: &'a RuleInput) {
                use schemabind::rules::*;
                let at = #location;
                match input.phase() {
                    #(#phases)*
                    _ => {}
                }
            }
        }
    }

    fn statement(&mut self, rule: &Rule) -> TokenStream {
        let id = &rule.id;
        let message = rule
            .message
            .as_ref()
            .map_or(quote!(None), |message| quote!(Some(#message)));
        let ratchets = rule.ratchets();
        let call = self.call(rule);
        let mut statement = quote! {
            let rule = Rule { id: #id, at, message: #message, ratchets: #ratchets };
            rule.#call;
        };
        if rule.needs_old {
            statement = quote!(if input.old(n).exists() { #statement });
        }
        if rule.needs_context {
            statement = quote!(if let Some(context) = input.context { #statement });
        }
        statement
    }

    /// The call of a method of the runtime's `Rule`.
    fn call(&mut self, rule: &Rule) -> TokenStream {
        match &rule.kind {
            RuleKind::Sorted(sorted) => {
                let items = self.path(&sorted.items);
                let by = self.paths(&sorted.by);
                let direction = if sorted.descending {
                    quote!(Descending)
                } else {
                    quote!(Ascending)
                };
                let strict = sorted.strict;
                quote!(sorted(n, #items, #by, #direction, #strict))
            }
            RuleKind::Unique { items, by } => {
                let items = self.path(items);
                let by = self.paths(by);
                quote!(unique(n, #items, #by))
            }
            RuleKind::References { from, to, .. } if rule.shares_targets() => {
                let [from, to] = [from, &to.path].map(|path| self.path(path));
                quote!(references_in_context(n, #from, input, #to))
            }
            RuleKind::References { from, to, exact } => {
                let from = self.path(from);
                let to = self.target(to);
                quote!(references(n, #from, #to, #exact))
            }
            RuleKind::Equals {
                at,
                to,
                strict_numbers,
            } => {
                let at = self.path(at);
                let to = self.target(to);
                quote!(equals(n, #at, #to, #strict_numbers))
            }
            RuleKind::MaxBytes { at, limit } => {
                let at = self.path(at);
                let limit = integer(*limit);
                quote!(max_bytes(n, #at, #limit))
            }
            RuleKind::Function { name, at } => {
                let at = self.path(at);
                let function = self.functions.path(name);
                if rule.needs_context {
                    quote!(function_in(n, #at, input, #function))
                } else {
                    quote!(function(n, #at, #function))
                }
            }
            RuleKind::Expr(expression) => self.expression(expression),
        }
    }

    fn expression(&mut self, expression: &Expression) -> TokenStream {
        let at = self.path(&expression.at);
        let source = &expression.source;
        let test = ProgramPrinter::closure(&expression.test, self.words);
        match &expression.message {
            Some(message) => {
                let message = ProgramPrinter::closure(message, self.words);
                quote!(expr_with_message(n, #at, #source, #test, #message))
            }
            None => quote!(expr(n, #at, #source, #test)),
        }
    }

    /// Two arguments: where the path starts, and the path.
    fn target(&mut self, target: &Target) -> TokenStream {
        let path = self.path(&target.path);
        if target.in_context {
            quote!(context, #path)
        } else {
            quote!(n, #path)
        }
    }

    fn paths(&mut self, paths: &[Path]) -> TokenStream {
        let paths = paths.iter().map(|path| self.path(path));
        quote!(&[#(#paths),*])
    }

    fn path(&mut self, path: &Path) -> TokenStream {
        let segments = path.0.iter().map(|segment| {
            let word = segment.key().map(|key| self.words.word(&key));
            match segment {
                Segment::Key(_) => quote!(Key(#word)),
                Segment::Index(position) => {
                    let position = integer(*position);
                    quote!(Index(#position, #word))
                }
                Segment::Each => quote!(Each),
            }
        });
        quote!(&[#(#segments),*])
    }
}
