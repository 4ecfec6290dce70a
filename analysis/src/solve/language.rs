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
/// Characters on which dialects of patterns differ.
const UNUSUAL: &str = "\n\t\r\0\x7f\u{a0}\u{2028}";

/// The state from which no text is accepted.
const DEAD: usize = 0;
const START: usize = 1;

/// How many of the first letters are lower-case letters, digits and two capitals.
const TAME_LETTERS: usize = 38;
/// Of each class, at least so many characters are among the letters, if it has as many.
const LETTERS_IN_CLASS: usize = 4;

/// An automaton, and whether a text must match it or must not.
type Factor<'a> = (&'a Automaton, bool);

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

/// The classes of characters that no factor tells apart.
struct Alphabet {
    /// The number of characters in each class, under the class that they have in each factor.
    sizes: IndexMap<Vec<u8>, usize>,
    letters: Vec<(char, usize)>,
}

impl Alphabet {
    fn new(factors: &[Factor]) -> Self {
        let signature = |point| Vec::from_iter(factors.iter().map(|(it, _)| it.class(point)));
        // Between two neighbours among these, all characters are of one class.
        let mut starts: Vec<_> = factors.iter().flat_map(|(it, _)| it.stretches()).collect();
        starts.extend([0, SURROGATES.start, SURROGATES.end, END]);
        starts.sort_unstable();
        starts.dedup();
        let mut sizes = IndexMap::<_, usize>::new();
        let mut known: IndexSet<char> = READABLE.chars().chain('!'..='~').collect();
        known.extend(WIDE.chars().chain(UNUSUAL.chars()));
        for stretch in starts.windows(2).filter(|it| !SURROGATES.contains(&it[0])) {
            let size = sizes.entry(signature(stretch[0])).or_default();
            let points = (stretch[0]..stretch[1]).take(LETTERS_IN_CLASS.saturating_sub(*size));
            known.extend(points.filter_map(char::from_u32));
            *size += (stretch[1] - stretch[0]) as usize;
        }
        let with_class = |it: char| Some((it, sizes.get_index_of(&signature(it.into()))?));
        let letters = known.into_iter().filter_map(with_class).collect();
        Self { sizes, letters }
    }

    /// For each class, its members among the letters, and whether they are all of it.
    fn classes(&self) -> Vec<(Vec<char>, bool)> {
        let classes = self.sizes.values().enumerate().map(|(class, size)| {
            let members = self
                .letters
                .iter()
                .filter(|(_, its_class)| *its_class == class);
            let members: Vec<_> = members.map(|(letter, _)| *letter).collect();
            let is_complete = members.len() == *size;
            (members, is_complete)
        });
        classes.collect()
    }
}

/// The product of the factors: the next state for each state and class, and whether each state
/// accepts. `None` if it is too large.
fn product(factors: &[Factor], alphabet: &Alphabet) -> Option<(Vec<Vec<usize>>, Vec<bool>)> {
    // A state is one state of each factor, and `None` is the dead state.
    let mut states = IndexSet::from([None, Some(vec![Automaton::START; factors.len()])]);
    let mut next = vec![vec![DEAD; alphabet.sizes.len()]];
    let mut accepts = vec![false];
    while let Some(Some(state)) = states.get_index(next.len()).cloned() {
        if states.len() > MOST_STATES {
            return None;
        }
        let each = || factors.iter().zip(&state);
        accepts.push(each().all(|((factor, wanted), at)| factor.accepts(*at) == *wanted));
        let row = alphabet.sizes.keys().map(|classes| {
            // Once a factor that must match has failed, so has the whole.
            let moved = each().zip(classes).map(|(((factor, wanted), at), class)| {
                Some(factor.next(*at, *class)).filter(|to| !wanted || *to != Automaton::FAILED)
            });
            states.insert_full(moved.collect()).0
        });
        next.push(row.collect());
    }
    Some((next, accepts))
}

impl Language {
    /// The texts that are as all `factors` want them. `None` if that takes too much work.
    pub fn new(factors: &[Factor]) -> Option<Self> {
        let alphabet = Alphabet::new(factors);
        let (next, accepts) = product(factors, &alphabet)?;
        // Each layer follows from the last, so once a layer repeats, all longer lengths are known.
        let mut layers = IndexSet::from([accepts]);
        while layers.len() * next.len() * alphabet.sizes.len() <= MOST_WORK {
            let last = layers.last()?;
            let before = next.iter().map(|row| row.iter().any(|state| last[*state]));
            if let (cycle, false) = layers.insert_full(before.collect()) {
                return Some(Self {
                    classes: alphabet.classes(),
                    letters: alphabet.letters,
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

    /// Whether a text can end exactly `after` more characters from `state`.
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
        // The first letter that is still to be tried at the current position.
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
                state = self.next[state][class];
                from = 0;
            } else if let Some((letter, before)) = path.pop() {
                state = before;
                from = letter + 1;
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
            let first = &self.letters[..if tame { TAME_LETTERS } else { 0 }];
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
