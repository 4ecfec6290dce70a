//! Answers questions about schemas without generating code, for the test kit and the command.
//!
//! This crate is internal to schemabind, and any release may change it.
//!
//! | Question | Modules |
//! |---|---|
//! | Is this document valid? | [`interpreter`], with `judge` as a second opinion |
//! | Is there a document for which this holds? | `logic`, `encoding`, `solve`, `rules` |
//! | Which documents show what a schema means? | `sample`, `agreement` |
//! | What does an edit break? | `compare` |

#![warn(missing_docs)]

mod agreement;
mod compare;
mod document;
mod encoding;
pub mod interpreter;
mod judge;
mod logic;
mod numbers;
mod rules;
mod sample;
mod schema;
mod shrink;
mod solve;
mod text;

pub use agreement::{Agreement, Disagreement, RoundTrips, Subject, Tally};
pub use compare::{Axis, Comparison, Direction, Finding, Verdict};
pub use sample::{Sample, Sampler};
pub use schema::Schema;
pub use schemabind_codegen::Error;
pub use text::printable_json;

/// The solver recurses as deep as schemas and documents are nested.
fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    schemabind_codegen::internal::on_large_stack(work).expect("the system can start a thread")
}
