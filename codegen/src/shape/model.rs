//! The Rust types of a project, as plain data.

use serde_json::Value;

use schemabind_model::graph::{Kinds, NodeId, PatternId};

/// The values of some kinds that satisfy all of some nodes, and any of some others.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Subject {
    pub all: Vec<NodeId>,
    /// Empty, or at least two.
    pub any: Vec<NodeId>,
    pub kinds: Kinds,
}

impl Subject {
    pub fn of(all: impl IntoIterator<Item = NodeId>) -> Self {
        Self {
            all: all.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn within(&self, kinds: Kinds) -> Self {
        Self {
            kinds: self.kinds & kinds,
            ..self.clone()
        }
    }

    /// The values that also satisfy `branch`, which takes the place of `any`.
    pub fn and(&self, branch: NodeId) -> Self {
        Self::of(self.all.iter().copied().chain([branch])).within(self.kinds)
    }
}

/// One of the [`Model::types`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TypeId(pub usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Width {
    U8,
    U16,
    U32,
    U64,
    I32,
    I64,
}

impl Width {
    pub fn holds(self, integer: i128) -> bool {
        match self {
            Self::U8 => u8::try_from(integer).is_ok(),
            Self::U16 => u16::try_from(integer).is_ok(),
            Self::U32 => u32::try_from(integer).is_ok(),
            Self::U64 => u64::try_from(integer).is_ok(),
            Self::I32 => i32::try_from(integer).is_ok(),
            Self::I64 => i64::try_from(integer).is_ok(),
        }
    }
}

/// The type of a field, item or variant.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    Any,
    Null,
    Bool,
    Integer(Width),
    Number,
    String,
    /// A Rust type that the user names. It is converted through serde.
    Foreign(String),
    Declared(TypeId),
    List(Box<Ty>),
    Map(Box<Ty>),
    Nullable(Box<Ty>),
    Boxed(Box<Ty>),
}

impl Ty {
    /// What is inside all lists, maps, options and boxes.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::Nullable(inner) | Self::Boxed(inner) => {
                inner.innermost()
            }
            _ => self,
        }
    }

    /// The type without its box, if it has one.
    pub fn unboxed(&self) -> &Self {
        if let Self::Boxed(inner) = self {
            inner
        } else {
            self
        }
    }

    pub fn is_foreign(&self) -> bool {
        matches!(self.innermost(), Self::Foreign(_))
    }
}

pub(crate) struct Model {
    /// The names of the modules: one for each root, then perhaps one for what they share.
    pub modules: Vec<String>,
    pub types: Vec<Declaration>,
    /// For each root, the type of its context.
    pub contexts: Vec<Option<TypeId>>,
}

impl std::ops::Index<TypeId> for Model {
    type Output = Declaration;

    fn index(&self, id: TypeId) -> &Declaration {
        &self.types[id.0]
    }
}

/// A generated type. It can hold every value of its subject without loss.
pub(crate) struct Declaration {
    pub name: String,
    pub module: usize,
    pub subject: Subject,
    /// The subschema that it is named and documented after.
    pub home: Option<NodeId>,
    pub body: Body,
    pub traits: Traits,
    pub extras: Extras,
}

pub(crate) enum Body {
    Newtype(Ty),
    /// A string that only a check can make.
    Text,
    Struct(Struct),
    Tuple(Tuple),
    Enum(Enum),
    /// The properties of a struct that depend on a union's branch. It is no JSON value of its own.
    Part(Enum),
}

/// The traits to derive, beyond those that every type has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    pub copy: bool,
    pub eq: bool,
    pub hash: bool,
    pub ord: bool,
    pub default: bool,
}

/// What the settings add to a type.
#[derive(Default)]
pub(crate) struct Extras {
    pub derives: Vec<String>,
    pub attributes: Vec<String>,
    pub non_exhaustive: bool,
    /// The name of its builder.
    pub builder: Option<String>,
}

pub(crate) struct Struct {
    pub members: Vec<Member>,
    /// The name and type of the field that holds a [`Body::Part`].
    pub part: Option<(String, Ty)>,
    /// The last takes every key that is left.
    pub maps: Vec<Entries>,
}

impl Struct {
    /// The name and type of each field that a constructor must be given.
    pub fn required(&self) -> Vec<(&str, &Ty)> {
        let required = fields(&self.members).filter(|field| field.required);
        let required = required.map(|field| (&*field.name, &field.ty));
        let part = self.part.iter().map(|(name, ty)| (&**name, ty));
        required.chain(part).collect()
    }

    /// Whether two of them take the same type, so that a call of `new` could mix them up.
    pub fn has_alike_arguments(&self) -> bool {
        let mut seen = schemabind_model::maps::HashSet::default();
        self.required()
            .iter()
            .any(|(_, ty)| !seen.insert(ty.unboxed()))
    }
}

