//! The standard traits that convert a type. A macro of the runtime implements them for each sort of type.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::names::ident;
use crate::shape::types::{Body, Content, Ty, TypeId, Variant};

impl Emitter<'_> {
    /// The line that adds the impls.
    pub(super) fn conversions(&self, id: TypeId) -> Option<TokenStream> {
        let declared = &self.types[id];
        let name = ident(&declared.name);
        let module = declared.module;
        let call = match &declared.body {
            Body::Text => quote!(checked_text!(#name)),
            Body::Newtype(Ty::String) => quote!(plain_text!(#name)),
            Body::Newtype(inner) => {
                let sort = match inner {
                    Ty::List(_) | Ty::Map(_, _) => quote!(collection),
                    Ty::Bool | Ty::Integer(_) | Ty::Number | Ty::Float => quote!(scalar),
                    _ => quote!(newtype),
                };
                let inner = self.ty(inner, module);
                quote!(#sort!(#name, #inner))
            }
            Body::Enum(body) if body.is_textual() => quote!(textual!(#name)),
            Body::Enum(body) if body.units().is_some() => quote!(literal!(#name)),
            Body::Enum(body) => {
                let variants = body.variants.iter();
                let sources = variants.flat_map(|variant| self.sources(id, variant));
                let sources: Vec<_> = sources.collect();
                if sources.is_empty() {
                    return None;
                }
                quote!(variants_from!(#name, #(#sources),*))
            }
            _ => return None,
        };
        Some(quote!(schemabind::private::#call;))
    }

    /// The types that convert into a variant, each under the variant's name.
    fn sources(&self, union: TypeId, variant: &Variant) -> Vec<TokenStream> {
        let Content::Payload(ty) = &variant.content else {
            return Vec::new();
        };
        let ty = ty.unboxed();
        let own = self.ty(ty, self.types[union].module);
        let sources = match ty {
            Ty::String => vec![own, quote!(&str)],
            Ty::Number => vec![own, quote!(i64)],
            Ty::Bool | Ty::Integer(_) => vec![own],
            // Every type converts from itself already.
            Ty::Declared(id) if *id != union => vec![own],
            _ => Vec::new(),
        };
        let name = ident(&variant.name);
        sources
            .iter()
            .map(|source| quote!(#name(#source)))
            .collect()
    }
}
