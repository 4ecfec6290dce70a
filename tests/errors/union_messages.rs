use serde_json::json;

use crate::unions::{Contact, Source, Step};
use crate::violations;

fn lines<T: schemabind::Contract>(json: &str) -> Vec<String> {
    let line = |violation: schemabind::Violation| {
        format!(
            "{} {}: {}",
            violation.keyword, violation.pointer, violation.message
        )
    };
    violations::<T>(json).into_iter().map(line).collect()
}

#[test]
fn a_failed_branch_leaves_nothing_unevaluated() {
    assert_eq!(
        lines::<Source>(r#"{"object": "card", "name": "J", "cvc": "12345"}"#),
        [r#"maxLength /cvc: "12345" has 5 characters; at most 4 allowed"#]
    );
    assert_eq!(
        lines::<Source>(r#"{"object": "card", "cvc": "12345", "x": 1}"#).len(),
        2
    );
    assert_eq!(
        lines::<Source>(r#"{"object": "card", "cvc": "1", "bank": "b"}"#),
        [r#"unevaluatedProperties /bank: the property "bank" is not allowed here"#]
    );
}

#[test]
fn a_union_of_required_lists_names_all_its_choices() {
    assert_eq!(
        lines::<Step>(r#"{"id": "a"}"#),
        [r#"oneOf : needs the property "uses", "run" or "image" with "tag""#]
    );
    assert_eq!(
        lines::<Step>(r#"{"id": "a", "uses": "x", "run": "y"}"#),
        [
            r#"oneOf : has "uses" as well as "run"; only one of "uses", "run" or "image" with "tag" is allowed"#
        ]
    );
    assert_eq!(
        lines::<Contact>("{}"),
        [r#"anyOf : needs the property "mail" or "phone""#]
    );
}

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
