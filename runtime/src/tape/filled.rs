//! A filled tape: its verdict, and where its tokens stand in the document.

use super::builder::Builder;
use super::from_text::next_byte;
use super::node::Node;
use super::token::{Key, Store, Stores, Token, kind};
use super::vocabulary::Table;
use crate::Error;
use crate::check::{Check, Occasion, Progress};
use crate::error::{MAX_POINTER_BYTES, shortened_key};
use crate::pointer::push_segment;
use crate::printable::shortened;

/// A filled tape, with the progress of its checks.
pub(crate) struct Tape<'a> {
    pub(super) tokens: &'a [Token],
    pub(super) stores: Stores<'a>,
    pub(super) table: &'a Table,
    builder: &'a Builder<'a>,
    pub(super) absent: Token,
    pub progress: Progress,
}

impl<'a> Tape<'a> {
    #[inline]
    pub fn new(builder: &'a Builder) -> Self {
        let tokens = builder.buffers.tokens.as_slice();
        Self {
            tokens,
            stores: builder.stores(),
            table: builder.table,
            builder,
            absent: Token::new(0, 0, Key::none(0)),
            progress: Progress::new(tokens.len()),
        }
    }

    #[inline]
    pub fn node(&self, index: usize) -> Node<'_> {
        Node {
            tape: self,
            token: self.tokens.get(index).unwrap_or(&self.absent),
        }
    }

    /// Runs `check` and the rules of `occasion`. `rehearse` reads the value and drops it, which is
    /// done only if a number may turn out too large for its field.
    pub fn judge(&self, check: Check, occasion: Occasion, rehearse: fn(Node)) -> Result<(), Error> {
        if let Some(refusal) = &self.builder.refusal {
            return Err(Error::refused(self, refusal));
        }
        check(self.node(0));
        self.run_rules(occasion);
        if self.builder.has_huge_number && self.progress.is_clean() {
            rehearse(self.node(0));
        }
        match self.progress.is_clean() {
            true => Ok(()),
            false => Err(Error::violations_on(self)),
        }
    }

    /// The text that was read; empty for other input.
    pub fn input(&self) -> &'a str {
        self.stores.0[Store::Input as usize]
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
            let (mut here, mut depth) = (0, 0);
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
                    (level.child, level.position) = (end(level.child), level.position + 1);
                }
                if self.node(here).has(kind::ARRAY) {
                    push_segment(&mut pointer, &level.position.to_string());
                } else {
                    push_segment(&mut pointer, &shortened_key(self.node(level.child).key()));
                }
                (here, depth) = (level.child, depth + 1);
            }
            shortened(&pointer, MAX_POINTER_BYTES).into_owned()
        })
    }

    /// Where the value of token `index` starts in the input text.
    pub fn offset(&self, index: usize) -> usize {
        let (bytes, key) = (self.input().as_bytes(), self.node(index).token.key());
        let (start, end) = (key.start(), key.end());
        let escaped_keys = &self.builder.buffers.escaped_keys;
        let after_key = match escaped_keys.binary_search_by_key(&index, |(token, _)| *token) {
            Ok(found) => escaped_keys[found].1,
            // A key starts right after a quote, which an item never does.
            Err(_) if start > 0 && bytes.get(start - 1) == Some(&b'"') => end + 1,
            Err(_) => return start,
        };
        next_byte(bytes, next_byte(bytes, after_key).1 + 1).1
    }
}
