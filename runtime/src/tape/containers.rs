//! Opens and closes arrays and objects, and refuses repeated keys and too much nesting.
//!
//! There is no stack: until it is closed, a container's token holds the state of the one around it.

use std::hash::BuildHasher;
use std::hint::cold_path;

use super::builder::Builder;
use super::first_repeat;
use super::print::Print;
use super::token::{Key, Siblings, Token, kind};
use super::vocabulary::OTHER;

/// An array or object that is being filled.
#[must_use]
pub struct Open(pub(super) ());

impl Builder<'_> {
    /// Starts an array. `None` if the document is refused.
    #[inline]
    pub fn array(&mut self) -> Option<Open> {
        self.open(kind::ARRAY, self.key)
    }

    /// Starts an object. `None` if the document is refused.
    #[inline]
    pub fn object(&mut self) -> Option<Open> {
        self.open(kind::OBJECT, self.key)
    }

    #[inline(always)]
    pub(super) fn open(&mut self, kind: u8, key: Key) -> Option<Open> {
        let (index, mut token) = (self.buffers.tokens.len(), Token::new(kind, 0, key));
        token.replace_pair((self.container, self.count + 1));
        token.replace_kinds(std::mem::take(&mut self.kinds) | kind);
        self.buffers.tokens.push(token);
        (self.container, self.count, self.depth) = (index, 0, self.depth + 1);
        if self.depth > self.limits.max_depth {
            self.refuse_depth(index);
            return None;
        }
        Some(Open(()))
    }

    #[cold]
    fn refuse_depth(&mut self, token: usize) {
        self.refuse_at(token, None, "maxDepth", self.limits.too_deep());
    }

    /// The kind of the innermost open container, or 0.
    #[inline(always)]
    pub(super) fn open_kind(&self) -> u8 {
        self.buffers
            .tokens
            .get(self.container)
            .map_or(0, |token| token.kind)
    }

    /// Ends the innermost array or object.
    #[inline(always)]
    pub fn close(&mut self, _: Open) {
        let (index, count) = (self.container, self.count);
        if self.leave().take_doubt() {
            self.refuse_repeated_key(index, count);
        }
    }

    /// Completes the token of the innermost container, and goes on with the one around it.
    #[inline(always)]
    fn leave(&mut self) -> &mut Token {
        let size = self.buffers.tokens.len() - self.container;
        let token = &mut self.buffers.tokens[self.container];
        (self.container, self.count) = token.replace_pair((size, self.count));
        self.kinds = token.replace_kinds(self.kinds);
        self.depth -= 1;
        token
    }

    /// Ends the containers that a refusal has left open, so that its place can be found.
    #[inline]
    pub(crate) fn leave_all(&mut self) {
        while self.depth > 0 {
            self.leave();
        }
    }

    /// Takes back an object that turned out to stand for one value, which takes its key.
    pub(super) fn unopen(&mut self, _: Open, key: Key) {
        let object = self.container;
        self.leave();
        self.buffers.tokens.truncate(object);
        (self.count, self.key) = (self.count - 1, key);
    }

    /// Doubts the open object if a key of this print may be a repeat in it.
    #[inline(always)]
    pub(super) fn note_key(&mut self, print: Print) {
        if self.buffers.stamp(self.container, print) {
            cold_path();
            self.doubt_keys();
        }
    }

    /// Has the open object searched for repeated keys, which [`Self::key`] alone does not.
    #[inline]
    pub(crate) fn doubt_keys(&mut self) {
        if let Some(object) = self.buffers.tokens.get_mut(self.container) {
            object.doubt_keys();
        }
    }

    #[cold]
    fn refuse_repeated_key(&mut self, object: usize, count: usize) {
        let (stores, hasher) = (self.stores(), foldhash::fast::RandomState::default());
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
