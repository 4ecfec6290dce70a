//! The types of expressions: CEL's, joined with what the schema says.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Token;
use crate::bit_set::bit_set;
use crate::graph::Kinds;
use crate::rules::declared::TypedFormat;
use crate::rules::view::{Inside, View, Views};

/// A set of CEL's types, without their parameters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct TypeSet(u32);

bit_set!(TypeSet);

/// Each type's name in signatures, and what messages call a value of it, in the order of their bits.
const NAMES: [(&str, &str); 19] = [
    ("bool", "a bool"),
    ("int", "an int"),
    ("uint", "a uint"),
    ("double", "a double"),
    ("string", "a string"),
    ("bytes", "bytes"),
    ("timestamp", "a timestamp"),
    ("duration", "a duration"),
    ("list", "a list"),
    ("map", "a map"),
    ("optional", "an optional"),
    ("type", "a type"),
    ("null", "null"),
    ("url", "a URL"),
    ("ip", "an IP address"),
    ("cidr", "a CIDR"),
    ("quantity", "a quantity"),
    ("semver", "a semantic version"),
    ("format", "a format"),
];

impl TypeSet {
    pub const NONE: Self = Self(0);
    pub const BOOL: Self = Self(1 << 0);
    pub const INT: Self = Self(1 << 1);
    pub const UINT: Self = Self(1 << 2);
    pub const DOUBLE: Self = Self(1 << 3);
    pub const STRING: Self = Self(1 << 4);
    pub const BYTES: Self = Self(1 << 5);
    pub const TIMESTAMP: Self = Self(1 << 6);
    pub const DURATION: Self = Self(1 << 7);
    pub const LIST: Self = Self(1 << 8);
    pub const MAP: Self = Self(1 << 9);
    pub const OPTIONAL: Self = Self(1 << 10);
    pub const TYPE: Self = Self(1 << 11);
    pub const NULL: Self = Self(1 << 12);
    pub const NUMBER: Self = Self(Self::INT.0 | Self::UINT.0 | Self::DOUBLE.0);
    /// The types that `<` takes, which are those up to durations.
    pub const ORDERED: Self = Self(Self::LIST.0 - 1);
    /// Every type that a document has.
    pub const JSON: Self = Self(
        Self::BOOL.0
            | Self::INT.0
            | Self::DOUBLE.0
            | Self::STRING.0
            | Self::LIST.0
            | Self::MAP.0
            | Self::NULL.0,
    );
    /// CEL's `dyn`.
    pub const ALL: Self = Self((1 << NAMES.len()) - 1);

    /// The type of this name in a signature.
    pub fn named(name: &str) -> Option<Self> {
        NAMES
            .iter()
            .position(|(known, _)| *known == name)
            .map(|bit| Self(1 << bit))
    }

    /// Whether it is just `other`, or null.
    pub fn is(self, other: Self) -> bool {
        self - Self::NULL == other
    }

    /// Whether only the document decides among several types other than null.
    pub fn is_open(self) -> bool {
        (self - Self::NULL).0.count_ones() > 1
    }

    /// With every type of number, if it has one: they can be compared.
    pub fn comparable(self) -> Self {
        if self.meets(Self::NUMBER) {
            self | Self::NUMBER
        } else {
            self
        }
    }

