//! Walks the types that a declaration holds.

use schemabind_model::graph::NodeId;
use schemabind_model::maps::HashSet;

use super::{Body, Content, Declaration, Member, Ty, TypeId, Types, fields, fields_mut};

impl Types {
    /// The declared types that hold a `wanted` type, at any depth.
    pub fn holding(&self, wanted: impl Fn(&Ty) -> bool) -> HashSet<TypeId> {
        self.with_holders(|declared| declared.body.held_types().into_iter().any(&wanted))
    }

    /// The declared types that are `wanted`, and all that hold one of them at any depth.
    pub fn with_holders(&self, wanted: impl Fn(&Declaration) -> bool) -> HashSet<TypeId> {
        let mut holders = vec![Vec::new(); self.declarations.len()];
        let mut pending = Vec::new();
        for (index, declared) in self.declarations.iter().enumerate() {
            for inner in declared
                .body
                .held_types()
                .into_iter()
                .filter_map(Ty::declared)
            {
                holders[inner.0].push(TypeId(index));
            }
            pending.extend(wanted(declared).then_some(TypeId(index)));
        }
        let mut found = HashSet::default();
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(&holders[id.0]);
            }
        }
        found
    }
}

impl Body {
    /// The type of each value that it holds itself: those that [`Self::visit`] goes through.
    pub fn held_types(&self) -> Vec<&Ty> {
        match self {
            Self::Text => Vec::new(),
            Self::Newtype(ty) => vec![ty],
            Self::Struct(body) => fields(&body.members)
                .map(|field| &field.ty)
                .chain(body.part.iter().map(|(_, ty)| ty))
                .chain(body.maps.iter().map(|map| &map.ty))
                .collect(),
            Self::Tuple(body) => body.items.iter().chain(&body.rest).collect(),
            Self::Enum(body) | Self::Part(body) => {
                let of_variant = body.variants.iter().map(|variant| match &variant.content {
                    Content::Unit(_) => Vec::new(),
                    Content::Payload(ty) => vec![ty],
                    Content::Members(members) => fields(members).map(|field| &field.ty).collect(),
                });
                of_variant.flatten().collect()
            }
        }
    }

    /// Calls `visit` with each type that it holds, how it holds it, and the subschemas that describe that place.
    pub fn visit(&mut self, mut visit: impl FnMut(&mut Ty, Slot, &[NodeId])) {
        fn members(members: &mut [Member], visit: &mut impl FnMut(&mut Ty, Slot, &[NodeId])) {
            for field in fields_mut(members) {
                let slot = if field.required && field.preset.is_some() {
                    Slot::Preset
                } else {
                    Slot::of(field.required)
                };
                visit(&mut field.ty, slot, &field.described_by);
            }
        }
        match self {
            Self::Text => {}
            Self::Newtype(ty) => visit(ty, Slot::Whole, &[]),
            Self::Struct(body) => {
                members(&mut body.members, &mut visit);
                if let Some((_, ty)) = &mut body.part {
                    visit(ty, Slot::Whole, &[]);
                }
                for map in &mut body.maps {
                    visit(&mut map.ty, Slot::Entry, &[]);
                }
            }
            Self::Tuple(body) => {
                for (position, ty) in body.items.iter_mut().enumerate() {
                    visit(ty, Slot::of(position < body.required), &[]);
                }
                if let Some(ty) = &mut body.rest {
                    visit(ty, Slot::Item, &[]);
                }
            }
            Self::Enum(body) | Self::Part(body) => {
                for variant in &mut body.variants {
                    match &mut variant.content {
                        Content::Unit(_) => {}
                        Content::Payload(ty) => {
                            visit(ty, Slot::Payload, variant.described_by.as_slice())
                        }
                        Content::Members(own) => members(own, &mut visit),
                    }
                }
            }
        }
    }
}

/// How a type is held.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Slot {
    Required,
    /// In a required field that a constructor need not be given.
    Preset,
    Optional,
    /// In a variant.
    Payload,
    /// As the same JSON value as its holder.
    Whole,
    /// In a map.
    Entry,
    /// In a list.
    Item,
}

impl Slot {
    fn of(required: bool) -> Self {
        if required {
            Self::Required
        } else {
            Self::Optional
        }
    }
}
