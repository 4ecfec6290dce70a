//! Rules that are well typed, and still cannot do what their author meant.

use serde_json::{Value, json};

use super::compiled_with;

/// The first line of the report on `schema`.
fn verdict(schema: &Value) -> String {
    let (_, report) = compiled_with(
        &["a.json"],
        &[("a.json", schema.to_string().as_str())],
        |_| true,
    );
    report.lines().next().unwrap_or("fine").to_owned()
}

#[test]
fn a_default_is_not_filled_in() {
    let with = |expression: &str| {
        verdict(&json!({
            "required": ["fixed"],
            "dependentRequired": {"tries": ["delay"]},
            "properties": {"tries": {"type": "integer", "default": 3}, "fixed": {"type": "integer", "default": 3}, "delay": {"default": 1}},
            "x-rules": [{"id": "r", "expr": expression}]
        }))
    };
    assert_eq!(
        with("self.tries > 0"),
        "warning: `tries` may be absent, and a rule sees its default only under `defaults = \"fill\"`"
    );
    for guarded in [
        "self.fixed > 0",
        "!has(self.tries) || self.delay > 0",
        "!has(self.tries) || self.tries > 0",
        "self.tries > 0 || !('tries' in self)",
        "self.?tries.orValue(3) > 0",
    ] {
        assert_eq!(with(guarded), "fine", "{guarded}");
    }
}

#[test]
fn a_message_cannot_show_a_secret() {
    let with = |message: &str| {
        verdict(&json!({
            "properties": {
                "user": {"type": "string"},
                "phrase": {"type": "string", "format": "password"},
                "keys": {"type": "array", "items": {"type": "string", "writeOnly": true}},
                "tokens": {"type": "object", "writeOnly": true}
            },
            "x-rules": [{"id": "r", "expr": "true", "messageExpression": message}]
        }))
    };
    assert_eq!(with("'for ' + self.user"), "fine");
    for leak in [
        "'is ' + self.phrase",
        "self.?phrase.orValue('')",
        "self['phra' + 'se']",
        "self.keys.join()",
        "string(self.tokens.any)",
        "'%s'.format([self])",
        "dyn(oldSelf).phrase",
    ] {
        assert_eq!(
            with(leak),
            "warning: this may be a secret, so the message is not used",
            "{leak}"
        );
    }
}

#[test]
fn a_message_cannot_make_its_rule_wait_for_a_context() {
    let rule = json!({"id": "r", "expr": "true", "messageExpression": "context"});
    let schema = json!({"x-context": {"type": "string"}, "x-rules": [rule]});
    assert_eq!(
        verdict(&schema),
        "error: a message can use `context` only if its rule does"
    );
}

#[test]
fn an_old_item_needs_keys_to_be_found() {
    let item = json!({"properties": {"id": true, "n": {"x-rules": [{"id": "r", "expr": "self == oldSelf"}]}}});
    let keys = json!([{"id": "u", "unique": {"by": ["/id"]}}]);
    assert!(verdict(&json!({"items": item})).starts_with("error: `oldSelf` has no value here"));
    assert!(
        verdict(&json!({"items": {"items": item, "x-rules": keys}}))
            .starts_with("error: `oldSelf`")
    );
    assert_eq!(verdict(&json!({"items": item, "x-rules": keys})), "fine");
    assert_eq!(
        verdict(&json!({"allOf": [{"items": item}, {"x-rules": keys}]})),
        "fine"
    );
}

#[test]
fn a_crd_only_warns_of_what_the_server_takes() {
    let with = |rule: &str| {
        let spec = json!({
            "type": "object",
            "properties": {"mode": {"type": "string", "enum": ["On", "Off"]}},
            "x-kubernetes-validations": [{"rule": rule}]
        });
        let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
        verdict(&json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": "lamps.example.com"},
            "spec": {
                "group": "example.com",
                "scope": "Cluster",
                "names": {"kind": "Lamp", "plural": "lamps"},
                "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}]
            }
        }))
    };
    assert_eq!(with("self.mode != 'On'"), "fine");
    assert_eq!(
        with("self.mode != 'Dim'"),
        "warning: `Dim` is not among the values that the schema allows here"
    );
    assert_eq!(
        with("self != null"),
        "warning: a map cannot be compared with null"
    );
    assert_eq!(
        with("self.colour != ''"),
        "error: the schema declares no property `colour` here"
    );
    assert_eq!(
        with("context.mode != ''"),
        "error: there is no variable `context`"
    );
    let long = format!("{}1 > 0", "1 + ".repeat(200));
    assert_eq!(with(&long), "fine");
}
