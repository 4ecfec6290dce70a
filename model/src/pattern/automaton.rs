//! A pattern as an automaton that can be walked, to make texts and to compare patterns.

use super::Pattern;
use super::dfa::{Dfa, FAILED, START};
use super::set::Set;
use super::tree::Node;

/// Counts above this are dropped when they make an automaton too large.
const SMALL_COUNT: u32 = 8;

/// A deterministic automaton that accepts every text in which its pattern is found.
#[derive(Debug)]
pub struct Automaton {
    dfa: Dfa,
    exact: bool,
}

impl Pattern {
    /// The pattern's automaton, or a looser one, if either is of a manageable size.
    pub fn automaton(&self) -> Option<Automaton> {
        let tree = &self.0.tree;
        let exact = Dfa::new(tree).map(|dfa| Automaton { dfa, exact: true });
        exact.or_else(|| {
            let loose = |most| Dfa::new(&loosened(tree, most));
            let dfa = loose(u32::MAX).or_else(|| loose(SMALL_COUNT))?;
            Some(Automaton { dfa, exact: false })
        })
    }
}

impl Automaton {
    /// The state before the first character.
    pub const START: u16 = START;
    /// A state from which no text is accepted.
    pub const FAILED: u16 = FAILED;

    /// Whether it accepts only texts in which the pattern is found.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The first code point of each stretch of characters that act alike.
    pub fn stretches(&self) -> impl Iterator<Item = u32> {
        self.dfa.alphabet.starts()
    }

    /// The number of a character's class.
    pub fn class(&self, point: u32) -> u8 {
        self.dfa.alphabet.code(point)
    }

    /// The state after a character of `class`.
    pub fn next(&self, state: u16, class: u8) -> u16 {
        self.dfa.next[usize::from(class) * self.dfa.accepts.len() + usize::from(state)]
    }

    /// Whether a text may end in `state`.
    pub fn accepts(&self, state: u16) -> bool {
        self.dfa.accepts[usize::from(state)]
    }
}

/// A regular pattern, with no count above `most`, that matches wherever `node` does.
fn loosened(node: &Node, most: u32) -> Node {
    let each = |nodes: &[Node]| nodes.iter().map(|node| loosened(node, most)).collect();
    match node {
        Node::Set(_) | Node::Look(_) => node.clone(),
        Node::Concat(items) => Node::Concat(each(items)),
        Node::Either(branches) => Node::Either(each(branches)),
        Node::Repeat { node, min, max, .. } => {
            let max = max.filter(|max| *max <= most);
            loosened(node, most).repeat(most.min(*min), max, false)
        }
        Node::Atomic(node) | Node::Capture(node) => loosened(node, most),
        Node::Around { .. } => Node::EMPTY,
        Node::Reference { .. } => Node::Set(Set::all()).repeat(0, None, false),
    }
}
