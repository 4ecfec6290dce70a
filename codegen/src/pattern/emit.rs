//! Writes a plan as a function.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::alphabet::{Alphabet, first_bytes};
use super::engine::{Engine, STEPS};
use super::plan::Plan;
use super::run::Run;

pub(super) fn function(plan: &Plan, name: &Ident) -> TokenStream {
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
    let statics = body.statics;
    let allow = is_compound(plan).then(|| quote!(#[allow(clippy::nonminimal_bool, clippy::overly_complex_bool_expr, clippy::eq_op)]));
    quote! {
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
    fn condition(&mut self, plan: &Plan) -> TokenStream {
        match plan {
            Plan::Always => quote!(true),
            Plan::Literals {
                texts,
                at_start,
                at_end,
            } => {
                self.reads_text = true;
                match (at_start, at_end) {
                    (true, true) => quote!(matches!(text, #(#texts)|*)),
                    (true, false) => quote!(#(text.starts_with(#texts))||*),
                    (false, true) => quote!(#(text.ends_with(#texts))||*),
                    (false, false) => quote!(#(text.contains(#texts))||*),
                }
            }
            Plan::Class(set) => {
                let ranges = first_bytes(set).map(|(low, high)| {
                    let [low, high] = [low, high].map(Literal::u8_unsuffixed);
                    quote!((#low, #high))
                });
                self.table(
                    "Class",
                    &Alphabet::of_bits(&[set]),
                    quote!(first_bytes: [#(#ranges),*]),
                )
            }
            Plan::Run(run) => self.run(run),
            Plan::Dfa(dfa) => {
                let [accepts, low, high] = dfa.tables().map(|table| Literal::byte_string(&table));
                self.table(
                    "Dfa",
                    &dfa.alphabet,
                    quote!(accepts: #accepts, low: #low, high: #high),
                )
            }
            Plan::Engine(engine) => {
                let verdict = self.engine(engine);
                quote!(#verdict?)
            }
            Plan::Not(plan) => {
                let operand = self.operand(plan);
                quote!(!#operand)
            }
            Plan::All(plans) => {
                let operands = plans.iter().map(|plan| self.operand(plan));
                quote!(#(#operands)&&*)
            }
            Plan::Any(plans) => {
                let operands = plans.iter().map(|plan| self.operand(plan));
                quote!(#(#operands)||*)
            }
        }
    }

    fn operand(&mut self, plan: &Plan) -> TokenStream {
        let condition = self.condition(plan);
        let has_operator = match plan {
            Plan::Literals {
                texts,
                at_start,
                at_end,
            } => texts.len() > 1 && at_start != at_end,
            _ => matches!(plan, Plan::All(_) | Plan::Any(_)),
        };
        if has_operator {
            quote!((#condition))
        } else {
            condition
        }
    }

    fn run(&mut self, run: &Run) -> TokenStream {
        let (head, tail) = (
            Literal::byte_string(&run.head),
            Literal::byte_string(&run.tail),
        );
        let (body, min) = (
            Literal::u8_unsuffixed(run.body),
            Literal::u32_unsuffixed(run.min),
        );
        let max = run
            .max
            .map(Literal::u32_unsuffixed)
            .map_or(quote!(None), |max| quote!(Some(#max)));
        self.table(
            "Run",
            &run.alphabet,
            quote!(head: #head, body: #body, tail: #tail, min: #min, max: #max),
        )
    }

    fn table(&mut self, kind: &str, alphabet: &Alphabet, fields: TokenStream) -> TokenStream {
        let (ascii, wide) = (
            Literal::byte_string(&alphabet.ascii()),
            Literal::byte_string(&alphabet.wide()),
        );
        self.matcher(
            kind,
            quote!({ alphabet: schemabind::pattern::Alphabet::new(#ascii, #wide), #fields }),
        )
    }

    fn engine(
        &mut self,
        Engine {
            source, backtracks, ..
        }: &Engine,
    ) -> TokenStream {
        if *backtracks {
            let steps = Literal::usize_unsuffixed(STEPS);
            self.matcher("Backtracker", quote!(::new(#source, #steps)))
        } else {
            self.matcher("Linear", quote!(::new(#source)))
        }
    }

    /// Declares a static of the runtime's type `kind`, and gives the call that asks it.
    fn matcher(&mut self, kind: &str, constructor: TokenStream) -> TokenStream {
        let name = format_ident!("{}_{}", kind.to_uppercase(), self.statics.len());
        let kind = format_ident!("{kind}");
        self.statics.push(quote!(static #name: schemabind::pattern::#kind = schemabind::pattern::#kind #constructor;));
        self.reads_text = true;
        quote!(#name.is_match(text))
    }
}
