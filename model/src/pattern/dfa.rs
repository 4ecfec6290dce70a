//! The subset construction, over classes of characters and within a budget.

use schemabind_core::pattern::{Dfa, Look, State};

use super::alphabet::Codes;
use super::nfa::Nfa;
use super::set::Set;
use super::tree::Regex;
use crate::maps::IndexSet;

/// A pattern of more [`Regex::parts`] is not even tried.
const MAX_PARTS: usize = 40_000;
/// The table has a cell for each state and class, and goes into generated code.
const MAX_CELLS: usize = 1 << 15;
/// Keeps the construction to a fraction of a second in a debug build.
const MAX_WORK: usize = 600_000;

/// A DFA, with the classes of characters that it was built over.
#[derive(Debug)]
pub(super) struct Determinized {
    pub codes: Codes,
    pub matcher: Dfa,
    /// Whether some text leads to [`Dfa::FAILED`].
    can_fail: bool,
}

/// All that a [`Look`] can tell apart on one side of a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Neighbour {
    Nothing,
    Word,
    Newline,
    Other,
}

const CHARACTERS: [Neighbour; 3] = [Neighbour::Word, Neighbour::Newline, Neighbour::Other];

impl Neighbour {
    fn example(self) -> Option<char> {
        match self {
            Self::Nothing => None,
            Self::Word => Some('a'),
            Self::Newline => Some('\n'),
            Self::Other => Some(' '),
        }
    }
}

/// Characters that the pattern does not tell apart.
#[derive(PartialEq, Eq, Hash)]
struct CharClass {
    in_set: Vec<bool>,
    kind: Neighbour,
}

/// The classes of characters that `nfa` tells apart, with the code of each. A code has one byte.
fn classes(nfa: &Nfa) -> Option<(Codes, IndexSet<CharClass>)> {
    let word = Set::word();
    let newline = Set::one('\n'.into());
    // Word characters and newlines need classes of their own only if the pattern looks for them.
    let sees_neighbours = nfa.states.iter().any(|state| {
        matches!(state, State::Look { look, .. } if !matches!(look, Look::Start | Look::End))
    });
    let sets: Vec<&Set> = nfa.sets.iter().chain([&word, &newline]).collect();
    let edges: usize = sets.iter().map(|set| set.edges().len()).sum();
    if edges.saturating_mul(sets.len()) > MAX_WORK {
        return None;
    }
    let mut classes = IndexSet::default();
    let codes = Codes::new(&sets, |point| {
        let kind = if sees_neighbours && word.contains(point) {
            Neighbour::Word
        } else if sees_neighbours && newline.contains(point) {
            Neighbour::Newline
        } else {
            Neighbour::Other
        };
        let in_set = nfa.sets.iter().map(|set| set.contains(point)).collect();
        classes.insert_full(CharClass { in_set, kind }).0 as u8
    });
    (classes.len() <= 256).then_some((codes, classes))
}

/// The sets of NFA states that become the states of the DFA.
struct Subsets<'a> {
    nfa: &'a Nfa,
    /// For each state from [`Dfa::START`] on: the character just read, and where it led in the NFA.
    found: IndexSet<(Neighbour, Vec<u32>)>,
    /// Whether a match can begin after the first character.
    restarts: bool,
    /// For each NFA state, the last call of `reach` that came by.
    visited: Vec<usize>,
    calls: usize,
    /// The steps taken so far, which [`MAX_WORK`] limits.
    work: usize,
}

