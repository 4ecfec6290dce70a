//! What formulas are made of.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Not;
use std::rc::Rc;
use std::sync::LazyLock;

use foldhash::fast::{FixedState, RandomState};
use indexmap::IndexSet;
use schemabind::{Number, Value};
use schemabind_model::graph::Kinds;

/// Numbers written like `2.0`.
pub static WHOLE_FLOAT: LazyLock<Kinds> = LazyLock::new(|| Kinds::INTEGER - Kinds::PLAIN_INTEGER);

/// The one kind that a value has, as it is written.
pub fn kind_of(value: &Value) -> Kinds {
    match value {
        Value::Null => Kinds::NULL,
        Value::Bool(_) => Kinds::BOOLEAN,
        Value::Number(number) if number.is_integer_literal() => Kinds::PLAIN_INTEGER,
        Value::Number(number) if number.is_integer() => *WHOLE_FLOAT,
        Value::Number(_) => Kinds::FRACTION,
        Value::String(_) => Kinds::STRING,
        Value::Array(_) => Kinds::ARRAY,
        Value::Object(_) => Kinds::OBJECT,
    }
}

/// A term, affirmed or denied: the number of the term, then one bit that is set for a denial.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Formula(usize);

impl Formula {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub(super) fn of(index: usize) -> Self {
        Self(index << 1)
    }

    /// The number of its term.
    pub fn index(self) -> usize {
        self.0 >> 1
    }

    pub fn affirms(self) -> bool {
        self.0 & 1 == 0
    }

    /// Itself if `kept`, or else its negation.
    pub fn signed(self, kept: bool) -> Self {
        if kept { self } else { !self }
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A statement about a value. One about a kind of value is false for every other kind.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Term {
    All(Rc<[Formula]>),
    /// Stands for another formula; see [`super::Logic::slot`].
    Slot(usize),
    Kind(Kinds),
    /// The value is one of these.
    Listed(Rc<Scalars>),

    AtLeast(Number),
    Above(Number),
    MultipleOf(Number),

    MinLength(u64),
    /// By the number that [`super::Logic::pattern_number`] gave it.
    Pattern(usize),
    /// One of [`super::formats::FORMATS`].
    Format(usize),

    MinItems(u64),
    /// The item at this position, if there is one, satisfies the formula.
    Item(usize, Formula),
    /// At least `least` of the items from position `from` on satisfy `of`.
    Count {
        from: usize,
        least: u64,
        of: Formula,
    },
    Unique,

    MinProperties(u64),
    Has(Rc<str>),
    /// The member of this name, if there is one, satisfies the formula.
    Member(Rc<str>, Formula),
    /// Each member whose key satisfies `keys` has a value that satisfies `values`.
    Every {
        keys: Formula,
        values: Formula,
    },
}

impl Term {
    /// The kinds of value for which it can hold.
    pub fn kinds(&self) -> Kinds {
        match self {
            Self::All(_) | Self::Slot(_) => Kinds::ANY,
            Self::Kind(kinds) => *kinds,
            Self::Listed(scalars) => scalars.kinds,
            Self::AtLeast(_) | Self::Above(_) | Self::MultipleOf(_) => Kinds::NUMBER,
            Self::MinLength(_) | Self::Pattern(_) | Self::Format(_) => Kinds::STRING,
            Self::MinItems(_) | Self::Item(..) | Self::Count { .. } | Self::Unique => Kinds::ARRAY,
            Self::MinProperties(_) | Self::Has(_) | Self::Member(..) | Self::Every { .. } => {
                Kinds::OBJECT
            }
        }
    }
}

/// A set of values that are neither arrays nor objects, in which `1` is `1.0`.
#[derive(Debug, PartialEq, Eq)]
pub struct Scalars {
    pub values: IndexSet<Value, RandomState>,
    kinds: Kinds,
}

impl Scalars {
    pub(super) fn new(listed: Vec<&Value>) -> Self {
        // A whole number is listed in both its spellings.
        let kinds = listed.iter().map(|value| match kind_of(value) {
            kind if kind.meets(Kinds::INTEGER) => Kinds::INTEGER,
            kind => kind,
        });
        Self {
            kinds: kinds.collect(),
            values: listed.into_iter().cloned().collect(),
        }
    }
}

/// The order of the values does not count.
impl Hash for Scalars {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let hash = |value| FixedState::default().hash_one(value);
        state.write_u64(self.values.iter().map(hash).fold(0, u64::wrapping_add));
    }
}
