//! An axum service and a tolerant client, both on the operations of `schemas/marina.yaml`.

pub mod client;
pub mod service;

/// The types of the schemas in schemabind.toml.
pub mod schemas {
    include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));
}
