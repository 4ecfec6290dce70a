//! Matches back-references and atomic groups, which depend on the way that a match has taken.
//!
//! That can take exponential time, so the steps are counted.

use super::nfa::{Nfa, State, read};

/// The limit grows with the text and has no fixed part. So a verdict depends on its string alone,
/// and many short strings buy no more time than one long one.
const STEPS_PER_BYTE: usize = 1000;

impl Nfa<'_> {
    /// Whether `text` matches, or `None` if that takes too many steps.
    pub fn backtrack(&self, text: &str) -> Option<bool> {
        let mut search = Search {
            nfa: *self,
            text,
            steps_left: STEPS_PER_BYTE.saturating_mul(text.len() + 1),
            slots: Vec::new(),
            stack: Vec::new(),
        };
        for position in (0..=text.len()).filter(|at| text.is_char_boundary(*at)) {
            if search.run(self.start, position, false).ok()?.is_some() {
                return Some(true);
            }
        }
        Some(false)
    }
}

struct OutOfSteps;

/// The position at which a match ends, if there is one.
type Outcome = Result<Option<usize>, OutOfSteps>;

/// What to do when the current way fails.
enum Frame {
    Resume { state: u32, position: usize },
    Restore { slot: u32, position: Option<usize> },
}

struct Search<'a> {
    nfa: Nfa<'a>,
    text: &'a str,
    steps_left: usize,
    slots: Vec<Option<usize>>,
    stack: Vec<Frame>,
}

impl Search<'_> {
    /// Finds the first match from `state`. A failure leaves the slots and the stack as they were.
    fn run(&mut self, state: u32, position: usize, backward: bool) -> Outcome {
        let base = self.stack.len();
        self.stack.push(Frame::Resume { state, position });
        while let Some(frame) = self.pop_above(base) {
            match frame {
                Frame::Restore { slot, position } => *self.slot(slot) = position,
                Frame::Resume { state, position } => {
                    if let Some(end) = self.follow(state, position, backward)? {
                        // Nothing goes back into a finished body, but its captures may yet be undone.
                        self.stack
                            .extract_if(base.., |frame| matches!(frame, Frame::Resume { .. }))
                            .for_each(drop);
                        return Ok(Some(end));
                    }
                }
            }
        }
        Ok(None)
    }

    fn pop_above(&mut self, base: usize) -> Option<Frame> {
        if self.stack.len() > base {
            self.stack.pop()
        } else {
            None
        }
    }

    /// Follows one way until it matches or fails, and leaves the other ways on the stack.
    fn follow(&mut self, mut state: u32, mut position: usize, backward: bool) -> Outcome {
        loop {
            self.count_step()?;
            let here = Some(position);
            let (next, past) = match self.nfa.state(state) {
                State::Match => return Ok(here),
                State::Consume { set, next } => {
                    let step = read(self.text, position, backward);
                    (
                        next,
                        step.filter(|(c, _)| self.nfa.is_in(set, *c))
                            .map(|(_, past)| past),
                    )
                }
                State::Look { look, next } => {
                    (next, here.filter(|_| look.holds_at(self.text, position)))
                }
                State::Fork { first, second } => {
                    self.stack.push(Frame::Resume {
                        state: second,
                        position,
                    });
                    (first, here)
                }
                State::Around {
                    body,
                    backward,
                    negated,
                    next,
                } => {
                    let is_match = self.run(body, position, backward)?.is_some();
                    (next, here.filter(|_| is_match != negated))
                }
                State::Atomic { body, next } => (next, self.run(body, position, backward)?),
                State::Save { slot, next } => {
                    self.store(slot, here);
                    (next, here)
                }
                State::Clear { slot, next } => {
                    self.store(slot, None);
                    (next, here)
                }
                State::Advanced { slot, next } => (next, here.filter(|_| *self.slot(slot) != here)),
                State::Reference {
                    slot,
                    ignore_case,
                    next,
                } => (
                    next,
                    self.read_again(slot, ignore_case, position, backward)?,
                ),
            };
            let Some(past) = past else { return Ok(None) };
            state = next;
            position = past;
        }
    }

    fn read_again(
        &mut self,
        slot: u32,
        ignore_case: bool,
        mut position: usize,
        backward: bool,
    ) -> Outcome {
        // A group that took no part in the match stands for the empty text.
        let (Some(entered), Some(left)) = (*self.slot(slot), *self.slot(slot + 1)) else {
            return Ok(Some(position));
        };
        // A group in a look-behind is entered at its end.
        let captured = &self.text[entered.min(left)..entered.max(left)];
        let mut within = if backward { captured.len() } else { 0 };
        while let Some((wanted, further)) = read(captured, within, backward) {
            self.count_step()?;
            match read(self.text, position, backward) {
                Some((found, past))
                    if found == wanted || ignore_case && folded(found) == folded(wanted) =>
                {
                    position = past
                }
                _ => return Ok(None),
            }
            within = further;
        }
        Ok(Some(position))
    }

    fn count_step(&mut self) -> Result<(), OutOfSteps> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(OutOfSteps)?;
        Ok(())
    }

    fn slot(&mut self, slot: u32) -> &mut Option<usize> {
        let slot = slot as usize;
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, None);
        }
        &mut self.slots[slot]
    }

    fn store(&mut self, slot: u32, position: Option<usize>) {
        let position = std::mem::replace(self.slot(slot), position);
        self.stack.push(Frame::Restore { slot, position });
    }
}

/// One character for all the cases of a letter.
fn folded(character: char) -> char {
    fn only(mut mapped: impl ExactSizeIterator<Item = char>) -> Option<char> {
        if mapped.len() == 1 {
            mapped.next()
        } else {
            None
        }
    }
    // Only Turkish pairs the dotless ı with I.
    let upper = only(character.to_uppercase())
        .filter(|_| character != 'ı')
        .unwrap_or(character);
    only(upper.to_lowercase()).unwrap_or(upper)
}
