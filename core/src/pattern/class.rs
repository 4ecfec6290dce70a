//! Patterns such as `[\x00-\x1f]`, which are mostly searched for in prose.

use super::Alphabet;
use crate::scan::fold_bytes;

const CHUNK: usize = 16;

/// Searches for any character of a class.
#[derive(Debug)]
pub struct Class {
    /// Members have a code other than 0.
    pub alphabet: Alphabet,
    /// Inclusive byte ranges that cover the first byte of every member.
    pub first_bytes: [(u8, u8); 4],
}

impl Class {
    /// Whether `text` holds a member.
    #[inline]
    pub fn is_match(&self, text: &str) -> bool {
        // Wide classes such as `\S` nearly always stop here.
        text.bytes()
            .next()
            .is_some_and(|first| self.alphabet.of_byte(first) != 0)
            || self.scan(text)
    }

    fn scan(&self, text: &str) -> bool {
        let bytes = text.as_bytes();
        let Some(last) = bytes.last_chunk() else {
            // The text is shorter than a chunk.
            return fold_bytes(bytes, 0, |any, byte| any | self.alphabet.of_byte(byte)) != 0
                || (!text.is_ascii() && self.overlaps(text, 0));
        };
        let (chunks, _) = bytes.as_chunks();
        let holds = |chunk, at| self.may_start_in(chunk) && self.overlaps(text, at);
        // The last chunk overlaps the one before it, so that no bytes are left over.
        let mut indexed = chunks.iter().enumerate();
        indexed.any(|(index, chunk)| holds(chunk, index * CHUNK))
            || holds(last, bytes.len() - CHUNK)
    }

    /// Has no branch, so that it compiles to vector instructions.
    #[inline]
    fn may_start_in(&self, chunk: &[u8; CHUNK]) -> bool {
        let mut found = false;
        for &byte in chunk {
            for (low, high) in self.first_bytes {
                found |= byte.wrapping_sub(low) <= high.wrapping_sub(low);
            }
        }
        found
    }

    /// Whether a member overlaps the chunk at the offset `at`.
    fn overlaps(&self, text: &str, at: usize) -> bool {
        let window = text.floor_char_boundary(at)..text.ceil_char_boundary(at + CHUNK);
        text[window].chars().any(|c| self.alphabet.code(c) != 0)
    }
}
