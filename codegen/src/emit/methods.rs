//! The inherent methods of generated types, and the constructors of structs.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use super::listed;
use super::prelude::Prelude;
use super::text::doc;
use crate::names::ident;
use crate::shape::types::{Body, Declaration, Struct, Ty, TypeId, fields};
use schemabind_model::maps::HashSet;

/// With more required fields than this, a struct literal reads better than `new`.
const MOST_ARGUMENTS: usize = 3;

/// A public method, in parts, so that the listing of the interface can show it too.
pub(super) struct Method {
    pub name: String,
    pub docs: String,
    /// The parameters and the result.
    pub signature: TokenStream,
    pub body: TokenStream,
}

impl Method {
    pub fn new(
        name: &str,
        docs: impl Into<String>,
        signature: TokenStream,
        body: TokenStream,
    ) -> Self {
        Self {
            name: name.to_owned(),
            docs: docs.into(),
            signature,
            body,
        }
    }
}

/// The `impl` block of a type; nothing if it would be empty.
pub(super) fn inherent(
    name: &str,
    constant: Option<TokenStream>,
    methods: &[Method],
) -> TokenStream {
    if methods.is_empty() && constant.is_none() {
        return TokenStream::new();
    }
    let functions = methods.iter().map(|method| {
        let Method {
            signature, body, ..
        } = method;
        let docs = doc(&[&method.docs]);
        let name = ident(&method.name);
        quote!(#docs pub fn #name #signature { #body })
    });
    let name = ident(name);
    quote!(impl #name { #constant #(#functions)* })
}

impl Emitter<'_> {
    pub(super) fn methods(&self, id: TypeId) -> Vec<Method> {
        let declared = &self.types[id];
        let mut methods = Vec::new();
        match &declared.body {
            Body::Struct(body) => {
                methods.extend(self.constructor(declared, body));
                methods.extend(self.builder_method(declared));
                let fields = fields(&body.members);
                methods.extend(
                    fields.filter_map(|field| self.default_accessor(field, declared.module)),
                );
            }
            Body::Enum(body) => {
                methods.extend(listed::as_str(body));
                methods.extend(listed::as_i64(body));
                methods.extend(self.accessors(id, body));
            }
            Body::Part(body) => methods.extend(self.accessors(id, body)),
            _ => {}
        }
        methods
    }

    /// The type of a parameter for a `ty`, and the value that the parameter `name` becomes.
    pub(super) fn parameter(
        &self,
        ty: &Ty,
        name: &Ident,
        module: usize,
    ) -> (TokenStream, TokenStream) {
        let Prelude {
            boxed,
            into,
            string,
            ..
        } = &self.preludes[module];
        match ty {
            Ty::String => (quote!(impl #into<#string>), quote!(#name.into())),
            Ty::Boxed(inner) => (self.ty(inner, module), quote!(#boxed::new(#name))),
            _ if self.wrapped(ty).is_some() => {
                let ty = self.ty(ty, module);
                (quote!(impl #into<#ty>), quote!(#name.into()))
            }
            _ => (self.ty(ty, module), quote!(#name)),
        }
    }

    /// The plain type inside `ty`, if that is a newtype which converts from it.
    pub(super) fn wrapped(&self, ty: &Ty) -> Option<&Ty> {
        let Ty::Declared(id) = ty else { return None };
        match &self.types[*id].body {
            Body::Newtype(inner) if !matches!(inner, Ty::Declared(_) | Ty::Boxed(_)) => Some(inner),
            _ => None,
        }
    }

    fn constructor(&self, declared: &Declaration, body: &Struct) -> Option<Method> {
        let prelude = &self.preludes[declared.module];
        let required = body.required();
        let docs = |start: &str| {
            let end = if body.has_presets() {
                ", apart from those that the schema supplies"
            } else {
                ""
            };
            format!("{start}{end}.")
        };
        if required.is_empty() {
            let default = &prelude.default;
            return Some(Method::new(
                "new",
                docs("A value with no optional properties"),
                quote!(() -> Self),
                quote!(#default::default()),
            ));
        }
        // Other crates cannot write a literal of a non-exhaustive struct.
        if required.len() > MOST_ARGUMENTS && !declared.extras.non_exhaustive {
            return None;
        }
        // Otherwise two lines of the schema could change places, and each call would still compile.
        if body.has_alike_arguments() {
            return None;
        }
        // For the same reason, a newtype takes its content only if no other argument does.
        let contents = required
            .iter()
            .map(|(_, ty)| self.wrapped(ty).unwrap_or(ty));
        let takes_contents = HashSet::from_iter(contents).len() == required.len();
        let mut parameters = Vec::new();
        let mut values = Vec::new();
        for (name, ty) in required {
            let name = ident(name);
            let (parameter, value) = if takes_contents || self.wrapped(ty).is_none() {
                self.parameter(ty, &name, declared.module)
            } else {
                (self.ty(ty, declared.module), quote!(#name))
            };
            parameters.push(quote!(#name: #parameter));
            values.push(if name == value.to_string() {
                quote!(#name)
            } else {
                quote!(#name: #value)
            });
        }
        values.extend(self.initial_fields(body, Some(declared.module)));
        Some(Method::new(
            "new",
            docs("A value with only the required properties"),
            quote!((#(#parameters),*) -> Self),
            quote!(Self { #(#values),* }),
        ))
    }

    fn builder_method(&self, declared: &Declaration) -> Option<Method> {
        let builder = ident(declared.extras.builder.as_ref()?);
        let default = &self.preludes[declared.module].default;
        Some(Method::new(
            "builder",
            "A builder with nothing set.",
            quote!(() -> #builder),
            quote!(#default::default()),
        ))
    }
}
