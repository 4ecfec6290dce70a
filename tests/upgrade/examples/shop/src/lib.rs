//! The crate that the manual builds.

/// The types of the schemas in schemabind.toml.
pub mod schemas {
    include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));
}
