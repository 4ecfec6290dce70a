//! Walks the types that a declaration holds.

use schemabind_model::graph::NodeId;

use super::{Body, Content, Member, Ty, fields, fields_mut};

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
