//! Sets of JSON types.

use crate::Value;
use schemabind_core::kind;

use crate::bit_set::bit_set;

/// A set of kinds of JSON value. Numbers fall into three, because drafts differ on `2.0`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Kinds(u8);

bit_set!(Kinds);

impl Kinds {
    /// No value.
    pub const NONE: Self = Self(0);
    /// `null`.
    pub const NULL: Self = Self(kind::NULL);
    /// `true` and `false`.
    pub const BOOLEAN: Self = Self(kind::BOOLEAN);
    /// Numbers written like `2`: the integers of draft 4.
    pub const PLAIN_INTEGER: Self = Self(kind::PLAIN_INTEGER);
    /// Numbers written like `2` or `2.0`: the integers from draft 6 on.
    pub const INTEGER: Self = Self(kind::INTEGER);
    /// Numbers that are not whole.
    pub const FRACTION: Self = Self(kind::FRACTION);
    /// All numbers.
    pub const NUMBER: Self = Self(kind::NUMBER);
    /// Strings.
    pub const STRING: Self = Self(kind::STRING);
    /// Arrays.
    pub const ARRAY: Self = Self(kind::ARRAY);
    /// Objects.
    pub const OBJECT: Self = Self(kind::OBJECT);
    /// Every value.
    pub const ANY: Self = Self(u8::MAX);

    /// Each set that the `type` keyword has a name for; a wider set comes before its parts.
    pub const NAMED: [(&str, Self); 8] = [
        ("null", Self::NULL),
        ("boolean", Self::BOOLEAN),
        ("number", Self::NUMBER),
        ("integer", Self::INTEGER),
        ("integer", Self::PLAIN_INTEGER),
        ("string", Self::STRING),
        ("array", Self::ARRAY),
        ("object", Self::OBJECT),
    ];

    /// The kinds of the values that equal `value`.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::NULL,
            Value::Bool(_) => Self::BOOLEAN,
            Value::Number(number) if !number.is_integer() => Self::FRACTION,
            Value::Number(_) => Self::INTEGER,
            Value::String(_) => Self::STRING,
            Value::Array(_) => Self::ARRAY,
            Value::Object(_) => Self::OBJECT,
        }
    }

    /// The set if `condition` holds, and else the empty one.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Each kind of the set, as a set of its own.
    pub fn each(self) -> impl Iterator<Item = Self> {
        (0..8)
            .map(|bit| Self(1 << bit))
            .filter(move |kind| kind.meets(self))
    }

    /// The set as the runtime spells it: one bit for each kind.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// The values of `type` that together give this set, as far as names go.
    pub fn names(self) -> Vec<&'static str> {
        let mut left = self;
        let mut names = Vec::new();
        for (name, kinds) in Self::NAMED {
            if kinds.within(left) {
                names.push(name);
                left = left - kinds;
            }
        }
        names
    }
}

impl Default for Kinds {
    fn default() -> Self {
        Self::ANY
    }
}
