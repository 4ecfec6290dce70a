//! What generated checks call.
//!
//! A check is a chain of `&&` over the methods here. One that fails calls [`Node::fail`], which
//! lets the chain go on while violations are being listed and ends it when only the verdict
//! matters. So one function both decides and reports.

mod arrays;
mod equality;
mod evaluated;
mod messages;
mod objects;
mod scalars;
mod unions;

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::collections::HashMap;

pub use equality::Literal;
pub use evaluated::Evaluated;

use crate::error::MAX_VIOLATIONS;
use crate::tape::{Node, Tape};

/// The check of one subschema.
pub type Check = fn(Node) -> bool;

/// The check of the schema `true`.
pub fn anything(_: Node) -> bool {
    true
}

/// Where a subschema stands, such as `order.schema.json#/$defs/item`.
pub type At = &'static str;

/// Whether a pattern matches; `None` if its step limit was reached.
pub type Matcher = fn(&str) -> Option<bool>;

/// The rules of one subschema. They report through [`Node::violate`].
pub type Rules = for<'a> fn(Node<'a>, Occasion<'a>);

/// Which rules to run.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    /// The context. Without it, the rules that need it are skipped.
    pub context: Option<Node<'a>>,
    /// Whether to run the warnings instead of the errors.
    pub warnings: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mode {
    /// Stop at the first fault, and say nothing.
    Decide,
    /// Note where the faults are, to compare the branches of a failed union.
    Tally,
    /// Describe every fault.
    Report,
}

/// A violation whose pointer and line are not yet worked out.
pub(crate) struct Fault {
    pub token: usize,
    pub keyword: &'static str,
    pub at: At,
    pub message: String,
}

type Spot = (usize, bool);

/// The state of the checks on one tape.
pub(crate) struct Progress {
    mode: Cell<Mode>,
    /// Calls of shared checks that may still be made before their results are remembered.
    budget: Cell<usize>,
    notes: OnceCell<Box<RefCell<Notes>>>,
}

/// What a valid document without rules never needs.
#[derive(Default)]
struct Notes {
    faults: Vec<Fault>,
    pending_rules: Vec<(Spot, Rules)>,
    results: HashMap<(usize, Spot, Mode), bool, foldhash::fast::RandomState>,
    tally: Vec<(usize, &'static str)>,
}

impl Progress {
    #[inline]
    pub fn new(tokens: usize) -> Self {
        Self {
            mode: Cell::new(Mode::Report),
            budget: Cell::new(tokens * 16 + 256),
            notes: OnceCell::new(),
        }
    }

    fn notes(&self) -> RefMut<'_, Notes> {
        self.notes.get_or_init(Box::default).borrow_mut()
    }

    #[inline]
    fn fault_count(&self) -> usize {
        self.notes
            .get()
            .map_or(0, |notes| notes.borrow().faults.len())
    }

    #[inline]
    pub fn is_clean(&self) -> bool {
        self.fault_count() == 0
    }

    pub fn take_faults(&self) -> Vec<Fault> {
        std::mem::take(&mut self.notes().faults)
    }
}

impl Tape<'_> {
    /// Runs the rules that the checks came across, on the values that their schemas accept.
    #[inline]
    pub fn run_rules(&self, occasion: Occasion) {
        if self.progress.notes.get().is_some() {
            self.run_pending_rules(occasion);
        }
    }

    fn run_pending_rules(&self, occasion: Occasion) {
        let pending = std::mem::take(&mut self.progress.notes().pending_rules);
        if pending.is_empty() {
            return;
        }
        let faulty: Vec<_> = self
            .progress
            .notes()
            .faults
            .iter()
            .map(|fault| fault.token)
            .collect();
        if occasion.warnings {
            self.progress.take_faults();
        }
        if faulty.len() > MAX_VIOLATIONS {
            return; // The checks stopped early, so no value is known to be whole.
        }
        for ((index, is_key), rules) in pending {
            let node = self.node(index);
            if !faulty
                .iter()
                .any(|token| (index..index + node.size()).contains(token))
            {
                if is_key {
                    node.with_key(|key| rules(key, occasion))
                } else {
                    rules(node, occasion)
                }
            }
        }
    }
}

