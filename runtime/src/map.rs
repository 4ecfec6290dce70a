//! An object's entries, in the order in which they were read.

use std::fmt;
use std::hash::BuildHasher;
use std::ops::Index;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::{Text, Value};

/// Up to this many entries, a search needs no index. Most objects are that small, and reading
/// them then hashes nothing.
const UNINDEXED: usize = 32;

/// A map from strings that keeps its order. Equality ignores the order.
///
/// ```
/// let mut limits = schemabind::Map::from([("cpu", 2), ("memory", 512)]);
/// limits.insert("cpu", 4);
/// assert_eq!(limits["cpu"], 4);
/// assert_eq!(limits.keys().collect::<Vec<_>>(), ["cpu", "memory"]);
/// ```
#[derive(Clone)]
pub struct Map<V = Value> {
    entries: Vec<(Text, V)>,
    index: Option<Box<Positions>>,
}

#[derive(Clone)]
struct Positions {
    hasher: RandomState,
    /// Each key's hash and position.
    table: HashTable<(u64, usize)>,
}

impl Positions {
    fn of(keys: &mut dyn ExactSizeIterator<Item = &str>) -> Box<Self> {
        let mut index = Box::new(Self {
            hasher: RandomState::default(),
            table: HashTable::with_capacity(keys.len()),
        });
        keys.enumerate()
            .for_each(|(position, key)| index.add(key, position));
        index
    }

    fn add(&mut self, key: &str, position: usize) {
        let hash = self.hasher.hash_one(key);
        self.table
            .insert_unique(hash, (hash, position), |(hash, _)| *hash);
    }
}

impl<V> Map<V> {
    /// An empty map. It allocates nothing.
    pub const fn new() -> Self {
        Self {
            entries: Vec::new(),
            index: None,
        }
    }

    /// An empty map with room for `capacity` entries.
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            entries: Vec::with_capacity(capacity),
            index: None,
        }
    }

    /// Lets `add` append entries whose keys are known to be new.
    #[inline]
    pub(crate) fn add_distinct(&mut self, add: impl FnOnce(&mut Vec<(Text, V)>)) {
        add(&mut self.entries);
        if self.entries.len() > UNINDEXED {
            self.index_again();
        }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn position(&self, key: &str) -> Option<usize> {
        let Some(index) = &self.index else {
            return self.entries.iter().position(|(known, _)| known == key);
        };
        Some(
            index
                .table
                .find(index.hasher.hash_one(key), |(_, position)| {
                    self.entries[*position].0 == key
                })?
                .1,
        )
    }

    /// Whether there is an entry under `key`.
    pub fn contains_key(&self, key: &str) -> bool {
        self.position(key).is_some()
    }

    /// The value under `key`.
    pub fn get(&self, key: &str) -> Option<&V> {
        Some(&self.entries[self.position(key)?].1)
    }

    /// The value under `key`, to change it.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut V> {
        self.position(key)
            .map(|position| &mut self.entries[position].1)
    }

    /// Sets the value under `key` and returns the one it replaces. A new key goes last.
    pub fn insert(&mut self, key: impl Into<Text>, value: V) -> Option<V> {
        let key = key.into();
        match self.get_mut(&key) {
            Some(old) => return Some(std::mem::replace(old, value)),
            None => self.push(|| (key, value)),
        };
        None
    }

    /// Appends an entry whose key is known to be new.
    #[inline]
    pub(crate) fn push(&mut self, make: impl FnOnce() -> (Text, V)) -> &mut V {
        let position = self.entries.len();
        self.entries.reserve(1);
        append(&mut self.entries, make);
        if position >= UNINDEXED {
            self.index_entry(position);
        }
        &mut self.entries[position].1
    }

    fn index_entry(&mut self, position: usize) {
        match &mut self.index {
            Some(index) => index.add(&self.entries[position].0, position),
            None => self.index_again(),
        }
    }

    /// Takes out the value under `key`. Keeping the order takes time in the number of entries.
    pub fn remove(&mut self, key: &str) -> Option<V> {
        let (_, value) = self.entries.remove(self.position(key)?);
        self.index_again();
        Some(value)
    }

    /// Keeps only the entries for which `keep` holds.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, &mut V) -> bool) {
        self.entries.retain_mut(|(key, value)| keep(key, value));
        self.index_again();
    }

    fn index_again(&mut self) {
        let mut keys = self.entries.iter().map(|(key, _)| key.as_str());
        self.index = (keys.len() > UNINDEXED).then(|| Positions::of(&mut keys));
    }

    /// The entries, in order.
    pub fn iter(&self) -> <&Self as IntoIterator>::IntoIter {
        self.into_iter()
    }

    /// The entries, in order, to change their values.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (&str, &mut V)> {
        self.entries
            .iter_mut()
            .map(|(key, value)| (key.as_str(), value))
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &str> {
        self.iter().map(|(key, _)| key)
    }

    /// The values, in order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }
}

/// Appends to a list that has room. Saying so lets the item be built in the list and not beside it.
#[inline(always)]
pub(crate) fn append<T>(list: &mut Vec<T>, make: impl FnOnce() -> T) -> &mut T {
    assert!(list.len() < list.capacity(), "room was reserved");
    list.push_mut(make())
}

impl<V> Default for Map<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V: PartialEq> PartialEq for Map<V> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self
                .iter()
                .all(|(key, value)| other.get(key) == Some(value))
    }
}

impl<V: Eq> Eq for Map<V> {}

impl<V: fmt::Debug> fmt::Debug for Map<V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

/// Panics if there is no such key, as the standard maps do.
impl<V> Index<&str> for Map<V> {
    type Output = V;

    fn index(&self, key: &str) -> &V {
        self.get(key).expect("the map has no such key")
    }
}

impl<K: Into<Text>, V> Extend<(K, V)> for Map<V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Into<Text>, V> FromIterator<(K, V)> for Map<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<K: Into<Text>, V, const N: usize> From<[(K, V); N]> for Map<V> {
    fn from(entries: [(K, V); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl<V> IntoIterator for Map<V> {
    type Item = (Text, V);
    type IntoIter = std::vec::IntoIter<(Text, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<'m, V> IntoIterator for &'m Map<V> {
    type Item = (&'m str, &'m V);
    type IntoIter =
        std::iter::Map<std::slice::Iter<'m, (Text, V)>, fn(&'m (Text, V)) -> (&'m str, &'m V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries
            .iter()
            .map(|(key, value)| (key.as_str(), value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lookups_agree_on_both_sides_of_the_index_threshold() {
        let mut map: Map<usize> = (0..2 * UNINDEXED).map(|n| (n.to_string(), n)).collect();
        for removed in 0..2 * UNINDEXED {
            assert_eq!(map.insert(removed.to_string(), removed), Some(removed));
            assert_eq!(map.remove(&removed.to_string()), Some(removed));
            for n in 0..2 * UNINDEXED {
                assert_eq!(map.get(&n.to_string()), (n > removed).then_some(&n));
            }
        }
    }

    #[test]
    fn equality_ignores_order() {
        assert_eq!(
            Map::from([("a", 1), ("b", 2)]),
            Map::from([("b", 2), ("a", 1)])
        );
        assert_ne!(
            Map::from([("a", 1), ("b", 2)]),
            Map::from([("a", 2), ("b", 1)])
        );
    }
}
