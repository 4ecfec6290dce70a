//! A string as four integers, to hash and compare it without a loop.

/// The longest string whose fingerprint is its alone.
pub(super) const FINGERPRINT_BYTES: usize = 32;

/// A string's bytes, padded with 0xff, which no UTF-8 holds. Of a longer one, half from each end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub(super) struct Fingerprint([u64; 4]);

impl Fingerprint {
    /// The fingerprint of no string.
    pub const NONE: Self = Self([u64::MAX - 1; 4]);

    #[inline(always)]
    pub fn of(text: &[u8]) -> Self {
        let len = text.len();
        // Two loads that overlap, and a shift that drops the overlap, stand in for a loop.
        // Shifts bring in zeros, so the work is done on inverted bytes.
        let overlap = |whole: usize| 8 * whole.saturating_sub(len) as u32;
        let inverted = if let (Some(head), Some(tail)) = (text.first_chunk(), text.last_chunk()) {
            let head = !u128::from_le_bytes(*head);
            let tail = (!u128::from_le_bytes(*tail)).unbounded_shr(overlap(32));
            [
                head as u64,
                (head >> 64) as u64,
                tail as u64,
                (tail >> 64) as u64,
            ]
        } else if let (Some(head), Some(tail)) = (text.first_chunk(), text.last_chunk()) {
            let tail = (!u64::from_le_bytes(*tail)).unbounded_shr(overlap(16));
            [!u64::from_le_bytes(*head), tail, 0, 0]
        } else if let (Some(head), Some(tail)) = (text.first_chunk(), text.last_chunk()) {
            let tail = u64::from(!u32::from_le_bytes(*tail)) << (8 * (len - 4));
            [u64::from(!u32::from_le_bytes(*head)) | tail, 0, 0, 0]
        } else {
            // Three bytes at most.
            let byte = |at: usize| text.get(at).map_or(0, |byte| u64::from(!byte) << (8 * at));
            [byte(0) | byte(1) | byte(2), 0, 0, 0]
        };
        Self(inverted.map(|word| !word))
    }

    /// The fingerprint of the first `len` bytes of `chunk`. Padding by mask spares the branches on the length.
    #[inline(always)]
    pub fn of_first(len: usize, chunk: &[u8; FINGERPRINT_BYTES]) -> Self {
        const PADDING: &[u8] = [[0; FINGERPRINT_BYTES], [0xff; FINGERPRINT_BYTES]].as_flattened();
        let padding = &PADDING[FINGERPRINT_BYTES - len..][..FINGERPRINT_BYTES];
        let word = |bytes: &[u8], at: usize| u64::from_le_bytes(bytes.as_chunks().0[at]);
        let padded = |at| word(chunk, at) | word(padding, at);
        Self([padded(0), padded(1), padded(2), padded(3)])
    }

    /// A hash of `BITS` bits.
    #[inline(always)]
    pub fn hash<const BITS: u32>(self) -> usize {
        let [a, b, c, d] = self.0;
        let odd = a.wrapping_add(c).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let even = b.wrapping_add(d).wrapping_mul(0x243f_6a88_85a3_08d3);
        ((odd ^ even) >> (64 - BITS)) as usize
    }

    /// Zero only for equal fingerprints. It takes no branch.
    #[inline(always)]
    pub fn difference(self, other: &Self) -> u64 {
        let of = |at: usize| self.0[at] ^ other.0[at];
        of(0) | of(1) | of(2) | of(3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_give_the_same_fingerprint() {
        let chunk = b"a\0cdefghijklmnopqrstuvwxyz\xc3\xa9\x00123";
        for len in 0..=FINGERPRINT_BYTES {
            assert_eq!(
                Fingerprint::of_first(len, chunk),
                Fingerprint::of(&chunk[..len])
            );
        }
    }
}
