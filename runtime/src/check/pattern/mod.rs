//! The matchers behind `pattern`.

#[cfg(feature = "regex")]
mod lazy_dfa;

#[cfg(feature = "regex")]
pub use lazy_dfa::LazyDfa;
pub use schemabind_core::pattern::*;
