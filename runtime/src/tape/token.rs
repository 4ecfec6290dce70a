//! One value of a document, with the key that it stands under.

use std::cell::Cell;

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

/// A stretch of a [`Store`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slice {
    pub store: Store,
    pub start: u32,
    pub len: u32,
}

/// The key of a member. An item has none; its `text.start` is its offset in the input.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Key {
    pub word: Word,
    pub text: Slice,
}

impl Key {
    #[inline]
    pub fn none(offset: usize) -> Self {
        Self {
            word: OTHER,
            text: Slice {
                store: Store::Input,
                start: offset as u32,
                len: 0,
            },
        }
    }
}

/// What `kind` does not say about the payload.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    None,
    /// An integer above `i64::MAX`.
    Unsigned,
    /// Not on the tape: it stands for the key of the token whose index is `key_start`.
    KeyOf,
}

#[derive(Debug, Clone)]
pub(crate) struct Token {
    /// One bit of [`kind`], or none for a value that is absent.
    pub kind: u8,
    pub mark: Mark,
    store: Store,
    key_store: Store,
    pub key_word: Word,
    /// Looked up on first use, since most strings are never compared with anything.
    pub word: Cell<Word>,
    pub key_start: u32,
    key_len: u32,
    /// A number's bits, a string's start and length, or a container's tokens and children.
    payload: u64,
}

impl Token {
    #[inline]
    pub fn new(kind: u8, payload: u64, key: Key) -> Self {
        let Slice {
            store: key_store,
            start: key_start,
            len: key_len,
        } = key.text;
        let (mark, store, word) = (Mark::None, Store::Input, Cell::new(OTHER));
        Self {
            kind,
            mark,
            store,
            key_store,
            key_word: key.word,
            word,
            key_start,
            key_len,
            payload,
        }
    }

    #[inline]
    pub fn string(text: Slice, key: Key) -> Self {
        let payload = u64::from(text.start) | u64::from(text.len) << 32;
        Self {
            store: text.store,
            word: Cell::new(NOT_LOOKED_UP),
            ..Self::new(kind::STRING, payload, key)
        }
    }

    #[inline]
    pub fn number(number: Num, key: Key) -> Self {
        match number {
            Num::Int(int) => Self::new(kind::PLAIN_INTEGER, int as u64, key),
            Num::Uint(int) => Self {
                mark: Mark::Unsigned,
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

    /// Completes an array or object: `size` tokens, itself included, of which `count` are children.
    #[inline]
    pub fn close(&mut self, size: usize, count: usize) {
        self.payload = size as u64 | (count as u64) << 32;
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
            store: self.store,
            start: self.payload as u32,
            len: self.len() as u32,
        }
    }

    #[inline]
    pub fn key(&self) -> Slice {
        Slice {
            store: self.key_store,
            start: self.key_start,
            len: self.key_len,
        }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        self.kind == kind::BOOLEAN && self.payload != 0
    }

    #[inline]
    pub fn as_number(&self) -> Option<Num> {
        match (self.kind, self.mark) {
            (kind::PLAIN_INTEGER, Mark::None) => Some(Num::Int(self.payload as i64)),
            (kind::PLAIN_INTEGER, _) => Some(Num::Uint(self.payload)),
            (kind::WHOLE_FLOAT | kind::FRACTION, _) => {
                Some(Num::Float(f64::from_bits(self.payload)))
            }
            _ => None,
        }
    }
}

/// The contents of each [`Store`].
#[derive(Clone, Copy)]
pub(crate) struct Stores<'a>(pub [&'a str; 3]);

impl<'a> Stores<'a> {
    #[inline]
    pub fn text(&self, slice: Slice) -> &'a str {
        let start = slice.start as usize;
        self.0[slice.store as usize]
            .get(start..start + slice.len as usize)
            .unwrap_or_default()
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
            true => self.0.get(token.size()..).unwrap_or_default(),
            false => rest,
        };
        Some(token)
    }
}
