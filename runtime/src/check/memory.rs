//! The limit on the memory that a document may take as a Rust value, or with its defaults.

use crate::tape::Node;

/// What the lists, maps and boxes of any value may take.
pub(super) const BASE_BYTES: usize = 1 << 30;

/// What each JSON value of the document adds to that. An element of at most this size pays for
/// itself, so only wide structs are counted at all.
pub(super) const BYTES_PER_TOKEN: usize = 128;

impl Node<'_> {
    /// How many elements of `size` bytes may be allocated for this value: all `count`, or none past the memory limit.
    ///
    /// It takes a size and not a type, so that it is not compiled again for each generated type.
    #[inline]
    pub(crate) fn grant(self, size: usize, count: usize) -> usize {
        let unpaid = size.saturating_sub(BYTES_PER_TOKEN);
        if unpaid == 0 {
            return count;
        }
        let state = &self.tape.progress.bytes_granted;
        let total = state
            .get()
            .map(|bytes| bytes.saturating_add(unpaid.saturating_mul(count)));
        match total.filter(|total| *total <= BASE_BYTES) {
            Some(total) => {
                state.set(Some(total));
                count
            }
            None => self.refuse_memory(),
        }
    }

    /// Whether [`Self::grant`] has stopped giving elements of `size` bytes. The document is then refused.
    #[inline]
    pub(crate) fn is_denied(self, size: usize) -> bool {
        size > BYTES_PER_TOKEN && self.tape.progress.bytes_granted.get().is_none()
    }

    #[cold]
    fn refuse_memory(self) -> usize {
        if self.tape.progress.bytes_granted.take().is_some() {
            self.violate_memory_limit("as a Rust value");
        }
        0
    }

    /// `cause` says in which form the document is too large.
    #[cold]
    pub(super) fn violate_memory_limit(self, cause: &str) {
        let message = format!(
            "{cause}, the document would take more than {} GiB and {BYTES_PER_TOKEN} bytes for each value in it",
            BASE_BYTES >> 30
        );
        self.violate("memory", "", message);
    }
}
