//! Fills a tape, and refuses what no document may hold: repeated keys and too much nesting or size.

use std::cell::Cell;
use std::hash::BuildHasher;

use super::first_repeat;
use super::token::{Key, Siblings, Slice, Store, Stores, Token, kind};
use super::vocabulary::{OTHER, Print, Table, Word};
use crate::binding::{Binding, Limits};
use crate::number::Num;

const STAMPS: usize = 2048;
/// Larger buffers are given back to the allocator, not kept for the thread's next document.
const KEPT_BYTES: usize = 1 << 20;

/// The memory of a tape.
pub(crate) struct Buffers {
    pub(super) tokens: Vec<Token>,
    pub(super) scratch: String,
    /// The offset in the input of each member whose key has escapes, by token.
    pub(super) escaped_keys: Vec<(usize, usize)>,
    /// For each hash of a key, when such a key was last seen: `epoch` plus its token's index.
    stamps: [u32; STAMPS],
    epoch: u32,
}

thread_local! {
    static SPARE: Cell<Option<Box<Buffers>>> = const { Cell::new(None) };
}

/// Buffers that go back to their thread when they are dropped.
pub(crate) struct Lent(Option<Box<Buffers>>);

impl Drop for Lent {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Buffers::give_back);
    }
}

impl Buffers {
    /// This thread's buffers, unless they are in use.
    pub fn lend() -> Lent {
        Lent(SPARE.try_with(Cell::take).ok().flatten())
    }

    #[cold]
    fn new() -> Box<Self> {
        let (tokens, scratch) = (Vec::with_capacity(128), String::with_capacity(1024));
        Box::new(Self {
            tokens,
            scratch,
            escaped_keys: Vec::new(),
            stamps: [0; STAMPS],
            epoch: 1,
        })
    }

    fn give_back(mut self: Box<Self>) {
        let held = self.tokens.capacity() * size_of::<Token>() + self.scratch.capacity();
        if held <= KEPT_BYTES && self.epoch < u32::MAX / 2 {
            self.epoch += self.tokens.len() as u32 + 1;
            self.tokens.clear();
            self.scratch.clear();
            self.escaped_keys.clear();
            // The thread is ending if this fails, and then there is no next document.
            let _ = SPARE.try_with(|spare| spare.set(Some(self)));
        }
    }
}

/// Why a tape could not be filled.
pub(crate) struct Refusal {
    pub keyword: &'static str,
    pub message: String,
    /// The token at fault.
    pub token: usize,
    /// Where in the input text, if the token does not say.
    pub offset: Option<usize>,
}

/// An array or object that is being filled.
#[must_use]
pub struct Open {
    index: usize,
    /// Of the container around this one.
    outer_count: usize,
    outer_doubt: bool,
}

/// Appends values to a tape. After a refusal, what it appends is never looked at.
pub struct Builder<'b> {
    pub(super) buffers: &'b mut Buffers,
    pub(super) table: &'static Table,
    pub(super) input: &'b str,
    pub(crate) limits: Limits,
    /// The key of the next value.
    pub(super) key: Key,
    depth: usize,
    /// The children of the innermost open container, so far.
    count: usize,
    /// Whether the innermost open object may have a repeated key.
    doubt: bool,
    pub(crate) refusal: Option<Box<Refusal>>,
}

impl<'b> Builder<'b> {
    #[inline]
    pub(crate) fn new(lent: &'b mut Lent, binding: &Binding) -> Self {
        let buffers = lent.0.get_or_insert_with(Buffers::new);
        let (table, limits) = (binding.vocabulary.table(), binding.limits);
        Self {
            buffers,
            table,
            input: "",
            limits,
            key: Key::none(0),
            depth: 0,
            count: 0,
            doubt: false,
            refusal: None,
        }
    }