impl Node<'_> {
    /// Refuses the document, whatever check or trial is under way.
    #[cold]
    pub fn violate(self, keyword: &'static str, at: At, message: String) {
        let (token, is_key) = self.spot();
        let message = if is_key {
            format!("the key {message}")
        } else {
            message
        };
        let faults = &mut self.tape.progress.notes().faults;
        let known = |fault: &Fault| {
            (fault.token, fault.keyword, fault.at, &fault.message) == (token, keyword, at, &message)
        };
        if faults.len() <= MAX_VIOLATIONS && !faults.iter().any(known) {
            faults.push(Fault {
                token,
                keyword,
                at,
                message,
            });
        }
    }

    /// Whether more violations than an error holds have been found.
    pub fn has_enough_violations(self) -> bool {
        self.tape.progress.fault_count() > MAX_VIOLATIONS
    }

    /// Notes that this value fails `keyword`, and returns whether checking should go on.
    #[inline]
    pub(crate) fn fail(
        self,
        keyword: &'static str,
        at: At,
        message: impl FnOnce() -> String,
    ) -> bool {
        match self.tape.progress.mode.get() {
            Mode::Decide => false,
            Mode::Tally => {
                self.tally(keyword);
                true
            }
            Mode::Report => {
                self.violate(keyword, at, message());
                !self.has_enough_violations()
            }
        }
    }

    #[cold]
    fn tally(self, keyword: &'static str) {
        self.tape
            .progress
            .notes()
            .tally
            .push((self.spot().0, keyword));
    }

    #[inline]
    fn in_mode<T>(self, mode: Mode, run: impl FnOnce() -> T) -> T {
        let outer = self.tape.progress.mode.replace(mode);
        let outcome = run();
        self.tape.progress.mode.set(outer);
        outcome
    }

    #[inline]
    fn is_reporting(self) -> bool {
        self.tape.progress.mode.get() == Mode::Report
    }

    #[inline]
    fn is_deciding(self) -> bool {
        self.tape.progress.mode.get() == Mode::Decide
    }

    /// Whether `check` holds. Nothing is reported either way.
    #[inline]
    pub fn fits(self, check: Check) -> bool {
        self.in_mode(Mode::Decide, || check(self))
    }

    /// Runs a check that several places refer to. Once such calls outnumber the tokens, their results
    /// are remembered, which keeps nested unions polynomial and costs other documents one counter.
    #[inline]
    pub fn shared(self, check: Check) -> bool {
        match self.tape.progress.budget.get().checked_sub(1) {
            Some(left) => {
                self.tape.progress.budget.set(left);
                check(self)
            }
            None => self.remembered(check),
        }
    }

    #[cold]
    fn remembered(self, check: Check) -> bool {
        let progress = &self.tape.progress;
        if progress.mode.get() == Mode::Tally {
            return self.in_mode(Mode::Decide, || self.remembered(check))
                || self.fail("$ref", "", String::new);
        }
        let key = (check as usize, self.spot(), progress.mode.get());
        let known = progress.notes().results.get(&key).copied();
        known.unwrap_or_else(|| {
            let result = check(self);
            progress.notes().results.insert(key, result);
            result
        })
    }

    /// Has `rules` run on this value after the checks, unless this is only a trial.
    #[inline]
    pub fn rules(self, rules: Rules) -> bool {
        if self.is_reporting() {
            self.tape
                .progress
                .notes()
                .pending_rules
                .push((self.spot(), rules));
        }
        true
    }

    /// Collects the rules under `check`, which is known to hold.
    pub fn rules_under(self, check: Check) -> bool {
        !self.is_reporting() || check(self)
    }
}
