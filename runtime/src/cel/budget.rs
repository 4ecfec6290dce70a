//! The steps and the memory that the expressions of one document may take.
//!
//! A step is one visit of an item, or the reading of 16 bytes of text. The budget belongs to the
//! thread, so that operations need no parameter for it. Once it is spent, every loop ends at once
//! and every list stays empty. Results are wrong from then on, so a rule
//! asks [`overrun`] before it trusts one.

use std::cell::Cell;

use super::{Eval, EvalError};
use crate::tape::Node;

/// What any document gets. The API server of Kubernetes allows as many units, and counts more for a step.
const BASE_STEPS: u64 = 10_000_000;
const BASE_BYTES: usize = 256 << 20;

/// What each value, and each 16 bytes of text, add to that.
const STEPS_PER_VALUE: u64 = 100;
const BYTES_PER_VALUE: usize = 256;

const TEXT_BYTES_PER_STEP: usize = 16;
/// To pass a member in the search for a key is cheaper than to visit it.
const MEMBERS_PER_STEP: usize = 8;

/// It ends an operation early. No message shows it.
const SPENT: EvalError = EvalError::Other("the budget is spent");

/// The part of the budget that has run out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overrun {
    Steps,
    Memory,
    /// A violation says so already.
    Reported,
}

thread_local! {
    static STEPS_LEFT: Cell<u64> = const { Cell::new(0) };
    /// What the computed lists that are alive take.
    static BYTES_HELD: Cell<usize> = const { Cell::new(0) };
    static MOST_BYTES: Cell<usize> = const { Cell::new(0) };
    static OVERRUN: Cell<Option<Overrun>> = const { Cell::new(None) };
}

/// Calls `run` with the budget for rules that look at `documents`.
pub(crate) fn with_budget<'a>(documents: impl IntoIterator<Item = Node<'a>>, run: impl FnOnce()) {
    let size: usize = documents.into_iter().map(steps_in).sum();
    let bytes = size
        .saturating_mul(BYTES_PER_VALUE)
        .saturating_add(BASE_BYTES);
    // The function of a rule may read another document, so the budget of this one is put aside.
    let steps_left = STEPS_LEFT.replace(BASE_STEPS + STEPS_PER_VALUE * size as u64);
    let most_bytes = MOST_BYTES.replace(BYTES_HELD.get().saturating_add(bytes));
    let overrun = OVERRUN.take();
    run();
    STEPS_LEFT.set(steps_left);
    MOST_BYTES.set(most_bytes);
    OVERRUN.set(overrun);
}

/// What has run out, if anything has. Only the first caller learns which part.
#[inline]
pub(crate) fn overrun() -> Option<Overrun> {
    OVERRUN.get()?;
    OVERRUN.replace(Some(Overrun::Reported))
}

/// The steps that it takes to go through a whole value.
pub(super) fn steps_in(value: Node) -> usize {
    value.size() + value.text_bytes() / TEXT_BYTES_PER_STEP
}

#[inline]
pub(super) fn spend(steps: usize) -> Eval<()> {
    let left = STEPS_LEFT.get().checked_sub(steps as u64);
    STEPS_LEFT.set(left.ok_or_else(|| stop(Overrun::Steps))?);
    Ok(())
}

/// Pays for reading `bytes` of text. Most texts are so short that they cost nothing.
#[inline]
pub(super) fn spend_on_text(bytes: usize) -> Eval<()> {
    match bytes / TEXT_BYTES_PER_STEP {
        0 => Ok(()),
        steps => spend(steps),
    }
}

/// Pays for a search among the members of `object`. If that overruns, the next step fails.
#[inline]
pub(super) fn spend_on_search(object: Node) {
    if object.len() >= MEMBERS_PER_STEP {
        _ = spend(object.len() / MEMBERS_PER_STEP);
    }
}

/// Fails if `bytes` more would be too many.
#[inline]
pub(super) fn make_room(bytes: usize) -> Eval<()> {
    if BYTES_HELD.get().saturating_add(bytes) > MOST_BYTES.get() {
        return Err(stop(Overrun::Memory));
    }
    Ok(())
}

#[cold]
fn stop(cause: Overrun) -> EvalError {
    STEPS_LEFT.set(0);
    MOST_BYTES.set(0);
    OVERRUN.set(OVERRUN.get().or(Some(cause)));
    SPENT
}

/// Memory that counts against the budget until this is dropped.
#[derive(Default)]
pub(super) struct Held(usize);

impl Held {
    #[inline]
    pub fn add(&mut self, bytes: usize) -> Eval<()> {
        make_room(bytes)?;
        BYTES_HELD.set(BYTES_HELD.get() + bytes);
        self.0 += bytes;
        Ok(())
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        BYTES_HELD.set(BYTES_HELD.get() - self.0);
    }
}
