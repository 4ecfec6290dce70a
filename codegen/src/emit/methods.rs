//! The inherent methods of generated types: constructors, defaults and the text of enums.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use serde_json::Value;

use super::Emitter;
use super::text::{code, doc};
use super::tokens::json_text;
use super::types::{maybe, plain_type};
use crate::graph::values;
use crate::names::ident;
use crate::shape::model::{Body, Content, Declaration, Enum, Field, Struct, Ty, Variant, fields};

/// With more required fields than this, a struct literal reads better than `new`.
const MOST_ARGUMENTS: usize = 3;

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

/// The `impl` block of a type, if it has methods.
pub(super) fn inherent(name: &str, methods: &[Method]) -> Option<TokenStream> {
    let functions = methods.iter().map(
        |Method {
             name,
             docs,
             signature,
             body,
         }| {
            let (docs, name) = (doc([docs.clone()]), ident(name));
            quote!(#docs pub fn #name #signature { #body })
        },
    );
    let name = ident(name);
    (!methods.is_empty()).then(|| quote!(impl #name { #(#functions)* }))
}

impl Emitter<'_> {
    pub(super) fn methods(&self, declared: &Declaration) -> Vec<Method> {
        match &declared.body {
            Body::Struct(body) => {
                let defaults = fields(&body.members)
                    .filter_map(|field| self.default_accessor(field, declared.module));
                self.constructor(declared, body)
                    .into_iter()
                    .chain(builder_method(declared))
                    .chain(defaults)
                    .collect()
            }
            Body::Enum(body) => as_str(body).into_iter().chain(as_i64(body)).collect(),
            _ => Vec::new(),
        }
    }

    /// The line that adds the impls which the runtime has for this sort of type.
    pub(super) fn conversions(&self, declared: &Declaration) -> Option<TokenStream> {
        let name = ident(&declared.name);
        match &declared.body {
            Body::Text => Some(quote!(schemabind::private::checked_text!(#name);)),
            Body::Newtype(inner) => Some(self.ty(inner, declared.module))
                .map(|inner| quote!(schemabind::private::newtype!(#name, #inner);)),
            Body::Enum(body) if is_textual(body) => {
                Some(quote!(schemabind::private::textual!(#name);))
            }
            Body::Enum(body) if body.units().is_some() => {
                Some(quote!(schemabind::private::literal!(#name);))
            }
            Body::Enum(body) => {
                let sources: Vec<_> = body.variants.iter().flat_map(scalar_sources).collect();
                (!sources.is_empty())
                    .then(|| quote!(schemabind::private::variants_from!(#name, #(#sources),*);))
            }
            _ => None,
        }
    }

    /// The type of a parameter for a `ty`, and the value that the parameter `name` becomes.
    pub(super) fn parameter(
        &self,
        ty: &Ty,
        name: &TokenStream,
        module: usize,
    ) -> (TokenStream, TokenStream) {
        match ty {
            Ty::String => (quote!(impl Into<String>), quote!(#name.into())),
            Ty::Boxed(inner) => (self.ty(inner, module), quote!(Box::new(#name))),
            _ => (self.ty(ty, module), name.clone()),
        }
    }

    fn constructor(&self, declared: &Declaration, body: &Struct) -> Option<Method> {
        let required = fields(&body.members)
            .filter(|field| field.required)
            .map(|field| (&field.name, &field.ty));
        let required: Vec<_> = required
            .chain(body.part.iter().map(|(name, ty)| (name, ty)))
            .collect();
        if required.is_empty() {
            return Some(Method::new(
                "new",
                "A value with no optional properties.",
                quote!(() -> Self),
                quote!(Default::default()),
            ));
        }
        if required.len() > MOST_ARGUMENTS && !declared.extras.non_exhaustive {
            return None;
        }
        let (mut parameters, mut values) = (Vec::new(), Vec::new());
        for (name, ty) in required.into_iter().map(|(name, ty)| (ident(name), ty)) {
            let (parameter, value) = self.parameter(ty, &quote!(#name), declared.module);
            parameters.push(quote!(#name: #parameter));
            values.push(if matches!(ty, Ty::String | Ty::Boxed(_)) {
                quote!(#name: #value)
            } else {
                value
            });
        }
        values.extend(
            empty_fields(body)
                .map(|(name, empty)| (ident(name), empty))
                .map(|(name, empty)| quote!(#name: #empty)),
        );
        Some(Method::new(
            "new",
            "A value with only the required properties.",
            quote!((#(#parameters),*) -> Self),
            quote!(Self { #(#values),* }),
        ))
    }

    fn default_accessor(&self, field: &Field, module: usize) -> Option<Method> {
        let default = field
            .default
            .as_ref()
            .filter(|default| !default.is_null() && !field.ty.is_foreign())?;
        let (name, held) = (ident(&field.name), maybe(field).unwrap_or(&field.ty));
        let (held, value) = if let Ty::Boxed(inner) = held {
            (&**inner, quote!(&**value))
        } else {
            (held, quote!(value))
        };
        let (ty, json) = (self.ty(held, module), json_text(default));
        let parsed = quote!(schemabind::private::default_of::<Self, _>(#json));
        let whole = default.as_number().and_then(values::whole);
        let body = if let Ty::Declared(id) = held {
            Some(&self.model[*id])
        } else {
            None
        };
        let unit = body.and_then(|declared| match &declared.body {
            Body::Enum(body) if declared.traits.copy => body.variants.iter().find(|variant| {
                variant
                    .unit()
                    .is_some_and(|unit| values::equal(unit, default))
            }),
            _ => None,
        });
        let (result, present, absent) = match (held, default) {
            (Ty::Bool, Value::Bool(flag)) => (ty, quote!(*value), quote!(#flag)),
            (Ty::Integer(width), _) => {
                let whole = Literal::i128_unsuffixed(whole.filter(|whole| width.holds(*whole))?);
                (ty, quote!(*value), quote!(#whole))
            }
            (Ty::Number, _) => (ty, quote!(*value), parsed),
            (_, Value::String(text))
                if *held == Ty::String
                    || body.is_some_and(|declared| matches!(declared.body, Body::Text)) =>
            {
                (quote!(&str), quote!(value.as_str()), quote!(#text))
            }
            _ if unit.is_some() => {
                let variant = unit.map(|unit| ident(&unit.name));
                (ty.clone(), quote!(*value), quote!(#ty::#variant))
            }
            _ => (
                quote!(::std::borrow::Cow<'_, #ty>),
                quote!(::std::borrow::Cow::Borrowed(#value)),
                quote!(::std::borrow::Cow::Owned(#parsed)),
            ),
        };
        let (result, arms) = match maybe(field) {
            None => (result, quote!(Some(value) => #present, None => #absent,)),
            Some(_) => (
                quote!(Option<#result>),
                quote!(schemabind::Maybe::Value(value) => Some(#present), schemabind::Maybe::Null => None, schemabind::Maybe::Absent => Some(#absent),),
            ),
        };
        let docs = format!("{}, or its default if it is absent.", code(&field.key));
        Some(Method::new(
            &format!("{}_or_default", field.name),
            docs,
            quote!((&self) -> #result),
            quote!(match &self.#name { #arms }),
        ))
    }
}

/// The name of each field that may be empty, and its empty value.
pub(super) fn empty_fields(body: &Struct) -> impl Iterator<Item = (&String, TokenStream)> {
    let empty = |field: &Field| {
        if maybe(field).is_some() {
            quote!(schemabind::Maybe::Absent)
        } else {
            quote!(None)
        }
    };
    let optional = fields(&body.members)
        .filter(|field| !field.required)
        .map(move |field| (&field.name, empty(field)));
    optional.chain(
        body.maps
            .iter()
            .map(|map| (&map.name, quote!(schemabind::Map::new()))),
    )
}

/// The types that convert into a variant, each with its name. Only scalars do: other payloads are built by name anyway.
fn scalar_sources(variant: &Variant) -> Vec<TokenStream> {
    let sources = match &variant.content {
        Content::Payload(Ty::String) => vec![quote!(String), quote!(&str)],
        Content::Payload(Ty::Number) => vec![quote!(schemabind::Number), quote!(i64)],
        Content::Payload(ty @ (Ty::Bool | Ty::Integer(_))) => vec![plain_type(ty)],
        _ => Vec::new(),
    };
    let name = ident(&variant.name);
    sources
        .iter()
        .map(|source| quote!(#name(#source)))
        .collect()
}

fn builder_method(declared: &Declaration) -> Option<Method> {
    let builder = ident(declared.extras.builder.as_ref()?);
    Some(Method::new(
        "builder",
        "A builder with nothing set.",
        quote!(() -> #builder),
        quote!(Default::default()),
    ))
}

/// Whether every value is a string.
pub(super) fn is_textual(body: &Enum) -> bool {
    body.variants.iter().all(|variant| {
        matches!(
            variant.content,
            Content::Unit(Value::String(_)) | Content::Payload(Ty::String)
        )
    })
}

fn as_str(body: &Enum) -> Option<Method> {
    let docs = if is_textual(body) {
        "The string that stands for it in JSON."
    } else {
        "Its JSON text; a string has no quotes."
    };
    let text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| json_text(value), str::to_owned)
    };
    if let Some(texts) = body.units().map(|units| units.into_iter().map(text)) {
        return Some(Method::new(
            "as_str",
            docs,
            quote!((&self) -> &'static str),
            quote!(const TEXTS: &[&str] = &[#(#texts),*]; TEXTS[*self as usize]),
        ));
    }
    let arms = body.variants.iter().map(|variant| {
        match (ident(&variant.name), variant.unit().map(text)) {
            (name, Some(text)) => quote!(Self::#name => #text),
            (name, None) => quote!(Self::#name(text) => text),
        }
    });
    is_textual(body).then(|| {
        Method::new(
            "as_str",
            docs,
            quote!((&self) -> &str),
            quote!(match self { #(#arms,)* }),
        )
    })
}

fn as_i64(body: &Enum) -> Option<Method> {
    let integer = |value: &Value| {
        i64::try_from(values::whole(value.as_number()?)?)
            .ok()
            .map(Literal::i64_unsuffixed)
    };
    let integers: Vec<_> = body
        .units()?
        .into_iter()
        .map(integer)
        .collect::<Option<_>>()?;
    Some(Method::new(
        "as_i64",
        "The integer that stands for it in JSON.",
        quote!((&self) -> i64),
        quote!(const INTEGERS: &[i64] = &[#(#integers),*]; INTEGERS[*self as usize]),
    ))
}
