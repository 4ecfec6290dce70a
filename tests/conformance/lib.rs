//! The generated code of the cases, as module files, for rustdoc and the doctest runner to judge.
//!
//! The tests compile it under `include!` in edition 2024. This compiles it in edition 2021:
//!
//! ```edition2021,no_run
//! #![forbid(unsafe_code)]
//! #![deny(warnings)]
//! include!(concat!(env!("OUT_DIR"), "/modules.rs"));
//! fn main() {}
//! ```

// An ordinary build leaves it out, so that the tests of rules do not wait for it.
#[cfg(any(doc, doctest))]
include!(concat!(env!("OUT_DIR"), "/modules.rs"));
