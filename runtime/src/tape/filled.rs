//! A filled tape: its verdict, and where its tokens stand in the document.

use super::Progress;
use super::builder::Builder;
use super::from_text::next_byte;
use super::node::Node;
use super::token::{Key, Store, Stores, Token, kind};
use super::vocabulary::Table;
use crate::error::{MAX_POINTER_BYTES, shortened_key};
use crate::pointer::push_segment;
use crate::position::Lines;
use crate::printable::shortened;
use crate::{Error, Number};

/// A filled tape, with the progress of its checks.
pub(crate) struct Tape<'a> {
    pub(super) tokens: &'a [Token],
    pub(super) long_numbers: &'a [Number],
    pub(super) stores: Stores<'a>,
    pub(super) table: &'a Table,
    pub(super) builder: &'a Builder<'a>,
    pub(super) absent: Token,
    pub progress: Progress,
}

impl<'a> Tape<'a> {
    #[inline]
    pub fn new(builder: &'a Builder) -> Self {
        let tokens = builder.buffers.tokens.as_slice();
        Self {
            tokens,
            long_numbers: &builder.buffers.long_numbers,
            stores: builder.stores(),
            table: builder.table,
            builder,
            absent: Token::new(0, 0, Key::none(0)),
            progress: Progress::new(tokens.len()),
        }
    }

    /// The same tokens, on which no check has run.
    pub fn afresh(&self) -> Self {
        Self::new(self.builder)
    }

    #[inline]
    pub fn node(&self, index: usize) -> Node<'_> {
        Node {
            tape: self,
            token: self.tokens.get(index).unwrap_or(&self.absent),
        }
    }

    /// Why the tape could not be filled, if it could not.
    #[inline]
    pub fn refusal(&self) -> Result<(), Error> {
        match &self.builder.refusal {
            Some(refusal) => Err(self.refused(refusal)),
            None => Ok(()),
        }
    }

    /// The values that were written as variants that could pass as others, each with the check of its branch.
    #[inline]
    pub fn variants(&self) -> impl Iterator<Item = (Node<'_>, fn(Node) -> bool)> {
        let variants = self.builder.buffers.variants.iter();
        variants.map(|&(token, branch)| (self.node(token), branch))
    }

    /// The violations that have been found so far.
    #[inline]
    pub fn verdict(&self) -> Result<(), Error> {
        if self.progress.is_clean() {
            Ok(())
        } else {
            Err(self.violations())
        }
    }

    /// Whether some number of a text [is awkward](Builder::is_awkward).
    pub fn has_awkward_number(&self) -> bool {
        let is_awkward = |number| self.builder.is_awkward(number);
        if !self.builder.has_floats {
            // Every number in a token of a text is within `i64`.
            return self.long_numbers.iter().copied().any(is_awkward);
        }
        let tokens = self.tokens.iter();
        tokens
            .filter_map(|token| token.as_number(self.long_numbers))
            .any(is_awkward)
    }

    /// The same for a typed value, of whose numbers only some have tokens.
    pub fn was_given_awkward_number(&self) -> bool {
        self.builder.was_given_awkward_number || self.progress.has_rounded.get()
    }

    /// The text that was read; empty for other input.
    pub fn input(&self) -> &'a str {
        self.stores.0[Store::Input as usize]
    }

    /// Turns offsets in the input into positions.
    pub fn lines(&self) -> Lines<'a> {
        Lines::new(self.input(), self.builder.first_line)
    }

    /// The JSON Pointer of each token in `indices`, which rise. One walk serves them all.
    pub fn pointers(&self, indices: impl Iterator<Item = usize>) -> impl Iterator<Item = String> {
        /// A container on the way, and the child that the way goes through.
        struct Level {
            container: usize,
            child: usize,
            position: usize,
        }
        let end = |index: usize| index + self.node(index).token.size();
        let mut way: Vec<Level> = Vec::new();
        indices.map(move |index| {
            let mut pointer = String::new();
            let mut here = 0;
            let mut depth = 0;
            while here < index && index < self.tokens.len() {
                if way.get(depth).is_none_or(|level| level.container != here) {
                    way.truncate(depth);
                    way.push(Level {
                        container: here,
                        child: here + 1,
                        position: 0,
                    });
                }
                let level = &mut way[depth];
                while end(level.child) <= index {
                    level.child = end(level.child);
                    level.position += 1;
                }
                if self.node(here).has(kind::ARRAY) {
                    push_segment(&mut pointer, &level.position.to_string());
                } else {
                    push_segment(&mut pointer, &shortened_key(self.node(level.child).key()));
                }
                here = level.child;
                depth += 1;
            }
            shortened(&pointer, MAX_POINTER_BYTES).into_owned()
        })
    }

    /// Where the value of token `index` starts in the input text.
    pub fn offset(&self, index: usize) -> usize {
        if let Some(offset) = self.builder.buffers.offsets.get(index) {
            return *offset as usize;
        }
        // For JSON no offsets are kept, so the value is found from its key.
        let bytes = self.input().as_bytes();
        let key = self.node(index).token.key();
        let start = key.start();
        let escaped_keys = &self.builder.buffers.escaped_keys;
        let after_key = match escaped_keys.binary_search_by_key(&index, |(token, _)| *token) {
            Ok(found) => escaped_keys[found].1,
            // A key starts right after a quote, which an item never does.
            Err(_) if start > 0 && bytes.get(start - 1) == Some(&b'"') => key.end() + 1,
            Err(_) => return start,
        };
        let (_, colon) = next_byte(bytes, after_key);
        next_byte(bytes, colon + 1).1
    }
}
