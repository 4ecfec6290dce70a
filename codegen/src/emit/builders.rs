//! The builder of a struct, where the settings ask for one.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::methods::Method;
use super::prelude::Prelude;
use super::text::{doc, inline_code};
use super::types::maybe;
use crate::names::{Namespace, ident};
use crate::shape::types::{Body, Declaration, Struct, Ty, fields};

pub(super) struct StructBuilder<'d> {
    pub name: &'d str,
    pub declaration: TokenStream,
    pub methods: Vec<Method>,
}

/// A field of the struct, as the builder sets it.
struct Setter<'d> {
    field: &'d str,
    /// What the docs and the error call it.
    key: &'d str,
    required: bool,
    /// The type of the field in the struct.
    ty: TokenStream,
    /// The type of the parameter `value`.
    parameter: TokenStream,
    /// What the builder keeps of `value`.
    kept: TokenStream,
}

impl Emitter<'_> {
    pub(super) fn builder<'d>(&self, declared: &'d Declaration) -> Option<StructBuilder<'d>> {
        let (Body::Struct(body), Some(name)) = (&declared.body, &declared.extras.builder) else {
            return None;
        };
        let Prelude { option, result, .. } = &self.preludes[declared.module];
        let mut namespace = Namespace::default();
        namespace.take("build");
        let mut held = Vec::new();
        let mut taken = Vec::new();
        let mut methods = Vec::new();
        for setter in self.setters(body, declared.module) {
            let Setter {
                key,
                ty,
                parameter,
                kept,
                ..
            } = &setter;
            let field = ident(setter.field);
            if setter.required {
                held.push(quote!(#field: #option<#ty>));
                taken.push(quote!(#field: schemabind::private::given(self.#field, #key)?));
            } else {
                held.push(quote!(#field: #ty));
                taken.push(quote!(#field: self.#field));
            }
            methods.push(Method::new(
                &namespace.claim(&[setter.field.to_owned(), format!("with_{}", setter.field)]),
                format!("Sets {}.", inline_code(key)),
                quote!((mut self, value: #parameter) -> Self),
                quote! {
                    self.#field = #kept;
                    self
                },
            ));
        }
        let target = ident(&declared.name);
        methods.push(Method::new(
            "build",
            "The value, if it is complete and valid.",
            quote!((self) -> #result<#target, schemabind::Error>),
            quote! {
                let value = #target { #(#taken),* };
                schemabind::Contract::validate(&value).map(|()| value)
            },
        ));
        let docs = doc(&[format!("Builds a [`{target}`].")]);
        let builder = ident(name);
        let item = quote!(pub struct #builder { #(#held,)* });
        let declaration = if self.holds_secret(declared) {
            quote! {
                #docs
                #[derive(Clone, Default)]
                #item

                impl ::core::fmt::Debug for #builder {
                    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        f.debug_struct(#name).finish_non_exhaustive()
                    }
                }
            }
        } else {
            quote!(#docs #[derive(Debug, Clone, Default)] #item)
        };
        Some(StructBuilder {
            name,
            declaration,
            methods,
        })
    }

    fn setters<'d>(&self, body: &'d Struct, module: usize) -> Vec<Setter<'d>> {
        let Prelude { into, some, .. } = &self.preludes[module];
        // A plain value goes into an `Option`.
        let of_value = |field, key, required, ty, inner: &Ty| {
            let (parameter, value) = self.parameter(inner, &ident("value"), module);
            Setter {
                field,
                key,
                required,
                ty,
                parameter,
                kept: quote!(#some(#value)),
            }
        };
        // A `Maybe` or a map has an empty state of its own, and is set whole.
        let of_whole = |field, key, ty| Setter {
            field,
            key,
            required: false,
            parameter: quote!(impl #into<#ty>),
            kept: quote!(value.into()),
            ty,
        };
        let mut setters = Vec::new();
        for field in fields(&body.members) {
            let ty = self.field_type(field, module);
            setters.push(if maybe(field).is_some() {
                of_whole(&*field.name, &*field.key, ty)
            } else {
                of_value(&*field.name, &*field.key, field.required, ty, &field.ty)
            });
        }
        if let Some((name, ty)) = &body.part {
            setters.push(of_value(name, name, true, self.ty(ty, module), ty));
        }
        for map in &body.maps {
            let ty = self.ty(&map.ty, module);
            setters.push(of_whole(&map.name, &map.name, quote!(schemabind::Map<#ty>)));
        }
        setters
    }
}
