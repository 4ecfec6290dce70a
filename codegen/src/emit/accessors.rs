//! The accessors of a union: one for each property that all its variants have, its tag among them.

use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::Value;

use super::Emitter;
use super::methods::Method;
use super::prelude::Prelude;
use super::text::inline_code;
use super::types::maybe;
use crate::names::{Namespace, ident, snake};
use crate::shape::types::{Body, Content, Enum, Field, Member, Ty, TypeId, Variant};
use schemabind_model::maps::{HashMap, IndexMap};

/// Methods that every type has through a trait, which an inherent one would hide, and those of the machinery.
const TRAIT_METHODS: &str = "clone eq fmt from hash into ne to_owned try_into \
    check_json from_json from_json_lines from_path from_reader from_toml from_value from_yaml \
    can_hold holds read_part write_part deserialize serialize to_json to_json_pretty to_value to_writer \
    validate validate_in validate_update validate_update_in warnings warnings_in";

/// All accessors together may have this many match arms, and some more for each field and variant.
/// Past that, a union has one only for its tag. Where each level of a hierarchy is a union of all
/// below it, the arms would grow with the cube of its depth.
const BASE_ARMS: usize = 20_000;
const ARMS_PER_FIELD: usize = 2;

/// What an accessor gives for a property, apart from whether it may be absent.
#[derive(Clone, PartialEq)]
enum Returned {
    /// `&str`, for every type whose values are strings.
    Text,
    /// The value if it is `Copy`, and else a reference to it.
    Typed(Ty),
}

/// A property that all variants of a union have.
#[derive(Clone)]
pub(super) struct Common {
    method: String,
    returned: Returned,
    may_be_absent: bool,
}

