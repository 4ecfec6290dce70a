//! From a checked tape to a value. Nothing here can fail, and nothing is checked again.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use serde_json::Value;

use super::Emitter;
use super::checks::Checks;
use super::methods::empty_fields;
use super::tokens::{self, all, any, literal};
use super::types::maybe;
use crate::graph::NodeId;
use crate::names::ident;
use crate::shape::model::{
    Content, Declaration, Enum, Field, Member, Struct, Tuple, Ty, Variant, fields,
};

/// Up to this many required fields are then looked up one by one.
const MOST_LOOKED_UP: usize = 3;

pub(super) struct Reader<'r, 'a> {
    pub emitter: &'r Emitter<'a>,
    pub checks: &'r mut Checks<'a>,
}

/// The `ty` at `node`.
pub(super) fn value(ty: &Ty, node: &TokenStream) -> TokenStream {
    if ty.is_foreign() {
        quote!(#node.foreign())
    } else {
        quote!(#node.read())
    }
}

fn optional(ty: &Ty, node: &TokenStream) -> TokenStream {
    if ty.is_foreign() {
        quote!(#node.optional_foreign())
    } else {
        quote!(#node.optional())
    }
}

/// The value of a field, whose node may be absent.
fn field_value(field: &Field, node: &TokenStream) -> TokenStream {
    match maybe(field) {
        Some(inner) if inner.is_foreign() => quote!(#node.maybe_foreign()),
        Some(_) => quote!(#node.maybe()),
        None if field.required => value(&field.ty, node),
        None => optional(&field.ty, node),
    }
}

fn visit(arms: &[TokenStream], rest: Option<TokenStream>) -> Option<TokenStream> {
    (!arms.is_empty())
        .then(|| quote!(for v in n.members() { match v.key_word() { #(#arms)* #rest } }))
}

/// The variable for a field. Under its own name it could hide a function or `out`.
pub(super) fn local(name: &str) -> Ident {
    ident(&format!("the_{name}"))
}

impl Reader<'_, '_> {
    pub fn object(
        &mut self,
        declared: &Declaration,
        body: &Struct,
    ) -> (TokenStream, Option<TokenStream>) {
        let words = self.emitter.words;
        let gathers = fields(&body.members).all(|field| field.required);
        let gathers_required =
            fields(&body.members).filter(|field| field.required).count() > MOST_LOOKED_UP;
        let mut first_arms = Vec::new();
        let place = |name: &str| match (local(name), ident(name)) {
            (local, _) if gathers => quote!(#local),
            (_, field) => quote!(self.#field),
        };
        let (mut locals, mut arms, mut values, mut skipped) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for member in &body.members {
            let word = words.word(member.key());
            let Member::Field(field) = member else {
                skipped.push(word);
                continue;
            };
            let (name, place, guard) = (
                ident(&field.name),
                place(&field.name),
                self.guard(&field.guard).map(|fits| quote!(if #fits)),
            );
            if gathers {
                locals.push(quote!(let mut #place = n.absent();));
                arms.push(quote!(#word #guard => #place = v,));
                values.extend(Some(field_value(field, &place)).map(|value| quote!(#name: #value)));
            } else if field.required {
                let local = local(&field.name);
                locals.push(if gathers_required {
                    quote!(let mut #local = n.absent();)
                } else {
                    quote!(let #local = n.get(#word);)
                });
                first_arms.extend(gathers_required.then(|| quote!(#word => #local = v,)));
                values.extend(
                    Some(field_value(field, &quote!(#local))).map(|value| quote!(#name: #value)),
                );
                skipped.push(word);
            } else {
                arms.push(match (field_value(field, &quote!(v)), maybe(field)) {
                    (value, _) if field.ty.is_foreign() => quote!(#word #guard => #place = #value,),
                    (_, Some(_)) => quote!(#word #guard => v.set_maybe(&mut #place),),
                    (_, None) => quote!(#word #guard => v.set(&mut #place),),
                });
            }
        }
        if let Some((name, Ty::Declared(part))) = &body.part {
            let (path, place, name) = (self.emitter.path(*part, None), place(name), ident(name));
            locals.extend(gathers.then(|| quote!(let #place = #path::read_part(n);)));
            values.push(if gathers {
                quote!(#name: #place)
            } else {
                quote!(#name: #path::read_part(n))
            });
            arms.extend((!body.maps.is_empty()).then(|| quote!(_ if #place.holds(v) => {})));
        }
        if !body.maps.is_empty() && !skipped.is_empty() {
            arms.insert(0, quote!(#(#skipped)|* => {}));
        }
        for (position, map) in body.maps.iter().enumerate() {
            let (place, name) = (place(&map.name), ident(&map.name));
            let guard = declared
                .home
                .filter(|_| position + 1 < body.maps.len())
                .map(|home| {
                    let at = self.emitter.graph.location(home);
                    let matchers = map
                        .patterns
                        .iter()
                        .map(|pattern| self.checks.matcher(*pattern, home));
                    let matches = any(matchers
                        .map(|matcher| quote!(v.key_matches(#matcher, #at)))
                        .collect());
                    quote!(if #matches)
                });
            let keep = if map.ty.is_foreign() {
                quote!(keep_foreign)
            } else {
                quote!(keep)
            };
            arms.push(quote!(_ #guard => v.#keep(&mut #place),));
            locals.extend(gathers.then(|| quote!(let mut #place = schemabind::Map::new();)));
            values.extend(gathers.then(|| quote!(#name: #place)));
        }
        let rest = body.maps.is_empty().then(|| quote!(_ => {}));
        let (first_visit, visit) = (
            visit(&first_arms, Some(quote!(_ => {}))),
            visit(&arms, rest),
        );
        if gathers {
            return (quote!(#(#locals)* #visit Self { #(#values),* }), None);
        }
        let (names, empty): (Vec<_>, Vec<_>) = empty_fields(body)
            .map(|(name, empty)| (ident(name), empty))
            .unzip();
        (
            quote!(#(#locals)* #first_visit Self { #(#values,)* #(#names: #empty),* }),
            visit,
        )
    }

    /// Whether the member `v` belongs in a guarded field.
    fn guard(&mut self, guard: &[NodeId]) -> Option<TokenStream> {
        (!guard.is_empty()).then(|| {
            any(guard
                .iter()
                .map(|id| self.checks.fits(*id, &quote!(v)))
                .collect())
        })
    }

    pub fn tuple(body: &Tuple) -> TokenStream {
        let item = |(position, ty)| {
            if position < body.required {
                value(ty, &quote!(items.step()))
            } else {
                optional(ty, &quote!(items.step()))
            }
        };
        let rest = body.rest.iter().map(|ty| {
            if ty.is_foreign() {
                quote!(items.map(Node::foreign).collect())
            } else {
                quote!(items.rest())
            }
        });
        let items = body.items.iter().enumerate().map(item).chain(rest);
        quote!(let mut items = n.items(); Self(#(#items),*))
    }

    pub fn variants(&mut self, body: &Enum) -> TokenStream {
        let words = self.emitter.words;
        let mut units: Vec<_> = body
            .variants
            .iter()
            .filter_map(|variant| Some((ident(&variant.name), variant.unit()?)))
            .collect();
        let otherwise = match body.arms.is_empty() {
            true => units
                .pop()
                .map(|(name, _)| quote!(Self::#name))
                .unwrap_or_default(),
            false => self.arms(body),
        };
        let (strings, others): (Vec<_>, Vec<_>) =
            units.into_iter().partition(|(_, value)| value.is_string());
        if strings.is_empty() && others.is_empty() {
            return otherwise;
        }
        let arms = strings
            .into_iter()
            .chain(others)
            .map(|(name, value)| match value {
                Value::String(text) => {
                    Some(words.word(text)).map(|word| quote!(#word => Self::#name,))
                }
                _ => Some(literal(value, words))
                    .map(|literal| quote!(_ if n.equals(&#literal) => Self::#name,)),
            });
        let has_words = body
            .variants
            .iter()
            .any(|variant| variant.unit().is_some_and(Value::is_string));
        let word = if has_words {
            quote!(n.word())
        } else {
            quote!(())
        };
        quote!(match #word { #(#arms)* _ => #otherwise, })
    }

    fn arms(&mut self, body: &Enum) -> TokenStream {
        if let [only] = &body.arms[..] {
            return self.variant(&body.variants[only.variant]);
        }
        let words = self.emitter.words;
        let mut arms = Vec::new();
        for arm in &body.arms {
            let mut tests: Vec<_> = arm
                .kinds
                .map(tokens::kinds)
                .map(|kinds| quote!(n.has(#kinds)))
                .into_iter()
                .collect();
            tests.extend(
                arm.key
                    .as_ref()
                    .map(|key| words.word(key))
                    .map(|key| quote!(n.get(#key).exists())),
            );
            let paths: Vec<_> = arm
                .fits
                .iter()
                .map(|path| {
                    all(path
                        .iter()
                        .map(|id| self.checks.fits(*id, &quote!(n)))
                        .collect())
                })
                .collect();
            tests.extend(match paths.len() {
                0 | 1 => paths.into_iter().next(),
                _ => Some(any(paths)).map(|fits| quote!((#fits))),
            });
            let guard = (!tests.is_empty())
                .then(|| all(tests))
                .map(|tests| quote!(if #tests));
            let tags = arm.tags.iter().map(|tag| words.word(tag));
            let pattern = if arm.tags.is_empty() {
                quote!(_)
            } else {
                quote!(#(#tags)|*)
            };
            let value = self.variant(&body.variants[arm.variant]);
            arms.push(quote!(#pattern #guard => #value,));
        }
        let tag = body
            .tag
            .as_ref()
            .map(|tag| words.word(tag))
            .map_or(quote!(()), |tag| quote!(n.get(#tag).word()));
        quote!(match #tag { #(#arms)* })
    }

    fn variant(&mut self, variant: &Variant) -> TokenStream {
        let name = ident(&variant.name);
        match &variant.content {
            Content::Unit(_) => quote!(Self::#name),
            Content::Payload(ty) => Some(value(ty, &quote!(n)))
                .map(|value| quote!(Self::#name(#value)))
                .unwrap_or_default(),
            Content::Members(members) => {
                let field = |field: &Field| {
                    let (name, word) = (ident(&field.name), self.emitter.words.word(&field.key));
                    let guard = self
                        .guard(&field.guard)
                        .map(|fits| quote!(.provided(|v| #fits)));
                    let value = field_value(field, &quote!(n.get(#word) #guard));
                    quote!(#name: #value)
                };
                let fields = fields(members).map(field);
                quote!(Self::#name { #(#fields),* })
            }
        }
    }

    /// Whether the member `v` belongs to this variant of a part.
    pub fn holds(&mut self, body: &Enum) -> TokenStream {
        let mut arms = Vec::new();
        for variant in &body.variants {
            let (name, Content::Members(members)) = (ident(&variant.name), &variant.content) else {
                continue;
            };
            let words: Vec<_> = members
                .iter()
                .filter(|member| member.guard().is_empty())
                .map(|member| self.emitter.words.word(member.key()))
                .collect();
            arms.extend(
                (!words.is_empty()).then(|| quote!((Self::#name { .. }, #(#words)|*) => true,)),
            );
            for member in members {
                let word = self.emitter.words.word(member.key());
                arms.extend(
                    self.guard(member.guard())
                        .map(|fits| quote!((Self::#name { .. }, #word) => #fits,)),
                );
            }
        }
        quote!(match (self, v.key_word()) { #(#arms)* _ => false, })
    }
}
