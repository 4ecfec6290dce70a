//! Fills a tape, and refuses what no document may hold: repeated keys and too much nesting or size.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::hint::cold_path;

use super::first_repeat;
use super::marks::ChunkMarks;
use super::print::Print;
use super::token::{Key, Siblings, Slice, Store, Stores, Token, kind};
use super::vocabulary::{OTHER, Table, Word};
use crate::binding::{Binding, Limits};
use crate::number::Num;

const STAMP_BITS: u32 = 11;
/// Larger buffers are given back to the allocator, not kept for the thread's next document.
const KEPT_BYTES: usize = 1 << 20;

/// The memory of a tape.
pub(crate) struct Buffers {
    pub(super) tokens: Vec<Token>,
    pub(super) scratch: String,
    /// The offset in the input of each member whose key has escapes, by token.
    pub(super) escaped_keys: Vec<(usize, usize)>,
    pub(super) marks: Vec<ChunkMarks>,
    /// For each hash of a key, when such a key was last seen: `epoch` plus its token's index.
    stamps: [u32; 1 << STAMP_BITS],
    epoch: u32,
}

thread_local! {
    static SPARE: Cell<Option<Box<Buffers>>> = const { Cell::new(None) };
}

/// Buffers that go back to their thread when they are dropped.
pub(crate) struct Lent(Option<Box<Buffers>>);

impl Drop for Lent {
    #[inline]
    fn drop(&mut self) {
        if let Some(buffers) = self.0.take() {
            buffers.give_back();
        }
    }
}

impl Buffers {
    /// This thread's buffers, unless they are in use.
    #[inline]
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

            marks: Vec::new(),
            stamps: [0; _],
            epoch: 1,
        })
    }

    #[inline]
    pub(super) fn keep_marks(&mut self, marks: Vec<ChunkMarks>) {
        if size_of_val(marks.as_slice()) <= KEPT_BYTES {
            self.marks = marks;
        }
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
pub struct Open(pub(super) ());

/// Appends values to a tape. After a refusal, what it appends is never looked at.
pub struct Builder<'b> {
    pub(super) buffers: &'b mut Buffers,
    pub(super) table: &'static Table,
    pub(super) input: &'b str,
    pub(crate) limits: Limits,
    /// The key of the next value.
    pub(super) key: Key,
    /// The token of the innermost open container. Until that is closed, it holds what this, `count` and `kinds` were before.
    container: usize,
    /// The children of that container, so far.
    count: usize,
    /// Their kinds.
    kinds: u8,
    depth: usize,
    /// Whether some number is too large for `i64` to hold exactly.
    pub(super) has_huge_number: bool,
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
            container: usize::MAX,
            count: 0,
            kinds: 0,
            depth: 0,
            has_huge_number: false,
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

    #[inline(always)]
    pub(super) fn push(&mut self, token: Token) {
        self.count += 1;
        self.kinds |= token.kind;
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
        self.has_huge_number |= number.is_huge();
        self.push(Token::number(number, self.key));
    }

    #[inline]
    pub(super) fn number_or_refusal(&mut self, number: Result<Num, &str>) {
        match number {
            Ok(number) => self.number(number),
            Err(cause) => self.refuse("json", cause.to_owned()),
        }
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

    /// Sets the key of the next value to any name, and returns its word.
    #[inline]
    pub(crate) fn key_text(&mut self, text: &str) -> Word {
        let word = self.look_up_key(Print::of(text.as_bytes()), text.as_bytes());
        let slice = match word {
            OTHER => self.keep(text),
            _ => self.table.slice(word),
        };
        self.key = Key::new(word, slice);
        word
    }

    #[inline(always)]
    pub(super) fn look_up_key(&mut self, print: Print, text: &[u8]) -> Word {
        self.note_key(print);
        self.table.find(print, text)
    }

    /// A key can be a repeat only if one of the same hash was seen since its object was opened.
    #[inline(always)]
    pub(super) fn note_key(&mut self, print: Print) {
        let own = self.buffers.epoch.wrapping_add(self.container as u32);
        let last = &mut self.buffers.stamps[print.hash::<STAMP_BITS>()];
        if std::mem::replace(last, own) >= own {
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
