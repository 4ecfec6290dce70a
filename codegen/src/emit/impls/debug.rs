//! `Debug`. Apart from secrets, it prints what the derive would.

use std::ops::RangeInclusive;

use proc_macro2::TokenStream;
use quote::quote;

use super::field_names;
use super::secrets::Applying;
use crate::emit::Emitter;
use crate::emit::read::local;
use crate::emit::values::index;
use crate::emit::wide::{FIELDS_PER_VISIT, MOST_STRING_ARMS};
use crate::names::ident;
use crate::shape::types::{Body, Content, Entries, Enum, Field, Struct, Tuple, TypeId, fields};
use schemabind_model::graph::Kinds;

/// What `Debug` is given for the field that `reference` borrows.
fn shown(reference: &TokenStream, is_hidden: bool) -> TokenStream {
    if is_hidden {
        quote!(&Secret)
    } else {
        reference.clone()
    }
}

impl Emitter<'_> {
    /// The body of `fmt`, if the derive will not do.
    pub(super) fn debug(&self, id: TypeId) -> Option<TokenStream> {
        let declared = &self.types[id];
        let name = &declared.name;
        let nodes = self.applying_to(declared);
        let is_secret = match &declared.body {
            Body::Text => self.has_secret(&nodes, Kinds::STRING),
            Body::Newtype(inner) => self.place_leaks(id, inner, &nodes, Applying::clone),
            Body::Struct(_) | Body::Part(_) => self.has_secret(&nodes, Kinds::OBJECT),
            Body::Tuple(_) => self.has_secret(&nodes, Kinds::ARRAY),
            Body::Enum(body) if body.units().is_some() => self.has_secret(&nodes, Kinds::ANY),
            Body::Enum(_) => self.is_secret_type(declared),
        };
        if is_secret {
            return Some(quote!(f.debug_tuple(#name).field(&Secret).finish()));
        }
        match &declared.body {
            Body::Text | Body::Newtype(_) => None,
            Body::Struct(body) => self.debug_struct(id, body, &nodes),
            Body::Tuple(body) => self.debug_tuple(id, body, &nodes),
            Body::Enum(body) | Body::Part(body) => self.debug_enum(id, body, &nodes),
        }
    }

    fn field_leaks(&self, holder: TypeId, field: &Field, nodes: &Applying) -> bool {
        let at = |nodes: &Applying| self.property_of(nodes, &field.key);
        self.place_leaks(holder, &field.ty, nodes, at)
    }

    fn debug_struct(&self, id: TypeId, body: &Struct, nodes: &Applying) -> Option<TokenStream> {
        let declared = &self.types[id];
        let name = &declared.name;
        let all = nodes | &self.beside[id.0];
        let map_leaks =
            |map: &Entries| self.entries_leak(body, declared.is_tolerant, &map.ty, &all);
        let hidden: Vec<_> = fields(&body.members)
            .map(|field| self.field_leaks(id, field, nodes))
            .chain(body.part.iter().map(|_| false))
            .chain(body.maps.iter().map(map_leaks))
            .collect();
        let is_wide = hidden.len() > FIELDS_PER_VISIT;
        if !is_wide && !hidden.contains(&true) {
            return None;
        }
        let this = if is_wide { quote!(this) } else { quote!(self) };
        let calls = field_names(body).into_iter().zip(hidden);
        let calls = calls.map(|(name, is_hidden)| {
            let field = ident(name);
            let value = shown(&quote!(&#this.#field), is_hidden);
            quote!(.field(#name, #value))
        });
        let calls: Vec<_> = calls.collect();
        if !is_wide {
            return Some(quote!(f.debug_struct(#name) #(#calls)* .finish()));
        }
        let groups = calls.chunks(FIELDS_PER_VISIT);
        let groups = groups.map(|calls| quote!(|this, out| { #(out #calls;)* }));
        Some(quote! {
            let groups: &[fn(&Self, &mut ::core::fmt::DebugStruct)] = &[#(#groups),*];
            let mut out = f.debug_struct(#name);
            groups.iter().for_each(|add| add(self, &mut out));
            out.finish()
        })
    }

    fn debug_tuple(&self, id: TypeId, body: &Tuple, nodes: &Applying) -> Option<TokenStream> {
        let name = &self.types[id].name;
        let leaks = |ty, positions: RangeInclusive<usize>| {
            self.place_leaks(id, ty, nodes, |nodes| {
                self.items_of(nodes, positions.clone())
            })
        };
        let items = body.items.iter().enumerate();
        let hidden: Vec<_> = items
            .map(|(position, ty)| leaks(ty, position..=position))
            .chain(
                body.rest
                    .iter()
                    .map(|ty| leaks(ty, body.items.len()..=usize::MAX)),
            )
            .collect();
        let values = hidden.iter().enumerate().map(|(position, is_hidden)| {
            let field = index(position);
            shown(&quote!(&self.#field), *is_hidden)
        });
        (hidden.contains(&true)).then(|| quote!(f.debug_tuple(#name) #(.field(#values))* .finish()))
    }

    fn debug_enum(&self, id: TypeId, body: &Enum, nodes: &Applying) -> Option<TokenStream> {
        let is_wide = body.variants.len() > MOST_STRING_ARMS;
        if !is_wide && !self.holds_secret(id) {
            return None;
        }
        let names = body.variants.iter().map(|variant| &variant.name);
        if body.units().is_some() {
            return is_wide.then(|| {
                quote! {
                    const NAMES: &[&str] = &[#(#names),*];
                    f.write_str(NAMES[*self as usize])
                }
            });
        }
        let mut hides_any = false;
        let mut arms = Vec::new();
        for (position, variant) in body.variants.iter().enumerate() {
            let position = index(position);
            let text = &variant.name;
            let name = ident(text);
            arms.push(match &variant.content {
                Content::Unit(value) if self.has_secret(nodes, Kinds::of(value)) => {
                    hides_any = true;
                    quote!(Self::#name => return ::core::fmt::Debug::fmt(&Secret, f))
                }
                Content::Unit(_) => quote!(Self::#name => #position),
                Content::Payload(ty) => {
                    let is_hidden = self.variant_leaks(&self.types[id], variant, ty, nodes)
 || self.leaks_from_beside(id, ty, Applying::clone);
                    hides_any |= is_hidden;
                    let value = shown(&quote!(value), is_hidden);
                    quote!(Self::#name(value) => return f.debug_tuple(#text).field(#value).finish())
                }
                Content::Members(members) => {
                    let names = fields(members).map(|field| ident(&field.name));
                    let locals = fields(members).map(local);
                    let calls = fields(members).map(|field| {
                        let is_hidden = self.field_leaks(id, field, nodes);
                        hides_any |= is_hidden;
                        let name = &field.name;
                        let value = shown(&local(field), is_hidden);
                        quote!(.field(#name, #value))
                    });
                    quote! {
                        Self::#name { #(#names: #locals),* } => return f.debug_struct(#text) #(#calls)* .finish()
                    }
                }
            });
        }
        (is_wide || hides_any).then(|| {
            quote! {
                const NAMES: &[&str] = &[#(#names),*];
                let position: usize = match self { #(#arms,)* };
                f.write_str(NAMES[position])
            }
        })
    }
}
