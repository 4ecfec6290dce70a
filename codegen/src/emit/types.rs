//! Types as they are written in code.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::tokens::checked_code;
use crate::names::ident;
use crate::shape::model::{Field, Ty, TypeId, Width};

impl Emitter<'_> {
    /// The path of a declared type from the module `from`, or from the machinery.
    pub(super) fn path(&self, id: TypeId, from: Option<usize>) -> TokenStream {
        let declared = &self.model[id];
        let (name, module) = (
            ident(&declared.name),
            ident(&self.model.modules[declared.module]),
        );
        match from {
            Some(from) if from == declared.module => quote!(#name),
            None if self.is_single_file => quote!(super::#name),
            _ => quote!(super::#module::#name),
        }
    }

    pub(super) fn ty(&self, ty: &Ty, from: usize) -> TokenStream {
        written(ty, &|id| self.path(id, Some(from)))
    }

    pub(super) fn field_type(&self, field: &Field, from: usize) -> TokenStream {
        let ty = self.ty(maybe(field).unwrap_or(&field.ty), from);
        match maybe(field) {
            Some(_) => quote!(schemabind::Maybe<#ty>),
            None if field.required => ty,
            None => quote!(Option<#ty>),
        }
    }
}

/// What the `Maybe` of an optional, nullable field holds.
pub(super) fn maybe(field: &Field) -> Option<&Ty> {
    match &field.ty {
        Ty::Nullable(inner) if !field.required => Some(inner),
        _ => None,
    }
}

/// A type with no declared type inside.
pub(super) fn plain_type(ty: &Ty) -> TokenStream {
    written(ty, &|_| TokenStream::new())
}

fn written(ty: &Ty, path: &dyn Fn(TypeId) -> TokenStream) -> TokenStream {
    let around = |outer: TokenStream, inner: &Ty| {
        let inner = written(inner, path);
        quote!(#outer<#inner>)
    };
    match ty {
        Ty::Any => quote!(schemabind::Value),
        Ty::Null => quote!(()),
        Ty::Bool => quote!(bool),
        Ty::Integer(Width::U8) => quote!(u8),
        Ty::Integer(Width::U16) => quote!(u16),
        Ty::Integer(Width::U32) => quote!(u32),
        Ty::Integer(Width::U64) => quote!(u64),
        Ty::Integer(Width::I32) => quote!(i32),
        Ty::Integer(Width::I64) => quote!(i64),
        Ty::Number => quote!(schemabind::Number),
        Ty::String => quote!(String),
        Ty::Foreign(code) => checked_code(code),
        Ty::Declared(id) => path(*id),
        Ty::List(item) => around(quote!(Vec), item),
        Ty::Map(value) => around(quote!(schemabind::Map), value),
        Ty::Nullable(inner) => around(quote!(Option), inner),
        Ty::Boxed(inner) => around(quote!(Box), inner),
    }
}
