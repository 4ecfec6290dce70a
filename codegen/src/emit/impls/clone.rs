//! `Clone` for large recursive types, in the two steps of the runtime's `CloneInSteps`, and for wide structs.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::emit::Emitter;
use crate::emit::values::index;
use crate::emit::wide::{FIELDS_PER_LITERAL, FieldGroup, struct_literal};
use crate::names::ident;
use crate::shape::types::{Body, Content, Declaration, Member, Struct, Ty, TypeId, fields};

/// The runtime's limit on nesting where a schema sets none.
const DEFAULT_MAX_DEPTH: u64 = schemabind_core::limits::Limits::DEFAULT.max_depth as u64;

/// The most bytes of values on one way down for which the derive is safe. Unoptimised, it keeps
/// about eight copies of each on the stack, and a thread has 2 MiB.
const MOST_BYTES_IN_RECURSION: u64 = 128 << 10;

/// One field of a struct or a variant, by its name or position.
struct Cloned {
    member: TokenStream,
    /// The expression that borrows it.
    source: TokenStream,
    ty: Ty,
}

fn named(members: &[Member]) -> Vec<(TokenStream, Ty)> {
    let field = |name: &str, ty: &Ty| (ident(name).into_token_stream(), ty.clone());
    fields(members)
        .map(|own| field(&own.name, &own.ty))
        .collect()
}

fn positional<'t>(types: impl IntoIterator<Item = &'t Ty>) -> Vec<(TokenStream, Ty)> {
    let types = types.into_iter().enumerate();
    types
        .map(|(position, ty)| (index(position).into_token_stream(), ty.clone()))
        .collect()
}

fn of_struct(body: &Struct) -> Vec<(TokenStream, Ty)> {
    let part = body.part.iter().map(|(name, ty)| (name, ty));
    let others = part.chain(body.maps.iter().map(|map| (&map.name, &map.ty)));
    let mut all = named(&body.members);
    all.extend(others.map(|(name, ty)| (ident(name).into_token_stream(), ty.clone())));
    all
}

fn of_variant(content: &Content) -> Vec<(TokenStream, Ty)> {
    match content {
        Content::Unit(_) => Vec::new(),
        Content::Payload(ty) => positional([ty]),
        Content::Members(members) => named(members),
    }
}

/// The name or position and the type of each field, of all variants in an enum.
fn all_fields(body: &Body) -> Vec<(TokenStream, Ty)> {
    match body {
        Body::Text => Vec::new(),
        Body::Newtype(inner) => positional([inner]),
        Body::Tuple(body) => positional(body.items.iter().chain(&body.rest)),
        Body::Struct(body) => of_struct(body),
        Body::Enum(body) | Body::Part(body) => {
            let variants = body.variants.iter();
            variants
                .flat_map(|variant| of_variant(&variant.content))
                .collect()
        }
    }
}

impl Emitter<'_> {
    /// The declared type inside `ty`, if it leads back to `holder`.
    fn recursing(&self, holder: &Declaration, ty: &Ty) -> Option<&Declaration> {
        let Ty::Declared(id) = ty.innermost() else {
            return None;
        };
        let held = &self.types[*id];
        (held.cycle.is_some() && held.cycle == holder.cycle).then_some(held)
    }

    /// Whether the type is recursive, and it or a type that it holds on the way is too large for the stack.
    fn clones_in_steps(&self, declared: &Declaration) -> bool {
        if declared.cycle.is_none() {
            return false;
        }
        let depths = self
            .graph
            .roots
            .iter()
            .filter_map(|root| root.limits.max_depth);
        let depth = depths.fold(DEFAULT_MAX_DEPTH, u64::max);
        let is_large =
            |ty: &Declaration| (ty.size as u64).saturating_mul(depth) > MOST_BYTES_IN_RECURSION;
        let fields = all_fields(&declared.body);
        let mut held = fields
            .iter()
            .filter_map(|(_, ty)| self.recursing(declared, ty));
        is_large(declared) || held.any(is_large)
    }

    /// The impls that take the place of the derive, if it will not do.
    pub(super) fn clone_impls(&self, id: TypeId) -> Option<TokenStream> {
        let declared = &self.types[id];
        let is_wide =
            matches!(&declared.body, Body::Struct(body) if body.members.len() > FIELDS_PER_LITERAL);
        if !is_wide && !self.clones_in_steps(declared) {
            return None;
        }
        let path = self.path(id, None);
        let own = all_fields(&declared.body);
        let own = own.into_iter().map(|(member, ty)| Cloned {
            source: quote!(&self.#member),
            member,
            ty,
        });
        let start = match &declared.body {
            Body::Enum(body) | Body::Part(body) => {
                let arms = body.variants.iter();
                let arms = arms.map(|variant| {
                    self.variant_arm(declared, &ident(&variant.name), &variant.content)
                });
                quote!(match self { #(#arms)* })
            }
            _ => self.start_clone(declared, &quote!(Self), own.collect()),
        };
        Some(quote! {
            impl Clone for #path {
                fn clone(&self) -> Self {
                    *CloneInSteps::start_clone(self)
                }
            }

            impl CloneInSteps for #path {
                type Started = Box<Self>;

                fn start_clone(&self) -> Box<Self> { #start }

                fn finish_clone(started: Box<Self>) -> Self {
                    *started
                }
            }
        })
    }

    fn variant_arm(&self, declared: &Declaration, name: &Ident, content: &Content) -> TokenStream {
        let own = of_variant(content);
        let own = own
            .into_iter()
            .enumerate()
            .map(|(position, (member, ty))| Cloned {
                member,
                source: format_ident!("field_{position}").into_token_stream(),
                ty,
            });
        let own: Vec<_> = own.collect();
        let bindings = own
            .iter()
            .map(|Cloned { member, source, .. }| quote!(#member: #source));
        let pattern = quote!(Self::#name { #(#bindings),* });
        let start = self.start_clone(declared, &quote!(Self::#name), own);
        quote!(#pattern => { #start })
    }

    /// First copies the fields that recurse, then builds the value in a frame of its own.
    fn start_clone(
        &self,
        declared: &Declaration,
        constructor: &TokenStream,
        own: Vec<Cloned>,
    ) -> TokenStream {
        let mut started = Vec::new();
        let mut values = Vec::new();
        for Cloned { member, source, ty } in own {
            let position = index(started.len());
            let value = match self.recursing(declared, &ty) {
                Some(held) if self.clones_in_steps(held) => {
                    started.push(quote!(CloneInSteps::start_clone(#source)));
                    quote!(CloneInSteps::finish_clone(started.#position))
                }
                Some(_) => {
                    started.push(quote!(Clone::clone(#source)));
                    quote!(started.#position)
                }
                None => quote!(Clone::clone(#source)),
            };
            values.push((member, value));
        }
        let groups = values.chunks(FIELDS_PER_LITERAL).map(|values| FieldGroup {
            statements: TokenStream::new(),
            values: values.to_vec(),
        });
        let value = struct_literal(constructor, &groups.collect::<Vec<_>>(), &[]);
        quote! {
            let started = (#(#started,)*);
            boxed(move || { #value })
        }
    }
}
