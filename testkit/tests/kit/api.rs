//! The api axis.

use schemabind_testkit::Comparison;
use serde_json::{Value, json};

use crate::schema;

fn order(states: &[&str], more: Value) -> Value {
    let mut properties = json!({"id": {"type": "string"}, "state": {"$ref": "#/$defs/state"}});
    properties
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    json!({"title": "Order", "type": "object", "properties": properties, "$defs": {"state": {"enum": states}}})
}

fn told(old: &Value, new: &Value) -> Vec<String> {
    let findings = Comparison::new(&schema(old), &schema(new)).api();
    findings
        .iter()
        .map(|it| format!("{} #{}: {}", it.verdict, it.pointer, it.message))
        .collect()
}

#[test]
fn additions_break_callers_though_they_break_no_document() {
    let (old, new) = (
        order(&["open", "paid"], json!({})),
        order(
            &["open", "paid", "sent"],
            json!({"note": {"type": "string"}}),
        ),
    );
    assert_eq!(
        told(&old, &new),
        [
            "breaking #/properties/note: `Order.note` was added, which breaks struct literals and exhaustive patterns",
            "breaking #/$defs/state: `State::Sent` was added, which breaks exhaustive matches",
        ]
    );
    assert_eq!(
        told(&new, &old),
        [
            "breaking #/properties/note: `Order.note` was removed",
            "breaking #/$defs/state: `State::Sent` was removed",
        ]
    );
}

#[test]
fn a_changed_type_breaks_and_a_new_type_is_told_once() {
    let old = order(&["open", "paid"], json!({}));
    let mut new = order(&["open", "paid"], json!({"id": {"type": "boolean"}}));
    new["$defs"]["colour"] = json!({"enum": ["red", "green"]});
    assert_eq!(
        told(&old, &new),
        [
            "breaking #/properties/id: `Order.id` changed from `Option<String>` to `Option<bool>`",
            "compatible #/$defs/colour: `Colour` was added",
        ]
    );
}

#[test]
fn a_function_needs_no_binding_but_code_that_cannot_be_generated_is_undecided() {
    let with = |rule: Value| {
        order(
            &["open", "paid"],
            json!({"id": {"type": "string", "x-rules": [rule]}}),
        )
    };
    let bound = with(json!({"id": "it", "function": "check"}));
    assert_eq!(told(&bound, &bound), [""; 0]);
    let faulty = told(
        &bound,
        &order(&["open"], json!({"id": {"x-rust-type": "not a type"}})),
    );
    assert!(
        faulty[0].starts_with("undecided #: no code can be generated for the new version"),
        "{faulty:?}"
    );
}
