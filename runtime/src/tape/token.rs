//! One value of a document, with the key that it stands under.
//!
//! A token takes 24 bytes. What `payload` and `detail` mean depends on its `kind`:
//!
//! ```text
//! 0               8               16      18      19       20     22     23
//! ┌───────────────┬───────────────┬───────┬───────┬────────┬──────┬──────┬────────┐
//! │ payload       │ key's span    │ key's │ key's │ source │ word │ kind │ detail │
//! │ low  │ high   │ start │ len   │ word  │ store │        │      │      │        │
//! └───────────────┴───────────────┴───────┴───────┴────────┴──────┴──────┴────────┘
//!
//! kind               payload (low, high)             detail
//! null               0                               0
//! boolean            0 or 1                          0
//! string             start, length                   the store that holds its bytes
//! number             its digits as an i64            how many of them follow the point
//!                    the bits of a double            DOUBLE
//!                    an index of the long numbers    LONG
//! closed container   its tokens, its children        the kinds of its children
//! open container     see `containers`                see `containers`
//! ```

use std::cell::Cell;
use std::hint::cold_path;

use super::vocabulary::{NOT_LOOKED_UP, OTHER, Word};
use crate::number::{Decimal, Num, Number, POWERS_OF_TEN};

pub use schemabind_core::kind;

/// Where the bytes of a string or key are kept.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Store {
    /// The text that was read.
    Input,
    /// The tape's own buffer: for strings with escapes, and for input that is not text.
    Scratch,
    /// The vocabulary.
    Words,
}

/// A stretch of a [`Store`]. Like [`Key`], it is just two integers, so that it is passed in registers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Span {
    /// The start in the low half, the length in the high half. No store reaches 4 GiB.
    bounds: u64,
    store: u8,
}

impl Span {
    #[inline(always)]
    pub fn new(store: Store, start: usize, len: usize) -> Self {
        Self {
            bounds: start as u64 | (len as u64) << 32,
            store: store as u8,
        }
    }

    pub fn is_in(self, store: Store) -> bool {
        self.store == store as u8
    }

    #[inline]
    pub fn start(self) -> usize {
        self.bounds as u32 as usize
    }

    #[inline]
    pub fn end(self) -> usize {
        self.start() + (self.bounds >> 32) as usize
    }
}

/// The key of a member. An item has an empty one, which starts where the item does in the input.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Key {
    bounds: u64,
    word_and_store: u32,
}

impl Key {
    /// In place of a store: the token is not on the tape, and stands for the key of the token at its start.
    const OF_TOKEN: u32 = 3 << 16;

    #[inline(always)]
    pub fn new(word: Word, text: Span) -> Self {
        Self {
            bounds: text.bounds,
            word_and_store: u32::from(word) | u32::from(text.store) << 16,
        }
    }

    #[inline(always)]
    pub fn none(offset: usize) -> Self {
        Self::new(OTHER, Span::new(Store::Input, offset, 0))
    }
}

/// The `detail` of a number that is a double.
const DOUBLE: u8 = u8::MAX;
/// The `detail` of a number that does not fit in its token.
const LONG: u8 = u8::MAX - 1;

#[derive(Debug, Clone)]
pub(crate) struct Token {
    payload: u64,
    key_bounds: u64,
    key_word_and_store: u32,
    /// The word that a string spells. It is looked up on first use, since most strings are never
    /// compared with anything. For any other value it is `OTHER`.
    pub word: Cell<Word>,
    /// One bit of [`kind`], or none for a value that is absent.
    pub kind: u8,
    detail: u8,
}

impl Token {
    #[inline(always)]
    pub fn new(kind: u8, payload: u64, key: Key) -> Self {
        Self {
            payload,
            key_bounds: key.bounds,
            key_word_and_store: key.word_and_store,
            word: Cell::new(OTHER),
            kind,
            detail: 0,
        }
    }

    #[inline(always)]
    pub fn string(text: Span, key: Key) -> Self {
        Self {
            detail: text.store,
            word: Cell::new(NOT_LOOKED_UP),
            ..Self::new(kind::STRING, text.bounds, key)
        }
    }

    /// The key of this token, which is at `index`, as a string value.
    #[inline]
    pub fn key_as_value(&self, index: usize) -> Self {
        let origin = Key {
            bounds: index as u64,
            word_and_store: Key::OF_TOKEN,
        };
        Self {
            word: Cell::new(self.key_word()),
            ..Self::string(self.key(), origin)
        }
    }

    /// The index of the token whose key it stands for, if it does.
    #[inline]
    pub fn key_owner(&self) -> Option<usize> {
        (self.key_word_and_store == Key::OF_TOKEN).then_some(self.key_bounds as usize)
    }

    #[inline]
    pub fn key_word(&self) -> Word {
        self.key_word_and_store as Word
    }

    #[inline(always)]
    pub fn integer(int: i64, key: Key) -> Self {
        Self::new(kind::PLAIN_INTEGER, int as u64, key)
    }

    /// `digits`, with a point before the last `fraction_len` of them, which are 1 to 18.
    #[inline(always)]
    pub fn decimal(digits: i64, fraction_len: u8, key: Key) -> Self {
        // The last digit nearly always decides, which spares the division.
        let is_whole =
            digits % 10 == 0 && digits % POWERS_OF_TEN[usize::from(fraction_len)] as i64 == 0;
        let kind = if is_whole {
            kind::WHOLE_FLOAT
        } else {
            kind::FRACTION
        };
        Self {
            detail: fraction_len,
            ..Self::new(kind, digits as u64, key)
        }
    }

