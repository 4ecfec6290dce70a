//! The methods of an enum of listed values, which is what `enum` and `const` give.

use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::Value;

use super::Emitter;
use super::methods::Method;
use super::text::doc;
use super::values::{index, integer, json_text};
use super::wide::MOST_STRING_ARMS;
use crate::names::ident;
use crate::shape::types::{Body, Enum, TypeId};

impl Emitter<'_> {
    /// The constant `ALL` of an enum of listed values, which may also take other strings.
    pub(super) fn all_listed(&self, id: TypeId) -> Option<TokenStream> {
        let Body::Enum(body) = &self.types[id].body else {
            return None;
        };
        let is_listed = body.units().is_some() || body.is_textual();
        // A variant that the settings call `ALL` would hide the constant.
        if !is_listed || body.variants.iter().any(|variant| variant.name == "ALL") {
            return None;
        }
        let units = body
            .variants
            .iter()
            .filter(|variant| variant.unit().is_some());
        let names = units.map(|variant| ident(&variant.name));
        let docs = doc(&["Every value that the schema lists, in its order."]);
        Some(quote!(#docs pub const ALL: &[Self] = &[#(Self::#names),*];))
    }
}

fn text(value: &Value) -> String {
    let string = value.as_str();
    string.map_or_else(|| json_text(value), str::to_owned)
}

pub(super) fn as_str(body: &Enum) -> Option<Method> {
    let docs = if body.is_textual() {
        "The string that stands for it in JSON."
    } else {
        "Its JSON text; a string has no quotes."
    };
    // A table compiles faster than a `match`.
    if let Some(units) = body.units() {
        let texts = units.into_iter().map(text);
        let lookup = quote! {
            const TEXTS: &[&str] = &[#(#texts),*];
            TEXTS[*self as usize]
        };
        let signature = quote!((&self) -> &'static str);
        return Some(Method::new("as_str", docs, signature, lookup));
    }
    if !body.is_textual() {
        return None;
    }
    let is_wide = body.variants.len() > MOST_STRING_ARMS;
    let arms = body.variants.iter().enumerate().map(|(position, variant)| {
        let name = ident(&variant.name);
        let position = index(position);
        match variant.unit().map(text) {
            Some(_) if is_wide => quote!(Self::#name => #position),
            None if is_wide => quote!(Self::#name(text) => return text),
            Some(text) => quote!(Self::#name => #text),
            None => quote!(Self::#name(text) => text),
        }
    });
    let mut lookup = quote!(match self { #(#arms,)* });
    if is_wide {
        let texts = body.variants.iter();
        let texts = texts.map(|variant| variant.unit().map(text).unwrap_or_default());
        lookup = quote! {
            const TEXTS: &[&str] = &[#(#texts),*];
            TEXTS[#lookup]
        };
    }
    Some(Method::new("as_str", docs, quote!((&self) -> &str), lookup))
}

pub(super) fn as_i64(body: &Enum) -> Option<Method> {
    let mut integers = Vec::new();
    for unit in body.units()? {
        let whole = unit.as_number()?.as_i128()?;
        integers.push(integer(i64::try_from(whole).ok()?));
    }
    Some(Method::new(
        "as_i64",
        "The integer that stands for it in JSON.",
        quote!((&self) -> i64),
        quote! {
            const INTEGERS: &[i64] = &[#(#integers),*];
            INTEGERS[*self as usize]
        },
    ))
}
