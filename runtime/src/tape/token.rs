//! One value of a document, with the key that it stands under.

use std::cell::Cell;
use std::hint::cold_path;

use super::vocabulary::{NOT_LOOKED_UP, OTHER, Word};
use crate::number::Num;

/// Sets of kinds of value, one bit for each kind.
pub mod kind {
    /// `null`.
    pub const NULL: u8 = 1;
    /// `true` and `false`.
    pub const BOOLEAN: u8 = 2;
    /// Numbers written like `2`.
    pub const PLAIN_INTEGER: u8 = 4;
    /// Numbers written like `2.0`.
    pub const WHOLE_FLOAT: u8 = 8;
    /// Numbers that are not whole.
    pub const FRACTION: u8 = 16;
    /// Strings.
    pub const STRING: u8 = 32;
    /// Arrays.
    pub const ARRAY: u8 = 64;
    /// Objects.
    pub const OBJECT: u8 = 128;
    /// Whole numbers, however written.
    pub const INTEGER: u8 = PLAIN_INTEGER | WHOLE_FLOAT;
    /// All numbers.
    pub const NUMBER: u8 = INTEGER | FRACTION;
}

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

/// A stretch of a [`Store`]. Like [`Key`], it is two whole numbers, so that it stays in registers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slice {
    span: u64,
    store: u8,
}

impl Slice {
    #[inline(always)]
    pub fn new(store: Store, start: usize, len: usize) -> Self {
        Self {
            span: start as u64 | (len as u64) << 32,
            store: store as u8,
        }
    }

    pub fn is_in(self, store: Store) -> bool {
        self.store == store as u8
    }

    #[inline]
    pub fn start(self) -> usize {
        self.span as u32 as usize
    }

    #[inline]
    pub fn end(self) -> usize {
        self.start() + (self.span >> 32) as usize
    }
}

/// The key of a member. An item has none; its key starts at its offset in the input.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Key {
    span: u64,
    word_and_store: u32,
}

impl Key {
    /// In place of a store: the token is not on the tape, and stands for the key of the token at its start.
    const OF_TOKEN: u32 = 3 << 16;

    #[inline(always)]
    pub fn new(word: Word, text: Slice) -> Self {
        Self {
            span: text.span,
            word_and_store: u32::from(word) | u32::from(text.store) << 16,
        }
    }

    #[inline(always)]
    pub fn none(offset: usize) -> Self {
        Self::new(OTHER, Slice::new(Store::Input, offset, 0))
    }
}

/// In place of a number's store: it is an integer above `i64::MAX`.
const UNSIGNED: u8 = 1;

#[derive(Debug, Clone)]
pub(crate) struct Token {
    /// A number's bits, a string's start and length, or a container's tokens and children.
    payload: u64,
    key_span: u64,
    key_word_and_store: u32,
    /// Looked up on first use, since most strings are never compared with anything.
    pub word: Cell<Word>,
    /// One bit of [`kind`], or none for a value that is absent.
    pub kind: u8,
    store: u8,
}

impl Token {
    #[inline(always)]
    pub fn new(kind: u8, payload: u64, key: Key) -> Self {
        Self {
            payload,
            key_span: key.span,
            key_word_and_store: key.word_and_store,
            word: Cell::new(OTHER),
            kind,
            store: 0,
        }
    }

    #[inline(always)]
    pub fn string(text: Slice, key: Key) -> Self {
        Self {
            store: text.store,
            word: Cell::new(NOT_LOOKED_UP),
            ..Self::new(kind::STRING, text.span, key)
        }
    }

    /// The key of this token, which is at `index`, as a string value.
    #[inline]
    pub fn key_as_value(&self, index: usize) -> Self {
        let origin = Key {
            span: index as u64,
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
        (self.key_word_and_store == Key::OF_TOKEN).then_some(self.key_span as usize)
    }

    #[inline]
    pub fn key_word(&self) -> Word {
        self.key_word_and_store as Word
    }

    #[inline]
    pub fn number(number: Num, key: Key) -> Self {
        match number {
            Num::Int(int) => Self::new(kind::PLAIN_INTEGER, int as u64, key),
            Num::Uint(int) => Self {
                store: UNSIGNED,
                ..Self::new(kind::PLAIN_INTEGER, int, key)
            },
            Num::Float(float) => {
                // Every double past the range of `i64` is whole.
                let whole = float.abs() >= 9e18 || float as i64 as f64 == float;
                Self::new(
                    if whole {
                        kind::WHOLE_FLOAT
                    } else {
                        kind::FRACTION
                    },
                    float.to_bits(),
                    key,
                )
            }
        }
    }

    /// Swaps the two numbers of a container. Once it is closed, they are its tokens, itself included, and its children.
    #[inline]
    pub fn replace_pair(&mut self, (first, second): (usize, usize)) -> (usize, usize) {
        let old = std::mem::replace(
            &mut self.payload,
            first as u32 as u64 | (second as u64) << 32,
        );
        (old as u32 as usize, (old >> 32) as usize)
    }

    /// Swaps the kinds that a container holds. Once it is closed, they are those of its children.
    #[inline]
    pub fn replace_kinds(&mut self, kinds: u8) -> u8 {
        std::mem::replace(&mut self.store, kinds)
    }

    #[inline]
    pub fn child_kinds(&self) -> u8 {
        self.store
    }

    /// Notes that an open object may have a repeated key. It has no other use for its word.
    #[inline]
    pub fn doubt_keys(&mut self) {
        self.word.set(NOT_LOOKED_UP);
    }

    /// Whether it was doubted, which it then no longer is.
    #[inline]
    pub fn take_doubt(&mut self) -> bool {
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
    pub fn text(&self) -> Slice {
        Slice {
            span: self.payload,
            store: self.store,
        }
    }

    #[inline]
    pub fn key(&self) -> Slice {
        Slice {
            span: self.key_span,
            store: (self.key_word_and_store >> 16) as u8,
        }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        self.kind == kind::BOOLEAN && self.payload != 0
    }

    #[inline]
    pub fn as_number(&self) -> Option<Num> {
        match (self.kind, self.store) {
            (kind::PLAIN_INTEGER, UNSIGNED) => Some(Num::Uint(self.payload)),
            (kind::PLAIN_INTEGER, _) => Some(Num::Int(self.payload as i64)),
            (kind::WHOLE_FLOAT | kind::FRACTION, _) => {
                Some(Num::Float(f64::from_bits(self.payload)))
            }
            _ => None,
        }
    }
}

/// The contents of each [`Store`]. With an empty fourth, two bits pick one without a check.
#[derive(Clone, Copy)]
pub(crate) struct Stores<'a>(pub [&'a str; 4]);

impl<'a> Stores<'a> {
    /// The store that `slice` is a part of.
    #[inline]
    pub fn whole(&self, slice: Slice) -> &'a str {
        self.0[usize::from(slice.store & 3)]
    }

    #[inline]
    #[allow(unsafe_code)]
    pub fn text(&self, slice: Slice) -> &'a str {
        let Some(bytes) = self.whole(slice).as_bytes().get(slice.start()..slice.end()) else {
            cold_path();
            return "";
        };
        debug_assert!(str::from_utf8(bytes).is_ok());
        // SAFETY: a store is UTF-8 and only grows, and a slice of it is either a whole `str` that
        // was appended to it or stands between two quotes. So it starts and ends between characters.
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
        self.0 = match token.kind >= kind::ARRAY {
            true => self.0.get(token.size()..)?,
            false => rest,
        };
        Some(token)
    }
}
