//! The types of fields, items and variants, and the JSON values that a type stands for.

use schemabind_model::graph::{Kinds, NodeId};

use super::{Body, Content, Types};

/// The JSON values that a type stands for: those of some kinds that satisfy all of some nodes, and
/// any of some others.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct ValueSet {
    pub all: Vec<NodeId>,
    /// Empty, or at least two.
    pub any: Vec<NodeId>,
    pub kinds: Kinds,
}

impl ValueSet {
    /// The values that satisfy every node of `all`.
    pub fn of(all: impl IntoIterator<Item = NodeId>) -> Self {
        Self {
            all: all.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Those of the values that are of `kinds`.
    pub fn within(&self, kinds: Kinds) -> Self {
        Self {
            kinds: self.kinds & kinds,
            ..self.clone()
        }
    }

    /// A key that sorts the sets at one place from the widest to the narrowest.
    pub fn narrowness(&self) -> (usize, u32) {
        (self.all.len(), self.kinds.bits().count_zeros())
    }

    /// The values that also satisfy `branch`, which takes the place of `any`.
    pub fn and(&self, branch: NodeId) -> Self {
        Self::of(self.all.iter().copied().chain([branch])).within(self.kinds)
    }
}

/// One of the [`declarations`](super::Types::declarations).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TypeId(pub usize);

/// One of Rust's integer types.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Width {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
}

impl Width {
    /// The least and the greatest value.
    pub fn range(self) -> (i128, i128) {
        match self {
            Self::U8 => (0, u8::MAX.into()),
            Self::U16 => (0, u16::MAX.into()),
            Self::U32 => (0, u32::MAX.into()),
            Self::U64 => (0, u64::MAX.into()),
            Self::I8 => (i8::MIN.into(), i8::MAX.into()),
            Self::I16 => (i16::MIN.into(), i16::MAX.into()),
            Self::I32 => (i32::MIN.into(), i32::MAX.into()),
            Self::I64 => (i64::MIN.into(), i64::MAX.into()),
        }
    }

    pub fn holds(self, integer: i128) -> bool {
        let (least, most) = self.range();
        (least..=most).contains(&integer)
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
    /// `f64`, where a format or a setting asks for it.
    Float,
    String,
    /// A Rust type that the user names. It is converted through serde, and its numbers and strings
    /// are written as these kinds: `Decimal` calls itself a string even where the schema says number.
    Foreign(String, Kinds),
    Declared(TypeId),
    List(Box<Ty>),
    /// A map to this type. Its keys are of a declared type, or else plain strings.
    Map(Box<Ty>, Option<TypeId>),
    Nullable(Box<Ty>),
    Boxed(Box<Ty>),
}

impl Ty {
    /// The type in an `Option` if `is_nullable`, and else itself.
    pub fn nullable_if(self, is_nullable: bool) -> Self {
        if is_nullable {
            Self::Nullable(Box::new(self))
        } else {
            self
        }
    }

    /// What is inside all lists, maps, options and boxes.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(inner)
            | Self::Map(inner, _)
            | Self::Nullable(inner)
            | Self::Boxed(inner) => inner.innermost(),
            _ => self,
        }
    }

    /// The declared type that is inside all those, if it is one.
    pub fn declared(&self) -> Option<TypeId> {
        match self.innermost() {
            Self::Declared(id) => Some(*id),
            _ => None,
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

    /// A form that is equal for equal Rust types, however their values are written.
    pub fn without_kinds(&self) -> Self {
        let around =
            |wrap: fn(Box<Self>) -> Self, inner: &Self| wrap(Box::new(inner.without_kinds()));
        match self {
            Self::Foreign(path, _) => Self::Foreign(path.clone(), Kinds::ANY),
            Self::List(inner) => around(Self::List, inner),
            Self::Map(inner, key) => Self::Map(Box::new(inner.without_kinds()), *key),
            Self::Nullable(inner) => around(Self::Nullable, inner),
            Self::Boxed(inner) => around(Self::Boxed, inner),
            _ => self.clone(),
        }
    }

    /// The kinds of value that it may be written as.
    pub fn written_kinds(&self, types: &Types) -> Kinds {
        match self {
            Self::Any | Self::Foreign(..) => Kinds::ANY,
            Self::Null => Kinds::NULL,
            Self::Bool => Kinds::BOOLEAN,
            Self::Integer(_) => Kinds::PLAIN_INTEGER,
            Self::Number | Self::Float => Kinds::NUMBER,
            Self::String => Kinds::STRING,
            Self::List(_) => Kinds::ARRAY,
            Self::Map(_, _) => Kinds::OBJECT,
            Self::Nullable(inner) => inner.written_kinds(types) | Kinds::NULL,
            Self::Boxed(inner) => inner.written_kinds(types),
            Self::Declared(id) => match &types[*id].body {
                Body::Newtype(inner) => inner.written_kinds(types),
                Body::Text => Kinds::STRING,
                Body::Struct(_) | Body::Part(_) => Kinds::OBJECT,
                Body::Tuple(_) => Kinds::ARRAY,
                Body::Enum(body) => {
                    let mut contents = body.variants.iter().map(|variant| &variant.content);
                    let is_open = contents
                        .any(|it| matches!(it, Content::Payload(Self::Any | Self::Foreign(..))));
                    types[*id].values.kinds | Kinds::ANY.when(is_open)
                }
            },
        }
    }

    pub fn is_foreign(&self) -> bool {
        matches!(self.innermost(), Self::Foreign(..))
    }
}
