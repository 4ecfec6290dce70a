//! The property names and enum strings of a project, numbered so that generated code matches integers.

use std::sync::OnceLock;

use super::token::{Slice, Store};

/// The number of a string in a [`Vocabulary`], from 1.
pub type Word = u16;

/// Any string that is not in the vocabulary, and any value that is no string.
pub(crate) const OTHER: Word = 0;
pub(crate) const NOT_LOOKED_UP: Word = Word::MAX;

/// The strings that generated code knows.
pub struct Vocabulary {
    words: &'static [&'static str],
    table: OnceLock<Table>,
}

impl Vocabulary {
    /// The vocabulary in which `words[0]` is word 1.
    pub const fn new(words: &'static [&'static str]) -> Self {
        Self {
            words,
            table: OnceLock::new(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub(crate) fn table(&self) -> &Table {
        self.table.get_or_init(|| Table::new(self.words))
    }
}

/// A string's length with its bytes, padded with zeros to 16. Of a longer one, the first and the last eight.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Print {
    head: u64,
    tail: u64,
    len: u32,
}

impl Print {
    #[inline]
    pub fn of(text: &[u8]) -> Self {
        let len = text.len();
        let (head, tail) = if let (Some(head), Some(tail)) = (text.first_chunk(), text.last_chunk())
        {
            (
                u64::from_le_bytes(*head),
                u64::from_le_bytes(*tail).unbounded_shr(8 * 16_usize.saturating_sub(len) as u32),
            )
        } else if let (Some(low), Some(high)) = (text.first_chunk(), text.last_chunk()) {
            (
                u64::from(u32::from_le_bytes(*low))
                    | u64::from(u32::from_le_bytes(*high)) << (8 * (len - 4)),
                0,
            )
        } else {
            (
                text.iter()
                    .rev()
                    .fold(0, |all, byte| all << 8 | u64::from(*byte)),
                0,
            )
        };
        Self {
            head,
            tail,
            len: len as u32,
        }
    }

    /// The print of `buffer[start..end]`. Reading past the end and masking spares the branches on the length.
    #[inline(always)]
    pub fn within(buffer: &[u8], start: usize, end: usize) -> Self {
        static MASKS: [u128; 17] = {
            let (mut masks, mut len) = ([0; 17], 1);
            while len < masks.len() {
                masks[len] = u128::MAX >> (128 - 8 * len);
                len += 1;
            }
            masks
        };
        match (
            buffer.get(start..start + 16).and_then(<[u8]>::first_chunk),
            MASKS.get(end - start),
        ) {
            (Some(chunk), Some(mask)) => {
                let bytes = u128::from_le_bytes(*chunk) & mask;
                Self {
                    head: bytes as u64,
                    tail: (bytes >> 64) as u64,
                    len: (end - start) as u32,
                }
            }
            _ => Self::of(&buffer[start..end]),
        }
    }

    #[inline]
    pub fn hash(self) -> usize {
        let tail = self.tail.wrapping_add(u64::from(self.len)) ^ 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self.head ^ 0x243f_6a88_85a3_08d3) * u128::from(tail);
        ((product >> 64) as u64 ^ product as u64) as usize
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    print: Print,
    start: u32,
}

/// An open-addressed hash table. Only the schema adds to it, so no document can lengthen a probe.
pub(crate) struct Table {
    /// All words, end to end.
    pub text: String,
    entries: Vec<Entry>,
    slots: Vec<Word>,
}

impl Table {
    fn new(words: &[&str]) -> Self {
        // Sparse enough for nearly every lookup to end at its first slot.
        let mut slots = vec![OTHER; (words.len() * 16).next_power_of_two()];
        let (mut text, mut entries) = (String::new(), vec![Entry::default()]);
        for (word, spelling) in (1..NOT_LOOKED_UP).zip(words) {
            let print = Print::of(spelling.as_bytes());
            let mut slot = print.hash() & (slots.len() - 1);
            while slots[slot] != OTHER {
                slot = (slot + 1) & (slots.len() - 1);
            }
            slots[slot] = word;
            entries.push(Entry {
                print,
                start: text.len() as u32,
            });
            text.push_str(spelling);
        }
        Self {
            text,
            entries,
            slots,
        }
    }

    /// The word that `text`, whose print is `print`, spells.
    #[inline(always)]
    pub fn find(&self, print: Print, text: &[u8]) -> Word {
        if text.len() > 16 {
            return self.search(print.head, print.tail, text);
        }
        let word = self
            .slots
            .get(print.hash() & self.slots.len().wrapping_sub(1))
            .copied()
            .unwrap_or(OTHER);
        let known = self
            .entries
            .get(usize::from(word))
            .map_or(print, |entry| entry.print);
        // No branch depends on whether the text is a word, which is hard to predict and known late.
        let differs = (known.head ^ print.head)
            | (known.tail ^ print.tail)
            | u64::from(known.len ^ print.len);
        if u128::from(differs) * u128::from(word) == 0 {
            word
        } else {
            self.search(print.head, print.tail, text)
        }
    }

    #[inline(never)]
    fn search(&self, head: u64, tail: u64, text: &[u8]) -> Word {
        let print = Print {
            head,
            tail,
            len: text.len() as u32,
        };
        let mut slot = print.hash();
        loop {
            let word = self.slots[slot & (self.slots.len() - 1)];
            let entry = &self.entries[usize::from(word)];
            if word == OTHER
                || (entry.print == print && (text.len() <= 16 || self.spells(entry, text)))
            {
                return word;
            }
            slot = slot.wrapping_add(1);
        }
    }

    #[inline]
    fn spells(&self, entry: &Entry, text: &[u8]) -> bool {
        let known = self
            .text
            .as_bytes()
            .get(entry.start as usize..)
            .unwrap_or_default();
        // The print has compared the first and the last eight bytes.
        let middle = text[8..text.len() - 1].as_chunks::<8>().0;
        middle
            .iter()
            .zip(known.get(8..).unwrap_or_default().as_chunks::<8>().0)
            .all(|(a, b)| a == b)
    }

    #[inline]
    pub fn slice(&self, word: Word) -> Slice {
        let entry = self
            .entries
            .get(usize::from(word))
            .copied()
            .unwrap_or_default();
        Slice::new(Store::Words, entry.start as usize, entry.print.len as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_in_any_byte_of_a_word_of_any_length_is_another_string() {
        let words: Vec<String> = (0..50)
            .map(|len| "abcdefghij".repeat(5)[..len].to_owned())
            .collect();
        let table = Table::new(&words.iter().map(String::as_str).collect::<Vec<_>>());
        for (word, spelling) in (1..).zip(&words) {
            let padded = format!("..{spelling}................");
            let print = Print::within(padded.as_bytes(), 2, 2 + spelling.len());
            assert_eq!(table.find(print, spelling.as_bytes()), word);
            for changed in 0..spelling.len() {
                let mut other = spelling.clone().into_bytes();
                other[changed] = b'_';
                assert_eq!(
                    table.find(Print::of(&other), &other),
                    OTHER,
                    "{spelling} at {changed}"
                );
            }
        }
    }
}