/// Where a variant keeps one property.
#[derive(Clone, Copy)]
enum Source<'m> {
    Constant(&'m str),
    Field(&'m Field),
    /// The payload is a union too, with an accessor for it.
    Accessor(&'m Common),
}

/// The common properties of each union, by key.
pub(super) type CommonByType = HashMap<TypeId, IndexMap<String, Common>>;

/// The type of a field's value where it is there and not null.
fn present(field: &Field) -> &Ty {
    match &field.ty {
        Ty::Nullable(inner) => inner.unboxed(),
        ty => ty.unboxed(),
    }
}

fn may_be_absent(source: Source) -> bool {
    match source {
        Source::Constant(_) => false,
        Source::Field(field) => !field.required || matches!(field.ty, Ty::Nullable(_)),
        Source::Accessor(common) => common.may_be_absent,
    }
}

/// Whether the variant holds the values that the others do not describe.
fn is_catch_all(variant: &Variant) -> bool {
    matches!(variant.content, Content::Payload(Ty::Any))
}

impl Emitter<'_> {
    /// Finds the common properties of all unions.
    pub(super) fn find_all_common(&self) -> CommonByType {
        let declarations = self.types.declarations.iter();
        let held: usize = declarations.map(|it| it.body.held_types().len()).sum();
        let mut arms_left = BASE_ARMS + ARMS_PER_FIELD * held;
        let mut found = CommonByType::default();
        for id in 0..self.types.declarations.len() {
            self.find_common(TypeId(id), &mut found, &mut arms_left);
        }
        found
    }

    /// Finds the common properties of the union `id`, and first those of the unions that it holds.
    fn find_common(&self, id: TypeId, found: &mut CommonByType, arms_left: &mut usize) {
        let (Body::Enum(body) | Body::Part(body)) = &self.types[id].body else {
            return;
        };
        if found.contains_key(&id) {
            return;
        }
        // The empty entry ends the recursion in a union that holds itself.
        found.insert(id, IndexMap::default());
        for variant in &body.variants {
            if let Content::Payload(ty) = &variant.content
                && let Ty::Declared(inner) = ty.unboxed()
            {
                self.find_common(*inner, found, arms_left);
            }
        }
        let mut common = self.common_properties(body, found);
        match arms_left.checked_sub(common.len() * body.variants.len()) {
            Some(left) => *arms_left = left,
            None => common.retain(|key, _| Some(key) == body.tag.as_ref()),
        }
        found.insert(id, common);
    }

    /// The properties that all variants of `body` have, by key.
    fn common_properties(&self, body: &Enum, found: &CommonByType) -> IndexMap<String, Common> {
        let described = body
            .variants
            .iter()
            .filter(|variant| !is_catch_all(variant));
        let sources: Vec<_> = described
            .map(|variant| self.sources_of(variant, found))
            .collect();
        let mut common = IndexMap::default();
        let [first, _, ..] = &sources[..] else {
            return common;
        };
        let mut names = Namespace::default();
        for name in TRAIT_METHODS.split_whitespace() {
            names.take(name);
        }
        for (key, source) in first {
            let all = sources.iter().map(|sources| sources.get(key).copied());
            let Some(all) = all.collect::<Option<Vec<_>>>() else {
                continue;
            };
            let Some(returned) = self.common_type(&all) else {
                continue;
            };
            let name = match source {
                Source::Constant(_) => snake(key),
                Source::Field(field) => field.name.clone(),
                Source::Accessor(inner) => inner.method.clone(),
            };
            let property = Common {
                method: names.claim(&[name.clone(), format!("get_{name}")]),
                returned,
                // A catch-all variant need not have it.
                may_be_absent: sources.len() < body.variants.len()
                    || all.into_iter().any(may_be_absent),
            };
            common.insert((*key).to_owned(), property);
        }
        common
    }

    /// The properties of a variant, by key.
    fn sources_of<'m>(
        &'m self,
        variant: &'m Variant,
        found: &'m CommonByType,
    ) -> IndexMap<&'m str, Source<'m>> {
        let members = match &variant.content {
            Content::Members(members) => members,
            Content::Payload(ty) if let Ty::Declared(id) = ty.unboxed() => {
                let Body::Struct(body) = &self.types[*id].body else {
                    let common = found.get(id).into_iter().flatten();
                    return common
                        .map(|(key, common)| (&**key, Source::Accessor(common)))
                        .collect();
                };
                &body.members
            }
            _ => return IndexMap::default(),
        };
        let source = |member: &'m Member| match member {
            Member::Constant(key, Value::String(text)) => Some((&**key, Source::Constant(text))),
            Member::Constant(..) => None,
            Member::Field(field) => Some((&*field.key, Source::Field(field))),
        };
        members.iter().filter_map(source).collect()
    }

    /// The type that all `sources` have. Different types of strings have `&str` in common.
    fn common_type(&self, sources: &[Source]) -> Option<Returned> {
        let types = sources.iter().map(|source| match source {
            Source::Constant(_) => Returned::Text,
            Source::Field(field) if *present(field) == Ty::String => Returned::Text,
            Source::Field(field) => Returned::Typed(present(field).clone()),
            Source::Accessor(common) => common.returned.clone(),
        });
        let types: Vec<_> = types.collect();
        if types.iter().all(|ty| *ty == types[0]) {
            return types.into_iter().next();
        }
        let is_text = |ty: &Returned| match ty {
            Returned::Text => true,
            Returned::Typed(ty) => self.has_as_str(ty),
        };
        types.iter().all(is_text).then_some(Returned::Text)
    }

    /// Whether all values of `ty` are strings, which its `as_str` gives.
    pub(super) fn has_as_str(&self, ty: &Ty) -> bool {
        let Ty::Declared(id) = ty else {
            return *ty == Ty::String;
        };
        match &self.types[*id].body {
            Body::Text => true,
            Body::Enum(body) => body.is_textual(),
            // It has the method through `Deref`.
            Body::Newtype(inner) => self.has_as_str(inner),
            _ => false,
        }
    }

    pub(super) fn accessors(&self, id: TypeId, body: &Enum) -> Vec<Method> {
        let module = self.types[id].module;
        let Some(all) = self
            .common_properties
            .get(&id)
            .filter(|all| !all.is_empty())
        else {
            return Vec::new();
        };
        let variants = body.variants.iter();
        let variants: Vec<_> = variants
            .map(|variant| (variant, self.sources_of(variant, &self.common_properties)))
            .collect();
        let accessor = |(key, common): (&String, &Common)| {
            let arms = variants.iter().map(|(variant, sources)| {
                self.arm(variant, key, sources.get(&**key).copied(), common, module)
            });
            let mut ty = self.returned_type(&common.returned, module);
            let mut docs = format!("{}, whichever the variant is.", inline_code(key));
            if common.may_be_absent {
                let option = &self.preludes[module].option;
                ty = quote!(#option<#ty>);
                docs += " `None` if it is absent or null.";
            }
            let body = quote!(match self { #(#arms,)* });
            Method::new(&common.method, docs, quote!((&self) -> #ty), body)
        };
        all.iter().map(accessor).collect()
    }

    fn returned_type(&self, returned: &Returned, module: usize) -> TokenStream {
        match returned {
            Returned::Text => quote!(&str),
            Returned::Typed(Ty::List(item)) => {
                let item = self.ty(item, module);
                quote!(&[#item])
            }
            Returned::Typed(ty) if self.is_copy(ty) => self.ty(ty, module),
            Returned::Typed(ty) => {
                let ty = self.ty(ty, module);
                quote!(&#ty)
            }
        }
    }

    fn is_copy(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Null | Ty::Bool | Ty::Integer(_) | Ty::Number | Ty::Float => true,
            Ty::Declared(id) => self.types[*id].traits.copy,
            _ => false,
        }
    }

    /// The arm for one variant. Only a catch-all has no `source`.
    fn arm(
        &self,
        variant: &Variant,
        key: &str,
        source: Option<Source>,
        common: &Common,
        module: usize,
    ) -> TokenStream {
        let Prelude { none, some, .. } = &self.preludes[module];
        let name = ident(&variant.name);
        let Some(source) = source else {
            return if common.returned == Returned::Text {
                quote!(Self::#name(value) => value.get(#key)?.as_str())
            } else {
                quote!(Self::#name(_) => #none)
            };
        };
        let (pattern, value) = match (source, &variant.content) {
            (Source::Constant(text), Content::Payload(_)) => (quote!((_)), quote!(#text)),
            (Source::Constant(text), _) => (quote!({ .. }), quote!(#text)),
            (Source::Field(field), Content::Payload(_)) => {
                let name = ident(&field.name);
                let value = self.field_as(field, &quote!(value.#name), false, &common.returned);
                (quote!((value)), value)
            }
            (Source::Field(field), _) => {
                let name = ident(&field.name);
                let value = self.field_as(field, &quote!(value), true, &common.returned);
                (quote!({ #name: value, .. }), value)
            }
            (Source::Accessor(inner), _) => {
                let method = ident(&inner.method);
                let mark = inner.may_be_absent.then(|| quote!(?));
                let value = if inner.returned == common.returned {
                    quote!(value.#method() #mark)
                } else {
                    quote!(value.#method() #mark .as_str())
                };
                (quote!((value)), value)
            }
        };
        if common.may_be_absent {
            quote!(Self::#name #pattern => #some(#value))
        } else {
            quote!(Self::#name #pattern => #value)
        }
    }

    /// The field at `place` as it is `returned`, with a `?` where it may be absent.
    fn field_as(
        &self,
        field: &Field,
        place: &TokenStream,
        is_reference: bool,
        returned: &Returned,
    ) -> TokenStream {
        let is_optional = may_be_absent(Source::Field(field));
        let value = if maybe(field).is_some() {
            quote!(#place.value()?)
        } else if is_optional {
            quote!(#place.as_ref()?)
        } else {
            place.clone()
        };
        let is_boxed = matches!(&field.ty, Ty::Boxed(_))
            || matches!(&field.ty, Ty::Nullable(inner) if matches!(**inner, Ty::Boxed(_)));
        let is_reference = is_reference || is_optional;
        match returned {
            Returned::Text => quote!(#value.as_str()),
            Returned::Typed(Ty::List(_)) => quote!(#value.as_slice()),
            Returned::Typed(ty) if self.is_copy(ty) => {
                let stars = usize::from(is_reference) + usize::from(is_boxed);
                let stars = std::iter::repeat_n(quote!(*), stars);
                quote!(#(#stars)* #value)
            }
            // A reference to a box coerces to one to its content.
            Returned::Typed(_) if is_reference => value,
            Returned::Typed(_) => quote!(&#value),
        }
    }
}
