//! The texts that match some patterns and miss others, as one automaton that knows which lengths
//! it can reach.

use indexmap::{IndexMap, IndexSet};
use schemabind_model::pattern::Automaton;

const MOST_STATES: usize = 20_000;
const MOST_WORK: usize = 40_000_000;
const END: u32 = 0x11_0000;
const SURROGATES: std::ops::Range<u32> = 0xD800..0xE000;
/// Characters in the order in which they make a readable example.
const READABLE: &str = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_-./: ";
/// Two, three and four bytes in UTF-8.
const WIDE: &str = "éß漢😀";

/// The state from which no text is accepted.
const DEAD: usize = 0;
const START: usize = 1;

pub struct Language {
    /// Some members of each class of characters, most readable first, with their class.
    letters: Vec<(char, usize)>,
    /// For each class, the members among the `letters`, and whether they are all of it.
    classes: Vec<(Vec<char>, bool)>,
    /// For each state and class, the next state.
    next: Vec<Vec<usize>>,
    /// For each number of characters, the states that can end after exactly as many more.
    layers: IndexSet<Vec<bool>>,
    /// The layer that follows the last.
    cycle: usize,
}

impl Language {
    /// The texts that each automaton marked `true` accepts and each other refuses. `None` if too large.
    pub fn new(parts: &[(&Automaton, bool)]) -> Option<Self> {
        // Characters that no automaton tells apart are one class, named by their class in each.
        let signature = |point| Vec::from_iter(parts.iter().map(|(part, _)| part.class(point)));
        let starts = parts.iter().flat_map(|(part, _)| part.stretches());
        let mut starts: Vec<_> = starts
            .chain([0, SURROGATES.start, SURROGATES.end, END])
            .collect();
        starts.sort_unstable();
        starts.dedup();
        let mut sizes = IndexMap::<_, usize>::new();
        let mut known: IndexSet<char> = READABLE
            .chars()
            .chain('!'..='~')
            .chain(WIDE.chars())
            .collect();
        known.extend("\n\t\r\0\x7f\u{a0}\u{2028}".chars());
        for stretch in starts
            .windows(2)
            .filter(|pair| !SURROGATES.contains(&pair[0]))
        {
            let size = sizes.entry(signature(stretch[0])).or_default();
            let points = (stretch[0]..stretch[1]).take(4_usize.saturating_sub(*size));
            known.extend(points.filter_map(char::from_u32));
            *size += (stretch[1] - stretch[0]) as usize;
        }
        let class_of =
            |letter: char| Some((letter, sizes.get_index_of(&signature(letter.into()))?));
        let letters: Vec<_> = known.into_iter().filter_map(class_of).collect();
        let classes = sizes.values().enumerate().map(|(class, size)| {
            let members = letters.iter().filter(|letter| letter.1 == class);
            let members: Vec<_> = members.map(|letter| letter.0).collect();
            let complete = members.len() == *size;
            (members, complete)
        });

        // The product automaton: a state is one state of each part, and `None` is the dead state.
        let mut states = IndexSet::from([None, Some(vec![Automaton::START; parts.len()])]);
        let (mut next, mut accepts) = (vec![vec![DEAD; sizes.len()]], vec![false]);
        while let Some(Some(state)) = states.get_index(next.len()).cloned() {
            if states.len() > MOST_STATES {
                return None;
            }
            let each = || parts.iter().zip(&state);
            accepts.push(each().all(|((part, wanted), at)| part.accepts(*at) == *wanted));
            let row = sizes.keys().map(|classes| {
                let moved = each().zip(classes).map(|(((part, wanted), at), class)| {
                    Some(part.next(*at, *class)).filter(|to| !wanted || *to != Automaton::FAILED)
                });
                states.insert_full(moved.collect()).0
            });
            next.push(row.collect());
        }

        // Each layer follows from the last, so once a layer repeats, all longer lengths are known.
        let mut layers = IndexSet::from([accepts]);
        while layers.len() * next.len() * sizes.len() <= MOST_WORK {
            let last = layers.last()?;
            let before = next.iter().map(|row| row.iter().any(|state| last[*state]));
            if let (cycle, false) = layers.insert_full(before.collect()) {
                return Some(Self {
                    classes: classes.collect(),
                    letters,
                    next,
                    layers,
                    cycle,
                });
            }
        }
        None
    }

    /// A measure of what it took to build.
    pub fn cost(&self) -> usize {
        self.next.len() * self.classes.len() * (1 + self.layers.len() / 32)
    }

    fn can_end(&self, state: usize, after: u64) -> bool {
        let cycle = self.cycle as u64;
        let count = self.layers.len() as u64;
        let beyond = after.checked_sub(cycle);
        self.layers[beyond.map_or(after, |beyond| cycle + beyond % (count - cycle)) as usize][state]
    }

    /// The lengths of its texts from `least` to `most`, rising.
    pub fn lengths(&self, least: u64, most: u64) -> impl Iterator<Item = u64> {
        // After a gap as long as the layers, the gap never ends.
        let first = move |from: u64| {
            let mut lengths = (from..=most).take(self.layers.len() + 1);
            lengths.find(|length| self.can_end(START, *length))
        };
        std::iter::successors(first(least), move |length| first(length.checked_add(1)?))
    }

    /// Offers the texts of one of the [`Self::lengths`] to `take` until it returns `true`.
    /// The result says whether none was taken and no other text of that length exists.
    pub fn offer(&self, length: usize, mut take: impl FnMut(String) -> bool) -> bool {
        // The letter at each position so far, and the state before it.
        let mut path: Vec<(usize, usize)> = Vec::new();
        let mut state = START;
        let mut from = 0;
        let mut complete = true;
        loop {
            let letter = match length.checked_sub(path.len() + 1) {
                Some(left) => (from..self.letters.len()).find(|letter| {
                    self.can_end(self.next[state][self.letters[*letter].1], left as u64)
                }),
                None if take(path.iter().map(|step| self.letters[step.0].0).collect()) => {
                    return false;
                }
                None => None,
            };
            if let Some(letter) = letter {
                let class = self.letters[letter].1;
                complete &= self.classes[class].1;
                path.push((letter, state));
                (state, from) = (self.next[state][class], 0);
            } else if let Some((letter, before)) = path.pop() {
                (state, from) = (before, letter + 1);
            } else {
                return complete;
            }
        }
    }

    /// A random text of one of the [`Self::lengths`]. A `tame` one prefers letters and digits.
    pub fn walk(&self, length: u64, tame: bool, random: &mut fastrand::Rng) -> String {
        let mut state = START;
        let mut step = |left| {
            let leads_on = |class: &usize| self.can_end(self.next[state][*class], left);
            let first = &self.letters[..if tame { 38 } else { 0 }];
            let plain: Vec<_> = first.iter().filter(|letter| leads_on(&letter.1)).collect();
            let (letter, class) = random.choice(plain).copied().or_else(|| {
                let open: Vec<_> = (0..self.classes.len()).filter(leads_on).collect();
                let class = random.choice(open)?;
                Some((*random.choice(&self.classes[class].0)?, class))
            })?;
            state = self.next[state][class];
            Some(letter)
        };
        (0..length).rev().filter_map(&mut step).collect()
    }
}
