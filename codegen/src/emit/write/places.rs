//! The places inside the types that hold JSON values, and the steps of a check that run on each.

use schemabind_model::Value;
use schemabind_model::checks::Step;
use schemabind_model::maps::{HashSet, IndexMap};

use crate::shape::types::{Content, Enum, Member, Struct, Ty, TypeId};

/// A field, a map or a variant of a type, by its name in Rust. That of a newtype is empty.
pub(super) type Place<'a> = (TypeId, &'a str);

/// The values in a place, or those some levels of lists and maps further down.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Values<'a> {
    pub place: Place<'a>,
    /// How many lists and maps of the place are around them.
    pub depth: u8,
    pub ty: &'a Ty,
}

impl<'a> Values<'a> {
    pub fn of(owner: TypeId, name: &'a str, ty: &'a Ty) -> Self {
        Self {
            place: (owner, name),
            depth: 0,
            ty,
        }
    }

    /// The items or entries of these lists or maps.
    pub fn children(self, ty: &'a Ty) -> Self {
        Self {
            depth: self.depth.saturating_add(1),
            ty,
            ..self
        }
    }
}

/// The values that the variants of an enum wrap.
pub(super) fn payloads(owner: TypeId, body: &Enum) -> impl Iterator<Item = Values<'_>> {
    let variants = body.variants.iter();
    variants.filter_map(move |variant| match &variant.content {
        Content::Payload(ty) => Some(Values::of(owner, &variant.name, ty)),
        Content::Unit(_) | Content::Members(_) => None,
    })
}

/// Whether two places of a struct can write the same key. Only the tape finds such a repeat.
pub(super) fn may_repeat_keys(body: &Struct) -> bool {
    body.maps.len() > 1 || body.part.is_some() || has_misfits(body)
}

/// Whether a map may hold a declared key too, for a value that does not fit its field.
fn has_misfits(body: &Struct) -> bool {
    body.members.iter().any(|member| member.may_misfit(false))
}

/// What an object has under some key.
#[derive(Clone, Copy)]
pub(super) enum Property<'a> {
    Constant(&'a Value),
    Required(Values<'a>),
    /// An optional field, or the entries of a map.
    Optional(Values<'a>),
}

impl<'a> Property<'a> {
    pub fn values(self) -> Option<Values<'a>> {
        match self {
            Self::Constant(_) => None,
            Self::Required(values) | Self::Optional(values) => Some(values),
        }
    }
}

/// A struct or a map, as the steps on objects see it. The fields of a struct's part are not in it.
pub(super) struct Properties<'a> {
    declared: IndexMap<&'a str, Property<'a>>,
    maps: Vec<Property<'a>>,
    /// Whether a map may hold a declared key too.
    has_misfits: bool,
}

impl<'a> Properties<'a> {
    pub fn of_struct(owner: TypeId, body: &'a Struct) -> Self {
        let property = |member: &'a Member| match member {
            Member::Constant(_, value) => Property::Constant(value),
            Member::Field(field) if field.required => {
                Property::Required(Values::of(owner, &field.name, &field.ty))
            }
            Member::Field(field) => Property::Optional(Values::of(owner, &field.name, &field.ty)),
        };
        let members = body.members.iter();
        let maps = body.maps.iter();
        Self {
            declared: members.map(|it| (it.key(), property(it))).collect(),
            maps: maps
                .map(|map| Property::Optional(Values::of(owner, &map.name, &map.ty)))
                .collect(),
            has_misfits: has_misfits(body),
        }
    }

    pub fn of_map(entries: Values<'a>) -> Self {
        Self {
            declared: IndexMap::default(),
            maps: vec![Property::Optional(entries)],
            has_misfits: false,
        }
    }

    pub fn properties(&self) -> impl Iterator<Item = Property<'a>> {
        self.declared.values().chain(&self.maps).copied()
    }

    /// Each property that can have `key`.
    pub fn under(&self, key: &str) -> impl Iterator<Item = Property<'a>> {
        let declared = self.declared.get(key);
        let is_in_maps = declared.is_none() || self.has_misfits;
        let maps = self.maps.iter().filter(move |_| is_in_maps);
        declared.into_iter().chain(maps).copied()
    }

    /// Whether every value has `key`.
    pub fn always_has(&self, key: &str) -> bool {
        let declared = self.declared.get(key);
        declared.is_some_and(|property| !matches!(property, Property::Optional(_)))
    }

    /// Each step that `step` may run on a member, with the property that holds that member.
    pub fn member_steps<'s, 'g>(&self, step: &'s Step<'g>) -> Vec<(Property<'a>, &'s Step<'g>)> {
        let under = |key, step| self.under(key).map(move |property| (property, step));
        match step {
            Step::Property { name, step, .. } => under(name, &**step).collect(),
            Step::Members(members) => {
                let named = members.named.iter();
                let mut pairs: Vec<_> = named.flat_map(|(key, step)| under(key, step)).collect();
                let named: HashSet<_> = members.named.iter().map(|(key, _)| *key).collect();
                let unnamed = self
                    .declared
                    .iter()
                    .filter(|(key, _)| !named.contains(*key));
                for property in unnamed.map(|(_, property)| property).chain(&self.maps) {
                    let steps = members.patterns.iter().map(|(_, step)| step);
                    let steps = steps.chain([&members.additional]);
                    pairs.extend(steps.map(|step| (*property, step)));
                }
                pairs
            }
            _ => Vec::new(),
        }
    }
}

/// The keys whose presence `step` asks for.
pub(super) fn wanted_keys<'g>(step: &Step<'g>) -> Vec<&'g str> {
    match step {
        Step::Required(keys) => keys.clone(),
        Step::Members(members) => members.counted.clone(),
        Step::Property {
            name, is_required, ..
        } => Vec::from_iter(is_required.then_some(*name)),
        Step::DependentRequired { trigger, names } => [&[*trigger], &names[..]].concat(),
        Step::RequiredLists { lists, .. } => lists.concat(),
        Step::ByTag { tag, .. } | Step::WrongTag { tag, .. } => vec![tag],
        _ => Vec::new(),
    }
}