    #[inline]
    pub fn double(float: f64, key: Key) -> Self {
        let kind = kind_of(Number(Num::Float(float)));
        Self {
            detail: DOUBLE,
            ..Self::new(kind, float.to_bits(), key)
        }
    }

    /// For `number`, which stands at `index` among the tape's long numbers.
    pub fn long_number(number: Number, index: usize, key: Key) -> Self {
        Self {
            detail: LONG,
            ..Self::new(kind_of(number), index as u64, key)
        }
    }

    /// Notes which known type has written it, if it is a string or a short number.
    #[inline]
    pub fn set_source(&mut self, source: u8) {
        if self.kind == kind::STRING || (self.kind & kind::NUMBER != 0 && self.detail < LONG) {
            self.key_word_and_store |= u32::from(source) << 24;
        }
    }

    #[inline]
    pub fn source(&self) -> u8 {
        (self.key_word_and_store >> 24) as u8
    }

    /// Swaps the halves of a container's payload.
    #[inline]
    pub fn replace_halves(&mut self, low: usize, high: usize) -> (usize, usize) {
        let old = std::mem::replace(&mut self.payload, low as u32 as u64 | (high as u64) << 32);
        (old as u32 as usize, (old >> 32) as usize)
    }

    /// Swaps the set of kinds that a container holds.
    #[inline]
    pub fn replace_kinds(&mut self, kinds: u8) -> u8 {
        std::mem::replace(&mut self.detail, kinds)
    }

    #[inline]
    pub fn child_kinds(&self) -> u8 {
        self.detail
    }

    /// Notes that an open object may have a repeated key. It has no other use for its `word`.
    #[inline]
    pub fn set_repeat_flag(&mut self) {
        self.word.set(NOT_LOOKED_UP);
    }

    /// Clears the flag, and returns whether it was set.
    #[inline]
    pub fn take_repeat_flag(&mut self) -> bool {
        self.word.replace(OTHER) != OTHER
    }

    /// How many tokens the value takes.
    #[inline]
    pub fn size(&self) -> usize {
        if self.kind >= kind::ARRAY {
            self.payload as u32 as usize
        } else {
            1
        }
    }

    /// The children of a container, or the bytes of a string.
    #[inline]
    pub fn len(&self) -> usize {
        (self.payload >> 32) as usize
    }

    #[inline]
    pub fn text(&self) -> Span {
        Span {
            bounds: self.payload,
            store: self.detail,
        }
    }

    #[inline]
    pub fn key(&self) -> Span {
        Span {
            bounds: self.key_bounds,
            store: (self.key_word_and_store >> 16) as u8,
        }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        self.kind == kind::BOOLEAN && self.payload != 0
    }

    #[inline(always)]
    pub fn as_number(&self, long_numbers: &[Number]) -> Option<Number> {
        if self.kind & kind::NUMBER == 0 {
            return None;
        }
        let digits = self.payload as i64;
        Some(Number(match self.detail {
            0 => Num::Int(digits),
            DOUBLE => Num::Float(f64::from_bits(self.payload)),
            LONG => return long_numbers.get(self.payload as usize).copied(),
            fraction_len => Num::Decimal(Decimal::with_point(
                digits < 0,
                digits.unsigned_abs().into(),
                fraction_len,
            )),
        }))
    }
}

#[inline]
fn kind_of(number: Number) -> u8 {
    if number.is_integer_literal() {
        kind::PLAIN_INTEGER
    } else if number.is_integer() {
        kind::WHOLE_FLOAT
    } else {
        kind::FRACTION
    }
}

/// The contents of each [`Store`]. With an empty fourth, two bits pick one without a check.
#[derive(Clone, Copy)]
pub(crate) struct Stores<'a>(pub [&'a str; 4]);

impl<'a> Stores<'a> {
    /// The store that `span` is a part of.
    #[inline]
    pub fn whole(&self, span: Span) -> &'a str {
        self.0[usize::from(span.store & 3)]
    }

    #[inline]
    #[allow(unsafe_code)]
    pub fn text(&self, span: Span) -> &'a str {
        let Some(bytes) = self.whole(span).as_bytes().get(span.start()..span.end()) else {
            cold_path();
            return "";
        };
        debug_assert!(str::from_utf8(bytes).is_ok());
        // SAFETY: a store is UTF-8 and only grows, and a span of it is either a whole `str` that
        // was appended to it or stands between two quotes. So it starts and ends between characters.
        // Its bounds were not cut to 32 bits, since `Builder::new` and `Table::new` assert that no
        // store can grow that large.
        unsafe { str::from_utf8_unchecked(bytes) }
    }
}

/// Steps through values that follow each other on a tape, over whatever is inside them.
#[derive(Clone)]
pub(crate) struct Siblings<'a>(pub &'a [Token]);

impl<'a> Iterator for Siblings<'a> {
    type Item = &'a Token;

    #[inline]
    fn next(&mut self) -> Option<&'a Token> {
        let (token, rest) = self.0.split_first()?;
        // The two kinds of container have the highest bits.
        self.0 = if token.kind >= kind::ARRAY {
            self.0.get(token.size()..)?
        } else {
            rest
        };
        Some(token)
    }
}
