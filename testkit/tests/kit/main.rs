//! Tests the kit through its public interface.

mod proofs;

use schemabind_testkit::Schema;
use serde_json::Value;

#[track_caller]
fn schema(json: &Value) -> Schema {
    Schema::from_value(json).unwrap()
}
