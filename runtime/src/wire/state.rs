//! What the readers of one tape share: the memory that they may still take, and converted values.

use std::any::Any;
use std::cell::{Cell, RefCell};

use crate::tape::Node;

/// What the lists, maps and boxes of any value may take.
pub(crate) const BASE_BYTES: usize = 1 << 30;

/// What each JSON value of the document adds to that. An element of at most this size pays for
/// itself, so only wide structs are counted at all.
pub(crate) const BYTES_PER_TOKEN: usize = 128;

/// The values of one user's type that the checks have converted, by rising token.
type Converted<T> = Vec<(usize, Option<T>)>;

pub(crate) struct ReadState {
    /// `None` once the limit is passed.
    bytes_left: Cell<Option<usize>>,
    /// A [`Converted`] for each type.
    converted: RefCell<Vec<Box<dyn Any>>>,
}

impl ReadState {
    #[inline]
    pub fn new() -> Self {
        Self {
            bytes_left: Cell::new(Some(BASE_BYTES)),
            converted: RefCell::default(),
        }
    }

    fn with_converted<T: 'static, U>(&self, change: impl FnOnce(&mut Converted<T>) -> U) -> U {
        let mut lists = self.converted.borrow_mut();
        if let Some(list) = lists.iter_mut().find_map(|list| list.downcast_mut()) {
            return change(list);
        }
        let mut list = Converted::new();
        let outcome = change(&mut list);
        lists.push(Box::new(list));
        outcome
    }

    /// Keeps what a check has made of `token`, so that its reader need not convert it again.
    pub fn keep_converted<T: 'static>(&self, token: usize, value: T) {
        self.with_converted(|list| {
            // Checks go forward, except where a union looks again.
            if list.last().is_none_or(|(last, _)| *last < token) {
                list.push((token, Some(value)));
            }
        });
    }

    pub fn take_converted<T: 'static>(&self, token: usize) -> Option<T> {
        self.with_converted(|list: &mut Converted<T>| {
            let found = list
                .binary_search_by_key(&token, |(token, _)| *token)
                .ok()?;
            list[found].1.take()
        })
    }
}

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
        let state = &self.tape.reading.bytes_left;
        match state
            .get()
            .and_then(|left| left.checked_sub(unpaid.saturating_mul(count)))
        {
            Some(left) => {
                state.set(Some(left));
                count
            }
            None => self.refuse_memory(),
        }
    }

    /// Whether [`Self::grant`] has stopped giving elements of `size` bytes. The document is then refused.
    #[inline]
    pub(crate) fn is_denied(self, size: usize) -> bool {
        size > BYTES_PER_TOKEN && self.tape.reading.bytes_left.get().is_none()
    }

    #[cold]
    fn refuse_memory(self) -> usize {
        if self.tape.reading.bytes_left.take().is_some() {
            self.violate_memory_limit("as a Rust value");
        }
        0
    }

    /// `cause` says in which form the document is too large.
    #[cold]
    pub(crate) fn violate_memory_limit(self, cause: &str) {
        let message = format!(
            "{cause}, the document would take more than {} GiB and {BYTES_PER_TOKEN} bytes for each value in it",
            BASE_BYTES >> 30
        );
        self.violate("memory", "", message);
    }
}
