//! A pattern as an automaton that can be walked, to make texts and to compare patterns.

use schemabind_core::pattern::Dfa;

use super::Pattern;
use super::dfa::Determinized;
use super::set::Set;
use super::tree::Regex;

/// Counts above this are dropped when they make an automaton too large.
const SMALL_COUNT: u32 = 8;

/// A deterministic automaton that accepts every text in which its pattern is found.
#[derive(Debug)]
pub struct Automaton {
    dfa: Determinized,
    exact: bool,
}

impl Pattern {
    /// The pattern's automaton, or a looser one, if either is of a manageable size.
    pub fn automaton(&self) -> Option<Automaton> {
        let tree = &self.0.tree;
        let exact = Determinized::new(tree).map(|dfa| Automaton { dfa, exact: true });
        exact.or_else(|| {
            let loose = |most| Determinized::new(&loosened(tree, most));
            let dfa = loose(u32::MAX).or_else(|| loose(SMALL_COUNT))?;
            Some(Automaton { dfa, exact: false })
        })
    }
}

impl Automaton {
    /// The state before the first character.
    pub const START: u16 = Dfa::START;
    /// A state from which no text is accepted.
    pub const FAILED: u16 = Dfa::FAILED;

    /// Whether it accepts only texts in which the pattern is found.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The first code point of each stretch of characters that act alike.
    pub fn stretches(&self) -> impl Iterator<Item = u32> {
        self.dfa.codes.starts()
    }

    /// The number of a character's class.
    pub fn class(&self, point: u32) -> u8 {
        self.dfa.codes.code(point)
    }

    /// The state after a character of `class`.
    pub fn next(&self, state: u16, class: u8) -> u16 {
        self.dfa.matcher.next(state, class)
    }

    /// Whether a text may end in `state`.
    pub fn accepts(&self, state: u16) -> bool {
        self.dfa.matcher.accepts[usize::from(state)] == 1
    }
}

/// A regular pattern, with no count above `most`, that matches wherever `regex` does.
fn loosened(regex: &Regex, most: u32) -> Regex {
    let each = |parts: &[Regex]| parts.iter().map(|regex| loosened(regex, most)).collect();
    match regex {
        Regex::Set(_) | Regex::Look(_) => regex.clone(),
        Regex::Concat(items) => Regex::Concat(each(items)),
        Regex::Either(branches) => Regex::Either(each(branches)),
        Regex::Repeat {
            regex, min, max, ..
        } => {
            let max = max.filter(|max| *max <= most);
            loosened(regex, most).repeat(most.min(*min), max, false)
        }
        Regex::Atomic(regex) | Regex::Capture { regex, .. } => loosened(regex, most),
        Regex::Around { .. } => Regex::EMPTY,
        Regex::Reference { .. } => Regex::Set(Set::all()).repeat(0, None, false),
    }
}
