//! The builder of a struct, where the settings ask for one.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::methods::Method;
use super::prelude::Prelude;
use super::text::{doc, inline_code};
use super::types::maybe;
use crate::names::{Namespace, ident};
use crate::shape::types::{Body, Field, Struct, Ty, TypeId, fields};

pub(super) struct StructBuilder<'d> {
    pub name: &'d str,
    pub declaration: TokenStream,
    pub methods: Vec<Method>,
}

/// A field of the struct, as the builder sets it.
struct Setter<'d> {
    field: &'d str,
    /// The field, if it is that of a property.
    of: Option<&'d Field>,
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
    pub(super) fn builder(&self, id: TypeId) -> Option<StructBuilder<'_>> {
        let declared = &self.types[id];
        let (Body::Struct(body), Some(name)) = (&declared.body, &declared.extras.builder) else {
            return None;
        };
        let Prelude { option, result, .. } = &self.preludes[declared.module];
        let target = ident(&declared.name);
        let owner = quote!(#target);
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
            held.push(if setter.required {
                quote!(#field: #option<#ty>)
            } else {
                quote!(#field: #ty)
            });
            let preset = setter
                .of
                .and_then(|of| self.preset(of, &owner, Some(declared.module)));
            let value = match (preset, setter.required) {
                (Some(preset), true) => quote!(self.#field.unwrap_or_else(|| #preset)),
                (None, true) => quote!(schemabind::private::given(self.#field, #key)?),
                (Some(preset), false) if setter.of.and_then(maybe).is_some() => {
                    quote!(if self.#field.is_absent() { #preset } else { self.#field })
                }
                (Some(preset), false) => quote!(self.#field.or_else(|| #preset)),
                (None, false) => quote!(self.#field),
            };
            taken.push(quote!(#field: #value));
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
        let mut additions = Vec::new();
        for map in &body.maps {
            let name = ident(&map.name);
            let entries = self.preset_entries(map, &owner, Some(declared.module));
            additions.extend(
                entries.map(
                    |(key, preset)| quote!(value.#name.entry(#key).or_insert_with(|| #preset);),
                ),
            );
        }
        let mutable = (!additions.is_empty()).then(|| quote!(mut));
        methods.push(Method::new(
            "build",
            "The value, if it is complete and valid.",
            quote!((self) -> #result<#target, schemabind::Error>),
            quote! {
                let #mutable value = #target { #(#taken),* };
                #(#additions)*
                schemabind::Contract::validate(&value).map(|()| value)
            },
        ));
        let docs = doc(&[format!("Builds a [`{target}`].")]);
        let builder = ident(name);
        let item = quote!(pub struct #builder { #(#held,)* });
        let declaration = if self.holds_secret(id) {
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
                of: None,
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
            of: None,
            key,
            required: false,
            parameter: quote!(impl #into<#ty>),
            kept: quote!(value.into()),
            ty,
        };
        let mut setters = Vec::new();
        for field in fields(&body.members) {
            let ty = self.field_type(field, module);
            let setter = if maybe(field).is_some() {
                of_whole(&*field.name, &*field.key, ty)
            } else {
                of_value(&*field.name, &*field.key, field.required, ty, &field.ty)
            };
            setters.push(Setter {
                of: Some(field),
                ..setter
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
