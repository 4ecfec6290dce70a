/// Gives every character a code, whose meaning is up to the matcher.
#[derive(Debug)]
pub struct Alphabet {
    /// The code of each ASCII character.
    pub ascii: &'static [u8; 128],
    /// Ascending entries of four bytes: a big-endian code point, then the code from there on.
    /// Characters before the first entry have code 0.
    pub wide: &'static [u8],
}

impl Alphabet {
    #[inline]
    pub(super) fn code(&self, character: char) -> u8 {
        match self.ascii.get(character as usize) {
            Some(&code) => code,
            None => self.wide_code(character),
        }
    }

    fn wide_code(&self, character: char) -> u8 {
        let (entries, _) = self.wide.as_chunks::<4>();
        let key = u32::from(character) << 8 | 0xFF;
        let after = entries.partition_point(|&entry| u32::from_be_bytes(entry) <= key);
        after.checked_sub(1).map_or(0, |index| entries[index][3])
    }
}
