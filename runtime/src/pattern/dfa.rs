use super::Alphabet;

/// The state in which the text matches, whatever follows. State 0 is its opposite.
const MATCHED: usize = 1;
const START: usize = 2;

/// A deterministic automaton over classes of characters.
#[derive(Debug)]
pub struct Dfa {
    /// A code is the number of a class.
    pub alphabet: Alphabet,
    /// For each state, 1 if the text may end there.
    pub accepts: &'static [u8],
    /// The low byte of the next state, at `class * states + state`.
    pub low: &'static [u8],
    /// Its high byte. Empty for up to 256 states.
    pub high: &'static [u8],
}

impl Dfa {
    /// Whether `text` matches.
    #[inline]
    pub fn is_match(&self, text: &str) -> bool {
        if self.high.is_empty() && text.is_ascii() {
            self.walk(text.bytes().map(|byte| self.alphabet.of_byte(byte)), &[])
        } else {
            self.walk(
                text.chars().map(|character| self.alphabet.code(character)),
                self.high,
            )
        }
    }

    #[inline]
    fn walk(&self, codes: impl Iterator<Item = u8>, high: &[u8]) -> bool {
        let mut state = START;
        for code in codes {
            let cell = usize::from(code) * self.accepts.len() + state;
            let Some(&low) = self.low.get(cell) else {
                return false;
            };
            state = usize::from(u16::from_le_bytes([
                low,
                high.get(cell).copied().unwrap_or(0),
            ]));
            if state <= MATCHED {
                break;
            }
        }
        self.accepts.get(state) == Some(&1)
    }
}
