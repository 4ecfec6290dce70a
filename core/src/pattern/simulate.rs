//! Matches look-around in linear time, by following all ways through an NFA at once.
//!
//! Whether a look-around holds depends on the position alone. One scan finds all such positions:
//! a look-behind holds wherever a match of its body ends, and a look-ahead wherever one ends when
//! body and text are both read backward. The scan of the pattern around it then looks them up.

use super::nfa::{Look, Nfa, State, read};

impl Nfa<'_> {
    /// Whether `text` matches. The NFA must have none of the states that need backtracking.
    pub fn simulate(&self, text: &str) -> bool {
        let mut simulation = Simulation {
            nfa: *self,
            text,
            reached_at: vec![0; self.states.len()],
            arounds: Vec::new(),
        };
        simulation.scan(self.start, false, &mut |_| true)
    }
}

struct Simulation<'a> {
    nfa: Nfa<'a>,
    text: &'a str,
    /// For each state, 1 more than the last position at which a scan came by. No two bodies share
    /// a state, not even `Match`, and each is scanned once, so one list serves all scans.
    reached_at: Vec<usize>,
    /// Each body that has been scanned, and for each position whether it matches there.
    arounds: Vec<(u32, Vec<bool>)>,
}

impl Simulation<'_> {
    /// Calls `found` with each position at which a match from `start` ends, until it returns true.
    fn scan(&mut self, start: u32, backward: bool, found: &mut dyn FnMut(usize) -> bool) -> bool {
        let anchor = if backward { Look::End } else { Look::Start };
        let is_anchored =
            matches!(self.nfa.state(start), State::Look { look, .. } if look == anchor);
        let mut position = if backward { self.text.len() } else { 0 };
        // The states to visit at this position, and at the next one.
        let mut here = Vec::new();
        let mut there = Vec::new();
        loop {
            // A match may begin anywhere.
            here.push(start);
            let step = read(self.text, position, backward);
            while let Some(index) = here.pop() {
                if std::mem::replace(&mut self.reached_at[index as usize], position + 1)
                    == position + 1
                {
                    continue;
                }
                match self.nfa.state(index) {
                    State::Match if found(position) => return true,
                    State::Consume { set, next }
                        if step.is_some_and(|(c, _)| self.nfa.is_in(set, c)) =>
                    {
                        there.push(next)
                    }
                    State::Look { look, next } if look.holds_at(self.text, position) => {
                        here.push(next)
                    }
                    State::Fork { first, second } => {
                        here.push(first);
                        here.push(second);
                    }
                    State::Around {
                        body,
                        backward,
                        negated,
                        next,
                    } if self.matches_at(body, backward, position) != negated => here.push(next),
                    _ => {}
                }
            }
            match step {
                Some((_, past)) if !(is_anchored && there.is_empty()) => position = past,
                _ => return false,
            }
            std::mem::swap(&mut here, &mut there);
        }
    }

    fn matches_at(&mut self, body: u32, backward: bool, position: usize) -> bool {
        if let Some((_, matches)) = self.arounds.iter().find(|(known, _)| *known == body) {
            return matches[position];
        }
        let mut matches = vec![false; self.text.len() + 1];
        self.scan(body, backward, &mut |end| {
            matches[end] = true;
            false
        });
        let is_match = matches[position];
        self.arounds.push((body, matches));
        is_match
    }
}
