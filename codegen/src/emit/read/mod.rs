//! From a checked tape to a value. Nothing here can fail, and nothing is checked again.
//!
//! In the emitted code, `n` is the value that is being read, and `v` is one of its members.

mod enums;
mod structs;
mod tolerant;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;
use super::checks::Checks;
use super::condition::Condition;
use super::types::maybe;
use super::values::json_text;
use crate::shape::types::{Body, Declaration, Field, Tuple, Ty, TypeId};

/// The bodies of the two methods of `Wire` that read a value.
pub(super) struct Reading {
    pub begin: TokenStream,
    /// `None` if `begin` reads all.
    pub finish: Option<TokenStream>,
}

impl From<TokenStream> for Reading {
    fn from(whole: TokenStream) -> Self {
        Self {
            begin: whole,
            finish: None,
        }
    }
}

pub(super) struct Reader<'r, 'a> {
    pub emitter: &'r Emitter<'a>,
    pub checks: &'r mut Checks<'a>,
    /// The type that is read.
    pub declared: &'r Declaration,
}

/// The `ty` at `node`.
fn value(ty: &Ty, node: &TokenStream) -> TokenStream {
    let (method, inner) = match ty {
        _ if !ty.is_foreign() => return quote!(#node.read()),
        // The user's type is read on its own, since the check has already converted just that.
        Ty::List(inner) => (quote!(list_with), inner),
        Ty::Map(inner, None) => (quote!(map_with), inner),
        Ty::Map(inner, Some(_)) => (quote!(typed_map_with), inner),
        Ty::Nullable(inner) => (quote!(nullable_with), inner),
        Ty::Boxed(inner) => {
            let inner = value(inner, node);
            return quote!(::std::boxed::Box::new(#inner));
        }
        _ => return quote!(#node.foreign()),
    };
    let read = reader(inner);
    quote!(#node.#method(#read))
}

/// A closure that reads a `ty`.
fn reader(ty: &Ty) -> TokenStream {
    let value = value(ty, &quote!(v));
    quote!(|v| #value)
}

/// A call of the runtime's reader `name` for a `ty`, which for the user's own type needs a closure.
pub(super) fn call(name: &str, ty: &Ty, arguments: &[TokenStream]) -> TokenStream {
    let read = ty.is_foreign().then(|| reader(ty));
    let method = format_ident!("{name}{}", if read.is_some() { "_with" } else { "" });
    let arguments = arguments.iter().chain(&read);
    quote!(#method(#(#arguments),*))
}

fn guard_clause(condition: Option<Condition>) -> Option<TokenStream> {
    condition.map(|condition| quote!(if #condition))
}

/// The variable for a field. Under its own name it could hide a function or `out`.
pub(super) fn local(field: &Field) -> TokenStream {
    let name = format_ident!("the_{}", field.name);
    quote!(#name)
}

pub(super) fn newtype(inner: &Ty) -> Reading {
    if inner.is_foreign() {
        let value = value(inner, &quote!(n));
        return quote!(Self(#value)).into();
    }
    Reading {
        begin: quote!(Self(Wire::begin(n))),
        finish: Some(quote!(Wire::finish(&mut self.0, n);)),
    }
}

pub(super) fn tuple(body: &Tuple) -> Reading {
    let mut items = Vec::new();
    for (position, ty) in body.items.iter().enumerate() {
        let optional = call("optional", ty, &[]);
        items.push(if position < body.required {
            value(ty, &quote!(items.step()))
        } else {
            quote!(items.step().#optional)
        });
    }
    if let Some(ty) = &body.rest {
        items.push(if ty.is_foreign() {
            let read = reader(ty);
            quote!(items.map(#read).collect())
        } else {
            quote!(items.rest())
        });
    }
    Reading::from(quote! {
        let mut items = n.items();
        Self(#(#items),*)
    })
}

impl Reader<'_, '_> {
    /// The value of a field, whose node may be absent.
    fn field_value(&self, field: &Field, node: &TokenStream) -> TokenStream {
        let read = match maybe(field) {
            Some(inner) => call("maybe", inner, &[]),
            None if field.required => return self.required_value(field, node),
            None => call("optional", &field.ty, &[]),
        };
        quote!(#node.#read)
    }

    /// Checks fill most defaults in, but a tolerant type runs none, and a condition may not hold.
    fn required_value(&self, field: &Field, node: &TokenStream) -> TokenStream {
        let Some(default) = field.default.as_ref().filter(|_| field.is_filled) else {
            return value(&field.ty, node);
        };
        let owner = self.owner();
        let default = if field.ty.is_foreign() {
            let (json, read) = (json_text(default), reader(&field.ty));
            quote!(default_with::<#owner, _>(#json, #read))
        } else {
            self.emitter.constant(&field.ty, default, &owner, None)
        };
        let present = value(&field.ty, &quote!(v));
        quote!({
            let v = #node;
            if v.exists() { #present } else { #default }
        })
    }

    /// The type that is read, or for a part the struct that holds it.
    fn owner(&self) -> TokenStream {
        if !matches!(self.declared.body, Body::Part(_)) {
            return quote!(Self);
        }
        let types = self.emitter.types;
        let holds_it = |id: &TypeId| {
            let mut held = types[*id]
                .body
                .held_types()
                .into_iter()
                .filter_map(Ty::declared);
            held.any(|it| std::ptr::eq(&types[it], self.declared))
        };
        let holder = (0..types.declarations.len()).map(TypeId).find(holds_it);
        self.emitter
            .path(holder.expect("a part is declared for its struct"), None)
    }

    /// Whether the member `v` belongs in `field`. `None` if every member with its key does.
    fn guard(&mut self, field: &Field) -> Option<Condition> {
        if self.declared.is_tolerant {
            return (!field.required).then(|| self.takes_member(&field.ty))?;
        }
        let fits = field
            .guard
            .iter()
            .map(|id| self.checks.fits(*id, &quote!(v)));
        (!field.guard.is_empty()).then(|| Condition::any(fits.collect()))
    }
}
