//! Thompson's construction, as the step before a deterministic automaton.

use super::set::Set;
use super::tree::{Look, Node};
use crate::maps::IndexSet;

const MAX_STATES: usize = 20_000;

pub(super) enum State {
    Match,
    /// Consumes a member of the set with this index.
    Consume {
        set: usize,
        next: usize,
    },
    Look {
        look: Look,
        next: usize,
    },
    Fork(Vec<usize>),
}

pub(super) struct Nfa<'a> {
    pub states: Vec<State>,
    pub sets: IndexSet<&'a Set>,
    pub start: usize,
}

impl<'a> Nfa<'a> {
    /// `None` if the pattern is not regular, or too large.
    pub fn new(node: &'a Node) -> Option<Self> {
        let mut nfa = Self {
            states: vec![State::Match],
            sets: IndexSet::default(),
            start: 0,
        };
        nfa.start = nfa.compile(node, 0)?;
        Some(nfa)
    }

    fn add(&mut self, state: State) -> Option<usize> {
        self.states.push(state);
        (self.states.len() <= MAX_STATES).then_some(self.states.len() - 1)
    }

    /// Gives the state from which `node` leads to `next`.
    fn compile(&mut self, node: &'a Node, next: usize) -> Option<usize> {
        match node {
            Node::Set(set) => {
                let (set, _) = self.sets.insert_full(set);
                self.add(State::Consume { set, next })
            }
            &Node::Look(look) => self.add(State::Look { look, next }),
            Node::Concat(items) => items
                .iter()
                .try_rfold(next, |next, item| self.compile(item, next)),
            Node::Either(branches) => {
                let starts = branches
                    .iter()
                    .map(|branch| self.compile(branch, next))
                    .collect::<Option<_>>()?;
                self.add(State::Fork(starts))
            }
            Node::Repeat {
                node,
                min,
                max: Some(max),
                ..
            } => {
                let optional = (*min..*max).try_fold(next, |rest, _| {
                    let once = self.compile(node, rest)?;
                    self.add(State::Fork(vec![once, next]))
                })?;
                (0..*min).try_fold(optional, |rest, _| self.compile(node, rest))
            }
            Node::Repeat {
                node,
                min,
                max: None,
                ..
            } => {
                let fork = self.add(State::Match)?;
                let once = self.compile(node, fork)?;
                self.states[fork] = State::Fork(vec![once, next]);
                let looping = if *min == 0 { fork } else { once };
                (1..*min).try_fold(looping, |rest, _| self.compile(node, rest))
            }
            Node::Around { .. } | Node::Atomic(_) | Node::Capture(_) | Node::Reference { .. } => {
                None
            }
        }
    }
}
