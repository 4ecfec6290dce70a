//! What users read: the structs and enums.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::impls::Impl;
use super::text::{doc, inline_code};
use super::types::from_settings;
use crate::names::ident;
use crate::shape::types::{
    Body, Content, Declaration, Entries, Member, Struct, Tuple, Variant, fields,
};

impl Emitter<'_> {
    /// The type itself, without its impls. It derives each trait that none of `impls` is for.
    pub(super) fn declaration(&self, declared: &Declaration, impls: &[Impl]) -> TokenStream {
        let name = ident(&declared.name);
        let module = declared.module;
        let item = match &declared.body {
            Body::Newtype(inner) => {
                let inner = self.ty(inner, module);
                quote!(pub struct #name(pub #inner);)
            }
            Body::Text => quote!(pub struct #name(schemabind::Text);),
            Body::Tuple(body) => {
                let types = self.tuple_types(body, module);
                quote!(pub struct #name(#(pub #types),*);)
            }
            Body::Struct(body) => {
                let fields = self.struct_fields(body, module);
                quote!(pub struct #name { #(#fields,)* })
            }
            Body::Enum(body) | Body::Part(body) => {
                let variants = body.variants.iter();
                let variants = variants.map(|variant| self.variant(variant, module));
                quote!(pub enum #name { #(#variants,)* })
            }
        };
        let docs = self.type_docs(declared);
        let mut derives = traits(declared);
        derives.retain(|name| impls.iter().all(|own| own.of_trait != *name));
        let derives = derives.into_iter().map(from_settings);
        let attributes = declared.extras.attributes.iter();
        let attributes = attributes.map(|attribute| from_settings(attribute));
        let non_exhaustive = (declared.extras.non_exhaustive).then(|| quote!(#[non_exhaustive]));
        quote! {
            #docs
            #[derive(#(#derives),*)]
            #(#[#attributes])*
            #non_exhaustive
            #item
        }
    }

    /// The type of each field of a tuple struct.
    pub(super) fn tuple_types(&self, body: &Tuple, module: usize) -> Vec<TokenStream> {
        let prelude = &self.preludes[module];
        let mut types = Vec::new();
        for (position, ty) in body.items.iter().enumerate() {
            let ty = self.ty(ty, module);
            let option = &prelude.option;
            types.push(if position < body.required {
                ty
            } else {
                quote!(#option<#ty>)
            });
        }
        if let Some(ty) = &body.rest {
            let ty = self.ty(ty, module);
            let vec = &prelude.vec;
            types.push(quote!(#vec<#ty>));
        }
        types
    }

    fn struct_fields(&self, body: &Struct, module: usize) -> Vec<TokenStream> {
        let mut all = self.fields(&body.members, module, &quote!(pub));
        if let Some((name, ty)) = &body.part {
            let docs = doc(&["The alternative, with its own properties."]);
            let name = ident(name);
            let ty = self.ty(ty, module);
            all.push(quote!(#docs pub #name: #ty));
        }
        for map in &body.maps {
            let docs = doc(&[self.map_doc(map)]);
            let name = ident(&map.name);
            let ty = self.ty(&map.ty, module);
            all.push(quote!(#docs pub #name: schemabind::Map<#ty>));
        }
        all
    }

    fn map_doc(&self, map: &Entries) -> String {
        if map.patterns.is_empty() {
            return "All other properties.".to_owned();
        }
        let patterns = map.patterns.iter();
        let patterns = patterns.map(|pattern| inline_code(self.graph[*pattern].source()));
        let patterns = patterns.collect::<Vec<_>>().join(" or ");
        format!("The properties whose names match {patterns}.")
    }

    fn fields(
        &self,
        members: &[Member],
        module: usize,
        visibility: &TokenStream,
    ) -> Vec<TokenStream> {
        let declare = |field| {
            let docs = self.field_docs(field);
            let name = ident(&field.name);
            let ty = self.field_type(field, module);
            quote!(#docs #visibility #name: #ty)
        };
        fields(members).map(declare).collect()
    }

    fn variant(&self, variant: &Variant, module: usize) -> TokenStream {
        let docs = self.variant_docs(variant);
        let name = ident(&variant.name);
        match &variant.content {
            Content::Payload(ty) => {
                let ty = self.ty(ty, module);
                quote!(#docs #name(#ty))
            }
            Content::Members(members) if fields(members).next().is_some() => {
                let fields = self.fields(members, module, &TokenStream::new());
                quote!(#docs #name { #(#fields,)* })
            }
            Content::Unit(_) | Content::Members(_) => quote!(#docs #name),
        }
    }
}

/// The derivable traits that the type has: ours, then those of the settings.
pub(super) fn traits(declared: &Declaration) -> Vec<&str> {
    let has = declared.traits;
    let all = [
        ("Debug", true),
        ("Clone", true),
        ("Copy", has.copy),
        ("Default", has.default),
        ("PartialEq", true),
        ("Eq", has.eq),
        ("PartialOrd", has.ord),
        ("Ord", has.ord),
        ("Hash", has.hash),
    ];
    let fitting = all.into_iter().filter(|(_, fits)| *fits);
    let mut traits: Vec<_> = fitting.map(|(name, _)| name).collect();
    for added in &declared.extras.derives {
        if !traits.contains(&added.as_str()) {
            traits.push(added);
        }
    }
    traits
}
