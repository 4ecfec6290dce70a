//! The first step of every table matcher: from a character to a small code.

use super::TableBytes;

/// Gives every character a code, whose meaning is up to the matcher.
#[derive(Debug)]
pub struct Alphabet {
    /// The code of each ASCII character, and 0 for any other byte. So any byte is a valid index.
    pub bytes: [u8; 256],
    /// Ascending entries of four bytes: a big-endian code point, then the code from there on.
    /// Characters before the first entry have code 0.
    pub wide: TableBytes,
}

impl Alphabet {
    /// An alphabet over static tables.
    pub const fn new(ascii: &[u8; 128], wide: &'static [u8]) -> Self {
        let mut bytes = [0; 256];
        bytes.split_at_mut(ascii.len()).0.copy_from_slice(ascii);
        Self {
            bytes,
            wide: TableBytes::Borrowed(wide),
        }
    }

    #[inline]
    pub(super) fn of_byte(&self, byte: u8) -> u8 {
        self.bytes[usize::from(byte)]
    }

    /// The code of `character`.
    #[inline]
    pub fn code(&self, character: char) -> u8 {
        if character.is_ascii() {
            self.of_byte(character as u8)
        } else {
            self.wide_code(character)
        }
    }

    fn wide_code(&self, character: char) -> u8 {
        let (entries, _) = self.wide.as_chunks::<4>();
        // With the highest code, the key sorts after an entry that starts at this very character.
        let key = u32::from(character) << 8 | 0xFF;
        let after = entries.partition_point(|&entry| u32::from_be_bytes(entry) <= key);
        after.checked_sub(1).map_or(0, |index| entries[index][3])
    }
}
