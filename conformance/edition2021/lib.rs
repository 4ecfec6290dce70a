//! The generated code of the cases, as module files in edition 2021, for rustc, clippy and rustdoc to judge.

#![forbid(unsafe_code)]
#![deny(warnings)]

include!(env!("MODULES"));
