//! The general table matcher.

use super::{Alphabet, TableBytes};

/// A deterministic automaton over classes of characters.
#[derive(Debug)]
pub struct Dfa {
    /// A code is the number of a class.
    pub alphabet: Alphabet,
    /// For each state, 1 if the text may end there.
    pub accepts: TableBytes,
    /// The low byte of the next state, at `class * states + state`.
    pub low: TableBytes,
    /// Its high byte. Empty for up to 256 states.
    pub high: TableBytes,
}

impl Dfa {
    /// The state in which the text fails, whatever follows.
    pub const FAILED: u16 = 0;
    /// The state in which the text matches, whatever follows.
    pub const MATCHED: u16 = 1;
    /// The state before the first character.
    pub const START: u16 = 2;

    /// Whether `text` matches.
    #[inline]
    pub fn is_match(&self, text: &str) -> bool {
        // The usual case needs neither decoding nor the second table.
        if self.high.is_empty() && text.is_ascii() {
            self.walk(text.bytes().map(|byte| self.alphabet.of_byte(byte)), &[])
        } else {
            self.walk(
                text.chars().map(|character| self.alphabet.code(character)),
                &self.high,
            )
        }
    }

    /// The state after a character of `class`.
    pub fn next(&self, state: u16, class: u8) -> u16 {
        self.cell(usize::from(state), class, &self.high) as u16
    }

    #[inline]
    fn cell(&self, state: usize, class: u8, high: &[u8]) -> usize {
        let cell = usize::from(class) * self.accepts.len() + state;
        let Some(&low) = self.low.get(cell) else {
            return usize::from(Self::FAILED);
        };
        usize::from(u16::from_le_bytes([
            low,
            high.get(cell).copied().unwrap_or(0),
        ]))
    }

    #[inline]
    fn walk(&self, codes: impl Iterator<Item = u8>, high: &[u8]) -> bool {
        let mut state = usize::from(Self::START);
        for code in codes {
            state = self.cell(state, code, high);
            // Neither of these two states is ever left.
            if state <= usize::from(Self::MATCHED) {
                break;
            }
        }
        self.accepts.get(state) == Some(&1)
    }
}
