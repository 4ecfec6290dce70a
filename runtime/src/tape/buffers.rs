//! The memory of a tape, which a thread keeps from one document to the next.

use std::cell::Cell;
use std::ops::Range;

use super::fingerprint::Fingerprint;
use super::marks::ChunkMarks;
use super::node::Node;
use super::scratch::Scratch;
use super::token::Token;
use crate::Number;

/// Keys are hashed to this many bits, to find those that may be repeats.
const KEY_HASH_BITS: u32 = 11;
/// A thread keeps this much for its next document in any case.
const KEPT_BYTES: usize = 1 << 20;
/// It keeps up to this much while its documents need it. Writing 3 MB then takes half the time,
/// since fresh memory costs a page fault for each page.
const MOST_KEPT_BYTES: usize = 16 << 20;

/// The token of a union's value, and the check of the variant that wrote it.
type WrittenVariant = (usize, fn(Node) -> bool);

/// The memory of a tape.
pub(crate) struct Buffers {
    pub(super) tokens: Vec<Token>,
    /// The strings that are not in the input as they stand.
    pub(super) scratch: Scratch,
    /// The parts of `scratch` that are no part of the printed text.
    pub(super) gaps: Vec<Range<usize>>,
    /// The numbers that do not fit in their tokens.
    pub(super) long_numbers: Vec<Number>,
    /// For each member whose key has escapes: its token, and the offset in the input after that key.
    pub(super) escaped_keys: Vec<(usize, usize)>,
    /// Where each token starts in the input, if that is YAML or TOML.
    pub(super) offsets: Vec<u32>,
    /// The variants that could pass as others.
    pub(super) variants: Vec<WrittenVariant>,
    pub(super) marks: Vec<ChunkMarks>,
    /// For each hash of a key, when such a key was last seen: `epoch` plus the token of its object.
    last_seen: [u32; 1 << KEY_HASH_BITS],
    /// It counts the tokens of earlier documents. So it is past every entry of `last_seen`, which need no clearing.
    pub(super) epoch: u32,
}

thread_local! {
    static SPARE: Cell<Option<Box<Buffers>>> = const { Cell::new(None) };
}

/// Buffers that go back to their thread when they are dropped.
pub(crate) struct BorrowedBuffers(Option<Box<Buffers>>);

impl BorrowedBuffers {
    #[inline]
    pub(super) fn get(&mut self) -> &mut Buffers {
        self.0.get_or_insert_with(Buffers::new)
    }
}

impl Drop for BorrowedBuffers {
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
    pub fn borrow() -> BorrowedBuffers {
        BorrowedBuffers(SPARE.try_with(Cell::take).ok().flatten())
    }

    #[cold]
    fn new() -> Box<Self> {
        Box::new(Self {
            tokens: Vec::with_capacity(128),
            scratch: Scratch::default(),
            gaps: Vec::new(),
            long_numbers: Vec::new(),
            escaped_keys: Vec::new(),
            offsets: Vec::new(),
            variants: Vec::new(),
            marks: Vec::new(),
            last_seen: [0; _],
            epoch: 1,
        })
    }

    /// Notes a key of the object at token `object`, and returns whether it may be a repeat.
    /// It can be only if a key of the same hash was seen since that object was opened: in the
    /// object itself, or in one inside it, whose token comes later.
    #[inline(always)]
    pub(super) fn may_be_repeat(&mut self, object: usize, key: Fingerprint) -> bool {
        let own = self.epoch.wrapping_add(object as u32);
        std::mem::replace(&mut self.last_seen[key.hash::<KEY_HASH_BITS>()], own) >= own
    }

    #[inline]
    pub(super) fn keep_marks(&mut self, marks: Vec<ChunkMarks>) {
        if size_of_val(marks.as_slice()) <= KEPT_BYTES {
            self.marks = marks;
        }
    }

    /// Whether the buffers are small, or the last document has used a good part of them.
    fn is_worth_keeping(&self) -> bool {
        let held = self.tokens.capacity() * size_of::<Token>()
            + self.scratch.capacity()
            + self.long_numbers.capacity() * size_of::<Number>()
            + self.variants.capacity() * size_of::<WrittenVariant>();
        let used = size_of_val(self.tokens.as_slice()) + self.scratch.len();
        held <= KEPT_BYTES || held <= MOST_KEPT_BYTES.min(used.saturating_mul(4))
    }

    fn give_back(mut self: Box<Self>) {
        if self.is_worth_keeping() && self.epoch < u32::MAX / 2 {
            self.epoch += self.tokens.len() as u32 + 1;
            self.tokens.clear();
            self.scratch.truncate(0);
            self.gaps.clear();
            self.long_numbers.clear();
            self.escaped_keys.clear();
            self.offsets.clear();
            self.variants.clear();
            // The thread is ending if this fails, and then there is no next document.
            let _ = SPARE.try_with(|spare| spare.set(Some(self)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Contract, Value};

    /// The tokens that this thread has room for after it has checked a list of `items`.
    fn kept_after(items: usize) -> usize {
        Value::check_json(format!("[{}0]", "0,".repeat(items))).unwrap();
        let kept = Buffers::borrow().0.take();
        let capacity = kept.as_ref().map_or(0, |buffers| buffers.tokens.capacity());
        SPARE.set(kept);
        capacity
    }

    #[test]
    fn large_buffers_are_kept_only_while_documents_need_them() {
        assert!(kept_after(100_000) > 100_000);
        assert_eq!(kept_after(10), 0);
        assert!(kept_after(10) > 10);
        assert_eq!(kept_after(1_000_000), 0);
    }
}