impl Subsets<'_> {
    /// The set and target of each step that can come next, or `None` if the pattern has matched.
    fn reach(
        &mut self,
        from: &[u32],
        before: Neighbour,
        after: Neighbour,
    ) -> Option<Vec<(u32, u32)>> {
        self.calls += 1;
        let mut pending = from.to_vec();
        // A match may begin at any position.
        pending.push(self.nfa.start);
        let mut steps = Vec::new();
        while let Some(state) = pending.pop() {
            self.work += 1;
            if std::mem::replace(&mut self.visited[state as usize], self.calls) == self.calls {
                continue;
            }
            match self.nfa.states[state as usize] {
                State::Match => return None,
                State::Consume { set, next } => steps.push((set, next)),
                State::Look { look, next } => pending.extend(
                    look.holds(before.example(), after.example())
                        .then_some(next),
                ),
                State::Fork { first, second } => pending.extend([first, second]),
                // A regular pattern has no other states.
                _ => {}
            }
        }
        // In order, equal subsets are equal lists.
        steps.sort_unstable_by_key(|&(_, next)| next);
        Some(steps)
    }

    /// Whether the start of the NFA leads anywhere once a character has been read.
    fn can_restart(&mut self) -> bool {
        CHARACTERS.into_iter().any(|before| {
            let mut afters = CHARACTERS.into_iter().chain([Neighbour::Nothing]);
            afters.any(|after| {
                self.reach(&[], before, after)
                    .is_none_or(|steps| !steps.is_empty())
            })
        })
    }

    /// The next state for each class.
    fn row(&mut self, from: &[u32], before: Neighbour, classes: &IndexSet<CharClass>) -> Vec<u16> {
        let mut steps_by_kind = [const { None }; 4];
        let mut row = Vec::new();
        for class in classes {
            let steps = steps_by_kind[class.kind as usize]
                .get_or_insert_with(|| self.reach(from, before, class.kind));
            row.push(
                steps
                    .as_ref()
                    .map_or(Dfa::MATCHED, |steps| self.step(steps, class)),
            );
        }
        row
    }

    /// The state after a character of `class`, given the `steps` that can come next.
    fn step(&mut self, steps: &[(u32, u32)], class: &CharClass) -> u16 {
        self.work += steps.len();
        let taken = steps.iter().filter(|&&(set, _)| class.in_set[set as usize]);
        let mut targets: Vec<u32> = taken.map(|&(_, next)| next).collect();
        targets.dedup();
        if targets.is_empty() && !self.restarts {
            return Dfa::FAILED;
        }
        Dfa::START + self.found.insert_full((class.kind, targets)).0 as u16
    }
}

impl Determinized {
    /// The automaton that searches for `regex`, or `None` if there is none within the budget.
    pub(super) fn new(regex: &Regex) -> Option<Self> {
        if !regex.is_regular() || regex.parts() > MAX_PARTS {
            return None;
        }
        let nfa = Nfa::new(regex);
        let (codes, classes) = classes(&nfa)?;
        let mut subsets = Subsets {
            nfa: &nfa,
            found: IndexSet::from_iter([(Neighbour::Nothing, Vec::new())]),
            restarts: true,
            visited: vec![0; nfa.states.len()],
            calls: 0,
            work: 0,
        };
        subsets.restarts = subsets.can_restart();
        // The first two states are the verdicts, which no character leaves.
        let mut rows = vec![
            vec![Dfa::FAILED; classes.len()],
            vec![Dfa::MATCHED; classes.len()],
        ];
        let mut accepts = vec![0, 1];
        // Making a row may find new subsets, each of which gets a row in turn.
        while let Some((before, from)) = subsets
            .found
            .get_index(rows.len() - usize::from(Dfa::START))
            .cloned()
        {
            if subsets.work > MAX_WORK || subsets.found.len() * classes.len() > MAX_CELLS {
                return None;
            }
            accepts.push(
                subsets
                    .reach(&from, before, Neighbour::Nothing)
                    .is_none()
                    .into(),
            );
            rows.push(subsets.row(&from, before, &classes));
        }
        Some(Self {
            matcher: matcher(&codes, &rows, accepts),
            codes,
            can_fail: rows[1..].iter().any(|row| row.contains(&Dfa::FAILED)),
        })
    }

    /// Whether no text fails.
    pub fn accepts_everything(&self) -> bool {
        // Some text leads to each of the other states.
        !self.can_fail && !self.matcher.accepts[1..].contains(&0)
    }
}

/// The matcher whose next state is `rows[state][class]`.
fn matcher(codes: &Codes, rows: &[Vec<u16>], accepts: Vec<u8>) -> Dfa {
    // A state number is stored as two bytes in two tables, so that a small DFA needs only one.
    let plane = |byte: usize| {
        let cells = (0..rows[0].len()).flat_map(|class| rows.iter().map(move |row| row[class]));
        cells.map(|state| state.to_le_bytes()[byte]).collect()
    };
    Dfa {
        alphabet: codes.alphabet(),
        accepts: accepts.into(),
        low: plane(0),
        high: if rows.len() > 256 {
            plane(1)
        } else {
            Default::default()
        },
    }
}
