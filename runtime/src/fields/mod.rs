//! The types in generated fields. They know nothing of tapes or checks.

pub(crate) mod bytes;
pub mod map;
pub(crate) mod maybe;
pub(crate) mod std_traits;
pub(crate) mod typed_map;
pub(crate) mod value;
