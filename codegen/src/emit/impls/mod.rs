//! The impls of standard traits that a derive would get wrong: it shows secrets, it knows no tags,
//! and for a very wide type it takes gigabytes to compile or overflows the stack.

mod clone;
mod debug;
mod secrets;

use proc_macro2::TokenStream;
use quote::quote;

pub(super) use secrets::Applying;

use super::Emitter;
use super::wide::{FIELDS_PER_LITERAL, FIELDS_PER_VISIT};
use crate::names::ident;
use crate::shape::types::{Body, Declaration, Struct, TypeId, fields};

/// An impl for the machinery, which takes the place of a derive.
pub(super) struct Impl {
    pub of_trait: &'static str,
    pub tokens: TokenStream,
}

impl Emitter<'_> {
    pub(super) fn impls(&self, id: TypeId) -> Vec<Impl> {
        let declared = &self.types[id];
        let path = self.path(id, None);
        let debug = self.debug(id).map(|body| Impl {
            of_trait: "Debug",
            tokens: quote! {
                impl ::core::fmt::Debug for #path {
                    fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result { #body }
                }
            },
        });
        let eq = equality(declared).map(|body| Impl {
            of_trait: "PartialEq",
            tokens: quote! {
                impl PartialEq for #path {
                    fn eq(&self, other: &Self) -> bool { #body }
                }
            },
        });
        let default = self.default(declared).map(|body| Impl {
            of_trait: "Default",
            tokens: quote!(impl Default for #path { fn default() -> Self { #body } }),
        });
        let clone = self.clone_impls(id).map(|tokens| Impl {
            of_trait: "Clone",
            tokens,
        });
        [debug, eq, default, clone].into_iter().flatten().collect()
    }

    /// The body of `default` for a struct with presets, or for a wide one, where the derive's has a call for each field.
    fn default(&self, declared: &Declaration) -> Option<TokenStream> {
        let Body::Struct(body) = &declared.body else {
            return None;
        };
        let required = body.required();
        let is_wide = body.members.len() > FIELDS_PER_LITERAL && required.is_empty();
        if !(declared.traits.default && (is_wide || body.has_presets())) {
            return None;
        }
        let required = required.iter().map(|(name, _)| ident(name));
        let others = self.initial_fields(body, None);
        Some(quote!(Self { #(#required: Default::default(),)* #(#others),* }))
    }

    /// Whether a value of the type may have a secret anywhere inside.
    pub(super) fn holds_secret(&self, id: TypeId) -> bool {
        !(self.applying_to(&self.types[id]).is_empty() && self.beside[id.0].is_empty())
    }
}

/// The names of all fields of a struct, in the order of its declaration.
fn field_names(body: &Struct) -> Vec<&str> {
    let declared = fields(&body.members).map(|field| &field.name);
    let part = body.part.iter().map(|(name, _)| name);
    let maps = body.maps.iter().map(|map| &map.name);
    declared
        .chain(part)
        .chain(maps)
        .map(String::as_str)
        .collect()
}

/// The body of `eq` for a wide struct.
fn equality(declared: &Declaration) -> Option<TokenStream> {
    let Body::Struct(body) = &declared.body else {
        return None;
    };
    let names = field_names(body);
    if names.len() <= FIELDS_PER_VISIT {
        return None;
    }
    let groups = names.chunks(FIELDS_PER_VISIT).map(|group| {
        let names: Vec<_> = group.iter().map(|name| ident(name)).collect();
        quote!(|a, b| #(a.#names == b.#names)&&*)
    });
    Some(quote! {
        let groups: &[fn(&Self, &Self) -> bool] = &[#(#groups),*];
        groups.iter().all(|is_equal| is_equal(self, other))
    })
}
