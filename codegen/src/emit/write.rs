//! From a value to a tape, on which the checks then run. Each function gives the body of `write`.

use proc_macro2::TokenStream;
use quote::quote;
use schemabind::Value;

use super::listed::is_textual;
use super::read::local;
use super::types::{maybe, method_for};
use super::values::{index, kinds, literal};
use crate::names::ident;
use crate::shape::types::{Content, Enum, Field, Member, Struct, Tuple, Ty, fields};
use crate::words::Words;

/// For the user's own type, the last argument of the method that appends it: the kinds of scalar
/// that its schema takes.
fn foreign_kinds(ty: &Ty) -> Option<TokenStream> {
    match ty.innermost() {
        Ty::Foreign(_, written_as) => Some(kinds(*written_as)),
        _ => None,
    }
}

/// Appends a `ty`, which `value` borrows.
fn append(ty: &Ty, value: TokenStream) -> TokenStream {
    match foreign_kinds(ty) {
        Some(kinds) => quote!(out.foreign(#value, #kinds)),
        None => quote!(out.value(#value)),
    }
}

pub(super) fn newtype(inner: &Ty) -> TokenStream {
    let append = append(inner, quote!(&self.0));
    quote!(#append;)
}

/// `reference` gives the expression that borrows a field.
fn members(
    members: &[Member],
    words: &mut Words,
    reference: impl Fn(&Field) -> TokenStream,
) -> TokenStream {
    let member = |member: &Member| {
        let key = words.word(member.key());
        match member {
            Member::Constant(_, Value::String(text)) => {
                let word = words.word(text);
                quote!(out.key(#key).word(#word);)
            }
            Member::Constant(_, value) => {
                let value = literal(value, words);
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
                let kinds = foreign_kinds(&field.ty);
                quote!(out.#append(#key, #value, #kinds);)
            }
        }
    };
    members.iter().map(member).collect()
}

pub(super) fn object(body: &Struct, is_tolerant: bool, words: &mut Words) -> TokenStream {
    let members = members(&body.members, words, |field| {
        let name = ident(&field.name);
        quote!(&self.#name)
    });
    let part = body.part.iter().map(|(name, _)| ident(name));
    let maps = body.maps.iter().map(|map| {
        // A value that does not fit its field belongs in the map, so only the other keys are barred from it.
        let barred = body.members.iter();
        let barred = barred.filter(|member| !member.may_misfit(is_tolerant));
        let barred = words.list(barred.map(Member::key));
        let entries = method_for("entries", &map.ty);
        let name = ident(&map.name);
        let kinds = foreign_kinds(&map.ty);
        quote!(out.#entries(&self.#name, #barred, #kinds);)
    });
    quote! {
        let Some(object) = out.object() else { return };
        #members
        #(self.#part.write_part(out);)*
        #(#maps)*
        out.close(object);
    }
}

pub(super) fn tuple(body: &Tuple) -> TokenStream {
    // `open` says whether every item so far was there, since an array has no gaps.
    let items = body.items.iter().enumerate().map(|(position, ty)| {
        let field = index(position);
        if position < body.required {
            let append = append(ty, quote!(&self.#field));
            quote!(#append;)
        } else {
            let append = append(ty, quote!(item));
            quote!(let open = out.tuple_items(open, self.#field.as_slice(), |out, item| #append);)
        }
    });
    let rest = body.rest.as_ref().map(|ty| {
        let append = append(ty, quote!(item));
        let field = index(body.items.len());
        quote!(out.tuple_items(open, &self.#field, |out, item| #append);)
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
fn open_strings(body: &Enum, words: &mut Words) -> Option<TokenStream> {
    if !is_textual(body) {
        return None;
    }
    let arms = body.variants.iter().map(|variant| {
        let name = ident(&variant.name);
        match variant
            .unit()
            .and_then(Value::as_str)
            .map(|text| words.word(text))
        {
            Some(word) => quote!(Self::#name => #word),
            None => quote!(Self::#name(text) => return out.value(text)),
        }
    });
    Some(quote! {
        let word = match self { #(#arms,)* };
        out.word(word);
    })
}

pub(super) fn variants(body: &Enum, words: &mut Words) -> TokenStream {
    let strings = body.variants.iter().map(|variant| variant.unit()?.as_str());
    if let Some(strings) = strings.collect::<Option<Vec<_>>>() {
        let values = words.list(strings);
        return quote! {
            const VALUES: &[Word] = #values;
            out.word(VALUES[*self as usize]);
        };
    }
    if let Some(body) = open_strings(body, words) {
        return body;
    }
    let arms = body.variants.iter().map(|variant| {
        let name = ident(&variant.name);
        match &variant.content {
            Content::Unit(Value::String(text)) => {
                let word = words.word(text);
                quote!(Self::#name => out.word(#word),)
            }
            Content::Unit(value) => {
                let value = literal(value, words);
                quote!(Self::#name => #value.write(out),)
            }
            Content::Payload(ty) => {
                let append = append(ty, quote!(value));
                quote!(Self::#name(value) => #append,)
            }
            Content::Members(own) => {
                let names = fields(own).map(|field| ident(&field.name));
                let locals = fields(own).map(local);
                let members = members(own, words, local);
                quote!(Self::#name { #(#names: #locals),* } => { #members })
            }
        }
    });
    quote!(match self { #(#arms)* })
}
