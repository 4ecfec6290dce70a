//! Sets of code points.

/// One past the last code point.
pub(super) const END: u32 = 0x11_0000;
const BEFORE_SURROGATES: u32 = 0xD7FF;
const AFTER_SURROGATES: u32 = 0xE000;

/// The ascending code points at which membership changes.
///
/// No text holds a surrogate, so the surrogates count as part of U+D7FF and cause no edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Set(Vec<u32>);

impl Set {
    /// The union of inclusive ranges, in any order.
    pub fn new(ranges: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let edge = |at| {
            if at > BEFORE_SURROGATES {
                AFTER_SURROGATES.max(at)
            } else {
                at
            }
        };
        let ranges = ranges
            .into_iter()
            .map(|(low, high)| (edge(low), edge(high + 1)));
        let mut ranges: Vec<_> = ranges.filter(|(start, end)| start < end).collect();
        ranges.sort_unstable();
        // Ranges that touch or overlap become one.
        let mut edges = Vec::new();
        for (start, end) in ranges {
            match edges.last_mut() {
                Some(last) if *last >= start => *last = end.max(*last),
                _ => edges.extend([start, end]),
            }
        }
        Self(edges)
    }

    /// Takes the first and last character of each range in turn: `"azAZ__"`.
    pub fn of(bounds: &str) -> Self {
        let bounds: Vec<u32> = bounds.chars().map(u32::from).collect();
        Self::new(bounds.chunks_exact(2).map(|pair| (pair[0], pair[1])))
    }

    pub fn one(point: u32) -> Self {
        Self::new([(point, point)])
    }

    pub fn all() -> Self {
        Self(vec![0, END])
    }

    pub fn word() -> Self {
        Self::of("09AZ__az")
    }

    pub fn edges(&self) -> &[u32] {
        &self.0
    }

    pub fn ranges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.chunks_exact(2).map(|pair| (pair[0], pair[1] - 1))
    }

    pub fn char_ranges(&self) -> impl Iterator<Item = (char, char)> {
        let character = |point| char::from_u32(point).unwrap_or('\u{D7FF}');
        self.ranges()
            .map(move |(low, high)| (character(low), character(high)))
    }

    pub fn contains(&self, point: u32) -> bool {
        self.0.partition_point(|&edge| edge <= point) % 2 == 1
    }

    pub fn includes(&self, other: &Self) -> bool {
        Self::new(self.ranges().chain(other.ranges())) == *self
    }

    pub fn complement(&self) -> Self {
        // One more edge at each end swaps members and others.
        let edges: Vec<u32> = [0].iter().chain(&self.0).chain(&[END]).copied().collect();
        Self(
            edges
                .chunks_exact(2)
                .filter(|pair| pair[0] < pair[1])
                .flatten()
                .copied()
                .collect(),
        )
    }
}

/// Without the tables, the parser refuses a pattern that has asked for one of these.
#[cfg(not(feature = "unicode"))]
impl Set {
    pub fn property(_: &str) -> Option<Self> {
        Some(Self::all())
    }

    pub fn case_folded(&self) -> Self {
        self.clone()
    }
}
