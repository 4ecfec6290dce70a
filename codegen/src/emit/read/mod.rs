//! From a checked tape to a value. Nothing here can fail, and nothing is checked again.
//!
//! In the emitted code, `n` is the value that is being read, and `v` is one of its members.

mod enums;
mod structs;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;
use super::checks::Checks;
use super::condition::Condition;
use super::types::{maybe, method_for};
use crate::shape::types::{Field, Tuple, Ty};
use schemabind_model::graph::NodeId;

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
}

/// The `ty` at `node`.
fn value(ty: &Ty, node: &TokenStream) -> TokenStream {
    if ty.is_foreign() {
        quote!(#node.foreign())
    } else {
        quote!(#node.read())
    }
}

/// The value of a field, whose node may be absent.
fn field_value(field: &Field, node: &TokenStream) -> TokenStream {
    let read = match maybe(field) {
        Some(inner) => method_for("maybe", inner),
        None if field.required => return value(&field.ty, node),
        None => method_for("optional", &field.ty),
    };
    quote!(#node.#read())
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
        return quote!(Self(n.foreign())).into();
    }
    Reading {
        begin: quote!(Self(Wire::begin(n))),
        finish: Some(quote!(Wire::finish(&mut self.0, n);)),
    }
}

pub(super) fn tuple(body: &Tuple) -> Reading {
    let mut items = Vec::new();
    for (position, ty) in body.items.iter().enumerate() {
        let optional = method_for("optional", ty);
        items.push(if position < body.required {
            value(ty, &quote!(items.step()))
        } else {
            quote!(items.step().#optional())
        });
    }
    if let Some(ty) = &body.rest {
        items.push(if ty.is_foreign() {
            quote!(items.map(Node::foreign).collect())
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
    /// Whether the member `v` belongs in a guarded field.
    fn guard(&mut self, guard: &[NodeId]) -> Option<Condition> {
        let fits = guard.iter().map(|id| self.checks.fits(*id, &quote!(v)));
        (!guard.is_empty()).then(|| Condition::any(fits.collect()))
    }
}
