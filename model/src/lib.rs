//! Reads schema files into one graph, which the generator, the test kit and the command all use.
//!
//! This crate is internal to schemabind, and any release may change it. It knows no Rust.
//!
//! | Stage | Modules |
//! |---|---|
//! | Files to trees with spans | [`input`], [`load`] |
//! | Trees to the [`graph`] | [`resolve`], with the front ends in `front`, then `passes` and [`rules`] |
//! | What follows from the graph | [`facts`], [`checks`], [`bundle`] |
//! | Used by all | [`pattern`], [`report`], [`components`], [`equality`], [`maps`] |

#![warn(missing_docs)]
// Shared code keeps what only a feature uses. A build with all features finds what nothing uses.
#![cfg_attr(
    not(all(feature = "cel", feature = "kubernetes", feature = "openapi")),
    allow(dead_code)
)]

mod bit_set;
pub mod bundle;
pub mod checks;
pub mod components;
mod dialect;
pub mod equality;
pub mod facts;
pub mod feature;
mod front;
pub mod graph;
pub mod input;
pub mod load;
pub mod maps;
mod passes;
pub mod pattern;
pub mod report;
pub mod resolve;
pub mod rules;
pub mod value;

pub use schemabind_core::Number;
pub use value::Value;
