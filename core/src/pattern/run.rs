//! Patterns such as `^[a-z][a-z0-9_]{0,62}$`. Unlike in a DFA, no lookup waits for the one before.

use super::{Alphabet, TableBytes};
use crate::scan::fold_bytes;

/// Matches a whole text that is a fixed head, a run of one class and a fixed tail.
#[derive(Debug)]
pub struct Run {
    /// A code has one bit for each class that holds the character.
    pub alphabet: Alphabet,
    /// The class bit of each character before the run.
    pub head: TableBytes,
    /// The class bit of the run.
    pub body: u8,
    /// The class bit of each character after the run.
    pub tail: TableBytes,
    /// The least length of the run.
    pub min: u32,
    /// The greatest length of the run.
    pub max: Option<u32>,
}

impl Run {
    /// Whether `text` matches.
    #[inline(always)]
    pub fn is_match(&self, text: &str) -> bool {
        // Other bytes are in no class, so the first test passes no text that is not ASCII.
        self.matches_ascii(text.as_bytes())
            || !self.alphabet.wide.is_empty() && !text.is_ascii() && self.matches_wide(text)
    }

    #[inline]
    fn allows(&self, length: usize) -> bool {
        length >= self.min as usize && self.max.is_none_or(|max| length <= max as usize)
    }

    #[inline(always)]
    fn matches_ascii(&self, bytes: &[u8]) -> bool {
        let length = bytes.len().checked_sub(self.head.len() + self.tail.len());
        let Some(length) = length.filter(|&length| self.allows(length)) else {
            return false;
        };
        let (head, rest) = bytes.split_at(self.head.len());
        let (body, tail) = rest.split_at(length);
        let fit = |bytes: &[u8], classes: &[u8]| {
            std::iter::zip(bytes, classes)
                .all(|(byte, class)| self.alphabet.of_byte(*byte) & class != 0)
        };
        // The bit of the run survives the `&` only if every byte has it.
        fit(head, &self.head)
            && fit(tail, &self.tail)
            && (body.is_empty()
                || fold_bytes(body, self.body, |all, byte| {
                    all & self.alphabet.of_byte(byte)
                }) != 0)
    }

    #[cold]
    fn matches_wide(&self, text: &str) -> bool {
        let mut characters = text.chars();
        let is_in =
            |c: Option<char>, class: u8| c.is_some_and(|c| self.alphabet.code(c) & class != 0);
        self.head
            .iter()
            .all(|&class| is_in(characters.next(), class))
            && self
                .tail
                .iter()
                .rev()
                .all(|&class| is_in(characters.next_back(), class))
            && self.allows(characters.clone().count())
            && characters.all(|c| is_in(Some(c), self.body))
    }
}
