//! Patterns in which the length of the text says which class each character must be in.

use super::alphabet::Alphabet;
use super::set::Set;
use super::tree::Node;
use crate::maps::IndexSet;

const MAX_FIXED: usize = 128;

/// A fixed head, a run of one class and a fixed tail. The fields are those of the runtime's `Run`.
#[derive(Debug)]
pub struct Run {
    pub alphabet: Alphabet,
    pub head: Vec<u8>,
    pub body: u8,
    pub tail: Vec<u8>,
    pub min: u32,
    pub max: Option<u32>,
}

/// The class and counts of a node such as `[a-z]` or `[a-z]{2,}`.
pub(super) fn repeated_set(node: &Node) -> Option<(&Set, u32, Option<u32>)> {
    match node {
        Node::Repeat { node, min, max, .. } => Some((node.as_set()?, *min, *max)),
        other => Some((other.as_set()?, 1, Some(1))),
    }
}

/// Adds the class of each position, if the nodes have one length.
fn positions<'a>(nodes: &'a [Node], sets: &mut Vec<&'a Set>) -> Option<()> {
    nodes.iter().try_for_each(|node| match node {
        Node::Set(set) if sets.len() < MAX_FIXED => {
            sets.push(set);
            Some(())
        }
        Node::Concat(items) => positions(items, sets),
        Node::Repeat { node, min, max, .. } if *max == Some(*min) => {
            (0..*min).try_for_each(|_| positions(std::slice::from_ref(node), sets))
        }
        _ => None,
    })
}

impl Run {
    /// Takes what stands between `^` and `$`.
    pub(super) fn new(items: &[Node]) -> Option<Self> {
        let candidates = items
            .iter()
            .enumerate()
            .filter_map(|(at, item)| Some((at, repeated_set(item)?)));
        let (at, (body, min, max)) =
            candidates.max_by_key(|&(_, (_, min, max))| (max != Some(min), min))?;
        let (mut head, mut tail) = (Vec::new(), Vec::new());
        positions(&items[..at], &mut head)?;
        positions(&items[at + 1..], &mut tail)?;
        let mut sets = IndexSet::default();
        let mut bit = |set| 1u8.checked_shl(sets.insert_full(set).0 as u32);
        Some(Self {
            body: bit(body)?,
            head: head.into_iter().map(&mut bit).collect::<Option<_>>()?,
            tail: tail.into_iter().map(&mut bit).collect::<Option<_>>()?,
            alphabet: Alphabet::of_bits(&Vec::from_iter(sets)),
            min,
            max,
        })
    }

    pub fn is_match(&self, text: &str) -> bool {
        let Some(length) = text
            .chars()
            .count()
            .checked_sub(self.head.len() + self.tail.len())
        else {
            return false;
        };
        let classes = self
            .head
            .iter()
            .chain(std::iter::repeat_n(&self.body, length))
            .chain(&self.tail);
        length >= self.min as usize
            && self.max.is_none_or(|max| length <= max as usize)
            && text
                .chars()
                .zip(classes)
                .all(|(c, class)| self.alphabet.code(c.into()) & class != 0)
    }
}
