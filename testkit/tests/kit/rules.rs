//! The rules axis.

use schemabind_testkit::{Comparison, Verdict};
use serde_json::{Value, json};

use crate::schema;

fn order(more: Value) -> Value {
    let mut order = json!({
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "note": {"type": "string"},
            "low": {"type": "integer"},
            "high": {"type": "integer"},
            "names": {"type": "array", "items": {"type": "string"}},
            "chosen": {"type": "array", "items": {"type": "string"}}
        }
    });
    order
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    order
}

fn ruled(mut rule: Value) -> Value {
    rule["id"] = json!("it");
    order(json!({"x-rules": [rule]}))
}

fn found(old: &Value, new: &Value) -> Vec<(Verdict, Option<Value>)> {
    let findings = Comparison::new(&schema(old), &schema(new)).rules();
    findings
        .into_iter()
        .map(|it| (it.verdict, it.witness.map(crate::rounded)))
        .collect()
}

const COMPATIBLE: [(Verdict, Option<Value>); 1] = [(Verdict::Compatible, None)];

#[test]
fn an_added_rule_breaks_with_a_witness_and_a_removed_one_does_not() {
    type Shows = fn(&Value) -> bool;
    let cases: [(Value, Shows); 7] = [
        (json!({"unique": {"items": "/names"}}), |it| {
            it["names"][0] == it["names"][1] && it["names"][0].is_string()
        }),
        (json!({"sorted": {"items": "/names"}}), |it| {
            it["names"][0].as_str() > it["names"][1].as_str()
        }),
        (
            json!({"references": {"from": "/chosen/*", "to": "/names/*"}}),
            |it| it["chosen"][0].is_string() && it["names"][0].is_null(),
        ),
        (json!({"equals": {"at": "/low", "to": "/high"}}), |it| {
            it["low"] != it["high"]
        }),
        (json!({"maxBytes": {"at": "/note", "limit": 300}}), |it| {
            it["note"].as_str().unwrap().len() > 300
        }),
        (
            json!({"expr": "!has(self.low) || !has(self.high) || self.low <= self.high"}),
            |it| it["low"].as_i64() > it["high"].as_i64(),
        ),
        (
            json!({"expr": "!has(self.note) || size(self.note) <= 500 && !self.note.matches('^x$')"}),
            |it| it["note"].as_str().unwrap().chars().count() > 500 || it["note"] == "x",
        ),
    ];
    for (rule, shows) in cases {
        let (plain, strict) = (order(json!({})), ruled(rule));
        let findings = found(&plain, &strict);
        assert!(
            matches!(&findings[..], [(Verdict::Breaking, Some(it))] if shows(it)),
            "{strict}: {findings:?}"
        );
        assert_eq!(found(&strict, &plain), COMPATIBLE);
        assert_eq!(found(&strict, &strict), []);
    }
}

#[test]
fn a_changed_rule_is_judged_by_what_it_refuses() {
    let bytes = |limit: u8| ruled(json!({"maxBytes": {"at": "/note", "limit": limit}}));
    assert_eq!(found(&bytes(3), &bytes(4)), COMPATIBLE);
    let witness = found(&bytes(4), &bytes(3)).remove(0).1.unwrap();
    assert_eq!(witness["note"].as_str().unwrap().len(), 4);
    let unique = |message: &str| ruled(json!({"unique": {"items": "/names"}, "message": message}));
    assert_eq!(found(&unique("one"), &unique("two")), []);
    let warning = ruled(json!({"unique": {"items": "/names"}, "severity": "warning"}));
    assert_eq!(found(&unique("one"), &warning), COMPATIBLE);
    assert_eq!(found(&warning, &unique("one"))[0].0, Verdict::Breaking);
    assert_eq!(
        found(&order(json!({})), &ruled(json!({"function": "check"}))),
        [(Verdict::Undecided, None)]
    );
}

fn expression(text: &str) -> Value {
    let mut schema = ruled(json!({"expr": text}));
    schema["required"] = json!(["low", "high", "names"]);
    schema
}

#[test]
fn the_layout_of_a_rule_is_no_change() {
    assert_eq!(
        found(
            &expression("self.low<=self.high"),
            &expression("(self.low) <=\n self.high")
        ),
        []
    );
    let sorted = |settings: Value| ruled(json!({"sorted": settings}));
    assert_eq!(
        found(
            &sorted(json!({"items": "/names"})),
            &sorted(json!({"strict": false, "items": "/names"}))
        ),
        []
    );
}

#[test]
fn a_looser_expression_is_compatible_and_a_tighter_one_breaks() {
    for (tight, loose) in [
        ("self.low < 5", "self.low <= 5"),
        ("size(self.names) >= 2", "size(self.names) >= 1"),
        ("self.low > 0 && self.high > 0", "self.high > 0"),
        ("self.low == 1", "self.high == 7 || self.low == 1"),
    ] {
        assert_eq!(
            found(&expression(tight), &expression(loose)),
            COMPATIBLE,
            "{tight}"
        );
        assert_eq!(
            found(&expression(loose), &expression(tight))[0].0,
            Verdict::Breaking,
            "{tight}"
        );
    }
}

