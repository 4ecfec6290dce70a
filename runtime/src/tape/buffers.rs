//! The memory of a tape, which a thread keeps from one document to the next.

use std::cell::Cell;

use super::marks::ChunkMarks;
use super::print::Print;
use super::token::Token;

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
    /// For each hash of a key, when such a key was last seen: `epoch` plus the token of its object.
    stamps: [u32; 1 << STAMP_BITS],
    epoch: u32,
}

thread_local! {
    static SPARE: Cell<Option<Box<Buffers>>> = const { Cell::new(None) };
}

/// Buffers that go back to their thread when they are dropped.
pub(crate) struct Lent(Option<Box<Buffers>>);

impl Lent {
    #[inline]
    pub(super) fn get(&mut self) -> &mut Buffers {
        self.0.get_or_insert_with(Buffers::new)
    }
}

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

    /// Notes a key of the object at token `object`, and returns whether it may be a repeat.
    /// It can be only if a key of the same hash was seen since that object was opened.
    #[inline(always)]
    pub(super) fn stamp(&mut self, object: usize, key: Print) -> bool {
        let own = self.epoch.wrapping_add(object as u32);
        std::mem::replace(&mut self.stamps[key.hash::<STAMP_BITS>()], own) >= own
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
