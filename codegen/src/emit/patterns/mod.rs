//! Writes the plan of a pattern as a function.

#[cfg(test)]
mod tests;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::condition::Condition;
use super::text::{doc, ticked};
use super::values::{index, integer};
use crate::names::ident;
use schemabind_model::pattern::{Alphabet, Engine, Pattern, Plan, Run, STEPS, first_bytes};

/// A `Matcher`, with its tables inside and its pattern above it.
pub(crate) fn function(pattern: &Pattern, name: &Ident) -> TokenStream {
    let plan = pattern.plan();
    let mut body = Body::default();
    let verdict = if let Plan::Engine(engine) = plan {
        body.engine(engine)
    } else {
        let condition = body.condition(plan);
        quote!(Some(#condition))
    };
    let text = if body.reads_text {
        quote!(text)
    } else {
        quote!(_)
    };
    let docs = doc(&[ticked(pattern.source())]);
    let allow = is_compound(plan).then(
        || quote!(#[allow(clippy::nonminimal_bool, clippy::overly_complex_bool_expr, clippy::eq_op)]),
    );
    let statics = body.statics;
    quote! {
        #docs
        #allow
        fn #name(#text: &str) -> Option<bool> {
            #(#statics)*
            #verdict
        }
    }
}

/// Whether the condition follows the logic of the pattern, which may be redundant.
fn is_compound(plan: &Plan) -> bool {
    let is_table = |plan: &Plan| matches!(plan, Plan::Class(_) | Plan::Run(_) | Plan::Dfa(_));
    match plan {
        Plan::Not(plan) => !is_table(plan),
        Plan::All(plans) | Plan::Any(plans) => plans
            .iter()
            .any(|plan| !is_table(plan) && (!matches!(plan, Plan::Not(_)) || is_compound(plan))),
        _ => false,
    }
}

#[derive(Default)]
struct Body {
    statics: Vec<TokenStream>,
    reads_text: bool,
}

impl Body {
    fn condition(&mut self, plan: &Plan) -> Condition {
        match plan {
            Plan::Always => quote!(true).into(),
            Plan::Literals {
                texts,
                at_start,
                at_end,
            } => self.literals(texts, *at_start, *at_end),
            Plan::Class(set) => {
                let lows = first_bytes(set).map(|(low, _)| integer(low));
                let highs = first_bytes(set).map(|(_, high)| integer(high));
                let fields = quote!(first_bytes: [#((#lows, #highs)),*]);
                self.table("Class", &Alphabet::of_bits(&[set]), &fields)
            }
            Plan::Run(run) => self.run(run),
            Plan::Dfa(dfa) => {
                let [accepts, low, high] = dfa.tables().map(|table| Literal::byte_string(&table));
                let fields = quote!(accepts: #accepts, low: #low, high: #high);
                self.table("Dfa", &dfa.alphabet, &fields)
            }
            Plan::Engine(engine) => {
                let call = self.engine(engine);
                quote!(#call?).into()
            }
            Plan::Not(plan) => self.condition(plan).negated(),
            Plan::All(plans) => {
                Condition::all(plans.iter().map(|plan| self.condition(plan)).collect())
            }
            Plan::Any(plans) => {
                Condition::any(plans.iter().map(|plan| self.condition(plan)).collect())
            }
        }
    }

    fn literals(&mut self, texts: &[String], at_start: bool, at_end: bool) -> Condition {
        self.reads_text = true;
        let method = match (at_start, at_end) {
            (true, true) => return quote!(matches!(text, #(#texts)|*)).into(),
            (true, false) => quote!(starts_with),
            (false, true) => quote!(ends_with),
            (false, false) => quote!(contains),
        };
        let tests = texts.iter().map(|text| quote!(text.#method(#text)).into());
        Condition::any(tests.collect())
    }

    fn run(&mut self, run: &Run) -> Condition {
        let head = Literal::byte_string(&run.head);
        let body = integer(run.body);
        let tail = Literal::byte_string(&run.tail);
        let min = integer(run.min);
        let max = run.max.map(integer);
        let max = max.map_or_else(|| quote!(None), |max| quote!(Some(#max)));
        let fields = quote!(head: #head, body: #body, tail: #tail, min: #min, max: #max);
        self.table("Run", &run.alphabet, &fields)
    }

    fn table(&mut self, kind: &str, alphabet: &Alphabet, fields: &TokenStream) -> Condition {
        let ascii = Literal::byte_string(&alphabet.ascii()[..]);
        let wide = Literal::byte_string(&alphabet.wide());
        let fields = quote!({
            alphabet: schemabind::pattern::Alphabet::new(#ascii, #wide),
            #fields
        });
        self.matcher(kind, &fields).into()
    }

    fn engine(&mut self, engine: &Engine) -> TokenStream {
        let source = &engine.source;
        if engine.backtracks {
            let steps = index(STEPS);
            self.matcher("Backtracker", &quote!(::new(#source, #steps)))
        } else {
            self.matcher("Linear", &quote!(::new(#source)))
        }
    }

    /// Declares a static of the runtime's type `kind`, and gives the call that asks it.
    fn matcher(&mut self, kind: &str, constructor: &TokenStream) -> TokenStream {
        let name = format_ident!("{}_{}", kind.to_uppercase(), self.statics.len());
        let kind = ident(kind);
        self.statics.push(quote! {
            static #name: schemabind::pattern::#kind = schemabind::pattern::#kind #constructor;
        });
        self.reads_text = true;
        quote!(#name.is_match(text))
    }
}
