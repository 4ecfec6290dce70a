//! Marks the bytes that end a plain run in a string: quotes, backslashes and control characters.
//!
//! Marking a whole text first is faster than searching from each quote, where every search would
//! wait for the one before it. `fearless_simd` chooses the processor's vector instructions.

use std::hint::cold_path;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

/// The bytes that are marked at once.
const CHUNK: usize = 32;

/// The marks that one load sees, wherever in a byte it starts.
const STRIDE: usize = 56;

/// A bit for each byte of a chunk.
pub(super) type ChunkMarks = [u8; CHUNK / 8];

/// A bit for each byte of a text. Its end counts as marked.
#[derive(Clone, Copy)]
pub(super) struct Marks<'m>(&'m [u8]);

impl<'m> Marks<'m> {
    /// The text and its marks, which are written to `buffer`. `None` if `bytes` are not UTF-8.
    #[inline]
    #[allow(unsafe_code)]
    pub fn of<'t>(bytes: &'t [u8], buffer: &'m mut Vec<ChunkMarks>) -> Option<(&'t str, Self)> {
        // The last chunk is short, and a load may start at its end.
        let needed = bytes.len() / CHUNK + 3;
        if buffer.len() < needed {
            buffer.resize(needed, ChunkMarks::default());
        }
        let text = match dispatch!(Level::new(), simd => mark(simd, bytes, buffer)) {
            // SAFETY: ASCII is UTF-8.
            Bytes::Ascii => unsafe { str::from_utf8_unchecked(bytes) },
            Bytes::Any => simdutf8::basic::from_utf8(bytes).ok()?,
        };
        Some((text, Self(buffer.as_flattened())))
    }

    /// The marks from `at` on: at least [`STRIDE`] of them, and then zeros.
    #[inline(always)]
    pub fn from(self, at: usize) -> u64 {
        let bits = self.0.get(at / 8..at / 8 + 8).and_then(<[u8]>::first_chunk);
        let Some(bits) = bits else {
            cold_path();
            return 1;
        };
        u64::from_le_bytes(*bits) >> (at % 8)
    }

    /// The first marked position from `at` on.
    #[inline(always)]
    pub fn next(self, mut at: usize) -> usize {
        let mut bits = self.from(at);
        while bits == 0 {
            cold_path();
            at += STRIDE;
            bits = self.from(at);
        }
        at + bits.trailing_zeros() as usize
    }
}

#[derive(Debug, PartialEq)]
enum Bytes {
    Ascii,
    Any,
}

/// It must be inlined, to be compiled with the instructions that `dispatch!` has chosen.
#[inline(always)]
fn mark<S: Simd>(simd: S, bytes: &[u8], marks: &mut [ChunkMarks]) -> Bytes {
    let (chunks, rest) = bytes.as_chunks();
    let (whole, last) = marks.split_at_mut(chunks.len());
    // The bytes after the last whole chunk are marked as the end of a full chunk. The shift below
    // drops the marks before them, and brings in one for the end of the text.
    let (last_marks, mut wide) = match bytes.last_chunk() {
        Some(overlapping) => mark_chunk(simd, overlapping),
        None => {
            let mut padded = [0; CHUNK];
            padded[CHUNK - rest.len()..].copy_from_slice(rest);
            mark_chunk(simd, &padded)
        }
    };
    last[0] = (((u64::from(last_marks) | 1 << CHUNK) >> (CHUNK - rest.len())) as u32).to_le_bytes();
    for (chunk, marks) in chunks.iter().zip(whole) {
        let (found, high_bits) = mark_chunk(simd, chunk);
        *marks = found.to_le_bytes();
        wide |= high_bits;
    }
    if wide == 0 { Bytes::Ascii } else { Bytes::Any }
}

/// A chunk's marks, and a number that is zero only if the chunk is ASCII.
#[inline(always)]
fn mark_chunk<S: Simd>(simd: S, chunk: &[u8; CHUNK]) -> (u32, u32) {
    let bytes = u8x32::from_slice(simd, chunk);
    // Flipping one bit puts the quote right after the control characters, so one comparison finds both.
    let marked = (bytes ^ 2).simd_le(b'"' ^ 2) | bytes.simd_eq(b'\\');
    let wide = bytes.simd_ge(0x80);
    (marked.to_bitmask() as u32, wide.to_bitmask() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_marks_exactly_the_special_bytes_and_the_end() {
        for (len, byte) in [1, 31, 32, 33, 64, 130]
            .into_iter()
            .flat_map(|len| (0..=255).map(move |byte| (len, byte)))
        {
            for at in 0..len {
                let mut text = vec![b' '; len];
                text[at] = byte;
                let expected = if matches!(byte, b'"' | b'\\' | 0..0x20) {
                    at
                } else {
                    len
                };
                for level in [Level::new(), Level::baseline()] {
                    let mut buffer = [[0xaa; 4]; 7];
                    let bytes = dispatch!(level, simd => mark(simd, &text, &mut buffer));
                    assert_eq!(bytes == Bytes::Ascii, byte.is_ascii());
                    let marks = Marks(buffer.as_flattened());
                    assert_eq!(
                        [marks.next(0), marks.next(at), marks.next(at + 1)],
                        [expected, expected, len]
                    );
                }
            }
        }
    }
}
