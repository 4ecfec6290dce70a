//! Reads an enum. It asks only what tells the variants apart.

use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::Value;

use super::{Reader, guard_clause, value};
use crate::emit::condition::Condition;
use crate::emit::values::{index, kinds, literal};
use crate::names::ident;
use crate::shape::types::{Arm, Content, Enum, Field, Member, Variant, fields};
use schemabind_model::graph::NodeId;

impl Reader<'_, '_> {
    /// The expression for a value of an enum. Listed values are tried before the other variants.
    pub fn variants(&mut self, body: &Enum) -> TokenStream {
        let units = body.variants.iter();
        let units = units.filter_map(|variant| Some((ident(&variant.name), variant.unit()?)));
        let mut units: Vec<_> = units.collect();
        // With no string among them, the `match` has only guards, and needs nothing to look at.
        let word = if units.iter().any(|(_, value)| value.is_string()) {
            quote!(n.word())
        } else {
            quote!(())
        };
        // The value is valid, so the last candidate needs no test.
        let otherwise = if self.declared.is_tolerant
            && let Some(choice) = self.tolerant_choice(body)
        {
            choice
        } else if let Some((last, _)) = units.pop_if(|_| body.arms.is_empty()) {
            quote!(Self::#last)
        } else {
            self.arms(body)
        };
        if units.is_empty() {
            return otherwise;
        }
        // Strings go first, where they make one jump table.
        units.sort_by_key(|(_, value)| !value.is_string());
        let words = &mut self.checks.words;
        let arms = units.into_iter().map(|(name, value)| {
            if let Value::String(text) = value {
                let word = words.word(text);
                quote!(#word => Self::#name)
            } else {
                let value = literal(value, words);
                quote!(_ if n.equals(&#value) => Self::#name)
            }
        });
        quote! {
            match #word {
                #(#arms,)*
                _ => #otherwise,
            }
        }
    }

    pub(super) fn arms(&mut self, body: &Enum) -> TokenStream {
        if let [only] = &body.arms[..] {
            return self.variant(&body.variants[only.variant]);
        }
        let tag = body.tag.as_ref().map(|tag| self.checks.words.word(tag));
        let tag = tag.map_or_else(|| quote!(()), |tag| quote!(n.get(#tag).word()));
        let candidates = self.candidates(body, &tag);
        let arms = body.arms.iter().enumerate().map(|(position, arm)| {
            let pattern = if arm.tags.is_empty() {
                quote!(_)
            } else {
                self.checks.words.pattern(&arm.tags)
            };
            let guard = guard_clause(self.tests(arm, position + 1 == body.arms.len()));
            let variant = self.variant(&body.variants[arm.variant]);
            quote!(#pattern #guard => #variant)
        });
        let choice = quote!(match #tag { #(#arms,)* });
        if candidates.is_empty() {
            return choice;
        }
        quote!({
            const CANDIDATES: &[Candidate] = &[#(#candidates),*];
            let best = BestFit::new(n, CANDIDATES);
            #choice
        })
    }

    /// The runtime's `Candidate`s of all arms that compete. `tag` is the expression for the value's tag.
    fn candidates(&mut self, body: &Enum, tag: &TokenStream) -> Vec<TokenStream> {
        let mut all = Vec::new();
        for arm in &body.arms {
            for candidate in &arm.candidates {
                let kinds = kinds(candidate.kinds);
                let mut tests = vec![quote!(n.has(#kinds)).into()];
                if let (Some(value), Some(_)) = (&candidate.tag, &body.tag) {
                    let value = self.checks.words.word(value);
                    tests.push(quote!(#tag == #value).into());
                }
                tests.extend(
                    candidate
                        .fits
                        .iter()
                        .map(|id| self.checks.fits(*id, &quote!(n))),
                );
                let fits = Condition::all(tests);
                let variant = index(arm.variant);
                let keys = self.checks.words.list(&candidate.keys);
                all.push(quote!(Candidate { variant: #variant, keys: #keys, fits: |n| #fits }));
            }
        }
        all
    }

    /// What an arm asks of the value beside its tag.
    fn tests(&mut self, arm: &Arm, is_last: bool) -> Option<Condition> {
        let mut tests: Vec<Condition> = Vec::new();
        if let Some(wanted) = arm.kinds.map(kinds) {
            tests.push(quote!(n.has(#wanted)).into());
        }
        if let Some(key) = &arm.key {
            let key = self.checks.words.word(key);
            tests.push(quote!(n.get(#key).exists()).into());
        }
        if !arm.candidates.is_empty() && !is_last {
            let variant = index(arm.variant);
            tests.push(quote!(best.is(#variant)).into());
        } else if !arm.fits.is_empty() {
            let mut fits = |id: &NodeId| self.checks.fits(*id, &quote!(n));
            let paths = arm.fits.iter();
            let paths = paths.map(|path| Condition::all(path.iter().map(&mut fits).collect()));
            tests.push(Condition::any(paths.collect()));
        }
        (!tests.is_empty()).then(|| Condition::all(tests))
    }

    pub(super) fn variant(&mut self, variant: &Variant) -> TokenStream {
        let name = ident(&variant.name);
        match &variant.content {
            Content::Unit(_) => quote!(Self::#name),
            Content::Payload(ty) => {
                let value = value(ty, &quote!(n));
                quote!(Self::#name(#value))
            }
            Content::Members(members) => {
                let fields = fields(members).map(|field| self.variant_field(field));
                quote!(Self::#name { #(#fields),* })
            }
        }
    }

    fn variant_field(&mut self, field: &Field) -> TokenStream {
        let key = self.checks.words.word(&field.key);
        let guard = self.guard(field);
        let guard = guard.map(|fits| quote!(.provided(|v| #fits)));
        let name = ident(&field.name);
        let value = self.field_value(field, &quote!(n.get(#key) #guard));
        quote!(#name: #value)
    }

    /// Whether the member `v` belongs to this variant of a part.
    pub fn holds(&mut self, body: &Enum) -> TokenStream {
        let mut arms = Vec::new();
        for variant in &body.variants {
            let Content::Members(members) = &variant.content else {
                continue;
            };
            let name = ident(&variant.name);
            let mut unguarded = Vec::new();
            for member in members {
                if let Member::Field(field) = member
                    && let Some(fits) = self.guard(field)
                {
                    let key = self.checks.words.word(member.key());
                    arms.push(quote!((Self::#name { .. }, #key) => #fits));
                } else {
                    unguarded.push(member.key());
                }
            }
            if !unguarded.is_empty() {
                let keys = self.checks.words.pattern(unguarded);
                arms.push(quote!((Self::#name { .. }, #keys) => true));
            }
        }
        quote! {
            match (self, v.key_word()) {
                #(#arms,)*
                _ => false,
            }
        }
    }
}
