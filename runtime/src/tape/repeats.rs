//! Finds a repeated element in linear time.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Up to this many elements, comparing them pair by pair beats hashing them.
const VERY_FEW: usize = 5;

/// Up to this many elements, comparing hashes pair by pair beats a table.
const FEW: usize = 24;

/// The first of `count` elements that equals an earlier one, after that earlier one.
pub(crate) fn first_repeat<T: Copy>(
    elements: impl Iterator<Item = T> + Clone,
    count: usize,
    hash: impl Fn(T) -> u64,
    equal: impl Fn(T, T) -> bool,
) -> Option<(T, T)> {
    if count <= VERY_FEW {
        return elements
            .clone()
            .enumerate()
            .skip(1)
            .find_map(|(position, element)| {
                let earlier = elements
                    .clone()
                    .take(position)
                    .find(|earlier| equal(*earlier, element))?;
                Some((earlier, element))
            });
    }
    if count <= FEW {
        let mut hashes = [0; FEW];
        let mut seen = [None; FEW];
        for (position, element) in (0..FEW).zip(elements) {
            let hash = hash(element);
            if hashes[..position].contains(&hash)
                && let Some(earlier) = seen
                    .iter()
                    .flatten()
                    .find(|earlier| equal(**earlier, element))
            {
                return Some((*earlier, element));
            }
            hashes[position] = hash;
            seen[position] = Some(element);
        }
        return None;
    }
    let mut seen: HashTable<(u64, T)> = HashTable::with_capacity(count);
    for element in elements {
        let hash = hash(element);
        match seen.entry(
            hash,
            |earlier| earlier.0 == hash && equal(earlier.1, element),
            |earlier| earlier.0,
        ) {
            Entry::Occupied(earlier) => return Some((earlier.get().1, element)),
            Entry::Vacant(free) => drop(free.insert((hash, element))),
        }
    }
    None
}
