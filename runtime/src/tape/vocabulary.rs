//! The property names and enum strings of a project, numbered so that generated code matches integers.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::fingerprint::{FINGERPRINT_BYTES, Fingerprint};
use super::scratch::Short;
use super::token::{Span, Store};
use schemabind_core::escape::push_escaped;

/// The number of a string in a [`Vocabulary`], from 1.
pub type Word = u16;

/// Any string that is not in the vocabulary, and any value that is no string.
pub(crate) const OTHER: Word = 0;
/// A string whose word nobody has asked for yet.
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

const SLOT_BITS: u32 = 12;

#[derive(Clone, Copy)]
struct Entry {
    spelling: Span,
    /// The next word of the same slot.
    next: Word,
}

/// A chained hash table. Only the schema adds to it, so no document can lengthen a search.
pub(crate) struct Table {
    /// All words, end to end.
    pub text: String,
    /// The first word of each slot.
    slots: Box<[Word; 1 << SLOT_BITS]>,
    /// By word, like `entries`.
    fingerprints: Vec<Fingerprint>,
    entries: Vec<Entry>,
    /// Programs that only read never make these.
    json: OnceLock<Vec<Option<Short>>>,
}

impl Table {
    fn new(words: &[&str]) -> Self {
        let mut table = Self {
            text: words.concat(),
            json: OnceLock::new(),
            slots: Box::new([OTHER; _]),
            fingerprints: vec![Fingerprint::NONE; words.len() + 1],
            entries: vec![
                Entry {
                    spelling: Span::new(Store::Words, 0, 0),
                    next: OTHER
                };
                words.len() + 1
            ],
        };
        // Spans have 32 bits, and `Stores::text` is sound only while they suffice.
        assert!(
            u32::try_from(table.text.len()).is_ok(),
            "the vocabulary is over 4 GiB"
        );
        let mut start = 0;
        for (word, spelling) in (1..NOT_LOOKED_UP).zip(words) {
            let fingerprint = Fingerprint::of(spelling.as_bytes());
            // A longer word shares its fingerprint with other strings, so it is compared in full.
            if spelling.len() <= FINGERPRINT_BYTES {
                table.fingerprints[usize::from(word)] = fingerprint;
            }
            table.entries[usize::from(word)] = Entry {
                spelling: Span::new(Store::Words, start, spelling.len()),
                next: std::mem::replace(&mut table.slots[fingerprint.hash::<SLOT_BITS>()], word),
            };
            start += spelling.len();
        }
        table
    }

    /// The word that `text`, whose fingerprint is `fingerprint`, spells.
    #[inline(always)]
    pub(super) fn find(&self, fingerprint: Fingerprint, text: &[u8]) -> Word {
        let word = self.slots[fingerprint.hash::<SLOT_BITS>()];
        let difference = fingerprint.difference(&self.fingerprints[usize::from(word)]);
        // No branch depends on whether the text is a word, which is hard to predict and known late.
        if text.len() > FINGERPRINT_BYTES || select_unpredictable(word == OTHER, 0, difference) != 0
        {
            return self.search(word, text);
        }
        word
    }

    /// The same, for a text that has no bytes around it to read along.
    #[inline(never)]
    pub(super) fn find_apart(&self, text: &[u8]) -> Word {
        self.find(Fingerprint::of(text), text)
    }

    /// Follows the chain of a slot from `word` on.
    #[cold]
    fn search(&self, mut word: Word, text: &[u8]) -> Word {
        while word != OTHER {
            let Entry { spelling, next } = self.entries[usize::from(word)];
            if self.text.as_bytes()[spelling.start()..spelling.end()] == *text {
                break;
            }
            word = next;
        }
        word
    }

    /// Each word as a JSON string, unless that is long.
    pub(super) fn json(&self) -> &[Option<Short>] {
        let mut json = String::new();
        let escape = |Entry { spelling, .. }: &Entry| {
            json.clear();
            push_escaped(&mut json, &self.text[spelling.start()..spelling.end()]);
            Short::new(&json)
        };
        self.json
            .get_or_init(|| self.entries.iter().map(escape).collect())
    }

    #[inline]
    pub fn span(&self, word: Word) -> Span {
        let entry = self.entries.get(usize::from(word));
        entry.map_or(Span::new(Store::Words, 0, 0), |entry| entry.spelling)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finder(words: &[String]) -> impl Fn(&[u8]) -> Word {
        let table = Table::new(&words.iter().map(String::as_str).collect::<Vec<_>>());
        move |text| table.find_apart(text)
    }

    #[test]
    fn a_change_in_any_byte_of_a_word_of_any_length_is_another_string() {
        let words: Vec<_> = (0..90)
            .map(|len| "abcdefghij".repeat(9)[..len].to_owned())
            .collect();
        let find = finder(&words);
        for (word, spelling) in (1..).zip(words.iter().map(String::as_bytes)) {
            assert_eq!(find(spelling), word);
            assert_eq!(find(&[spelling, b"\0"].concat()), OTHER);
            for changed in 0..spelling.len() {
                let mut other = spelling.to_owned();
                other[changed] = b'_';
                assert_eq!(find(&other), OTHER, "word {word} at {changed}");
            }
        }
    }

    #[test]
    fn the_two_ends_of_a_long_word_are_not_that_word() {
        let (head, tail) = ("h".repeat(16), "t".repeat(16));
        assert_eq!(
            finder(&[format!("{head}-{tail}")])((head + &tail).as_bytes()),
            OTHER
        );
    }

    #[test]
    fn the_largest_vocabulary_finds_each_word() {
        let words: Vec<_> = (1..NOT_LOOKED_UP).map(|word| format!("w{word}")).collect();
        let find = finder(&words);
        assert!(
            (1..NOT_LOOKED_UP)
                .zip(&words)
                .all(|(word, text)| find(text.as_bytes()) == word)
        );
    }
}
