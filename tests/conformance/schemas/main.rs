//! Generated types for test schemas, and tests of what they do with documents.

#![forbid(unsafe_code)]

mod agreement;
#[path = "../build/schemas/alphabet.rs"]
mod alphabet;
mod group;
mod interpreter;
mod usage;

/// The types of each test schema, and the table `GROUPS` of them all.
pub mod generated {
    use crate::group::{Group, Test, forced_writes, round_trips};

    include!(concat!(env!("OUT_DIR"), "/groups.rs"));

    /// The types of `usage.schema.json`.
    pub mod usage {
        include!(concat!(env!("OUT_DIR"), "/usage.rs"));
    }
}
