//! From a value to a tape, on which the checks then run. Each function gives the body of `write`.

mod depths;
mod guarantees;
mod places;
mod variants;

use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::Value;
use schemabind_model::maps::HashMap;

pub(super) use depths::CheckedDepths;

use super::read::local;
use super::types::{maybe, method_for};
use super::values::{index, kinds, literal};
use crate::names::ident;
use crate::shape::types::{Content, Enum, Field, Member, Struct, Tuple, Ty, TypeId, fields};
use crate::words::Words;

pub(super) struct Writer<'w> {
    /// The type that is written.
    pub id: TypeId,
    pub depths: &'w CheckedDepths,
    pub words: &'w mut Words,
}

impl Writer<'_> {
    pub fn newtype(&self, inner: &Ty) -> TokenStream {
        let append = self.wrapped("", inner, quote!(&self.0));
        quote!(out.#append;)
    }

    /// The call that appends what a newtype or the variant `name` wraps. Its own token is always on the tape.
    fn wrapped(&self, name: &str, ty: &Ty, value: TokenStream) -> TokenStream {
        match self.depths.of(self.id, name, ty) {
            Some(depth) if depths::has_children(ty) => {
                let depth = index(depth.max(1).into());
                quote!(to_depth(#value, #depth))
            }
            _ => append(ty, value),
        }
    }

    /// The last argument of the method that appends the field `name`: its depth, or else its [`foreign_kinds`].
    fn last_argument(&self, name: &str, ty: &Ty) -> TokenStream {
        foreign_kinds(ty).unwrap_or_else(|| {
            let depth = self.depths.of(self.id, name, ty);
            depth.map_or_else(
                || quote!(ALL),
                |depth| {
                    let depth = index(depth.into());
                    quote!(#depth)
                },
            )
        })
    }

    /// `reference` gives the expression that borrows a field.
    fn members(
        &mut self,
        members: &[Member],
        reference: impl Fn(&Field) -> TokenStream,
    ) -> TokenStream {
        let member = |member: &Member| {
            let key = self.words.word(member.key());
            match member {
                Member::Constant(_, Value::String(text)) => {
                    let word = self.words.word(text);
                    quote!(out.key(#key).word(#word);)
                }
                Member::Constant(_, value) => {
                    let value = literal(value, self.words);
                    quote!(#value.write(out.key(#key));)
                }
                Member::Field(field) => {
                    let presence = match maybe(field) {
                        Some(_) => "maybe",
                        None if field.required => "field",
                        None => "optional",
                    };
                    let append = method_for(presence, &field.ty);
                    let value = reference(field);
                    let last = self.last_argument(&field.name, &field.ty);
                    quote!(out.#append(#key, #value, #last);)
                }
            }
        };
        members.iter().map(member).collect()
    }

    pub fn object(&mut self, body: &Struct, is_tolerant: bool) -> TokenStream {
        let members = self.members(&body.members, |field| {
            let name = ident(&field.name);
            quote!(&self.#name)
        });
        let part = body.part.iter().map(|(name, _)| ident(name));
        let maps = body.maps.iter().map(|map| {
            // A value that does not fit its field belongs in the map, so only the other keys are barred from it.
            let members = body.members.iter();
            let (misfits, barred): (Vec<_>, Vec<_>) =
                members.partition(|member| member.may_misfit(is_tolerant));
            let barred = if misfits.is_empty() || places::may_repeat_keys(body) {
                self.words.list(barred.into_iter().map(Member::key))
            } else {
                let count = index(barred.len());
                let declared = barred.into_iter().chain(misfits).map(Member::key);
                let declared = self.words.list(declared);
                quote!(out.barred(#declared, #count))
            };
            let entries = method_for("entries", &map.ty);
            let name = ident(&map.name);
            let last = self.last_argument(&map.name, &map.ty);
            quote!(out.#entries(&self.#name, #barred, #last);)
        });
        quote! {
            let Some(object) = out.object() else { return };
            #members
            #(self.#part.write_part(out);)*
            #(#maps)*
            out.close(object);
        }
    }

    /// `branches` has the check of each variant that needs one, by its position.
    pub fn variants(&mut self, body: &Enum, branches: &HashMap<usize, TokenStream>) -> TokenStream {
        let strings = body.variants.iter().map(|variant| variant.unit()?.as_str());
        if let Some(strings) = strings.collect::<Option<Vec<_>>>() {
            let values = self.words.list(strings);
            return quote! {
                const VALUES: &[Word] = #values;
                out.word(VALUES[*self as usize]);
            };
        }
        if let Some(body) = open_strings(body, branches, self.words) {
            return body;
        }
        let arms = body.variants.iter().enumerate().map(|(position, variant)| {
            let name = ident(&variant.name);
            let branch = branches.get(&position).into_iter();
            match &variant.content {
                Content::Unit(Value::String(text)) => {
                    let word = self.words.word(text);
                    quote!(Self::#name => out.word(#word),)
                }
                Content::Unit(value) => {
                    let value = literal(value, self.words);
                    quote!(Self::#name => #value.write(out),)
                }
                Content::Payload(ty) => {
                    let append = self.wrapped(&variant.name, ty, quote!(value));
                    quote!(Self::#name(value) => out #(.variant(#branch))* .#append,)
                }
                Content::Members(own) => {
                    let names = fields(own).map(|field| ident(&field.name));
                    let locals = fields(own).map(local);
                    let members = self.members(own, local);
                    quote!(Self::#name { #(#names: #locals),* } => { #(out.variant_members(#branch);)* #members })
                }
            }
        });
        quote!(match self { #(#arms)* })
    }
}

/// For the user's own type, the last argument of the method that appends it: the kinds of scalar
/// that its schema takes.
fn foreign_kinds(ty: &Ty) -> Option<TokenStream> {
    match ty.innermost() {
        Ty::Foreign(_, written_as) => Some(kinds(*written_as)),
        _ => None,
    }
}

/// The call on the builder that appends a `ty`, which `value` borrows.
pub(super) fn append(ty: &Ty, value: TokenStream) -> TokenStream {
    match foreign_kinds(ty) {
        Some(kinds) => quote!(foreign(#value, #kinds)),
        None => quote!(value(#value)),
    }
}

pub(super) fn tuple(body: &Tuple) -> TokenStream {
    // `open` says whether every item so far was there, since an array has no gaps.
    let items = body.items.iter().enumerate().map(|(position, ty)| {
        let field = index(position);
        if position < body.required {
            let append = append(ty, quote!(&self.#field));
            quote!(out.#append;)
        } else {
            let append = append(ty, quote!(item));
            quote!(let open = out.tuple_items(open, self.#field.as_slice(), |out, item| out.#append);)
        }
    });
    let rest = body.rest.as_ref().map(|ty| {
        let append = append(ty, quote!(item));
        let field = index(body.items.len());
        quote!(out.tuple_items(open, &self.#field, |out, item| out.#append);)
    });
    quote! {
        let Some(array) = out.array() else { return };
        let open = true;
        #(#items)*
        #rest
        out.close(array);
    }
}

/// For listed strings beside `Other(String)`. There may be thousands, so all share one call.
fn open_strings(
    body: &Enum,
    branches: &HashMap<usize, TokenStream>,
    words: &mut Words,
) -> Option<TokenStream> {
    if !body.is_textual() {
        return None;
    }
    let arms = body.variants.iter().enumerate().map(|(position, variant)| {
        let name = ident(&variant.name);
        let branch = branches.get(&position).into_iter();
        match variant
            .unit()
            .and_then(Value::as_str)
            .map(|text| words.word(text))
        {
            Some(word) => quote!(Self::#name => #word),
            None => quote!(Self::#name(text) => return out #(.variant(#branch))* .value(text)),
        }
    });
    Some(quote! {
        let word = match self { #(#arms,)* };
        out.word(word);
    })
}
