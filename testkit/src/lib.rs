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

mod assert;

pub use assert::{assert_contract, assert_schemars, assert_serde};
pub use schemabind_analysis::{
    Agreement, Axis, Comparison, Direction, Disagreement, Error, Finding, Sample, Sampler, Schema,
    Tally, Verdict,
};

// The tests that the generator writes under `tests = true` call these.
#[doc(hidden)]
pub use schemabind_analysis::{RoundTrips, Subject};
