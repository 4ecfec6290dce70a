//! Conversions between [`Map`] and other collections, and serde.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::BuildHasher;
use std::marker::PhantomData;

use serde_core::de::{Deserialize, Deserializer, Error as _, MapAccess, Visitor};
use serde_core::{Serialize, Serializer};

use super::Map;
use crate::Text;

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

/// The entries are sorted by key, so that what is written does not change from run to run.
impl<K: Into<Text>, V, S> From<HashMap<K, V, S>> for Map<V> {
    fn from(entries: HashMap<K, V, S>) -> Self {
        let mut map: Self = entries.into_iter().collect();
        map.sort_keys();
        map
    }
}

impl<K: Into<Text>, V> From<BTreeMap<K, V>> for Map<V> {
    fn from(entries: BTreeMap<K, V>) -> Self {
        entries.into_iter().collect()
    }
}

impl<V> Map<V> {
    fn collect_as<W: From<V>, C: FromIterator<(String, W)>>(self) -> C {
        self.into_iter()
            .map(|(key, value)| (key.into(), value.into()))
            .collect()
    }
}

impl<V, S: BuildHasher + Default> From<Map<V>> for HashMap<String, V, S> {
    fn from(map: Map<V>) -> Self {
        map.collect_as::<V, _>()
    }
}

impl<V> From<Map<V>> for BTreeMap<String, V> {
    fn from(map: Map<V>) -> Self {
        map.collect_as::<V, _>()
    }
}

/// A number that serde_json cannot hold becomes the nearest double.
impl From<Map> for serde_json::Map<String, serde_json::Value> {
    fn from(map: Map) -> Self {
        map.collect_as::<serde_json::Value, _>()
    }
}

impl<V: Serialize> Serialize for Map<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

/// Refuses repeated keys.
impl<'de, V: Deserialize<'de>> Deserialize<'de> for Map<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MapVisitor(PhantomData))
    }
}

struct MapVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for MapVisitor<V> {
    type Value = Map<V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Map<V>, A::Error> {
        let mut map = Map::new();
        while let Some((key, value)) = entries.next_entry::<String, V>()? {
            if map.insert(&key, value).is_some() {
                return Err(A::Error::custom(format_args!(
                    "the key {key:?} is repeated"
                )));
            }
        }
        Ok(map)
    }
}
