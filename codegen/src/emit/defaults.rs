//! The accessors that give a field's value or its default.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use schemabind_model::Value;

use super::Emitter;
use super::methods::Method;
use super::prelude::Prelude;
use super::text::inline_code;
use super::types::maybe;
use super::values::{integer, json_text};
use crate::names::ident;
use crate::shape::types::{Body, Field, Ty, Variant};

/// The type that an accessor returns, and its expressions for a present `value` and for the default.
struct Accessor {
    ty: TokenStream,
    present: TokenStream,
    absent: TokenStream,
}

impl Emitter<'_> {
    pub(super) fn default_accessor(&self, field: &Field, module: usize) -> Option<Method> {
        let default = field.default.as_ref().filter(|_| !field.required)?;
        if default.is_null() || field.ty.is_foreign() {
            return None;
        }
        let Accessor {
            ty,
            present,
            absent,
        } = self.returned(maybe(field).unwrap_or(&field.ty), default, module)?;
        let Prelude {
            none, option, some, ..
        } = &self.preludes[module];
        let (ty, arms) = if maybe(field).is_some() {
            let arms = quote! {
                schemabind::Maybe::Value(value) => #some(#present),
                schemabind::Maybe::Null => #none,
                schemabind::Maybe::Absent => #some(#absent),
            };
            (quote!(#option<#ty>), arms)
        } else {
            let arms = quote! {
                #some(value) => #present,
                #none => #absent,
            };
            (ty, arms)
        };
        let name = ident(&field.name);
        Some(Method::new(
            &format!("{}_or_default", field.name),
            format!(
                "{}, or its default if it is absent.",
                inline_code(&field.key)
            ),
            quote!((&self) -> #ty),
            quote!(match &self.#name { #arms }),
        ))
    }

    /// `None` if the type cannot hold the default.
    fn returned(&self, held: &Ty, default: &Value, module: usize) -> Option<Accessor> {
        let (held, borrowed) = match held {
            Ty::Boxed(inner) => (&**inner, quote!(&**value)),
            _ => (held, quote!(value)),
        };
        // The default of a newtype around a scalar is given as that scalar.
        let (held, copy) = match self.wrapped(held) {
            Some(inner @ (Ty::Bool | Ty::Integer(_) | Ty::Number | Ty::Float)) => {
                (inner, quote!(value.0))
            }
            _ => (held, quote!(*value)),
        };
        let ty = self.ty(held, module);
        let json = json_text(default);
        let parsed = quote!(schemabind::private::default_of::<Self, _>(#json));
        let is_text = *self.wrapped(held).unwrap_or(held) == Ty::String
            || matches!(held, Ty::Declared(id) if matches!(self.types[*id].body, Body::Text));
        let copied = match (held, default, self.copied_unit(held, default)) {
            (Ty::Bool, Value::Bool(flag), _) => quote!(#flag),
            (Ty::Integer(width), ..) => {
                let whole = default.as_number()?.as_i128()?;
                width
                    .holds(whole)
                    .then(|| integer(whole))?
                    .into_token_stream()
            }
            (Ty::Number | Ty::Float, ..) => parsed,
            (.., Some(unit)) => {
                let unit = ident(&unit.name);
                quote!(#ty::#unit)
            }
            (_, Value::String(text), _) if is_text => {
                return Some(Accessor {
                    ty: quote!(&str),
                    present: quote!(value.as_str()),
                    absent: text.as_str().to_token_stream(),
                });
            }
            _ => {
                return Some(Accessor {
                    ty: quote!(::std::borrow::Cow<'_, #ty>),
                    present: quote!(::std::borrow::Cow::Borrowed(#borrowed)),
                    absent: quote!(::std::borrow::Cow::Owned(#parsed)),
                });
            }
        };
        Some(Accessor {
            ty,
            present: copy,
            absent: copied,
        })
    }

    /// The variant that stands for `value`, if `ty` is an enum that is `Copy`.
    fn copied_unit(&self, ty: &Ty, value: &Value) -> Option<&Variant> {
        let Ty::Declared(id) = ty else { return None };
        match &self.types[*id].body {
            Body::Enum(body) if self.types[*id].traits.copy => {
                let stands_for = |unit| unit == value;
                body.variants
                    .iter()
                    .find(|variant| variant.unit().is_some_and(stands_for))
            }
            _ => None,
        }
    }
}
