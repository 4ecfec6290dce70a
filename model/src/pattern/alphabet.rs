//! The tables that give each character a code.

use schemabind_core::pattern::{Alphabet, Class};

use super::set::{END, Set};

const ASCII: u32 = 128;

/// Ascending code points, each with the code that holds from there on.
#[derive(Debug)]
pub(super) struct Codes(Vec<(u32, u8)>);

impl Codes {
    /// Asks for the code of each stretch of characters that `sets` do not tell apart.
    ///
    /// The stretch just after ASCII comes first, so that it can get the code 0, which needs no entry.
    pub fn new(sets: &[&Set], mut code: impl FnMut(u32) -> u8) -> Self {
        let edges = sets.iter().flat_map(|set| set.edges()).copied();
        let mut starts: Vec<u32> = edges.chain([0, ASCII]).filter(|&edge| edge < END).collect();
        starts.sort_unstable();
        starts.dedup();
        code(ASCII);
        Self(
            starts
                .into_iter()
                .map(|start| (start, code(start)))
                .collect(),
        )
    }

    /// The code has a bit for each of up to eight sets.
    pub fn of_bits(sets: &[&Set]) -> Self {
        Self::new(sets, |point| {
            sets.iter()
                .rev()
                .fold(0, |bits, set| bits << 1 | u8::from(set.contains(point)))
        })
    }

    pub fn starts(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|(start, _)| *start)
    }

    pub fn code(&self, point: u32) -> u8 {
        self.0[self.0.partition_point(|&(start, _)| start <= point) - 1].1
    }

    /// The same, as the tables of a matcher.
    pub fn alphabet(&self) -> Alphabet {
        let ascii = std::array::from_fn(|point| self.code(point as u32));
        // Past ASCII, each change of code is four bytes: three for the code point, one for the code.
        let mut current = 0;
        let stretches = self.0.iter().filter(|(start, _)| *start >= ASCII);
        let changes = stretches.filter(|(_, code)| std::mem::replace(&mut current, *code) != *code);
        let wide = changes.flat_map(|&(start, code)| (start << 8 | u32::from(code)).to_be_bytes());
        Alphabet {
            wide: wide.collect(),
            ..Alphabet::new(&ascii, &[])
        }
    }
}

/// The matcher that searches for a member of `set`.
pub(super) fn class(set: &Set) -> Class {
    Class {
        alphabet: Codes::of_bits(&[set]).alphabet(),
        first_bytes: first_bytes(set),
    }
}

/// Four byte ranges that cover the first UTF-8 byte of every member, and as little else as they can.
fn first_bytes(set: &Set) -> [(u8, u8); 4] {
    let first = |character: char| character.encode_utf8(&mut [0; 4]).as_bytes()[0];
    // A range across the end of ASCII would take in the continuation bytes of every character.
    let halves = |(low, high): (char, char)| [(low, high.min('\x7F')), (low.max('\u{80}'), high)];
    let parts = set
        .char_ranges()
        .flat_map(halves)
        .filter(|(low, high)| low <= high);
    let mut ranges: Vec<(u8, u8)> = parts.map(|(low, high)| (first(low), first(high))).collect();
    // The two ranges with the smallest gap between them become one.
    while ranges.len() > 4 {
        let gap = |&index: &usize| ranges[index].0 - ranges[index - 1].1;
        let closest = (1..ranges.len()).min_by_key(gap).unwrap_or(1);
        ranges[closest - 1].1 = ranges.remove(closest).1;
    }
    // No UTF-8 text holds the byte FF.
    std::array::from_fn(|index| ranges.get(index).copied().unwrap_or((0xFF, 0xFF)))
}