    #[inline]
    pub(super) fn stores(&self) -> Stores<'_> {
        Stores([self.input, &self.buffers.scratch, &self.table.text, ""])
    }

    #[cold]
    pub(super) fn refuse_at(
        &mut self,
        token: usize,
        offset: Option<usize>,
        keyword: &'static str,
        message: String,
    ) {
        self.refusal.get_or_insert_with(|| {
            Box::new(Refusal {
                keyword,
                message,
                token,
                offset,
            })
        });
    }

    /// Puts a placeholder for a value that cannot be had, and refuses the document there.
    #[cold]
    pub fn refuse(&mut self, keyword: &'static str, message: String) {
        self.refuse_at(self.buffers.tokens.len(), None, keyword, message);
        self.null();
    }

    #[inline]
    pub(super) fn push(&mut self, token: Token) {
        self.count += 1;
        self.buffers.tokens.push(token);
    }

    /// Appends `null`.
    #[inline]
    pub fn null(&mut self) {
        self.push(Token::new(kind::NULL, 0, self.key));
    }

    /// Appends a boolean.
    #[inline]
    pub fn bool(&mut self, value: bool) {
        self.push(Token::new(kind::BOOLEAN, value.into(), self.key));
    }

    /// Appends a number.
    #[inline]
    pub fn number(&mut self, number: Num) {
        self.push(Token::number(number, self.key));
    }

    /// Appends a string.
    #[inline]
    pub fn text(&mut self, text: &str) {
        let text = self.keep(text);
        self.push(Token::string(text, self.key));
    }

    /// Appends the string that `word` stands for.
    #[inline]
    pub fn word(&mut self, word: Word) {
        let token = Token::string(self.table.slice(word), self.key);
        token.word.set(word);
        self.push(token);
    }

    /// Sets the key of the next value to a name that the open object does not have yet.
    #[inline]
    pub fn key(&mut self, word: Word) -> &mut Self {
        self.key = Key::new(word, self.table.slice(word));
        self
    }

    /// Sets the key of the next value in `object` to any name, and returns its word.
    #[inline]
    pub(crate) fn key_text(&mut self, object: &Open, text: &str) -> Word {
        let (word, doubt) =
            self.look_up_key(object.index, Print::of(text.as_bytes()), text.as_bytes());
        self.doubt |= doubt;
        self.key = Key::new(
            word,
            if word == OTHER {
                self.keep(text)
            } else {
                self.table.slice(word)
            },
        );
        word
    }

    /// The word of a key in the object at token `object`, and whether the key may be a repeat.
    /// It can be only if a key of the same hash was seen since that object was opened.
    #[inline(always)]
    pub(super) fn look_up_key(&mut self, object: usize, print: Print, text: &[u8]) -> (Word, bool) {
        let opened = self.buffers.epoch.wrapping_add(object as u32);
        let last_seen = std::mem::replace(
            &mut self.buffers.stamps[(print.hash() >> 20) % STAMPS],
            opened,
        );
        (self.table.find(print, text), last_seen >= opened)
    }

    /// Has the open object searched for repeated keys, which [`Self::key`] alone does not.
    pub(crate) fn doubt_keys(&mut self) {
        self.doubt = true;
    }

    #[inline]
    pub(super) fn keep(&mut self, text: &str) -> Slice {
        let start = self.buffers.scratch.len();
        if self.has_room(text.len()) {
            self.buffers.scratch.push_str(text);
        }
        Slice::new(Store::Scratch, start, self.buffers.scratch.len() - start)
    }

    /// Whether the document can grow by `bytes`. Its text has at least a byte for each token.
    #[inline]
    pub(super) fn has_room(&mut self, bytes: usize) -> bool {
        let fits =
            self.buffers.scratch.len() + self.buffers.tokens.len() + bytes <= self.limits.max_bytes;
        if !fits {
            self.refuse_at(0, None, "maxBytes", self.limits.too_large());
        }
        fits
    }

    /// Starts an array. `None` if the document is refused.
    #[inline]
    pub fn array(&mut self) -> Option<Open> {
        self.open(kind::ARRAY)
    }

    /// Starts an object. `None` if the document is refused.
    #[inline]
    pub fn object(&mut self) -> Option<Open> {
        self.open(kind::OBJECT)
    }

    #[inline]
    fn open(&mut self, kind: u8) -> Option<Open> {
        let open = Open {
            index: self.start(kind, self.key)?,
            outer_count: self.count + 1,
            outer_doubt: self.doubt,
        };
        (self.count, self.doubt) = (0, false);
        Some(open)
    }

    /// Ends an array or object.
    #[inline]
    pub fn close(&mut self, open: Open) {
        self.end(open.index, self.count, self.doubt);
        (self.count, self.doubt) = (open.outer_count, open.outer_doubt);
    }

    /// Appends the token of a container, and returns its index. The caller counts the children.
    #[inline(always)]
    pub(super) fn start(&mut self, kind: u8, key: Key) -> Option<usize> {
        let index = self.buffers.tokens.len();
        // Until it is closed, a container holds all that follows it.
        self.buffers
            .tokens
            .push(Token::new(kind, u32::MAX.into(), key));
        if self.depth >= self.limits.max_depth {
            self.refuse_depth(index);
            return None;
        }
        self.depth += 1;
        Some(index)
    }

    #[cold]
    fn refuse_depth(&mut self, token: usize) {
        self.refuse_at(token, None, "maxDepth", self.limits.too_deep());
    }

    #[inline(always)]
    pub(super) fn end(&mut self, index: usize, count: usize, doubt: bool) {
        let size = self.buffers.tokens.len() - index;
        self.buffers.tokens[index].close(size, count);
        if doubt {
            self.refuse_repeated_key(index, count);
        }
        self.depth -= 1;
    }

    /// Takes back an object that turned out to stand for one value, which takes its key.
    pub(super) fn unopen(&mut self, open: Open, key: Key) {
        self.buffers.tokens.truncate(open.index);
        (self.depth, self.count, self.doubt) =
            (self.depth - 1, open.outer_count - 1, open.outer_doubt);
        self.key = key;
    }

    #[inline(never)]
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
