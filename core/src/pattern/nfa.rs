//! A nondeterministic automaton, for the patterns that have no DFA.

/// The states of a pattern. A field named `next` or `body` is the index of a state.
#[derive(Debug, Clone, Copy)]
pub struct Nfa<'t> {
    /// Where a match begins.
    pub start: u32,
    /// Those of the pattern, and of each look-around in it.
    pub states: &'t [State],
    /// For each set of characters, the ascending code points at which membership changes.
    pub sets: &'t [&'t [u32]],
}

/// One state of an [`Nfa`]. Those from `Atomic` on occur only in patterns that need backtracking.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub enum State {
    /// The end of the pattern, or of a body.
    Match,
    /// Reads a member of a set.
    Consume {
        set: u32,
        next: u32,
    },
    Look {
        look: Look,
        next: u32,
    },
    /// Goes on at both. Backtracking tries `first` first.
    Fork {
        first: u32,
        second: u32,
    },
    /// Look-ahead or look-behind. The states of `body` read the text `backward`, or else forward.
    Around {
        body: u32,
        backward: bool,
        negated: bool,
        next: u32,
    },
    /// Takes the first match of `body`, and never goes back for another.
    Atomic {
        body: u32,
        next: u32,
    },
    /// Stores the position in a slot.
    Save {
        slot: u32,
        next: u32,
    },
    /// Empties a slot.
    Clear {
        slot: u32,
        next: u32,
    },
    /// Fails if the position is still that in a slot, which ends a loop that reads nothing.
    Advanced {
        slot: u32,
        next: u32,
    },
    /// Reads again the text between the positions in `slot` and the slot after it.
    Reference {
        slot: u32,
        ignore_case: bool,
        next: u32,
    },
}

/// A condition on the characters on either side of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Look {
    Start,
    End,
    LineStart,
    LineEnd,
    WordEdge,
    NoWordEdge,
}

impl Look {
    /// Whether it holds between two characters. `None` stands for an end of the text.
    pub fn holds(self, before: Option<char>, after: Option<char>) -> bool {
        let is_word =
            |side: Option<char>| side.is_some_and(|c| c.is_ascii_alphanumeric() || c == '_');
        match self {
            Self::Start => before.is_none(),
            Self::End => after.is_none(),
            Self::LineStart => matches!(before, None | Some('\n')),
            Self::LineEnd => matches!(after, None | Some('\n')),
            Self::WordEdge => is_word(before) != is_word(after),
            Self::NoWordEdge => is_word(before) == is_word(after),
        }
    }

    pub(super) fn holds_at(self, text: &str, position: usize) -> bool {
        let (before, after) = text.split_at(position);
        self.holds(before.chars().next_back(), after.chars().next())
    }
}

impl Nfa<'_> {
    pub(super) fn state(&self, index: u32) -> State {
        self.states[index as usize]
    }

    pub(super) fn is_in(&self, set: u32, character: char) -> bool {
        self.sets[set as usize].partition_point(|&edge| edge <= u32::from(character)) % 2 == 1
    }
}

/// The character that is read next from `position`, and the position past it.
pub(super) fn read(text: &str, position: usize, backward: bool) -> Option<(char, usize)> {
    if backward {
        let character = text[..position].chars().next_back()?;
        Some((character, position - character.len_utf8()))
    } else {
        let character = text[position..].chars().next()?;
        Some((character, position + character.len_utf8()))
    }
}
