//! Patterns in which the length of the text says which class each character must be in.

use schemabind_core::pattern::Run;

use super::alphabet::Codes;
use super::set::Set;
use super::tree::Regex;
use crate::maps::IndexSet;

/// The longest head, and the longest tail.
const MAX_FIXED: usize = 128;

/// The class and counts of a regex such as `[a-z]` or `[a-z]{2,}`.
pub(super) fn repeated_set(regex: &Regex) -> Option<(&Set, u32, Option<u32>)> {
    match regex {
        Regex::Repeat {
            regex, min, max, ..
        } => Some((regex.as_set()?, *min, *max)),
        other => Some((other.as_set()?, 1, Some(1))),
    }
}

/// Adds the class of each position, if the expressions have one length.
fn positions<'a>(parts: &'a [Regex], sets: &mut Vec<&'a Set>) -> Option<()> {
    parts.iter().try_for_each(|regex| match regex {
        Regex::Set(set) if sets.len() < MAX_FIXED => {
            sets.push(set);
            Some(())
        }
        Regex::Concat(items) => positions(items, sets),
        Regex::Repeat {
            regex, min, max, ..
        } if *max == Some(*min) => {
            (0..*min).try_for_each(|_| positions(std::slice::from_ref(regex), sets))
        }
        _ => None,
    })
}

/// The matcher for what stands between `^` and `$`, if that is a fixed head, a run of one class and a fixed tail.
pub(super) fn run(items: &[Regex]) -> Option<Run> {
    let candidates = items
        .iter()
        .enumerate()
        .filter_map(|(at, item)| Some((at, repeated_set(item)?)));
    // The run is the repeat whose length varies, or else the longest.
    let (at, (body, min, max)) =
        candidates.max_by_key(|&(_, (_, min, max))| (max != Some(min), min))?;
    let mut head = Vec::new();
    let mut tail = Vec::new();
    positions(&items[..at], &mut head)?;
    positions(&items[at + 1..], &mut tail)?;
    let mut sets = IndexSet::default();
    // A code has a bit for each class, so a ninth class makes this fail.
    let mut bit = |set| 1u8.checked_shl(sets.insert_full(set).0 as u32);
    Some(Run {
        body: bit(body)?,
        head: head.into_iter().map(&mut bit).collect::<Option<_>>()?,
        tail: tail.into_iter().map(&mut bit).collect::<Option<_>>()?,
        alphabet: Codes::of_bits(&Vec::from_iter(sets)).alphabet(),
        min,
        max,
    })
}
