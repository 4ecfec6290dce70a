//! The place of one key in a [`Map`], as `HashMap::entry` gives it.

use super::Map;
use crate::{Text, Value};

/// The place of a key, which may have a value.
#[derive(Debug)]
pub enum Entry<'m, V = Value> {
    /// The key has no value.
    Vacant(VacantEntry<'m, V>),
    /// The key has a value.
    Occupied(OccupiedEntry<'m, V>),
}

/// The place of a key that has no value.
#[derive(Debug)]
pub struct VacantEntry<'m, V = Value> {
    map: &'m mut Map<V>,
    key: Text,
}

/// The place of a key that has a value.
#[derive(Debug)]
pub struct OccupiedEntry<'m, V = Value> {
    map: &'m mut Map<V>,
    position: usize,
}

impl<V> Map<V> {
    /// The place of `key`, to look at its value or give it one.
    pub fn entry(&mut self, key: impl Into<Text>) -> Entry<'_, V> {
        let key = key.into();
        match self.position(&key) {
            Some(position) => Entry::Occupied(OccupiedEntry {
                map: self,
                position,
            }),
            None => Entry::Vacant(VacantEntry { map: self, key }),
        }
    }
}

impl<'m, V> Entry<'m, V> {
    /// The key.
    pub fn key(&self) -> &str {
        match self {
            Self::Vacant(entry) => entry.key(),
            Self::Occupied(entry) => entry.key(),
        }
    }

    /// The value, which becomes `default` if there is none.
    pub fn or_insert(self, default: V) -> &'m mut V {
        self.or_insert_with(|| default)
    }

    /// The value, which `default` makes if there is none.
    pub fn or_insert_with(self, default: impl FnOnce() -> V) -> &'m mut V {
        self.or_insert_with_key(|_| default())
    }

    /// The value, which `default` makes from the key if there is none.
    pub fn or_insert_with_key(self, default: impl FnOnce(&str) -> V) -> &'m mut V {
        match self {
            Self::Vacant(entry) => {
                let value = default(entry.key());
                entry.insert(value)
            }
            Self::Occupied(entry) => entry.into_mut(),
        }
    }

    /// The value, which becomes `V::default()` if there is none.
    pub fn or_default(self) -> &'m mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }

    /// Changes the value if there is one.
    pub fn and_modify(mut self, change: impl FnOnce(&mut V)) -> Self {
        if let Self::Occupied(entry) = &mut self {
            change(entry.get_mut());
        }
        self
    }
}

impl<'m, V> VacantEntry<'m, V> {
    /// The key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Gives the key a value, as the last entry.
    pub fn insert(self, value: V) -> &'m mut V {
        self.map.push(|| (self.key, value))
    }
}

impl<'m, V> OccupiedEntry<'m, V> {
    /// The key.
    pub fn key(&self) -> &str {
        &self.map.entries[self.position].0
    }

    /// The value.
    pub fn get(&self) -> &V {
        &self.map.entries[self.position].1
    }

    /// The value, to change it.
    pub fn get_mut(&mut self) -> &mut V {
        &mut self.map.entries[self.position].1
    }

    /// The value, to change it for as long as the map is borrowed.
    pub fn into_mut(self) -> &'m mut V {
        &mut self.map.entries[self.position].1
    }

    /// Sets the value, and returns the one that it replaces.
    pub fn insert(&mut self, value: V) -> V {
        std::mem::replace(self.get_mut(), value)
    }

    /// Takes out the value, as [`Map::remove`] does.
    pub fn remove(self) -> V {
        self.remove_entry().1
    }

    /// Takes out the key and the value.
    pub fn remove_entry(self) -> (Text, V) {
        self.map.remove_at(self.position)
    }
}
