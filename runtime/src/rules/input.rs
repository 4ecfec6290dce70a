//! What one run of the rules is given besides the document.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::rc::Rc;

use super::pairing::Pairing;
use super::path::Path;
use super::references::Targets;
#[cfg(feature = "cel")]
use crate::cel::{Dynamic, Eval, budget::with_budget};
use crate::check::Unchanged;
use crate::tape::Node;

/// What the rules of a subschema are called for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// To name the keys of their list. This comes first in an update, so that items can be paired.
    ListKeys,
    /// To run the rules whose severity is `error`.
    Errors,
    /// To run the rules whose severity is `warning`.
    Warnings,
}

/// Which rules to run, and the other documents that they may look at.
pub struct RuleInput<'a> {
    /// The context. Without it, the rules that need it are skipped.
    pub context: Option<Node<'a>>,
    old: Option<Node<'a>>,
    ratchets: bool,
    phase: Cell<Phase>,
    /// Boxed on first use, since every read makes a `RuleInput` and few need this.
    memory: OnceCell<Box<RefCell<Memory<'a>>>>,
}

#[derive(Default)]
struct Memory<'a> {
    pairing: Pairing,
    /// The context as each type that a function has taken it as.
    contexts: Vec<Rc<dyn Any>>,
    /// What rules have computed from the context alone, by the address and length of its definition.
    #[cfg(feature = "cel")]
    computed: foldhash::HashMap<(usize, usize), Eval<Dynamic<'a>>>,
    /// The targets of `references` in the context, by the address and length of their path.
    targets: foldhash::HashMap<(usize, usize), Targets<'a>>,
}

impl<'a> RuleInput<'a> {
    /// The rules of one `phase`. `old` is the document that is being replaced, in an update.
    #[inline]
    pub fn new(context: Option<Node<'a>>, old: Option<Node<'a>>, phase: Phase) -> Self {
        Self {
            context,
            old,
            ratchets: false,
            phase: Cell::new(phase),
            memory: OnceCell::new(),
        }
    }

    /// The same, where an invalid value passes if it is as in the old document and `ratchets` holds.
    pub fn ratcheting(self, ratchets: bool) -> Self {
        Self { ratchets, ..self }
    }

    /// The old document, if its values may stay invalid.
    #[inline]
    pub(super) fn ratchets_from(&self) -> Option<Node<'a>> {
        self.old.filter(|_| self.ratchets)
    }

    /// The errors that need no other document.
    #[inline]
    pub fn alone() -> Self {
        Self::new(None, None, Phase::Errors)
    }

    /// What the rules are being called for.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase.get()
    }

    /// Says that the items of `list` are told apart by the keys `by`.
    pub fn key_list(&self, list: Node, by: &'static [Path]) {
        self.memory().pairing.key_list(list, by);
    }

    /// What stood in the old document where `place` stands now. It is absent outside an update.
    pub fn old<'p>(&self, place: Node<'p>) -> Node<'p>
    where
        'a: 'p,
    {
        let found = self
            .old
            .and_then(|old| Some(old.tape.node(self.memory().pairing.partner(place)?)));
        found.unwrap_or(place.absent())
    }

    /// Pairs the values of two documents, after `run_all` has had the rules of `root` name their keys.
    pub(super) fn pair(&self, root: Node, old: Node, run_all: impl Fn()) -> Unchanged {
        let phase = self.phase.replace(Phase::ListKeys);
        run_all();
        self.phase.set(phase);
        self.memory().pairing.pair_documents(root, old)
    }

    /// Calls `run_all` once for each phase. It calls the rules of the document `root`.
    pub(crate) fn for_each_phase(&self, root: Node, run_all: impl Fn()) {
        // To ratchet, the values have been paired already.
        if let Some(old) = self.old.filter(|_| !self.ratchets) {
            self.pair(root, old, &run_all);
        }
        #[cfg(not(feature = "cel"))]
        run_all();
        #[cfg(feature = "cel")]
        with_budget(
            [Some(root), self.context, self.old].into_iter().flatten(),
            run_all,
        );
    }

    /// What `compute` makes of the context. It is called once, however many places a rule has.
    /// `key` is a static that stands for `compute`; only its address and size count.
    #[cfg(feature = "cel")]
    pub fn once<K: ?Sized>(
        &self,
        key: &'static K,
        compute: impl FnOnce() -> Eval<Dynamic<'a>>,
    ) -> Eval<Dynamic<'a>> {
        let key = (std::ptr::from_ref(key).addr(), size_of_val(key));
        let known = self.memory().computed.get(&key).cloned();
        known.unwrap_or_else(|| {
            let computed = compute();
            self.memory().computed.insert(key, computed.clone());
            computed
        })
    }

    /// The values that `path` leads to in the `context`. They are gathered once, however many places a rule has.
    pub(super) fn targets_in(&self, context: Node<'a>, path: Path) -> RefMut<'_, Targets<'a>> {
        RefMut::map(self.memory(), |memory| {
            let known = memory.targets.entry((path.as_ptr().addr(), path.len()));
            known.or_insert_with(|| Targets::at(context, path))
        })
    }

    /// The context as a `T`. It is made once, however many places have a rule that takes it.
    pub(crate) fn context_as<T: 'static>(&self, make: impl FnOnce() -> T) -> Rc<T> {
        let known = self
            .memory()
            .contexts
            .iter()
            .find_map(|known| Rc::clone(known).downcast().ok());
        known.unwrap_or_else(|| {
            let made = Rc::new(make());
            self.memory().contexts.push(made.clone());
            made
        })
    }

    fn memory(&self) -> RefMut<'_, Memory<'a>> {
        self.memory.get_or_init(Box::default).borrow_mut()
    }
}
