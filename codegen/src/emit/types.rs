//! Types as they are written in code.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::prelude::Prelude;
use crate::names::ident;
use crate::shape::types::{Field, Ty, TypeId, Width};

impl Emitter<'_> {
    /// The path of a declared type from the module `from`, or from the machinery.
    pub(super) fn path(&self, id: TypeId, from: Option<usize>) -> TokenStream {
        let declared = &self.types[id];
        let name = ident(&declared.name);
        let to = self.module_path(declared.module);
        // The machinery is a sibling of the outermost modules.
        let machinery = [String::new()];
        let from = from.map_or(&machinery[..], |module| self.module_path(module));
        let common = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let up = from[common..].iter().map(|_| quote!(super));
        let down = to[common..].iter().map(|module| ident(module));
        quote!(#(#up::)* #(#down::)* #name)
    }

    /// The path of a module from the top of the output. In a single file, the schema's own module is that top.
    pub(super) fn module_path(&self, module: usize) -> &[String] {
        let path = &self.types.modules[module].path;
        let is_own = self.is_single_file && module < self.graph.roots.len();
        &path[usize::from(is_own)..]
    }

    /// `ty` as the module `from` writes it.
    pub(super) fn ty(&self, ty: &Ty, from: usize) -> TokenStream {
        self.ty_in(ty, Some(from))
    }

    /// `ty` as the module `from` writes it, or the machinery.
    pub(super) fn ty_in(&self, ty: &Ty, from: Option<usize>) -> TokenStream {
        written(ty, self.prelude(from), &|id| self.path(id, from))
    }

    /// How a module, or the machinery, writes `Option` and its like.
    pub(super) fn prelude(&self, module: Option<usize>) -> &Prelude {
        module.map_or(&self.plain_prelude, |module| &self.preludes[module])
    }

    /// `ty` as a module inside `from` writes it, from which `up` leads there.
    pub(super) fn ty_below(&self, ty: &Ty, from: usize, up: &TokenStream) -> TokenStream {
        written(ty, &self.plain_prelude, &|id| {
            let path = self.path(id, Some(from));
            quote!(#up::#path)
        })
    }

    pub(super) fn field_type(&self, field: &Field, from: usize) -> TokenStream {
        self.field_type_in(field, Some(from))
    }

    /// The type of `field` as the module `from` writes it, or the machinery.
    pub(super) fn field_type_in(&self, field: &Field, from: Option<usize>) -> TokenStream {
        let ty = self.ty_in(maybe(field).unwrap_or(&field.ty), from);
        let option = &self.prelude(from).option;
        match maybe(field) {
            Some(_) => quote!(schemabind::Maybe<#ty>),
            None if field.required => ty,
            None => quote!(#option<#ty>),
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

/// The runtime's method `name` for a `ty`. That for an existing Rust type ends in `_foreign`.
pub(super) fn method_for(name: &str, ty: &Ty) -> proc_macro2::Ident {
    let suffix = if ty.is_foreign() { "_foreign" } else { "" };
    ident(&format!("{name}{suffix}"))
}

/// A type with no declared type inside, as the machinery writes it.
pub(super) fn plain_type(ty: &Ty) -> TokenStream {
    written(ty, &Prelude::plain(), &|_| TokenStream::new())
}

/// A path, type or attribute from the settings, whose syntax was checked when they were read.
pub(super) fn from_settings(checked: &str) -> TokenStream {
    checked.parse().unwrap_or_else(|_| {
        let message = format!("`{checked}` is not Rust");
        quote!(::core::compile_error!(#message))
    })
}

fn written(ty: &Ty, prelude: &Prelude, path: &dyn Fn(TypeId) -> TokenStream) -> TokenStream {
    let around = |outer: &TokenStream, inner: &Ty| {
        let inner = written(inner, prelude, path);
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
        Ty::Integer(Width::I8) => quote!(i8),
        Ty::Integer(Width::I16) => quote!(i16),
        Ty::Integer(Width::I32) => quote!(i32),
        Ty::Integer(Width::I64) => quote!(i64),
        Ty::Number => quote!(schemabind::Number),
        Ty::Float => quote!(f64),
        Ty::String => prelude.string.clone(),
        Ty::Foreign(checked, _) => from_settings(checked),
        Ty::Declared(id) => path(*id),
        Ty::List(item) => around(&prelude.vec, item),
        Ty::Map(value, None) => around(&quote!(schemabind::Map), value),
        Ty::Map(value, Some(key)) => {
            let (key, value) = (path(*key), written(value, prelude, path));
            quote!(schemabind::TypedMap<#key, #value>)
        }
        Ty::Nullable(inner) => around(&prelude.option, inner),
        Ty::Boxed(inner) => around(&prelude.boxed, inner),
    }
}
