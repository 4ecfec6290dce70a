//! Documents, agreement tests and comparisons for any JSON Schema.
//!
//! - [`assert_contract`] and [`assert_serde`] test a type against its schema in one line;
//!   [`Agreement`] has the settings.
//! - [`assert_schemars`] compares a type's `schemars` schema with a schema file.
//! - [`Sampler`] makes valid documents and near misses.
//! - [`Comparison`] finds what an edit to a schema breaks, and shows it by a witness.
//!
//! ```
//! use schemabind_testkit::{Comparison, Schema, Verdict};
//! use serde_json::json;
//!
//! let old = Schema::from_value(&json!({"type": "string"}))?;
//! let new = Schema::from_value(&json!({"type": "string", "maxLength": 2}))?;
//! let findings = Comparison::new(&old, &new).documents();
//! assert_eq!(findings[0].verdict, Verdict::Breaking);
//! assert_eq!(findings[0].witness, Some("aaa".into()));
//! # Ok::<(), schemabind_testkit::Error>(())
//! ```

#![warn(missing_docs)]

mod agreement;
mod assert;
mod compare;
mod document;
mod encoding;
#[doc(hidden)]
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

pub use agreement::{Agreement, Disagreement, Tally};
pub use assert::{assert_contract, assert_schemars, assert_serde};
pub use compare::{Axis, Comparison, Direction, Finding, Verdict};
pub use sample::{Sample, Sampler};
pub use schema::Schema;
pub use schemabind_codegen::Error;
pub use text::printable_json;

/// The solver recurses as deep as schemas and documents are nested.
fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    schemabind_codegen::internal::on_large_stack(work).expect("the system can start a thread")
}
