//! Maps and sets with a hash that is cheap even unoptimised, as it is in a build script.

use foldhash::fast::RandomState;
pub(crate) use foldhash::{HashMap, HashSet};

pub(crate) type IndexMap<K, V> = indexmap::IndexMap<K, V, RandomState>;
pub(crate) type IndexSet<T> = indexmap::IndexSet<T, RandomState>;
