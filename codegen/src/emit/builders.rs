//! The builder of a struct, where the settings ask for one.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::methods::Method;
use super::text::{code, doc};
use super::types::maybe;
use crate::names::{Namespace, ident};
use crate::shape::model::{Body, Declaration, Ty, fields};

pub(super) struct Builder<'d> {
    pub name: &'d str,
    pub declaration: TokenStream,
    pub methods: Vec<Method>,
}

/// A field of the struct, as the builder sees it.
struct Slot<'d> {
    name: &'d str,
    key: &'d str,
    required: bool,
    ty: TokenStream,
    /// The type of the setter's `value`, and what the field is set to.
    setter: (TokenStream, TokenStream),
}

impl Emitter<'_> {
    pub(super) fn builder<'d>(&self, declared: &'d Declaration) -> Option<Builder<'d>> {
        let (Body::Struct(body), Some(name), module) =
            (&declared.body, &declared.extras.builder, declared.module)
        else {
            return None;
        };
        let some = |ty: &Ty| {
            let (parameter, value) = self.parameter(ty, &quote!(value), module);
            (parameter, quote!(Some(#value)))
        };
        let whole = |ty: &TokenStream| (quote!(impl Into<#ty>), quote!(value.into()));
        let mut slots = Vec::new();
        for field in fields(&body.members) {
            let ty = self.field_type(field, module);
            let setter = if maybe(field).is_some() {
                whole(&ty)
            } else {
                some(&field.ty)
            };
            slots.push(Slot {
                name: &field.name,
                key: &field.key,
                required: field.required,
                ty,
                setter,
            });
        }
        slots.extend(body.part.iter().map(|(name, ty)| Slot {
            name,
            key: name,
            required: true,
            ty: self.ty(ty, module),
            setter: some(ty),
        }));
        for map in &body.maps {
            let ty = self.ty(&Ty::Map(Box::new(map.ty.clone())), module);
            slots.push(Slot {
                name: &map.name,
                key: &map.name,
                required: false,
                setter: whole(&ty),
                ty,
            });
        }

        let (mut namespace, target) = (Namespace::default(), ident(&declared.name));
        namespace.take("build");
        let (mut held, mut taken, mut methods) = (Vec::new(), Vec::new(), Vec::new());
        for Slot {
            name,
            key,
            required,
            ty,
            setter: (parameter, value),
        } in slots
        {
            let (field, setter) = (
                ident(name),
                namespace.claim(&[name.to_owned(), format!("with_{name}")]),
            );
            held.push(if required {
                quote!(#field: Option<#ty>)
            } else {
                quote!(#field: #ty)
            });
            taken.push(if required {
                quote!(#field: schemabind::private::given(self.#field, #key)?)
            } else {
                quote!(#field: self.#field)
            });
            let signature = quote!((mut self, value: #parameter) -> Self);
            methods.push(Method::new(
                &setter,
                format!("Sets {}.", code(key)),
                signature,
                quote!(self.#field = #value; self),
            ));
        }
        let build = quote!(let value = #target { #(#taken),* }; schemabind::Contract::validate(&value).map(|()| value));
        methods.push(Method::new(
            "build",
            "The value, if it is complete and valid.",
            quote!((self) -> Result<#target, schemabind::Error>),
            build,
        ));
        let (docs, builder) = (doc([format!("Builds a [`{target}`].")]), ident(name));
        Some(Builder {
            name,
            declaration: quote!(#docs #[derive(Debug, Clone, Default)] pub struct #builder { #(#held),* }),
            methods,
        })
    }
}
