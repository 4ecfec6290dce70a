//! Finds the end of a run of string bytes that stand for themselves.

/// The position of the first quote, backslash or control character from `at` on, or else the length.
#[inline(always)]
pub(super) fn plain_run_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(chunk) = bytes.get(at..at + 16).and_then(<[u8]>::first_chunk) {
        if let Some(plain) = first_special(chunk) {
            return at + plain;
        }
        at += 16;
    }
    near_the_end(bytes, at)
}

#[inline(never)]
fn near_the_end(bytes: &[u8], at: usize) -> usize {
    let rest = bytes.get(at..).unwrap_or_default();
    // What is shifted in is zero, which counts as special.
    let chunk = match bytes.last_chunk() {
        Some(last) => u128::from_le_bytes(*last).unbounded_shr(8 * (16 - rest.len() as u32)),
        None => rest
            .iter()
            .rev()
            .fold(0, |chunk, byte| chunk << 8 | u128::from(*byte)),
    };
    at + first_special(&chunk.to_le_bytes()).unwrap_or(0)
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline]
#[allow(unsafe_code)]
fn first_special(chunk: &[u8; 16]) -> Option<usize> {
    use std::arch::x86_64::*;
    // SAFETY: the `cfg` above guarantees SSE2, and the load reads exactly the 16 bytes of `chunk`.
    let mask = unsafe {
        let bytes = _mm_loadu_si128(chunk.as_ptr().cast());
        let is = |byte: u8| _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8));
        let control = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(0x1f)), bytes);
        _mm_movemask_epi8(_mm_or_si128(_mm_or_si128(is(b'"'), is(b'\\')), control))
    };
    (mask != 0).then(|| mask.trailing_zeros() as usize)
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use first_special_portably as first_special;

#[inline]
#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
fn first_special_portably(chunk: &[u8; 16]) -> Option<usize> {
    const ONES: u128 = u128::MAX / 255;
    let bytes = u128::from_le_bytes(*chunk);
    // A borrow can only mark a byte above one that is rightly marked.
    let below = |bytes: u128, limit: u8| bytes.wrapping_sub(ONES * u128::from(limit)) & !bytes;
    let is = |byte: u8| below(bytes ^ (ONES * u128::from(byte)), 1);
    let mask = (is(b'"') | is(b'\\') | below(bytes, 0x20)) & (ONES << 7);
    (mask != 0).then(|| mask.trailing_zeros() as usize / 8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_searches_find_exactly_the_special_bytes() {
        for byte in 0..=255 {
            for at in 0..16 {
                let mut chunk = [0xc3; 16];
                chunk[at] = byte;
                let expected = matches!(byte, b'"' | b'\\' | 0..0x20).then_some(at);
                assert_eq!(
                    (first_special(&chunk), first_special_portably(&chunk)),
                    (expected, expected)
                );
            }
        }
    }
}
