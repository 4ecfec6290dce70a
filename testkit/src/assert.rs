//! Tests in one line.

use std::fmt::Display;
use std::path::Path;

use schemabind::Contract;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Agreement, Comparison, Direction, Sampler, Schema, Verdict};

/// Tests a generated type against the schema file at `path`; see [`Agreement::contract`].
///
/// # Panics
///
/// With the smallest document found on which they disagree, or if the schema cannot be used.
#[track_caller]
pub fn assert_contract<T: Contract + Serialize + DeserializeOwned>(path: impl AsRef<Path>) {
    let sampler = Sampler::new(&passed(Schema::open(path))).whole_floats(true);
    passed(Agreement::new(sampler).contract::<T>());
}

/// Tests any serde type against the schema file at `path`; see [`Agreement::serde`].
///
/// # Panics
///
/// With the smallest document found on which they disagree, or if the schema cannot be used.
#[track_caller]
pub fn assert_serde<T: Serialize + DeserializeOwned>(path: impl AsRef<Path>) {
    passed(Agreement::new(Sampler::new(&passed(Schema::open(path)))).serde::<T>());
}

/// Tests that the `schemars` schema of a type provably accepts the same documents as the schema
/// file at `path`. The file counts as the old version, and the type as the new.
///
/// # Panics
///
/// With each difference and its witness, or if either schema cannot be used.
#[track_caller]
pub fn assert_schemars<T: JsonSchema>(path: impl AsRef<Path>) {
    let file = passed(Schema::open(&path));
    let derived = passed(file.with_same_formats(schemars::schema_for!(T).as_value()));
    let findings = Comparison::new(&file, &derived)
        .direction(Direction::Both)
        .without_annotations()
        .documents();
    let findings = findings
        .iter()
        .filter(|it| it.verdict != Verdict::Compatible);
    let findings: Vec<_> = findings.map(ToString::to_string).collect();
    assert!(
        findings.is_empty(),
        "{} (old) and the schema of {} (new) differ:\n\n{}",
        path.as_ref().display(),
        std::any::type_name::<T>(),
        findings.join("\n\n"),
    );
}

#[track_caller]
fn passed<T>(outcome: Result<T, impl Display>) -> T {
    match outcome {
        Ok(value) => value,
        Err(failure) => panic!("{failure}"),
    }
}
