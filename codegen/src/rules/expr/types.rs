//! The types of expressions: CEL's, joined with what the schema says.

use std::collections::BTreeMap;
use std::ops::{BitAnd, BitOr};
use std::rc::Rc;

use super::syntax::Mark;
use crate::rules::view::{Inside, View, Views};
use schemabind_model::graph::Kinds;

/// A set of CEL's types, without their parameters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Sorts(u8);

impl Sorts {
    pub const NONE: Self = Self(0);
    pub const BOOL: Self = Self(1);
    pub const INT: Self = Self(2);
    pub const DOUBLE: Self = Self(4);
    pub const STRING: Self = Self(8);
    pub const TIME: Self = Self(16);
    pub const LIST: Self = Self(32);
    pub const MAP: Self = Self(64);
    pub const NULL: Self = Self(128);
    pub const NUMBER: Self = Self(2 | 4);
    /// Every type that a document has.
    pub const JSON: Self = Self(!16);

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// With both types of number, if it has one: they can be compared.
    pub fn comparable(self) -> Self {
        if self.meets(Self::NUMBER) {
            self | Self::NUMBER
        } else {
            self
        }
    }

    /// "an int or null".
    pub fn described(self) -> String {
        const NAMES: [&str; 8] = [
            "a bool",
            "an int",
            "a double",
            "a string",
            "a timestamp",
            "a list",
            "a map",
            "null",
        ];
        let names: Vec<_> = (0..)
            .zip(NAMES)
            .filter(|(bit, _)| self.meets(Self(1 << bit)))
            .map(|(_, name)| name)
            .collect();
        match names.split_last() {
            _ if self & Self::JSON == Self::JSON => "a value of any type".to_owned(),
            None => "nothing".to_owned(),
            Some((only, [])) => (*only).to_owned(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
        }
    }

    fn of(kinds: Kinds) -> Self {
        let number = match kinds {
            // Where the schema names no type, a number is whichever its use asks for.
            Kinds::ANY => Self::NUMBER,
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
            .fold(Self::NONE, |sorts, pair| sorts | pair.1)
    }
}

impl BitOr for Sorts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Sorts {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// What an expression may evaluate to: values of a document, values that it computes, or either.
#[derive(Clone)]
pub(super) struct Type {
    pub sorts: Sorts,
    /// The values of a document.
    pub view: View,
    /// Whether the strings among those are declared to be `date-time`.
    pub date_time: bool,
    /// The sorts of the computed values.
    pub computed: Sorts,
    /// The items of the computed lists and the values of the computed maps.
    pub inner: Option<Rc<Type>>,
    /// The string literals among the computed values, by where they start.
    pub literals: BTreeMap<usize, Rc<(String, Mark)>>,
}

impl Type {
    pub fn computed(sorts: Sorts) -> Self {
        Self {
            sorts,
            view: View::NOTHING,
            date_time: false,
            computed: sorts,
            inner: None,
            literals: BTreeMap::new(),
        }
    }

    pub fn holding(sorts: Sorts, inner: Self) -> Self {
        Self {
            inner: Some(Rc::new(inner)),
            ..Self::computed(sorts)
        }
    }

    pub fn declared(view: View, views: &mut Views) -> Self {
        let facts = views.facts(view);
        Self {
            sorts: Sorts::of(facts.expected()),
            view,
            date_time: facts.date_time,
            ..Self::computed(Sorts::NONE)
        }
    }

    /// The type of a value that has one of the two.
    pub fn or(mut self, other: &Self, views: &mut Views) -> Self {
        let dated = |one: &Self| one.date_time || !one.sorts.meets(Sorts::STRING);
        self.literals.extend(other.literals.clone());
        Self {
            date_time: (self.date_time || other.date_time) && dated(&self) && dated(other),
            sorts: self.sorts | other.sorts,
            view: views.either([self.view, other.view]),
            computed: self.computed | other.computed,
            inner: match (self.inner, &other.inner) {
                (Some(mine), Some(theirs)) => {
                    Some(Rc::new(Rc::unwrap_or_clone(mine).or(theirs, views)))
                }
                (mine, theirs) => mine.or(theirs.clone()),
            },
            literals: self.literals,
        }
    }

    /// The type of what `way` leads to in a list or map.
    pub fn inside(&self, way: &Inside, views: &mut Views) -> Self {
        let declared = Self::declared(views.inside(self.view, way), views);
        match &self.inner {
            Some(inner) => declared.or(inner, views),
            None => declared,
        }
    }

    /// The type of what a macro goes through, and `in` looks among: items or keys.
    pub fn elements(&self, views: &mut Views) -> Self {
        let items = if self.sorts.meets(Sorts::LIST) {
            self.inside(&Inside::Items, views)
        } else {
            Self::computed(Sorts::NONE)
        };
        if self.sorts.meets(Sorts::MAP) {
            items.or(&Self::computed(Sorts::STRING), views)
        } else {
            items
        }
    }

    /// The items of an empty list have no type, and so suit any use.
    pub fn usable(self) -> Self {
        if self.sorts == Sorts::NONE {
            Self::computed(Sorts::JSON)
        } else {
            self
        }
    }

    /// Whether its numbers come from a document that may spell them more exactly than a double is.
    pub fn rounds(&self) -> bool {
        self.sorts & Sorts::NUMBER == Sorts::DOUBLE && self.view != View::NOTHING
    }
}
