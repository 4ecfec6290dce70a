//! Writes the plan of a pattern as a function.

#[cfg(test)]
mod tests;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::condition::Condition;
use super::text::{doc, inline_code};
use super::values::{integer, variant};
use crate::names::ident;
use schemabind_model::pattern::{
    Alphabet, Engine, EngineKind, MatchPlan, Nfa, Pattern, Run, State,
};

/// A `Matcher`, with its tables inside and its pattern above it.
pub(crate) fn function(pattern: &Pattern, name: &Ident) -> TokenStream {
    let plan = pattern.plan();
    let mut matchers = Matchers::default();
    let verdict = if let MatchPlan::Engine(engine) = plan
        && engine.kind != EngineKind::Simulation
    {
        matchers.engine(engine)
    } else {
        let condition = matchers.condition(plan);
        quote!(Some(#condition))
    };
    let text = if matchers.reads_text {
        quote!(text)
    } else {
        quote!(_)
    };
    let docs = doc(&[inline_code(pattern.source())]);
    let allow = is_compound(plan).then(
        || quote!(#[allow(clippy::nonminimal_bool, clippy::overly_complex_bool_expr, clippy::eq_op)]),
    );
    let statics = matchers.statics;
    let import = (!statics.is_empty()).then(|| {
        quote!(
            use schemabind::pattern::*;
        )
    });
    quote! {
        #docs
        #allow
        fn #name(#text: &str) -> Option<bool> {
            #import
            #(#statics)*
            #verdict
        }
    }
}

/// Whether the condition follows the logic of the pattern, which clippy may find redundant.
fn is_compound(plan: &MatchPlan) -> bool {
    let is_table = |plan: &MatchPlan| {
        matches!(
            plan,
            MatchPlan::Class(_) | MatchPlan::Run(_) | MatchPlan::Dfa(_)
        )
    };
    match plan {
        MatchPlan::Not(plan) => !is_table(plan),
        MatchPlan::All(plans) | MatchPlan::Any(plans) => plans.iter().any(|plan| {
            !is_table(plan) && (!matches!(plan, MatchPlan::Not(_)) || is_compound(plan))
        }),
        _ => false,
    }
}

/// Prints the condition of one pattern, and gathers the statics that it needs.
#[derive(Default)]
struct Matchers {
    statics: Vec<TokenStream>,
    reads_text: bool,
}

impl Matchers {
    fn condition(&mut self, plan: &MatchPlan) -> Condition {
        match plan {
            MatchPlan::Always => quote!(true).into(),
            MatchPlan::Literals {
                texts,
                at_start,
                at_end,
            } => self.literals(texts, *at_start, *at_end),
            MatchPlan::Class(class) => {
                let lows = class.first_bytes.map(|(low, _)| integer(low));
                let highs = class.first_bytes.map(|(_, high)| integer(high));
                let fields = quote!(first_bytes: [#((#lows, #highs)),*]);
                self.table_matcher("Class", &class.alphabet, &fields)
            }
            MatchPlan::Run(run) => self.run(run),
            MatchPlan::Dfa(dfa) => {
                let [accepts, low, high] =
                    [&dfa.accepts, &dfa.low, &dfa.high].map(|bytes| table(bytes));
                let fields = quote!(accepts: #accepts, low: #low, high: #high);
                self.table_matcher("Dfa", &dfa.alphabet, &fields)
            }
            MatchPlan::Engine(engine) if engine.kind == EngineKind::Simulation => {
                let nfa = self.matcher("Nfa", &nfa_fields(engine.nfa()));
                quote!(#nfa.simulate(text)).into()
            }
            MatchPlan::Engine(engine) => {
                let call = self.engine(engine);
                quote!(#call?).into()
            }
            MatchPlan::Not(plan) => self.condition(plan).negated(),
            MatchPlan::All(plans) => {
                Condition::all(plans.iter().map(|plan| self.condition(plan)).collect())
            }
            MatchPlan::Any(plans) => {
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
        let head = table(&run.head);
        let body = integer(run.body);
        let tail = table(&run.tail);
        let min = integer(run.min);
        let max = run.max.map(integer);
        let max = max.map_or_else(|| quote!(None), |max| quote!(Some(#max)));
        let fields = quote!(head: #head, body: #body, tail: #tail, min: #min, max: #max);
        self.table_matcher("Run", &run.alphabet, &fields)
    }

    fn table_matcher(
        &mut self,
        kind: &str,
        alphabet: &Alphabet,
        fields: &TokenStream,
    ) -> Condition {
        let ascii = Literal::byte_string(&alphabet.bytes[..128]);
        let wide = Literal::byte_string(&alphabet.wide);
        let fields = quote!({
            alphabet: Alphabet::new(#ascii, #wide),
            #fields
        });
        let matcher = self.matcher(kind, &fields);
        quote!(#matcher.is_match(text)).into()
    }

    /// The call of an engine that may have no verdict.
    fn engine(&mut self, engine: &Engine) -> TokenStream {
        if engine.kind == EngineKind::LazyDfa {
            let source = engine.source();
            let matcher = self.matcher("LazyDfa", &quote!(::new(#source)));
            quote!(#matcher.is_match(text))
        } else {
            let nfa = self.matcher("Nfa", &nfa_fields(engine.nfa()));
            quote!(#nfa.backtrack(text))
        }
    }

    /// Declares a static of the runtime's type `kind`, and gives its name.
    fn matcher(&mut self, kind: &str, constructor: &TokenStream) -> TokenStream {
        let name = format_ident!("{}_{}", kind.to_uppercase(), self.statics.len());
        let kind = ident(kind);
        self.statics.push(quote! {
            static #name: #kind = #kind #constructor;
        });
        self.reads_text = true;
        quote!(#name)
    }
}

fn table(bytes: &[u8]) -> TokenStream {
    let bytes = Literal::byte_string(bytes);
    quote!(TableBytes::Borrowed(#bytes))
}

fn nfa_fields(nfa: &Nfa) -> TokenStream {
    let start = integer(nfa.start);
    let states = nfa.states.iter().map(state);
    let sets = nfa.sets.iter().map(|set| {
        let edges = set.edges().iter().copied().map(integer);
        quote!(&[#(#edges),*])
    });
    quote!({ start: #start, states: &[#(State::#states),*], sets: &[#(#sets),*] })
}

fn state(state: &State) -> TokenStream {
    match *state {
        State::Match => quote!(Match),
        State::Consume { set, next } => quote!(Consume { set: #set, next: #next }),
        State::Look { look, next } => {
            let look = variant(look);
            quote!(Look { look: Look::#look, next: #next })
        }
        State::Fork { first, second } => quote!(Fork { first: #first, second: #second }),
        State::Around {
            body,
            backward,
            negated,
            next,
        } => {
            quote!(Around { body: #body, backward: #backward, negated: #negated, next: #next })
        }
        State::Atomic { body, next } => quote!(Atomic { body: #body, next: #next }),
        State::Save { slot, next } => quote!(Save { slot: #slot, next: #next }),
        State::Clear { slot, next } => quote!(Clear { slot: #slot, next: #next }),
        State::Advanced { slot, next } => quote!(Advanced { slot: #slot, next: #next }),
        State::Reference {
            slot,
            ignore_case,
            next,
        } => {
            quote!(Reference { slot: #slot, ignore_case: #ignore_case, next: #next })
        }
    }
}
