//! The subset construction, over classes of characters and within a budget.

use super::alphabet::Alphabet;
use super::nfa::{Nfa, State};
use super::set::Set;
use super::tree::{Look, Node};
use crate::maps::IndexSet;

const MAX_CELLS: usize = 1 << 15;
/// Keeps the construction to a fraction of a second in a debug build.
const MAX_WORK: usize = 600_000;

// The runtime knows these three by their numbers.
pub(super) const FAILED: u16 = 0;
const MATCHED: u16 = 1;
pub(super) const START: u16 = 2;

#[derive(Debug)]
pub struct Dfa {
    pub alphabet: Alphabet,
    /// For each state, whether the text may end there.
    pub accepts: Vec<bool>,
    /// The next state, at `class * states + state`.
    pub next: Vec<u16>,
}

/// All that a [`Look`] can see on one side of a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Neighbour {
    Nothing,
    Word,
    Newline,
    Other,
}

const CHARACTERS: [Neighbour; 3] = [Neighbour::Word, Neighbour::Newline, Neighbour::Other];

fn holds(look: Look, before: Neighbour, after: Neighbour) -> bool {
    let at_word_edge = (before == Neighbour::Word) != (after == Neighbour::Word);
    match look {
        Look::Start => before == Neighbour::Nothing,
        Look::End => after == Neighbour::Nothing,
        Look::LineStart => matches!(before, Neighbour::Nothing | Neighbour::Newline),
        Look::LineEnd => matches!(after, Neighbour::Nothing | Neighbour::Newline),
        Look::WordEdge => at_word_edge,
        Look::NoWordEdge => !at_word_edge,
    }
}

/// Characters that the pattern does not tell apart.
#[derive(PartialEq, Eq, Hash)]
struct Class {
    in_set: Vec<bool>,
    kind: Neighbour,
}

fn classes(nfa: &Nfa) -> Option<(Alphabet, IndexSet<Class>)> {
    let (word, newline) = (Set::word(), Set::one('\n'.into()));
    let sees_neighbours = nfa.states.iter().any(|state| {
        matches!(state, State::Look { look, .. } if !matches!(look, Look::Start | Look::End))
    });
    let sets: Vec<&Set> = nfa.sets.iter().copied().chain([&word, &newline]).collect();
    let edges: usize = sets.iter().map(|set| set.edges().len()).sum();
    if edges.saturating_mul(sets.len()) > MAX_WORK {
        return None;
    }
    let mut classes = IndexSet::default();
    let alphabet = Alphabet::new(&sets, |point| {
        let kind = match sees_neighbours {
            true if word.contains(point) => Neighbour::Word,
            true if newline.contains(point) => Neighbour::Newline,
            _ => Neighbour::Other,
        };
        let in_set = nfa.sets.iter().map(|set| set.contains(point)).collect();
        classes.insert_full(Class { in_set, kind }).0 as u8
    });
    (classes.len() <= 256).then_some((alphabet, classes))
}

struct Builder<'a> {
    nfa: &'a Nfa<'a>,
    /// For each state from [`START`] on: the character just read, and where it led in the NFA.
    subsets: IndexSet<(Neighbour, Vec<usize>)>,
    /// Whether a match can begin after the first character.
    restarts: bool,
    /// For each NFA state, the last call of `reach` that came by.
    visited: Vec<usize>,
    calls: usize,
    work: usize,
}