pub(crate) enum Member {
    /// A required property that has only one value, and so no field.
    Constant(String, Value),
    Field(Field),
}

impl Member {
    pub fn key(&self) -> &str {
        match self {
            Self::Constant(key, _) | Self::Field(Field { key, .. }) => key,
        }
    }

    pub fn guard(&self) -> &[NodeId] {
        match self {
            Self::Constant(..) => &[],
            Self::Field(field) => &field.guard,
        }
    }
}

pub(crate) fn fields(members: &[Member]) -> impl Iterator<Item = &Field> {
    members.iter().filter_map(|member| {
        if let Member::Field(field) = member {
            Some(field)
        } else {
            None
        }
    })
}

pub(crate) fn fields_mut(members: &mut [Member]) -> impl Iterator<Item = &mut Field> {
    members.iter_mut().filter_map(|member| {
        if let Member::Field(field) = member {
            Some(field)
        } else {
            None
        }
    })
}

pub(crate) struct Field {
    pub key: String,
    pub name: String,
    pub ty: Ty,
    pub required: bool,
    /// For a property that only conditions declare: the field holds a value that fits one of these.
    /// Any other value goes to the maps.
    pub guard: Vec<NodeId>,
    /// The subschemas that describe it, the most specific first.
    pub described_by: Vec<NodeId>,
    pub default: Option<Value>,
}

/// A map of the properties that have no field.
pub(crate) struct Entries {
    pub name: String,
    /// Empty for the keys that match no pattern.
    pub patterns: Vec<PatternId>,
    pub ty: Ty,
}

pub(crate) struct Tuple {
    pub items: Vec<Ty>,
    /// How many of the items are always there.
    pub required: usize,
    /// The type of each further item, if there may be any.
    pub rest: Option<Ty>,
}

pub(crate) struct Enum {
    pub variants: Vec<Variant>,
    /// The property that [`Arm::tags`] are values of.
    pub tag: Option<String>,
    /// Tried in order, after the unit variants. The last always applies.
    pub arms: Vec<Arm>,
}

impl Enum {
    /// The value of each variant, if all are units.
    pub fn units(&self) -> Option<Vec<&Value>> {
        self.variants.iter().map(Variant::unit).collect()
    }
}

pub(crate) struct Variant {
    pub name: String,
    pub described_by: Option<NodeId>,
    pub content: Content,
}

impl Variant {
    pub fn unit(&self) -> Option<&Value> {
        if let Content::Unit(value) = &self.content {
            Some(value)
        } else {
            None
        }
    }
}

pub(crate) enum Content {
    Unit(Value),
    Payload(Ty),
    Members(Vec<Member>),
}

/// How a valid value is recognised as one variant. Only what later arms leave in doubt is asked.
pub(crate) struct Arm {
    pub variant: usize,
    pub kinds: Option<Kinds>,
    /// The tag is one of these, if there are any.
    pub tags: Vec<String>,
    /// This property is there.
    pub key: Option<String>,
    /// The value fits all nodes of one of these lists, if there are any.
    pub fits: Vec<Vec<NodeId>>,
}

impl Body {
    /// Calls `visit` with each type that it holds, and how it holds it.
    pub fn visit(&mut self, mut visit: impl FnMut(&mut Ty, Slot)) {
        fn members(members: &mut [Member], visit: &mut impl FnMut(&mut Ty, Slot)) {
            for field in fields_mut(members) {
                visit(
                    &mut field.ty,
                    if field.required {
                        Slot::Required
                    } else {
                        Slot::Optional
                    },
                );
            }
        }
        match self {
            Self::Text => {}
            Self::Newtype(ty) => visit(ty, Slot::Whole),
            Self::Struct(body) => {
                members(&mut body.members, &mut visit);
                body.part
                    .iter_mut()
                    .for_each(|(_, ty)| visit(ty, Slot::Whole));
                body.maps
                    .iter_mut()
                    .for_each(|map| visit(&mut map.ty, Slot::Entry));
            }
            Self::Tuple(body) => {
                for (position, ty) in body.items.iter_mut().enumerate() {
                    visit(
                        ty,
                        if position < body.required {
                            Slot::Required
                        } else {
                            Slot::Optional
                        },
                    );
                }
                body.rest.iter_mut().for_each(|ty| visit(ty, Slot::Item));
            }
            Self::Enum(body) | Self::Part(body) => {
                for variant in &mut body.variants {
                    match &mut variant.content {
                        Content::Unit(_) => {}
                        Content::Payload(ty) => visit(ty, Slot::Payload),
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
    Optional,
    Payload,
    /// As the same JSON value as its holder.
    Whole,
    /// In a map.
    Entry,
    /// In a list.
    Item,
}
