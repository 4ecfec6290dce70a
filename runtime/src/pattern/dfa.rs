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
    pub fn is_match(&self, text: &str) -> bool {
        let mut state = START;
        for character in text.chars() {
            let cell = usize::from(self.alphabet.code(character)) * self.accepts.len() + state;
            state = self.low.get(cell).map_or(0, |&low| usize::from(low));
            if let Some(&high) = self.high.get(cell) {
                state |= usize::from(high) << 8;
            }
            if state <= MATCHED {
                break;
            }
        }
        self.accepts.get(state) == Some(&1)
    }
}
