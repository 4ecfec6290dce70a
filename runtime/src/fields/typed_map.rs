//! An object whose keys have a type of their own.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use serde_core::{Serialize, Serializer};

use super::map::{self, Map};

/// A map whose keys are of a generated type: an enum of strings, or a string newtype.
///
/// It keeps its order, and equality ignores that, as in a [`Map`]. An entry is found by its key, or by the key's text.
#[derive(Clone)]
pub struct TypedMap<K, V>(pub(crate) Map<(K, V)>);

/// The entries of a [`TypedMap`].
pub type Iter<'m, K, V> = std::iter::Map<map::Values<'m, (K, V)>, fn(&(K, V)) -> (&K, &V)>;

/// The entries of a [`TypedMap`], to change their values.
pub type IterMut<'m, K, V> =
    std::iter::Map<map::ValuesMut<'m, (K, V)>, fn(&mut (K, V)) -> (&K, &mut V)>;

impl<K, V> TypedMap<K, V> {
    /// An empty map. It allocates nothing.
    pub const fn new() -> Self {
        Self(Map::new())
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether there is an entry under `key`.
    pub fn contains_key(&self, key: &(impl AsRef<str> + ?Sized)) -> bool {
        self.0.contains_key(key.as_ref())
    }

    /// The value under `key`.
    pub fn get(&self, key: &(impl AsRef<str> + ?Sized)) -> Option<&V> {
        Some(&self.0.get(key.as_ref())?.1)
    }

    /// The value under `key`, to change it.
    pub fn get_mut(&mut self, key: &(impl AsRef<str> + ?Sized)) -> Option<&mut V> {
        Some(&mut self.0.get_mut(key.as_ref())?.1)
    }

    /// Takes out the value under `key`. Keeping the order takes time in the number of entries.
    pub fn remove(&mut self, key: &(impl AsRef<str> + ?Sized)) -> Option<V> {
        Some(self.0.remove(key.as_ref())?.1)
    }

    /// Keeps only the entries for which `keep` holds.
    pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        self.0.retain(|_, (key, value)| keep(key, value));
    }

    /// Removes all entries.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The entries, in order.
    pub fn iter(&self) -> Iter<'_, K, V> {
        self.0.values().map(|(key, value)| (key, value))
    }

    /// The entries, in order, to change their values.
    pub fn iter_mut(&mut self) -> IterMut<'_, K, V> {
        self.0.values_mut().map(|(key, value)| (key, value))
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &K> + ExactSizeIterator + Clone {
        self.iter().map(|(key, _)| key)
    }

    /// The values, in order.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + ExactSizeIterator + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// The values, in order, to change them.
    pub fn values_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut V> + ExactSizeIterator {
        self.iter_mut().map(|(_, value)| value)
    }
}

impl<K: AsRef<str>, V> TypedMap<K, V> {
    /// Sets the value under `key` and returns the one it replaces. A new key goes last.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let text = crate::Text::new(key.as_ref());
        Some(self.0.insert(text, (key, value))?.1)
    }

    /// The value under `key`, which `default` makes if there is none.
    pub fn get_or_insert_with(&mut self, key: K, default: impl FnOnce() -> V) -> &mut V {
        let entry = self.0.entry(key.as_ref());
        &mut entry.or_insert_with(|| (key, default())).1
    }

    /// The entries by the texts of their keys, which is how they are compared.
    fn by_text(&self) -> Map<&V> {
        self.iter()
            .map(|(key, value)| (key.as_ref(), value))
            .collect()
    }
}

impl<K, V> Default for TypedMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: AsRef<str>, V: PartialEq> PartialEq for TypedMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self
                .iter()
                .all(|(key, value)| other.get(key) == Some(value))
    }
}

impl<K: AsRef<str>, V: Eq> Eq for TypedMap<K, V> {}

impl<K: AsRef<str>, V: Hash> Hash for TypedMap<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.by_text().hash(state);
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for TypedMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<K, V: Serialize> Serialize for TypedMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(text, (_, value))| (text, value)))
    }
}

/// Panics if there is no such key, as the standard maps do.
impl<K, V, Q: AsRef<str> + ?Sized> Index<&Q> for TypedMap<K, V> {
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        &self.0[key.as_ref()].1
    }
}

/// Panics if there is no such key.
impl<K, V, Q: AsRef<str> + ?Sized> IndexMut<&Q> for TypedMap<K, V> {
    fn index_mut(&mut self, key: &Q) -> &mut V {
        &mut self.0[key.as_ref()].1
    }
}

impl<K: AsRef<str>, V> Extend<(K, V)> for TypedMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: AsRef<str>, V> FromIterator<(K, V)> for TypedMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<K: AsRef<str>, V, const N: usize> From<[(K, V); N]> for TypedMap<K, V> {
    fn from(entries: [(K, V); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl<K, V> IntoIterator for TypedMap<K, V> {
    type Item = (K, V);
    type IntoIter = map::IntoValues<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_values()
    }
}

impl<'m, K, V> IntoIterator for &'m TypedMap<K, V> {
    type Item = (&'m K, &'m V);
    type IntoIter = Iter<'m, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'m, K, V> IntoIterator for &'m mut TypedMap<K, V> {
    type Item = (&'m K, &'m mut V);
    type IntoIter = IterMut<'m, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
