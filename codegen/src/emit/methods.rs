//! The inherent methods of generated types, and the constructors of structs.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use super::listed;
use super::prelude::Prelude;
use super::text::doc;
use super::types::maybe;
use crate::names::ident;
use crate::shape::model::{Body, Declaration, Struct, Ty, fields};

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

/// The `impl` block of a type; nothing if it has no methods.
pub(super) fn inherent(name: &str, methods: &[Method]) -> TokenStream {
    if methods.is_empty() {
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
    quote!(impl #name { #(#functions)* })
}

impl Emitter<'_> {
    pub(super) fn methods(&self, declared: &Declaration) -> Vec<Method> {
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
            }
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
            _ => (self.ty(ty, module), quote!(#name)),
        }
    }

    fn constructor(&self, declared: &Declaration, body: &Struct) -> Option<Method> {
        let prelude = &self.preludes[declared.module];
        let required = fields(&body.members).filter(|field| field.required);
        let required: Vec<_> = required
            .map(|field| (&field.name, &field.ty))
            .chain(body.part.iter().map(|(name, ty)| (name, ty)))
            .collect();
        if required.is_empty() {
            let default = &prelude.default;
            return Some(Method::new(
                "new",
                "A value with no optional properties.",
                quote!(() -> Self),
                quote!(#default::default()),
            ));
        }
        // Other crates cannot write a literal of a non-exhaustive struct.
        if required.len() > MOST_ARGUMENTS && !declared.extras.non_exhaustive {
            return None;
        }
        let mut parameters = Vec::new();
        let mut values = Vec::new();
        for (name, ty) in required {
            let name = ident(name);
            let (parameter, value) = self.parameter(ty, &name, declared.module);
            parameters.push(quote!(#name: #parameter));
            values.push(if matches!(ty, Ty::String | Ty::Boxed(_)) {
                quote!(#name: #value)
            } else {
                quote!(#name)
            });
        }
        values.extend(empty_fields(body, &prelude.none));
        Some(Method::new(
            "new",
            "A value with only the required properties.",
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

/// The initialiser of each field that may be empty. `none` is how the module writes `None`.
pub(super) fn empty_fields(body: &Struct, none: &TokenStream) -> Vec<TokenStream> {
    let mut values = Vec::new();
    for field in fields(&body.members).filter(|field| !field.required) {
        let name = ident(&field.name);
        values.push(if maybe(field).is_some() {
            quote!(#name: schemabind::Maybe::Absent)
        } else {
            quote!(#name: #none)
        });
    }
    for map in &body.maps {
        let name = ident(&map.name);
        values.push(quote!(#name: schemabind::Map::new()));
    }
    values
}
