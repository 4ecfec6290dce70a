//! From a value to a tape, on which the checks then run.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use serde_json::Value;

use super::read::local;
use super::tokens::literal;
use super::types::maybe;
use crate::names::ident;
use crate::shape::model::{Content, Enum, Field, Member, Struct, Tuple, Ty, fields};
use crate::words::Words;

/// Appends the `ty` that `reference` refers to.
pub(super) fn value(ty: &Ty, reference: &TokenStream) -> TokenStream {
    if ty.is_foreign() {
        quote!(out.foreign(#reference))
    } else {
        quote!(out.value(#reference))
    }
}

fn members(
    members: &[Member],
    words: &Words,
    reference: impl Fn(&Field) -> TokenStream,
) -> TokenStream {
    let member = |member: &Member| {
        let word = words.word(member.key());
        match member {
            Member::Constant(_, Value::String(text)) => {
                let text = words.word(text);
                quote!(out.key(#word).word(#text);)
            }
            Member::Constant(_, value) => {
                let literal = literal(value, words);
                quote!(#literal.write(out.key(#word));)
            }
            Member::Field(field) => {
                let presence = if field.required {
                    "field"
                } else {
                    maybe(field).map_or("optional", |_| "maybe")
                };
                let method = ident(&format!(
                    "{presence}{}",
                    if field.ty.is_foreign() {
                        "_foreign"
                    } else {
                        ""
                    }
                ));
                let reference = reference(field);
                quote!(out.#method(#word, #reference);)
            }
        }
    };
    members.iter().map(member).collect()
}

pub(super) fn object(body: &Struct, words: &Words) -> TokenStream {
    let own = members(&body.members, words, |field| {
        let name = ident(&field.name);
        quote!(&self.#name)
    });
    let part = body.part.iter().map(|(name, _)| ident(name));
    let declared = words.list(
        body.members
            .iter()
            .filter(|member| member.guard().is_empty())
            .map(Member::key),
    );
    let maps = body.maps.iter().map(|map| {
        let (name, method) = (
            ident(&map.name),
            if map.ty.is_foreign() {
                quote!(entries_foreign)
            } else {
                quote!(entries)
            },
        );
        quote!(out.#method(&self.#name, #declared);)
    });
    quote! {
        let Some(object) = out.object() else { return };
        #own
        #(self.#part.write_part(out);)*
        #(#maps)*
        out.close(object);
    }
}

pub(super) fn tuple(body: &Tuple) -> TokenStream {
    let through = |ty: &Ty| {
        if ty.is_foreign() {
            quote!(Builder::foreign)
        } else {
            quote!(Builder::value)
        }
    };
    let item =
        |(position, ty): (usize, &Ty)| match (Literal::usize_unsuffixed(position), through(ty)) {
            (index, through) if position < body.required => quote!(#through(out, &self.#index);),
            (index, through) => {
                quote!(let open = out.tuple_items(open, self.#index.as_slice(), #through);)
            }
        };
    let (items, last) = (
        body.items.iter().enumerate().map(item),
        Literal::usize_unsuffixed(body.items.len()),
    );
    let rest = body.rest.iter().map(through);
    quote! {
        let Some(array) = out.array() else { return };
        let open = true;
        #(#items)*
        #(out.tuple_items(open, &self.#last, #rest);)*
        out.close(array);
    }
}

pub(super) fn variants(body: &Enum, words: &Words) -> TokenStream {
    if let Some(strings) = body.units().and_then(|units| {
        units
            .into_iter()
            .map(Value::as_str)
            .collect::<Option<Vec<_>>>()
    }) {
        let words = strings.into_iter().map(|text| words.word(text));
        return quote!(const VALUES: &[Word] = &[#(#words),*]; out.word(VALUES[*self as usize]););
    }
    let arms = body.variants.iter().map(|variant| {
        let (pattern, write) = match &variant.content {
            Content::Unit(value) => (
                None,
                Some(literal(value, words)).map(|literal| quote!(#literal.write(out))),
            ),
            Content::Payload(ty) => (Some(quote!((value))), Some(value(ty, &quote!(value)))),
            Content::Members(own) => {
                let (names, locals): (Vec<_>, Vec<_>) = fields(own)
                    .map(|field| (ident(&field.name), local(&field.name)))
                    .unzip();
                let write = members(own, words, |field| local(&field.name).into_token_stream());
                (
                    Some(quote!({ #(#names: #locals),* })),
                    Some(quote!({ #write })),
                )
            }
        };
        let name = ident(&variant.name);
        quote!(Self::#name #pattern => #write,)
    });
    quote!(match self { #(#arms)* })
}
