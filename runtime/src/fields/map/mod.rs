//! An object's entries, in the order in which they were read.

mod convert;
mod entry;
mod iter;

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Index, IndexMut};

pub use entry::{Entry, OccupiedEntry, VacantEntry};
pub use iter::{IntoIter, IntoKeys, IntoValues, Iter, IterMut, Keys, Values, ValuesMut};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::{Text, Value};

/// Up to this many entries, a search needs no index. Most objects are that small, and reading
/// them then hashes nothing.
const UNINDEXED: usize = 32;

/// A map from strings that keeps its order, with the methods of `HashMap`. Equality ignores the order.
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

/// Where each key stands among the entries.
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

    fn remove(&mut self, key: &str, position: usize) {
        let hash = self.hasher.hash_one(key);
        if let Ok(found) = self.table.find_entry(hash, |(_, other)| *other == position) {
            found.remove();
        }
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

    /// How many entries it can hold without allocating.
    pub fn capacity(&self) -> usize {
        self.entries.capacity()
    }

    /// Makes room for `additional` more entries.
    pub fn reserve(&mut self, additional: usize) {
        self.entries.reserve(additional);
    }

    /// Gives back the room that no entry uses.
    pub fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn position(&self, key: &str) -> Option<usize> {
        let Some(index) = &self.index else {
            return self.entries.iter().position(|(known, _)| known == key);
        };
        let is_key = |(_, position): &(u64, usize)| self.entries[*position].0 == key;
        let (_, position) = index.table.find(index.hasher.hash_one(key), is_key)?;
        Some(*position)
    }

    /// Whether there is an entry under `key`.
    pub fn contains_key(&self, key: &str) -> bool {
        self.position(key).is_some()
    }

    /// The value under `key`.
    pub fn get(&self, key: &str) -> Option<&V> {
        Some(&self.entries[self.position(key)?].1)
    }

    /// The entry under `key`.
    pub fn get_key_value(&self, key: &str) -> Option<(&str, &V)> {
        let (key, value) = &self.entries[self.position(key)?];
        Some((key, value))
    }

    /// The value under `key`, to change it.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut V> {
        self.position(key)
            .map(|position| &mut self.entries[position].1)
    }

    /// Sets the value under `key` and returns the one it replaces. A new key goes last.
    pub fn insert(&mut self, key: impl Into<Text>, value: V) -> Option<V> {
        match self.entry(key) {
            Entry::Occupied(mut entry) => Some(entry.insert(value)),
            Entry::Vacant(entry) => {
                entry.insert(value);
                None
            }
        }
    }

    /// Moves all entries of `other` into this map.
    pub fn append(&mut self, other: &mut Self) {
        self.extend(other.drain());
    }

    /// Appends an entry whose key is known to be new.
    #[inline]
    pub(crate) fn push(&mut self, make: impl FnOnce() -> (Text, V)) -> &mut V {
        let position = self.entries.len();
        self.entries.reserve(1);
        append(&mut self.entries, make);
        // An index stays when removals make the map small again.
        if position >= UNINDEXED || self.index.is_some() {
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
        self.remove_entry(key).map(|(_, value)| value)
    }

    /// Takes out the entry under `key`, as [`Self::remove`] does.
    pub fn remove_entry(&mut self, key: &str) -> Option<(Text, V)> {
        Some(self.remove_at(self.position(key)?))
    }

    /// [`Self::remove`], under the name that serde_json and indexmap have for it.
    pub fn shift_remove(&mut self, key: &str) -> Option<V> {
        self.remove(key)
    }

    /// Takes out the value under `key` in constant time. The last entry takes its place.
    pub fn swap_remove(&mut self, key: &str) -> Option<V> {
        let position = self.position(key)?;
        let (key, value) = self.entries.swap_remove(position);
        if let Some(index) = &mut self.index {
            index.remove(&key, position);
            if let Some((moved, _)) = self.entries.get(position) {
                index.remove(moved, self.entries.len());
                index.add(moved, position);
            }
        }
        Some(value)
    }

    fn remove_at(&mut self, position: usize) -> (Text, V) {
        let entry = self.entries.remove(position);
        if let Some(index) = &mut self.index {
            index.remove(&entry.0, position);
            for (_, later) in index
                .table
                .iter_mut()
                .filter(|(_, other)| *other > position)
            {
                *later -= 1;
            }
        }
        entry
    }

    /// Removes all entries.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.index = None;
    }

    /// Sorts the entries by their keys.
    pub fn sort_keys(&mut self) {
        self.entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        self.index_again();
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

impl<V: Hash> Hash for Map<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Equal maps may differ in their order.
        let mut sorted: Vec<_> = self.iter().collect();
        sorted.sort_unstable_by_key(|(key, _)| *key);
        sorted.hash(state);
    }
}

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

/// Panics if there is no such key.
impl<V> IndexMut<&str> for Map<V> {
    fn index_mut(&mut self, key: &str) -> &mut V {
        self.get_mut(key).expect("the map has no such key")
    }
}
