//! The maps and sets of the model and its users, all with one hasher.

use foldhash::fast::RandomState;
pub use foldhash::{HashMap, HashSet};

/// A map that keeps the order of insertion.
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, RandomState>;
/// A set that keeps the order of insertion.
pub type IndexSet<T> = indexmap::IndexSet<T, RandomState>;
