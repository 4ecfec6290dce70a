//! What a rule sees of the schemas around it.

use expect_test::expect_file;
use serde_json::{Value, json};

use super::compiled;

/// The first line of the report on `schema`, in which the string "RULES" stands for one rule.
fn verdict(schema: &Value, expression: &str) -> String {
    let text = schema.to_string().replace(
        "\"RULES\"",
        &json!([{"id": "r", "expr": expression}]).to_string(),
    );
    let (_, report) = compiled(&["a.json"], &[("a.json", text.as_str())]);
    report.lines().next().unwrap_or("fine").to_owned()
}

#[track_caller]
fn sees_an_int(schema: Value, field: &str) {
    assert_eq!(verdict(&schema, &format!("{field} + 1 > 0")), "fine");
    assert_eq!(
        verdict(&schema, &format!("{field} == 'a'")),
        "error: an int cannot be compared with a string"
    );
}

#[test]
fn siblings_and_parents_add_to_the_place() {
    let base = json!({"properties": {"a": {"type": "integer"}}});
    let ruled = json!({"properties": {"b": true}, "x-rules": "RULES"});
    sees_an_int(json!({"allOf": [base, ruled]}), "self.a");
    sees_an_int(
        json!({"allOf": [base], "oneOf": [ruled, {"type": "null"}]}),
        "self.a",
    );
    sees_an_int(
        json!({"allOf": [base, {"$ref": "#/$defs/r"}], "$defs": {"r": ruled}}),
        "self.a",
    );
    sees_an_int(
        json!({"allOf": [{"properties": {"p": base}}, {"properties": {"p": ruled}}]}),
        "self.a",
    );
    sees_an_int(
        json!({"allOf": [{"items": base}, {"items": ruled}]}),
        "self.a",
    );
}

#[test]
fn branches_maps_tuples_and_recursion_are_followed() {
    let (int, rules) = (json!({"type": "integer"}), "RULES");
    let base = json!({"properties": {"a": int}});
    sees_an_int(
        json!({"oneOf": [base, {"required": ["b"]}], "x-rules": rules}),
        "self.a",
    );
    sees_an_int(
        json!({"if": {"required": ["b"]}, "then": base, "x-rules": rules}),
        "self.a",
    );
    sees_an_int(
        json!({"type": "object", "additionalProperties": base, "x-rules": rules}),
        "self.any.a",
    );
    sees_an_int(
        json!({"patternProperties": {"^x-": int}, "x-rules": rules}),
        "self['x-a']",
    );
    sees_an_int(
        json!({"prefixItems": [{"type": "string"}, int], "x-rules": rules}),
        "self[1]",
    );
    sees_an_int(
        json!({"properties": {"a": int, "next": {"$ref": "#"}}, "x-rules": rules}),
        "self.next.next.next.a",
    );
}

#[test]
fn what_holds_only_sometimes_narrows_nothing() {
    let (wide, narrow) = (
        json!({"k": {"enum": ["a", "b"]}}),
        json!({"properties": {"k": {"const": "a"}}}),
    );
    let conditional =
        json!({"properties": wide, "if": {"required": ["c"]}, "then": narrow, "x-rules": "RULES"});
    assert_eq!(verdict(&conditional, "self.k == 'b'"), "fine");
    let narrowed_use = json!({"allOf": [{"$ref": "#/$defs/d"}, narrow], "$defs": {"d": {"properties": wide, "x-rules": "RULES"}}});
    assert_eq!(verdict(&narrowed_use, "self.k == 'b'"), "fine");
    assert_ne!(verdict(&narrowed_use, "self.k == 'c'"), "fine");
}

#[test]
fn a_shared_rule_must_suit_the_context_of_every_schema() {
    let limit = |kind| json!({"properties": {"limit": {"type": kind}}});
    let first = json!({"x-context": limit("integer"), "type": "integer", "x-rules": [{"id": "r", "expr": "self < context.limit"}]});
    let first = serde_json::to_string_pretty(&first).unwrap();
    let with = |second: Value| {
        compiled(
            &["a.json", "b.json"],
            &[("a.json", first.as_str()), ("b.json", &second.to_string())],
        )
        .1
    };
    assert_eq!(
        with(json!({"$ref": "a.json", "x-context": {"$ref": "a.json#/x-context"}})),
        ""
    );
    let reports = [
        with(json!({"$ref": "a.json"})),
        with(json!({"$ref": "a.json", "x-context": limit("string")})),
        with(json!({"$ref": "a.json", "x-context": limit("number")})),
    ];
    expect_file!["contexts.stderr"].assert_eq(&reports.concat());
}
