//! Reads a struct: first its required fields, then the other members in place.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Reader, Reading, guard_clause, local};
use crate::emit::condition::Condition;
use crate::emit::presets::absent;
use crate::emit::types::maybe;
use crate::emit::values::index;
use crate::emit::wide::{FIELDS_PER_LITERAL, FieldGroup, struct_literal};
use crate::names::ident;
use crate::shape::types::{Entries, Field, Member, Struct, Ty, fields};
use schemabind_model::graph::NodeId;

/// Up to this many required fields are looked up one by one.
const MOST_LOOKED_UP: usize = 2;

/// A loop that matches the key of each member `v`.
fn member_loop(arms: &[TokenStream]) -> TokenStream {
    quote! {
        for v in n.members() {
            match v.key_word() { #(#arms,)* }
        }
    }
}

impl Reader<'_, '_> {
    /// `origin` is where a pattern that gives up is reported.
    pub fn object(&mut self, body: &Struct, origin: Option<NodeId>) -> Reading {
        Reading {
            begin: self.required_fields(body),
            finish: self.other_members(body, origin),
        }
    }

    /// Builds the struct, with nothing yet in the fields that may be empty.
    fn required_fields(&mut self, body: &Struct) -> TokenStream {
        let required = fields(&body.members).filter(|field| field.required);
        let required: Vec<_> = required.collect();
        let groups = required.chunks(FIELDS_PER_LITERAL);
        let groups: Vec<_> = groups.map(|group| self.required_group(group)).collect();
        let mut other = Vec::new();
        if let Some((name, Ty::Declared(part))) = &body.part {
            let name = ident(name);
            let part = self.emitter.path(*part, None);
            other.push(quote!(#name: #part::read_part(n)));
        }
        for field in fields(&body.members).filter(|field| !field.required) {
            let (name, value) = (ident(&field.name), absent(field, &quote!(None)));
            other.push(quote!(#name: #value));
        }
        let maps = body.maps.iter().map(|map| ident(&map.name));
        other.extend(maps.map(|name| quote!(#name: schemabind::Map::new())));
        struct_literal(&quote!(Self), &groups, &other)
    }

    fn required_group(&mut self, required: &[&Field]) -> FieldGroup {
        let mut locals = Vec::new();
        let mut arms = Vec::new();
        let mut values = Vec::new();
        for field in required {
            let word = self.checks.words.word(&field.key);
            let node = if required.len() <= MOST_LOOKED_UP {
                quote!(n.get(#word))
            } else {
                let node = local(field);
                arms.push(quote!(#word => #node = v));
                locals.push(node.clone());
                node
            };
            let name = ident(&field.name);
            values.push((quote!(#name), self.required_value(field, &node)));
        }
        let search = (!arms.is_empty()).then(|| {
            arms.push(quote!(_ => {}));
            let member_loop = member_loop(&arms);
            quote! {
                let absent = n.absent();
                #(let mut #locals = absent;)*
                #member_loop
            }
        });
        let statements = search.unwrap_or_default();
        FieldGroup { statements, values }
    }

    /// Reads the members that need not be there.
    fn other_members(&mut self, body: &Struct, origin: Option<NodeId>) -> Option<TokenStream> {
        let mut arms = Vec::new();
        let mut required = Vec::new();
        for member in &body.members {
            match member {
                Member::Field(field) if !field.required => arms.push(self.optional_field(field)),
                _ => required.push(member.key()),
            }
        }
        if let Some((last, patterned)) = body.maps.split_last() {
            // What `begin` has read must not land in a map too.
            if !required.is_empty() {
                let keys = self.checks.words.pattern(&required);
                arms.push(quote!(#keys => {}));
            }
            if let Some((name, _)) = &body.part {
                let name = ident(name);
                arms.push(quote!(_ if self.#name.holds(v) => {}));
            }
            arms.extend(patterned.iter().map(|map| self.entry(map, origin)));
            arms.push(self.entry(last, None));
        } else if arms.is_empty() {
            return None;
        } else {
            arms.push(quote!(_ => {}));
        }
        // An object with only its required members needs no second loop.
        let count = index(required.len());
        // If one of them may be absent, the count does not tell.
        let are_there = !required.is_empty() && !fields(&body.members).any(|field| field.is_filled);
        let nothing_left = are_there.then(|| quote!(if n.len() == #count { return; }));
        let member_loop = member_loop(&arms);
        Some(quote!(#nothing_left #member_loop))
    }

    fn optional_field(&mut self, field: &Field) -> TokenStream {
        let word = self.checks.words.word(&field.key);
        let guard = guard_clause(self.guard(field));
        let name = ident(&field.name);
        let set = if field.ty.is_foreign() {
            let value = self.field_value(field, &quote!(v));
            quote!(self.#name = #value)
        } else if maybe(field).is_some() {
            quote!(v.set_maybe(&mut self.#name))
        } else {
            quote!(v.set(&mut self.#name))
        };
        quote!(#word #guard => #set)
    }

    /// The arm that keeps a member in `map`: with an `origin`, only if its key matches.
    fn entry(&mut self, map: &Entries, origin: Option<NodeId>) -> TokenStream {
        let matches = origin.filter(|_| !map.patterns.is_empty()).map(|origin| {
            let at = self.emitter.graph.location(origin);
            let matches = map.patterns.iter().map(|pattern| {
                let matcher = self.checks.matcher(*pattern, origin);
                quote!(v.key_matches::<Matcher>(#matcher, #at)).into()
            });
            Condition::any(matches.collect())
        });
        let fits = self
            .declared
            .is_tolerant
            .then(|| self.takes_member(&map.ty));
        let tests = Vec::from_iter(matches.into_iter().chain(fits.flatten()));
        let guard = guard_clause((!tests.is_empty()).then(|| Condition::all(tests)));
        let name = ident(&map.name);
        let keep = super::call("keep", &map.ty, &[quote!(n), quote!(&mut self.#name)]);
        quote!(_ #guard => v.#keep)
    }
}
