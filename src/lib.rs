//! Rust types for three public JSON contracts from agent and model evaluation.
//!
//! | Type | Contract |
//! |---|---|
//! | [`kiln::CaseResult`] | Kiln qualification case result |
//! | [`eval_case::EvalCase`] | AgentSuite evaluation case |
//! | [`verdict::SemanticGapVerdict`] | Assay semantic-gap verdict |
//!
//! Read, check and write them through [`Contract`]:
//!
//! ```
//! use schemabind_contracts::Contract;
//! use schemabind_contracts::eval_case::EvalCase;
//!
//! let mut case = EvalCase::from_json(
//!     r#"{
//!         "schemaVersion": "1.0.0-draft",
//!         "mediaType": "application/vnd.agentsuite.eval.case.v1+json",
//!         "id": "greeting",
//!         "input": "Say hello.",
//!         "assertions": [{"id": "polite", "type": "contains", "value": "hello"}]
//!     }"#,
//! )?;
//! case.runs = Some(0);
//! assert_eq!(case.validate().unwrap_err().violations()[0].pointer, "/runs");
//! # Ok::<(), schemabind::Error>(())
//! ```
//!
//! With the default feature `codegen`, the types are generated from `schemas/` at build time.
//! Without it, the committed `generated/` is compiled and no generator is built.

mod defaults;
pub mod re2;

pub use schemabind::{self, Contract};

#[cfg(feature = "codegen")]
include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));
#[cfg(not(feature = "codegen"))]
include!("../generated/mod.rs");
