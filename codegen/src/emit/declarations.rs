//! What users read: the structs and enums.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::text::{code, doc};
use super::tokens::checked_code;
use crate::names::ident;
use crate::shape::model::{
    Body, Content, Declaration, Entries, Member, Struct, Traits, Tuple, Variant, fields,
};

impl Emitter<'_> {
    /// The type itself, without its impls.
    pub(super) fn declaration(&self, declared: &Declaration) -> TokenStream {
        let (name, module) = (ident(&declared.name), declared.module);
        let item = match &declared.body {
            Body::Newtype(inner) => {
                let inner = self.ty(inner, module);
                quote!(pub struct #name(pub #inner);)
            }
            Body::Text => quote!(pub struct #name(schemabind::Text);),
            Body::Tuple(body) => {
                let items = self.tuple_types(body, module);
                quote!(pub struct #name(#(pub #items),*);)
            }
            Body::Struct(body) => {
                let fields = self.struct_fields(body, module);
                quote!(pub struct #name { #fields })
            }
            Body::Enum(body) | Body::Part(body) => {
                let variants = body
                    .variants
                    .iter()
                    .map(|variant| self.variant(variant, module));
                quote!(pub enum #name { #(#variants,)* })
            }
        };
        let (docs, derives) = (
            self.type_docs(declared),
            derives(declared).into_iter().map(checked_code),
        );
        let attributes = declared
            .extras
            .attributes
            .iter()
            .map(|attribute| checked_code(attribute));
        let non_exhaustive = declared
            .extras
            .non_exhaustive
            .then(|| quote!(#[non_exhaustive]));
        quote!(#docs #[derive(#(#derives),*)] #(#[#attributes])* #non_exhaustive #item)
    }

    pub(super) fn tuple_types(&self, body: &Tuple, module: usize) -> Vec<TokenStream> {
        let item = |(position, ty)| match self.ty(ty, module) {
            ty if position < body.required => ty,
            ty => quote!(Option<#ty>),
        };
        let rest = body
            .rest
            .iter()
            .map(|ty| self.ty(ty, module))
            .map(|ty| quote!(Vec<#ty>));
        body.items
            .iter()
            .enumerate()
            .map(item)
            .chain(rest)
            .collect()
    }

    fn struct_fields(&self, body: &Struct, module: usize) -> TokenStream {
        let mut all = self.fields(&body.members, module, &quote!(pub));
        if let Some((name, ty)) = &body.part {
            let (name, ty) = (ident(name), self.ty(ty, module));
            all.extend(
                quote!(#[doc = " The alternative, with its own properties."] pub #name: #ty,),
            );
        }
        for map in &body.maps {
            let (docs, name, ty) = (
                doc([self.map_doc(map)]),
                ident(&map.name),
                self.ty(&map.ty, module),
            );
            all.extend(quote!(#docs pub #name: schemabind::Map<#ty>,));
        }
        all
    }

    fn map_doc(&self, map: &Entries) -> String {
        let patterns: Vec<_> = map
            .patterns
            .iter()
            .map(|pattern| code(self.graph[*pattern].source()))
            .collect();
        match patterns.is_empty() {
            true => "All other properties.".to_owned(),
            false => format!(
                "The properties whose names match {}.",
                patterns.join(" or ")
            ),
        }
    }

    fn fields(&self, members: &[Member], module: usize, visibility: &TokenStream) -> TokenStream {
        let declare = |field| {
            let (docs, ty, name) = (
                self.field_docs(field),
                self.field_type(field, module),
                ident(&field.name),
            );
            quote!(#docs #visibility #name: #ty,)
        };
        fields(members).map(declare).collect()
    }

    fn variant(&self, variant: &Variant, module: usize) -> TokenStream {
        let (members, content) = match &variant.content {
            Content::Unit(_) => (&[][..], None),
            Content::Payload(ty) => (&[][..], Some(self.ty(ty, module)).map(|ty| quote!((#ty)))),
            Content::Members(members) => {
                let fields = Some(self.fields(members, module, &TokenStream::new()))
                    .filter(|fields| !fields.is_empty());
                (&members[..], fields.map(|fields| quote!({ #fields })))
            }
        };
        let (docs, name) = (self.variant_docs(variant, members), ident(&variant.name));
        quote!(#docs #name #content)
    }
}

pub(super) fn derives(declared: &Declaration) -> Vec<&str> {
    let Traits {
        copy,
        eq,
        hash,
        ord,
        default,
    } = declared.traits;
    let all = [
        ("Debug", true),
        ("Clone", true),
        ("Copy", copy),
        ("Default", default),
        ("PartialEq", true),
        ("Eq", eq),
        ("PartialOrd", ord),
        ("Ord", ord),
        ("Hash", hash),
    ];
    let own = all
        .into_iter()
        .filter_map(|(name, fits)| fits.then_some(name));
    let added = declared.extras.derives.iter().map(String::as_str);
    own.chain(added)
        .collect::<indexmap::IndexSet<_>>()
        .into_iter()
        .collect()
}