impl Builder<'_> {
    /// The set and target of each step that can come next, or `None` if the pattern has matched.
    fn reach(
        &mut self,
        from: &[usize],
        before: Neighbour,
        after: Neighbour,
    ) -> Option<Vec<(usize, usize)>> {
        self.calls += 1;
        let mut pending = from.to_vec();
        pending.push(self.nfa.start);
        let mut steps = Vec::new();
        while let Some(state) = pending.pop() {
            self.work += 1;
            if std::mem::replace(&mut self.visited[state], self.calls) == self.calls {
                continue;
            }
            match self.nfa.states[state] {
                State::Match => return None,
                State::Consume { set, next } => steps.push((set, next)),
                State::Look { look, next } => {
                    pending.extend(holds(look, before, after).then_some(next))
                }
                State::Fork(ref targets) => pending.extend(targets),
            }
        }
        steps.sort_unstable_by_key(|&(_, next)| next);
        Some(steps)
    }

    fn can_restart(&mut self) -> bool {
        CHARACTERS.into_iter().any(|before| {
            let mut afters = CHARACTERS.into_iter().chain([Neighbour::Nothing]);
            afters.any(|after| {
                self.reach(&[], before, after)
                    .is_none_or(|steps| !steps.is_empty())
            })
        })
    }

    fn row(&mut self, from: &[usize], before: Neighbour, classes: &IndexSet<Class>) -> Vec<u16> {
        let mut steps_by_kind = [const { None }; 4];
        let mut row = Vec::new();
        for class in classes {
            let steps = steps_by_kind[class.kind as usize]
                .get_or_insert_with(|| self.reach(from, before, class.kind));
            row.push(
                steps
                    .as_ref()
                    .map_or(MATCHED, |steps| self.step(steps, class)),
            );
        }
        row
    }

    fn step(&mut self, steps: &[(usize, usize)], class: &Class) -> u16 {
        self.work += steps.len();
        let taken = steps.iter().filter(|&&(set, _)| class.in_set[set]);
        let mut targets: Vec<usize> = taken.map(|&(_, next)| next).collect();
        targets.dedup();
        if targets.is_empty() && !self.restarts {
            return FAILED;
        }
        START + self.subsets.insert_full((class.kind, targets)).0 as u16
    }
}

impl Dfa {
    /// The automaton that searches for `node`, or `None` if there is none within the budget.
    pub(super) fn new(node: &Node) -> Option<Self> {
        let nfa = Nfa::new(node)?;
        let (alphabet, classes) = classes(&nfa)?;
        let mut builder = Builder {
            nfa: &nfa,
            subsets: IndexSet::from_iter([(Neighbour::Nothing, Vec::new())]),
            restarts: true,
            visited: vec![0; nfa.states.len()],
            calls: 0,
            work: 0,
        };
        builder.restarts = builder.can_restart();
        let mut rows = vec![vec![FAILED; classes.len()], vec![MATCHED; classes.len()]];
        let mut accepts = vec![false, true];
        while let Some((before, from)) = builder
            .subsets
            .get_index(rows.len() - usize::from(START))
            .cloned()
        {
            if builder.work > MAX_WORK || builder.subsets.len() * classes.len() > MAX_CELLS {
                return None;
            }
            accepts.push(builder.reach(&from, before, Neighbour::Nothing).is_none());
            rows.push(builder.row(&from, before, &classes));
        }
        let next = (0..classes.len())
            .flat_map(|class| rows.iter().map(move |row| row[class]))
            .collect();
        Some(Self {
            alphabet,
            accepts,
            next,
        })
    }

    pub fn accepts_everything(&self) -> bool {
        let failures = self.next.iter().filter(|&&state| state == FAILED).count();
        // One cell in each class leads from the failed state to itself.
        failures == self.next.len() / self.accepts.len() && !self.accepts[1..].contains(&false)
    }

    pub fn is_match(&self, text: &str) -> bool {
        let end = text.chars().fold(START, |state, character| {
            let class = usize::from(self.alphabet.code(character.into()));
            self.next[class * self.accepts.len() + usize::from(state)]
        });
        self.accepts[usize::from(end)]
    }

    /// The runtime's `Dfa::accepts`, `Dfa::low` and `Dfa::high`.
    pub fn tables(&self) -> [Vec<u8>; 3] {
        let plane = |index: usize| {
            self.next
                .iter()
                .map(|state| state.to_le_bytes()[index])
                .collect()
        };
        let high = if self.accepts.len() > 256 {
            plane(1)
        } else {
            Vec::new()
        };
        [
            self.accepts.iter().map(|&accepts| accepts.into()).collect(),
            plane(0),
            high,
        ]
    }
}
