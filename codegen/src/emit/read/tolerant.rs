//! Reading under `tolerant`: a type takes every value that it can hold, whatever its schema says.

use proc_macro2::TokenStream;
use quote::quote;

use super::Reader;
use crate::emit::Emitter;
use crate::emit::checks::Checks;
use crate::emit::condition::Condition;
use crate::emit::types::plain_type;
use crate::emit::values::{index, kinds};
use crate::shape::types::{Body, Content, Enum, Member, Tuple, Ty, ValueSet, Variant};
use schemabind_model::checks::{Bound, Size, Step};
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::IndexSet;

impl Checks<'_> {
    /// Whether `ty` can hold `value`, which `node` describes.
    pub fn can_hold(
        &mut self,
        emitter: &Emitter,
        node: NodeId,
        ty: &Ty,
        value: &TokenStream,
        at: &TokenStream,
    ) -> Condition {
        let is = Step::Kind(ty.written_kinds(emitter.types));
        match ty {
            Ty::Any => Condition::all(Vec::new()),
            Ty::Null | Ty::Bool | Ty::Number | Ty::Float | Ty::String => {
                self.extra_steps(&[is], node, value, at)
            }
            Ty::Integer(width) => {
                let (least, most) = width.range();
                let (least, most) = (least.into(), most.into());
                let steps = [
                    Step::Kind(Kinds::INTEGER),
                    Step::Bound(Bound::Minimum, &least),
                    Step::Bound(Bound::Maximum, &most),
                ];
                self.extra_steps(&steps, node, value, at)
            }
            Ty::Foreign(..) => {
                let ty = plain_type(ty);
                quote!(#value.converts::<#ty>(#at)).into()
            }
            Ty::Declared(id) => {
                let path = emitter.path(*id, None);
                if emitter.types[*id].is_tolerant {
                    quote!(#path::can_hold(#value)).into()
                } else {
                    // Such a type, as `StringOrInteger`, stands for no subschema and only asks for kinds.
                    quote!((<#path as schemabind::Contract>::BINDING.check)(#value)).into()
                }
            }
            Ty::Boxed(inner) => self.can_hold(emitter, node, inner, value, at),
            Ty::Nullable(inner) => Condition::from(quote!(#value.has(NULL)))
                .or(self.can_hold(emitter, node, inner, value, at)),
            Ty::List(inner) | Ty::Map(inner, _) => {
                let is = self.extra_steps(&[is], node, value, at);
                if **inner == Ty::Any {
                    return is;
                }
                let kind = kinds(ty.written_kinds(emitter.types));
                let each = self.can_hold(emitter, node, inner, &quote!(v), at);
                let all = quote!(!#value.has(#kind) || #value.children().all(|v| #each));
                Condition::all(vec![is, Condition::loose(all)])
            }
        }
    }
}

impl Reader<'_, '_> {
    /// The check that the type can hold the value `n`. It reports at the constant `AT`.
    pub fn can_hold_check(&mut self) -> Condition {
        let at = quote!(AT);
        match &self.declared.body {
            Body::Text => self.can_hold(&Ty::String, &quote!(n), &at),
            Body::Newtype(inner) => self.can_hold(inner, &quote!(n), &at),
            Body::Tuple(body) => self.can_hold_items(body),
            // Its optional fields and its part turn away nothing, since the last map takes what they do not.
            Body::Struct(body) => self.has_required(&body.members, &at),
            Body::Enum(body) | Body::Part(body) => self.fits_a_variant(body),
        }
    }

    /// Prints what the type asks of `value` as its schema's checks are printed.
    fn steps(&mut self, steps: &[Step], value: &TokenStream, at: &TokenStream) -> Condition {
        let node = self.node();
        self.checks.extra_steps(steps, node, value, at)
    }

    fn can_hold(&mut self, ty: &Ty, value: &TokenStream, at: &TokenStream) -> Condition {
        let node = self.node();
        self.checks.can_hold(self.emitter, node, ty, value, at)
    }

    fn node(&self) -> NodeId {
        let ValueSet { all, any, .. } = &self.declared.values;
        let node = all.iter().chain(any).next();
        *node.expect("a type is tolerant because one of its nodes is")
    }

    /// Whether `ty` can hold the member `v`, without a report. `None` if it holds any value.
    pub(super) fn takes_member(&mut self, ty: &Ty) -> Option<Condition> {
        let can_hold = (*ty != Ty::Any).then(|| self.can_hold(ty, &quote!(v), &quote!("")))?;
        Some(quote!(v.fits(|v| #can_hold)).into())
    }

    fn can_hold_items(&mut self, body: &Tuple) -> Condition {
        let mut can_hold = |ty| self.can_hold(ty, &quote!(v), &quote!(AT));
        let items: Vec<_> = body.items.iter().map(&mut can_hold).collect();
        let rest = can_hold(body.rest.as_ref().unwrap_or(&Ty::Any));
        let positions = (0..items.len()).map(index);
        let steps = [
            Step::Kind(Kinds::ARRAY),
            Step::Size(Size::MinItems, body.required as u64),
        ];
        let is_long_enough = self.steps(&steps, &quote!(n), &quote!(AT));
        Condition::loose(quote! {
            #is_long_enough
                && n.items().enumerate().all(|(position, v)| match position {
                    #(#positions => #items,)*
                    _ => #rest,
                })
        })
    }

    /// Whether `n` is an object with the constants and the required fields among `members`.
    fn has_required(&mut self, members: &[Member], at: &TokenStream) -> Condition {
        let mut keys = Vec::new();
        let mut arms = Vec::new();
        for member in members {
            let fits = match member {
                Member::Constant(_, value) => {
                    self.steps(&[Step::Values(vec![value])], &quote!(v), at)
                }
                Member::Field(field) if field.required => self.can_hold(&field.ty, &quote!(v), at),
                Member::Field(_) => continue,
            };
            let key = self.checks.words.word(member.key());
            arms.push(quote!(#key => #fits));
            if !matches!(member, Member::Field(field) if field.is_filled) {
                keys.push(member.key());
            }
        }
        let mut terms = vec![self.steps(&[Step::Kind(Kinds::OBJECT)], &quote!(n), at)];
        if !keys.is_empty() {
            let has_keys = self.steps(&[Step::Required(keys)], &quote!(n), at);
            // A required field is always written, though it may get no token.
            terms.push(Condition::from(quote!(n.is_abridged())).or(has_keys));
        }
        if !arms.is_empty() {
            terms.push(
                quote!(n.members().all(|v| match v.key_word() { #(#arms,)* _ => true })).into(),
            );
        }
        Condition::all(terms)
    }

    fn fits_a_variant(&mut self, body: &Enum) -> Condition {
        let at = quote!(AT);
        // The variants for unknown values come last and take most, so they are asked first.
        let payloads = body.variants.iter().enumerate().rev();
        let payloads = payloads.filter(|(_, variant)| variant.unit().is_none());
        let mut branches: Vec<_> = payloads
            .map(|(position, _)| self.fits_variant(body, position, &quote!(AT)))
            .collect();
        // Listed strings always have a variant for any string beside them.
        let units = body.variants.iter().filter_map(Variant::unit);
        let units: Vec<_> = units.filter(|unit| !unit.is_string()).collect();
        if !units.is_empty() {
            branches.push(self.steps(&[Step::Values(units)], &quote!(n), &at));
        }
        if branches.len() == 1 {
            return Condition::all(branches);
        }
        quote!(n.any_of::<Check>(&[#(|n| #branches),*], #at)).into()
    }

    /// Whether `n` has the tag of the variant at `position`, if it has one at all, and the variant can hold it.
    pub fn fits_variant(&mut self, body: &Enum, position: usize, at: &TokenStream) -> Condition {
        let arm = body.arms.iter().find(|arm| arm.variant == position);
        let mut terms = Vec::new();
        if let Some((tag, values)) = arm.and_then(|arm| arm.listed.as_ref()) {
            let step = Step::Property {
                name: tag,
                is_required: false,
                step: Step::Strings(values.iter().map(String::as_str).collect()).into(),
            };
            terms.push(self.steps(&[step], &quote!(n), at));
        }
        terms.push(match &body.variants[position].content {
            // It stands for the objects with an unknown tag.
            Content::Payload(Ty::Any) if arm.is_none() => {
                self.steps(&[Step::Kind(Kinds::OBJECT)], &quote!(n), at)
            }
            Content::Payload(ty) => self.can_hold(ty, &quote!(n), at),
            Content::Members(members) => self.has_required(members, at),
            Content::Unit(_) => Condition::any(Vec::new()),
        });
        Condition::all(terms)
    }

    /// The expression for a value that is not listed: the variant that the schema chooses if it is
    /// valid, and else the best fit among those that can hold it.
    pub(super) fn tolerant_choice(&mut self, body: &Enum) -> Option<TokenStream> {
        // In the order of the arms, which has catch-alls last, and then those that `tolerant` added.
        let mut order: IndexSet<_> = body.arms.iter().map(|arm| arm.variant).collect();
        order.extend(
            (0..body.variants.len()).filter(|position| body.variants[*position].unit().is_none()),
        );
        let last = self.variant(&body.variants[*order.last()?]);
        if order.len() == 1 {
            return Some(last);
        }
        let mut candidates = Vec::new();
        let mut arms = Vec::new();
        for position in order {
            let variant = index(position);
            let keys = self.keys_of(position, body);
            let fits = self.fits_variant(body, position, &quote!(""));
            candidates.push(
                quote!(Candidate { variant: #variant, keys: #keys, fits: |n| n.fits(|n| #fits) }),
            );
            let value = self.variant(&body.variants[position]);
            arms.push(quote!(Some(#variant) => #value));
        }
        // Some variant holds the value, so the last needs no test.
        arms.pop();
        let best_fit = quote!({
            const CANDIDATES: &[Candidate] = &[#(#candidates),*];
            match BestFit::new(n, CANDIDATES).find() { #(#arms,)* _ => #last }
        });
        if body.arms.len() < 2 {
            return Some(best_fit);
        }
        let is_valid = self.is_valid();
        let by_schema = self.arms(body);
        Some(quote!(if n.fits(#is_valid) { #by_schema } else #best_fit))
    }

    /// The `Check` of the type's whole schema.
    pub fn is_valid(&mut self) -> TokenStream {
        let declared = self.declared;
        (self.checks).values_check(None, &declared.values, declared.origin)
    }

    /// The keys that the variant at `position` has a place for.
    fn keys_of(&mut self, position: usize, body: &Enum) -> TokenStream {
        let members = match &body.variants[position].content {
            Content::Members(members) => &members[..],
            Content::Payload(ty) => match ty.unboxed() {
                Ty::Declared(id) if let Body::Struct(body) = &self.emitter.types[*id].body => {
                    &body.members[..]
                }
                _ => &[],
            },
            Content::Unit(_) => &[],
        };
        self.checks.words.list(members.iter().map(Member::key))
    }
}
