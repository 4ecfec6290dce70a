//! What a new struct holds in the fields that its constructor is not given.
//!
//! `module` is where the code stands, and `None` for the machinery.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use schemabind_model::Value;

use super::Emitter;
use super::prelude::Prelude;
use super::types::maybe;
use super::values::{integer, json_text};
use crate::names::ident;
use crate::shape::types::{Body, Entries, Field, Struct, Ty, fields};

impl Emitter<'_> {
    /// The initialiser of each field that needs no argument. It stands in an impl of the struct.
    pub(super) fn initial_fields(&self, body: &Struct, module: Option<usize>) -> Vec<TokenStream> {
        let owner = quote!(Self);
        let optional = fields(&body.members).filter(|field| !field.needs_value());
        let fields = optional.map(|field| {
            let preset = self.preset(field, &owner, module);
            let value = preset.unwrap_or_else(|| absent(field, &self.prelude(module).none));
            (&field.name, value)
        });
        let maps = body.maps.iter().map(|map| {
            let entries = self.preset_entries(map, &owner, module);
            let (keys, values): (Vec<_>, Vec<_>) = entries.unzip();
            let value = if keys.is_empty() {
                quote!(schemabind::Map::new())
            } else {
                quote!(schemabind::Map::from([#((#keys, #values)),*]))
            };
            (&map.name, value)
        });
        let initialiser = |(name, value): (&String, TokenStream)| {
            let name = ident(name);
            quote!(#name: #value)
        };
        fields.chain(maps).map(initialiser).collect()
    }

    /// The preset of a field of `owner`, in the type of that field.
    pub(super) fn preset(
        &self,
        field: &Field,
        owner: &TokenStream,
        module: Option<usize>,
    ) -> Option<TokenStream> {
        let ty = maybe(field).unwrap_or(&field.ty);
        let value = self.constant(ty, field.preset.as_ref()?, owner, module);
        let some = &self.prelude(module).some;
        Some(match maybe(field) {
            Some(_) => quote!(schemabind::Maybe::Value(#value)),
            None if field.required => value,
            None => quote!(#some(#value)),
        })
    }

    /// The key and the value of each preset of a map of `owner`.
    pub(super) fn preset_entries<'m>(
        &self,
        map: &'m Entries,
        owner: &TokenStream,
        module: Option<usize>,
    ) -> impl Iterator<Item = (&'m String, TokenStream)> {
        let presets = map.presets.iter();
        presets.map(move |(key, value)| (key, self.constant(&map.ty, value, owner, module)))
    }

    /// `value` as a `ty`, which can hold it.
    pub(super) fn constant(
        &self,
        ty: &Ty,
        value: &Value,
        owner: &TokenStream,
        module: Option<usize>,
    ) -> TokenStream {
        let Prelude { none, some, .. } = self.prelude(module);
        let whole = value.as_number().and_then(|number| number.as_i128());
        match (ty, value, whole) {
            (Ty::Nullable(_), Value::Null, _) => none.clone(),
            (Ty::Nullable(inner), ..) => {
                let inner = self.constant(inner, value, owner, module);
                quote!(#some(#inner))
            }
            (Ty::Bool, Value::Bool(flag), _) => quote!(#flag),
            (Ty::Integer(width), _, Some(whole)) if width.holds(whole) => {
                integer(whole).into_token_stream()
            }
            (Ty::String | Ty::Any, Value::String(text), _) => {
                let text = text.as_str();
                quote!(#text.into())
            }
            (Ty::Declared(id), ..)
                if let Body::Enum(body) = &self.types[*id].body
                    && let Some(unit) =
                        body.variants.iter().find(|it| it.unit() == Some(value)) =>
            {
                let path = self.path(*id, module);
                let unit = ident(&unit.name);
                quote!(#path::#unit)
            }
            _ => {
                let json = json_text(value);
                let ty = self.ty_in(ty, module);
                quote!(schemabind::private::default_of::<#owner, #ty>(#json))
            }
        }
    }
}

/// The value of an optional field whose property is absent. `none` is how the module writes `None`.
pub(super) fn absent(field: &Field, none: &TokenStream) -> TokenStream {
    match maybe(field) {
        Some(_) => quote!(schemabind::Maybe::Absent),
        None => none.clone(),
    }
}
