//! The fields of a violation beside its message.

use serde_json::json;

use crate::unions::{Source, Step};
use crate::violations;

#[test]
fn a_violation_names_the_property_that_is_missing_or_not_allowed() {
    let property = |mut found: Vec<schemabind::Violation>| found.remove(0).property;
    assert_eq!(
        property(violations::<Step>(
            r#"{"id": "a", "uses": "x", "shell": 1}"#
        ))
        .unwrap(),
        "run"
    );
    assert_eq!(
        property(violations::<Step>(
            r#"{"id": "a", "uses": "x", "too long": 1}"#
        ))
        .unwrap(),
        "too long"
    );
    assert_eq!(
        property(violations::<Source>(r#"{"cvc": "1", "x": 1}"#)).unwrap(),
        "x"
    );
    assert_eq!(
        property(violations::<Step>(r#"{"id": 1, "uses": "x"}"#)),
        None
    );
}

#[test]
fn a_violation_serializes() {
    assert_eq!(
        json!(violations::<Step>(r#" {"run": "y"}"#)),
        json!([{
            "pointer": "", "keyword": "required", "schema_location": "unions.schema.yaml#/$defs/step",
            "message": "the property \"id\" is missing", "property": "id", "position": {"line": 1, "column": 2},
        }])
    );
}
