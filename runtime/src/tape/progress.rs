//! What is noted about a tape while it is checked and read.
//!
//! What most documents need has a field here. The layers above keep all else in *notes* of their
//! own types, which are made on first use.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell, RefMut};

use super::Word;

/// The counts of this many tokens need no allocation.
const INLINE_TOKENS: usize = 64;

pub(crate) struct Progress {
    pub mode: Cell<Mode>,
    pub excused: Cell<Excused>,
    pub violations: RefCell<Vec<RawViolation>>,
    /// Whether more violations have been found than an error lists.
    pub is_full: Cell<bool>,
    pub secrets: Cell<Option<SecretsRoot>>,
    /// The memory that wide values have taken, or `None` once that is past its limit.
    pub bytes_granted: Cell<Option<usize>>,
    /// Whether a number has been rounded to a float.
    pub has_rounded: Cell<bool>,
    first_visits: [Cell<u8>; INLINE_TOKENS],
    all_visits: OnceCell<Box<[Cell<u8>]>>,
    tokens: usize,
    notes: RefCell<Vec<Box<dyn Any>>>,
}

/// What a failed keyword does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    /// It ends the check and says nothing.
    Trial,
    /// It is counted, to compare the branches of a failed union.
    Tally,
    /// It becomes a violation.
    Report,
}

/// The failed keywords that a report leaves out, besides those of unchanged values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Excused {
    Nothing,
    /// The check runs only for what it notes, and must reach every value.
    All,
    /// All but the keys that an object does not allow.
    AllButUnknownKeys,
}

/// A violation whose pointer and line are not yet worked out.
#[derive(PartialEq)]
pub(crate) struct RawViolation {
    pub token: usize,
    pub keyword: &'static str,
    pub at: &'static str,
    pub message: String,
    pub property: Option<String>,
}

/// For each subschema that has a secret somewhere under it, the ways there.
pub type Secrets = &'static [&'static [SecretLink]];

/// One way from a subschema towards a secret. The last number is an index into the [`Secrets`].
#[derive(Debug, Clone, Copy)]
pub enum SecretLink {
    /// The value itself is secret, with all that is inside it.
    Secret,
    /// Another subschema may apply to the same value.
    InPlace(usize),
    /// To the member with this key.
    Member(Word, usize),
    /// To the members with none of these keys.
    OtherMembers(&'static [Word], usize),
    /// To the item at this position.
    Item(usize, usize),
    /// To the items from this position on.
    ItemsFrom(usize, usize),
}

/// Where the table starts to apply.
#[derive(Clone, Copy)]
pub(crate) struct SecretsRoot {
    pub table: Secrets,
    pub entries: &'static [usize],
    pub token: usize,
}

impl Progress {
    #[inline]
    pub(super) fn new(tokens: usize) -> Self {
        Self {
            mode: Cell::new(Mode::Report),
            excused: Cell::new(Excused::Nothing),
            violations: RefCell::default(),
            is_full: Cell::new(false),
            secrets: Cell::new(None),
            bytes_granted: Cell::new(Some(0)),
            has_rounded: Cell::new(false),
            first_visits: [const { Cell::new(0) }; _],
            all_visits: OnceCell::new(),
            tokens,
            notes: RefCell::default(),
        }
    }

    #[inline]
    pub fn is_clean(&self) -> bool {
        self.violations.borrow().is_empty()
    }

    pub fn take_violations(&self) -> Vec<RawViolation> {
        self.is_full.set(false);
        self.violations.take()
    }

    /// How many shared checks have run on a token.
    #[inline]
    pub fn visits(&self, token: usize) -> &Cell<u8> {
        let all = || {
            self.all_visits
                .get_or_init(|| vec![Cell::new(0); self.tokens].into())
        };
        self.first_visits
            .get(token)
            .unwrap_or_else(|| &all()[token])
    }

    #[inline]
    pub fn has_notes(&self) -> bool {
        !self.notes.borrow().is_empty()
    }

    /// The notes of type `T`, if there are any. Only one type can be borrowed at a time.
    pub fn existing_notes<T: Any>(&self) -> Option<RefMut<'_, T>> {
        let notes = self.notes.borrow_mut();
        RefMut::filter_map(notes, |all| all.iter_mut().find_map(|it| it.downcast_mut())).ok()
    }

    /// The same, starting with empty ones.
    pub fn notes<T: Any + Default>(&self) -> RefMut<'_, T> {
        self.existing_notes().unwrap_or_else(|| {
            self.notes.borrow_mut().push(Box::<T>::default());
            self.existing_notes().expect("they were just added")
        })
    }

    /// Takes out the notes of type `T`.
    pub fn take_notes<T: Any + Default>(&self) -> T {
        let notes = self.existing_notes();
        notes.map_or_else(T::default, |mut it| std::mem::take(&mut it))
    }
}
