//! Tests the kit through its public interface.

mod agreement;
mod api;
mod documents;
mod proofs;
mod rules;
mod sample;

use schemabind_testkit::Schema;
use serde_json::Value;

#[track_caller]
fn schema(json: &Value) -> Schema {
    Schema::from_value(json).unwrap()
}
