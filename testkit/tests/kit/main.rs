//! Tests the kit through its public interface.

mod agreement;
mod api;
mod documents;
mod numbers;
mod operations;
mod proofs;
mod resources;
mod rules;
mod sample;

use schemabind_testkit::Schema;
use serde_json::Value;

/// A document of the kit, for the tests that go on with serde_json.
fn rounded(document: schemabind::Value) -> Value {
    document.into()
}

#[track_caller]
fn schema(json: &Value) -> Schema {
    Schema::from_value(json).unwrap()
}
