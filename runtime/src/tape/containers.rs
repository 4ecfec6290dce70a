//! Opens and closes arrays and objects, and refuses repeated keys and too much nesting.
//!
//! A container's token comes before those of its children, but its size is known only at its end.
//! Until then the token has room to spare, and saves the builder's state for the container around
//! it. So the open tokens are the stack, and nesting allocates nothing. While `[1, [true, …` is read:
//!
//! ```text
//! token 0   array, open   saved: no container
//! token 1   1
//! token 2   array, open   saved: container 0, with 2 children so far, a number and an array
//! token 3   true
//! builder                 now:   container 2, with 1 child so far, a boolean
//! ```
//!
//! Closing swaps the two: the token gets its own size, children and kinds, and the builder gets
//! the saved state back.

use std::hash::BuildHasher;
use std::hint::cold_path;

use super::builder::Builder;
use super::fingerprint::Fingerprint;
use super::first_repeat;
use super::token::{Key, Siblings, Token, kind};
use super::vocabulary::OTHER;

/// Proof that an array or object is being filled. [`Builder::close`] takes it back.
#[must_use]
pub struct Open {
    pub(super) kind: u8,
}

impl Builder<'_> {
    /// Starts an array. `None` if the document is refused.
    pub fn array(&mut self) -> Option<Open> {
        self.print("[");
        self.start(kind::ARRAY)
    }

    /// Starts an object. `None` if the document is refused.
    pub fn object(&mut self) -> Option<Open> {
        self.print("{");
        self.start(kind::OBJECT)
    }

    /// Enters a container, which gets a token only if a check needs one.
    #[inline(always)]
    fn start(&mut self, kind: u8) -> Option<Open> {
        if self.admit_value() {
            self.open(kind, self.key)
        } else {
            self.descend(kind, self.container)
        }
    }

    #[inline(always)]
    pub(super) fn open(&mut self, kind: u8, key: Key) -> Option<Open> {
        let index = self.buffers.tokens.len();
        let mut token = Token::new(kind, 0, key);
        // The saved state already counts the new container among its parent's children.
        token.replace_halves(self.container, self.count + 1);
        token.replace_kinds(self.kinds | kind);
        self.buffers.tokens.push(token);
        self.container = index;
        self.count = 0;
        self.kinds = 0;
        self.descend(kind, index)
    }

    /// Goes one level down, or else refuses the document at `token`.
    #[inline(always)]
    fn descend(&mut self, kind: u8, token: usize) -> Option<Open> {
        if self.depth == self.limits.max_depth {
            self.refuse_depth(token);
            return None;
        }
        self.depth += 1;
        Some(Open { kind })
    }

    #[cold]
    fn refuse_depth(&mut self, token: usize) {
        self.refuse_at(token, None, "maxDepth", self.limits.too_deep());
    }

    /// The kind of the innermost open container, or 0 if there is none.
    #[inline(always)]
    pub(super) fn open_kind(&self) -> u8 {
        let container = self.buffers.tokens.get(self.container);
        container.map_or(0, |token| token.kind)
    }

    /// Ends the innermost array or object.
    pub fn close(&mut self, open: Open) {
        if self.prints() {
            self.print_end(open.kind);
        }
        if self.depth <= self.tape_depth {
            self.close_token(open);
        } else {
            // This container got no token.
            self.depth -= 1;
        }
    }

    /// The same for a builder that does not print.
    #[inline(always)]
    pub(super) fn close_token(&mut self, _: Open) {
        let index = self.container;
        let count = self.count;
        self.depth -= 1;
        if self.leave().take_repeat_flag() {
            self.refuse_repeated_key(index, count);
        }
    }

    /// Completes the token of the innermost container, and goes on with the one around it.
    #[inline(always)]
    fn leave(&mut self) -> &mut Token {
        let size = self.buffers.tokens.len() - self.container;
        let token = &mut self.buffers.tokens[self.container];
        (self.container, self.count) = token.replace_halves(size, self.count);
        self.kinds = token.replace_kinds(self.kinds);
        token
    }

    /// Ends the containers that a refusal has left open, so that its place can be found.
    #[inline]
    pub(crate) fn leave_all(&mut self) {
        // `depth` also counts containers without a token. Outside all tokens, `container` is `usize::MAX` or,
        // once it has been saved in one, `u32::MAX`.
        while self.container < self.buffers.tokens.len() {
            self.leave();
        }
    }

    /// Takes back an empty object that turned out to stand for one scalar, which takes its `key`.
    pub(super) fn undo_open(&mut self, _: Open, key: Key, kinds_before: u8) {
        let object = self.container;
        self.leave();
        self.depth -= 1;
        self.buffers.tokens.truncate(object);
        self.count -= 1;
        self.kinds = kinds_before;
        self.key = key;
    }

    /// Notes a key of the open object. This cheap test never misses a repeat, and seldom suspects
    /// one, so that only few objects need the exact search when they close.
    #[inline(always)]
    pub(super) fn note_key(&mut self, key: Fingerprint) {
        if self.buffers.may_be_repeat(self.container, key) {
            cold_path();
            self.flag_possible_repeat();
        }
    }

    /// Has the open object searched for repeated keys when it closes.
    #[inline]
    pub(crate) fn flag_possible_repeat(&mut self) {
        if let Some(object) = self.buffers.tokens.get_mut(self.container) {
            object.set_repeat_flag();
        }
    }

    /// Searches the object that has just closed, and refuses the document if a key is repeated.
    #[cold]
    fn refuse_repeated_key(&mut self, object: usize, count: usize) {
        let stores = self.stores();
        let hasher = foldhash::fast::RandomState::default();
        let key = |member: &Token| stores.text(member.key());
        let hash = |member: &Token| match member.key_word() {
            OTHER => hasher.hash_one(key(member)),
            word => hasher.hash_one(word),
        };
        let members = Siblings(&self.buffers.tokens[object + 1..]);
        if let Some((_, repeat)) = first_repeat(members, count, hash, |a, b| key(a) == key(b)) {
            let index = self.buffers.tokens.element_offset(repeat).unwrap_or(object);
            self.refuse_at(index, None, "json", "this key is repeated".to_owned());
        }
    }
}
