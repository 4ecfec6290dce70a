//! The impls of `Debug`, `Clone` and `PartialEq` that a derive would get wrong: it shows secrets,
//! and for a very wide type it takes gigabytes to compile or overflows the stack.

mod debug;
mod secrets;

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::names::ident;
use crate::shape::types::{Body, Declaration, Struct, TypeId, fields};

/// A struct with more fields is handled in groups of this many, each in a function of its own.
/// rustc's memory grows with the square of a function's length, and a debug build's stack frame with its length.
const FIELDS_PER_FUNCTION: usize = 64;

/// An impl for the machinery, which takes the place of a derive.
pub(super) struct Impl {
    pub of_trait: &'static str,
    pub tokens: TokenStream,
}

impl Emitter<'_> {
    pub(super) fn impls(&self, id: TypeId) -> Vec<Impl> {
        let declared = &self.types[id];
        let path = self.path(id, None);
        let debug = self.debug(declared).map(|body| Impl {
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
        [debug, eq].into_iter().flatten().collect()
    }

    /// Whether a value of the type may have a secret anywhere inside.
    pub(super) fn holds_secret(&self, declared: &Declaration) -> bool {
        !self.applying_to(declared).is_empty()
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
    if names.len() <= FIELDS_PER_FUNCTION {
        return None;
    }
    let groups = names.chunks(FIELDS_PER_FUNCTION).map(|group| {
        let names: Vec<_> = group.iter().map(|name| ident(name)).collect();
        quote!(|a, b| #(a.#names == b.#names)&&*)
    });
    Some(quote! {
        let groups: &[fn(&Self, &Self) -> bool] = &[#(#groups),*];
        groups.iter().all(|is_equal| is_equal(self, other))
    })
}