    /// "an int or null".
    pub fn described(self) -> String {
        let members = (0..)
            .zip(NAMES)
            .filter(|(bit, _)| self.meets(Self(1 << bit)));
        let names: Vec<_> = members.map(|(_, (_, description))| description).collect();
        match names.split_last() {
            _ if Self::JSON.within(self) => "a value of any type".to_owned(),
            None => "nothing".to_owned(),
            Some((only, [])) => (*only).to_owned(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
        }
    }

    fn of(kinds: Kinds) -> Self {
        let number = match kinds {
            // Where the schema names no type, a number is whichever its use asks for.
            Kinds::ANY => Self::INT | Self::DOUBLE,
            _ if kinds.meets(Kinds::FRACTION) => Self::DOUBLE,
            _ => Self::INT,
        };
        let pairs = [
            (Kinds::NULL, Self::NULL),
            (Kinds::BOOLEAN, Self::BOOL),
            (Kinds::NUMBER, number),
            (Kinds::STRING, Self::STRING),
            (Kinds::ARRAY, Self::LIST),
            (Kinds::OBJECT, Self::MAP),
        ];
        pairs
            .into_iter()
            .filter(|pair| kinds.meets(pair.0))
            .map(|pair| pair.1)
            .collect()
    }
}

/// What an expression may evaluate to: values of a document, values that it computes, or either.
#[derive(Clone)]
pub(super) struct Type {
    pub types: TypeSet,
    /// The values of a document.
    pub view: View,
    /// The format of the strings among those, if they all have it and have not yet been read by it.
    pub format: Option<TypedFormat>,
    /// The types of the computed values.
    pub computed: TypeSet,
    /// What the computed lists, maps and optionals hold.
    pub inner: Option<Rc<Type>>,
    /// The types of the keys, if it is a map.
    pub keys: TypeSet,
    /// The string literals among the computed values, by where they start.
    pub literals: BTreeMap<usize, Rc<(String, Token)>>,
}

impl Type {
    pub fn computed(types: TypeSet) -> Self {
        let keys = if types.meets(TypeSet::MAP) {
            TypeSet::STRING
        } else {
            TypeSet::NONE
        };
        Self {
            types,
            view: View::NOTHING,
            format: None,
            computed: types,
            inner: None,
            keys,
            literals: BTreeMap::new(),
        }
    }

    /// The type of what never has a value, such as an item of the empty list.
    pub fn never() -> Self {
        Self::computed(TypeSet::NONE)
    }

    /// CEL's `dyn`.
    pub fn any() -> Self {
        Self {
            keys: TypeSet::ALL,
            ..Self::computed(TypeSet::ALL)
        }
    }

    pub fn holding(types: TypeSet, inner: Self) -> Self {
        Self {
            inner: Some(Rc::new(inner)),
            ..Self::computed(types)
        }
    }

    pub fn declared(view: View, views: &mut Views) -> Self {
        let declared = views.declared(view);
        let types = TypeSet::of(declared.expected());
        let format = declared.format.filter(|_| types.meets(TypeSet::STRING));
        Self {
            view,
            format,
            computed: TypeSet::NONE,
            ..Self::computed(types)
        }
    }

    /// The type of a value that has one of the two.
    pub fn or(mut self, other: &Self, views: &mut Views) -> Self {
        let format = self.format.or(other.format);
        let has_it = |one: &Self| one.format == format || !one.types.meets(TypeSet::STRING);
        self.literals.extend(other.literals.clone());
        Self {
            format: format.filter(|_| has_it(&self) && has_it(other)),
            types: self.types | other.types,
            view: views.either([self.view, other.view]),
            computed: self.computed | other.computed,
            inner: match (self.inner, &other.inner) {
                (Some(mine), Some(theirs)) => {
                    Some(Rc::new(Rc::unwrap_or_clone(mine).or(theirs, views)))
                }
                (mine, theirs) => mine.or(theirs.clone()),
            },
            keys: self.keys | other.keys,
            literals: self.literals,
        }
    }

    /// The type of what `way` leads to in a list or map.
    pub fn inside(&self, way: &Inside, views: &mut Views) -> Self {
        let declared = Self::declared(views.inside(self.view, way), views);
        match &self.inner {
            _ if self.computed == TypeSet::ALL => Self::any(),
            Some(inner) => declared.or(inner, views),
            None => declared,
        }
    }

    /// The type of the items of a list, or of what an optional holds.
    pub fn items(&self, views: &mut Views) -> Self {
        if self.types.meets(TypeSet::LIST | TypeSet::OPTIONAL) {
            self.inside(&Inside::Items, views)
        } else {
            Self::never()
        }
    }

    /// The type of the items of a list and the values of a map.
    pub fn children(&self, views: &mut Views) -> Self {
        let items = self.items(views);
        if self.types.meets(TypeSet::MAP) {
            items.or(&self.inside(&Inside::Members, views), views)
        } else {
            items
        }
    }

    /// The type of what a macro goes through, and `in` looks among: items or keys.
    pub fn elements(&self, views: &mut Views) -> Self {
        self.items(views).or(&Self::computed(self.keys), views)
    }

    /// Whether its numbers come from a document that may spell them more exactly than a double is.
    pub fn rounds(&self) -> bool {
        self.types & TypeSet::NUMBER == TypeSet::DOUBLE && self.view != View::NOTHING
    }
}
