//! Marks the bytes that end a plain run in a string: quotes, backslashes and control characters.
//!
//! Marking a whole text first is faster than searching from each quote, where every search would
//! wait for the one before it.
//!
//! AVX2 comes straight from `std::arch`. A portable library took as long to compile as this whole crate.

use std::hint::cold_path;

/// The bytes that are marked at once.
const CHUNK: usize = 32;

/// The marks that one load sees, wherever in a byte it starts.
const STRIDE: usize = 56;

/// Asking the processor for its features takes 25 µs in a virtual machine, which was half of the
/// first call in a process. So a thread asks only once it has this much work.
const WORTH_DETECTING: usize = 1 << 16;

/// A bit for each byte of a chunk.
pub(super) type ChunkMarks = [u8; CHUNK / 8];

/// A bit for each byte of a text. Its end counts as marked.
#[derive(Clone, Copy)]
pub(super) struct Marks<'m>(&'m [u8]);

impl<'m> Marks<'m> {
    /// The text and its marks, which are written to `buffer`. `None` if `bytes` are not UTF-8.
    /// `tokens_so_far` are those of the thread's earlier documents.
    #[inline]
    #[allow(unsafe_code)]
    pub fn of<'t>(
        bytes: &'t [u8],
        buffer: &'m mut Vec<ChunkMarks>,
        tokens_so_far: usize,
    ) -> Option<(&'t str, Self)> {
        // The last chunk is short, and a load may start at its end.
        let needed = bytes.len() / CHUNK + 3;
        if buffer.len() < needed {
            buffer.resize(needed, ChunkMarks::default());
        }
        if bytes.len() + tokens_so_far < WORTH_DETECTING {
            mark_portably(bytes, buffer);
            return Some((str::from_utf8(bytes).ok()?, Self(buffer.as_flattened())));
        }
        let text = match mark_fastest(bytes, buffer) {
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

#[inline]
#[allow(unsafe_code)]
fn mark_fastest(bytes: &[u8], marks: &mut [ChunkMarks]) -> Bytes {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has the feature that the function is compiled with.
        return unsafe { mark_with_avx2(bytes, marks) };
    }
    mark_portably(bytes, marks)
}

/// `mark_chunk` gives a chunk's marks, and a number that is zero only if the chunk is ASCII.
#[inline(always)]
fn mark(
    bytes: &[u8],
    marks: &mut [ChunkMarks],
    mark_chunk: impl Fn(&[u8; CHUNK]) -> (u32, u32),
) -> Bytes {
    let (chunks, rest) = bytes.as_chunks();
    let (whole, last) = marks.split_at_mut(chunks.len());
    // The bytes after the last whole chunk are marked as the end of a full chunk. The shift below
    // drops the marks before them, and brings in one for the end of the text.
    let (last_marks, mut wide) = match bytes.last_chunk() {
        Some(overlapping) => mark_chunk(overlapping),
        None => {
            let mut padded = [0; CHUNK];
            padded[CHUNK - rest.len()..].copy_from_slice(rest);
            mark_chunk(&padded)
        }
    };
    last[0] = (((u64::from(last_marks) | 1 << CHUNK) >> (CHUNK - rest.len())) as u32).to_le_bytes();
    for (chunk, marks) in chunks.iter().zip(whole) {
        let (found, high_bits) = mark_chunk(chunk);
        *marks = found.to_le_bytes();
        wide |= high_bits;
    }
    if wide == 0 { Bytes::Ascii } else { Bytes::Any }
}

/// Flipping this bit makes the control characters and the quote the [`LOW`] lowest bytes.
const FLIP: u8 = 2;
const LOW: u8 = 33;

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn mark_with_avx2(bytes: &[u8], marks: &mut [ChunkMarks]) -> Bytes {
    use std::arch::x86_64::*;
    mark(bytes, marks, |chunk| {
        let word = |at: usize| i64::from_le_bytes(chunk.as_chunks().0[at]);
        let all = |byte: u8| _mm256_set1_epi8(byte as i8);
        let bytes = _mm256_setr_epi64x(word(0), word(1), word(2), word(3));
        // The comparison is signed, so the top bit is flipped on both sides.
        let low = _mm256_cmpgt_epi8(all(LOW ^ 0x80), _mm256_xor_si256(bytes, all(FLIP ^ 0x80)));
        let marked = _mm256_or_si256(low, _mm256_cmpeq_epi8(bytes, all(b'\\')));
        (
            _mm256_movemask_epi8(marked) as u32,
            _mm256_movemask_epi8(bytes) as u32,
        )
    })
}

#[inline(never)]
fn mark_portably(bytes: &[u8], marks: &mut [ChunkMarks]) -> Bytes {
    /// Multiplying by it gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    mark(bytes, marks, |chunk| {
        let flags = chunk.map(|byte| u8::from(((byte ^ FLIP) < LOW) | (byte == b'\\')));
        let gathered =
            |at: usize| u64::from_le_bytes(flags.as_chunks().0[at]).wrapping_mul(GATHER) >> 56;
        (
            u32::from_le_bytes([0, 1, 2, 3].map(|at| gathered(at) as u8)),
            u32::from(!chunk.is_ascii()),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_marks_exactly_the_special_bytes_and_the_end() {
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
                for mark in [mark_fastest, mark_portably] {
                    let mut buffer = [[0xaa; 4]; 7];
                    assert_eq!(mark(&text, &mut buffer) == Bytes::Ascii, byte.is_ascii());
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
