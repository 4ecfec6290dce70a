//! Maps and sets with a hash that is cheap even unoptimised, as it is in a build script.

use foldhash::fast::RandomState;
pub use foldhash::{HashMap, HashSet};

pub type IndexMap<K, V> = indexmap::IndexMap<K, V, RandomState>;
pub type IndexSet<T> = indexmap::IndexSet<T, RandomState>;