#[test]
fn a_rule_on_updates_breaks_with_two_documents() {
    let [old, new] =
        ["self.low >= oldSelf.low", "self.low == oldSelf.low"].map(|it| schema(&expression(it)));
    let finding = Comparison::new(&old, &new).rules().remove(0);
    assert_eq!(finding.verdict, Verdict::Breaking);
    assert!(finding.witness.unwrap()["low"].as_i64() > finding.replaced.unwrap()["low"].as_i64());
}

#[test]
fn a_rule_counts_where_it_newly_applies() {
    let with = |properties: Value| {
        json!({
            "type": "object", "additionalProperties": false, "properties": properties,
            "$defs": {"short": {"type": "string", "x-rules": [{"id": "short", "maxBytes": {"limit": 2}}]}}
        })
    };
    let (short, text) = (json!({"$ref": "#/$defs/short"}), json!({"type": "string"}));
    let both = with(json!({"a": short, "b": short}));
    assert_eq!(
        found(&with(json!({"a": short, "b": text})), &both),
        [(Verdict::Breaking, Some(json!({"b": "aaa"})))]
    );
    assert_eq!(found(&with(json!({"a": short})), &both), []);
    assert_eq!(found(&with(json!({})), &both), COMPATIBLE);
}

/// A string of at most two bytes, which only a rule demands.
fn short() -> Value {
    json!({"type": "string", "x-rules": [{"id": "short", "maxBytes": {"limit": 2}}]})
}

#[test]
fn an_unchanged_rule_counts_where_its_subschema_meets_more_values() {
    let text = json!({"type": "string"});
    let starting = |pattern: &str| json!({"type": "string", "pattern": pattern});
    let branch = |pattern: &str| json!({"allOf": [starting(pattern), short()]});
    let [narrow, wide] = ["^a", "^[ab]"];
    for [old, new] in [
        [narrow, wide].map(|it| json!({"if": starting(it), "then": short()})),
        [wide, narrow].map(|it| json!({"type": "string", "if": starting(it), "else": short()})),
        [narrow, wide].map(|it| json!({"anyOf": [branch(it), text]})),
        [narrow, wide].map(|it| json!({"contains": branch(it)})),
        [json!({"a": text}), json!({})]
            .map(|it| json!({"properties": it, "additionalProperties": short()})),
        [json!({"a": text}), json!({})]
            .map(|it| json!({"properties": it, "unevaluatedProperties": short()})),
        [json!([text, text]), json!([text])].map(|it| json!({"prefixItems": it, "items": short()})),
    ] {
        let findings = found(&old, &new);
        assert!(
            matches!(findings[..], [(Verdict::Breaking | Verdict::Undecided, _)]),
            "{new}: {findings:?}"
        );
    }
}

#[test]
fn it_does_not_count_where_the_edit_gives_it_no_value_that_was_valid() {
    let conditional =
        |pattern: &str| json!({"if": {"pattern": pattern, "type": "string"}, "then": short()});
    assert_eq!(found(&conditional("^[ab]"), &conditional("^a")), []);
    let nullable =
        |most: u8| json!({"anyOf": [{"allOf": [short()], "maxLength": most}, {"type": "null"}]});
    assert_eq!(found(&nullable(1), &nullable(5)), []);
}

/// Users commit both with an accepted finding, so no release may change them.
#[test]
fn the_id_and_the_fingerprint_of_a_changed_rule_stay() {
    let bytes = |limit: u8| schema(&ruled(json!({"maxBytes": {"at": "/note", "limit": limit}})));
    let finding = Comparison::new(&bytes(4), &bytes(3)).rules().remove(0);
    assert_eq!(
        [finding.id, finding.fingerprint],
        ["rules-35f6c63fe772", "e5395728432c"]
    );
}

#[test]
fn limits_and_the_context_are_compared() {
    let limited = |limits: Value| order(json!({"x-limits": limits}));
    let plain = order(json!({}));
    assert_eq!(
        found(&plain, &limited(json!({"maxBytes": 1000}))),
        [(Verdict::Breaking, None)]
    );
    assert_eq!(
        found(&limited(json!({"regularFile": true})), &plain),
        COMPATIBLE
    );
    assert_eq!(found(&plain, &limited(json!({"maxDepth": 2}))), COMPATIBLE);
    assert_eq!(
        found(&plain, &limited(json!({"maxDepth": 1}))),
        [(Verdict::Breaking, Some(json!({"chosen": []})))]
    );
    assert_eq!(
        found(&json!({}), &json!({"x-limits": {"maxDepth": 100}}))[0].0,
        Verdict::Breaking
    );
    let context =
        |required: Value| order(json!({"x-context": {"type": "object", "required": required}}));
    assert_eq!(
        found(&context(json!([])), &context(json!(["user"]))),
        [(Verdict::Breaking, Some(json!({})))]
    );
}
