//! What the documents axis says about typical edits.

use schemabind_testkit::{Comparison, Direction, Finding, Verdict};
use serde_json::{Value, json};

use crate::schema;

const DRAFT_4: &str = "http://json-schema.org/draft-04/schema#";
const DRAFT_7: &str = "http://json-schema.org/draft-07/schema#";

fn compare(old: &Value, new: &Value) -> Vec<Finding> {
    Comparison::new(&schema(old), &schema(new)).documents()
}

/// Each finding as its pointer, its message and its witness.
fn told(old: Value, new: Value) -> Vec<String> {
    let line = |it: Finding| {
        format!(
            "{} #{}: {} {}",
            it.verdict,
            it.pointer,
            it.message,
            json!(it.witness)
        )
    };
    compare(&old, &new).into_iter().map(line).collect()
}

fn verdict(old: &Value, new: &Value) -> Verdict {
    let verdicts = compare(old, new).into_iter().map(|it| it.verdict);
    verdicts.min().unwrap_or(Verdict::Compatible)
}

#[track_caller]
fn widens(old: Value, new: Value) {
    assert_eq!(
        [verdict(&old, &new), verdict(&new, &old)],
        [Verdict::Compatible, Verdict::Breaking]
    );
}

#[track_caller]
fn equivalent(old: Value, new: Value) {
    assert_eq!(
        [verdict(&old, &new), verdict(&new, &old)],
        [Verdict::Compatible; 2]
    );
}

#[test]
fn each_break_has_its_own_place_and_witness() {
    let old = json!({"additionalProperties": false, "properties": {"a": {"enum": [1, 2, 3]}, "b": {"maxLength": 3}, "c": true, "d": true}});
    let new = json!({"additionalProperties": false, "properties": {"a": {"enum": [1]}, "b": {"maxLength": 2}}});
    assert_eq!(
        told(old, new),
        [
            r#"breaking #/additionalProperties: the new schema does not allow the property `c` (at `/c` in the witness) {"c":null}"#,
            r#"breaking #/additionalProperties: the new schema does not allow the property `d` (at `/d` in the witness) {"d":null}"#,
            r#"breaking #/properties/a/enum: the new schema does not list 2, 3 in `enum` (at `/a` in the witness) {"a":2}"#,
            r#"breaking #/properties/b/maxLength: the new schema has `maxLength` 2 where the old one has 3 (at `/b` in the witness) {"b":"aaa"}"#,
        ]
    );
}

#[test]
fn a_break_in_a_union_is_found_in_its_branch() {
    let branch = |tag: &str, most: u8| json!({"type": "object", "required": ["kind"], "properties": {"kind": {"const": tag}, "n": {"type": "integer", "maximum": most}}});
    let old = json!({"oneOf": [branch("a", 9), branch("b", 9), branch("c", 9)]});
    let new = json!({"oneOf": [branch("c", 5), branch("a", 9)]});
    assert_eq!(
        told(old, new),
        [
            r#"breaking #/oneOf: the new schema has no branch in `oneOf` for the old one's `#/oneOf/1`: each refuses it by `const` {"kind":"b"}"#,
            r#"breaking #/oneOf/0/properties/n/maximum: the new schema has `maximum` 5 where the old one has 9 (at `/n` in the witness) {"kind":"c","n":6}"#,
        ]
    );
}

fn pointers(old: &Value, new: &Value) -> Vec<String> {
    let mut pointers: Vec<_> = compare(old, new).into_iter().map(|it| it.pointer).collect();
    pointers.sort();
    pointers
}

#[test]
fn one_break_in_a_union_hides_no_other() {
    let old = json!({"oneOf": [{"enum": ["x", "y"]}, {"type": "object"}]});
    let new = json!({"oneOf": [{"enum": ["x"]}, {"type": "object", "required": ["n"]}]});
    assert_eq!(pointers(&old, &new), ["/oneOf/0/enum", "/oneOf/1/required"]);

    let old = json!({"type": ["string", "object"]});
    let new = json!({"anyOf": [{"type": "number"}, {"type": "object", "required": ["n"]}]});
    assert_eq!(pointers(&old, &new), ["/anyOf", "/anyOf/1/required"]);
}

#[test]
fn in_a_new_union_the_kind_and_the_tag_find_the_branch() {
    let object = |kind: Value, most: u8| json!({"type": "object", "required": ["kind"], "properties": {"kind": kind, "n": {"maximum": most}}});
    let old = object(json!({"enum": ["a", "b", "c"]}), 9);
    let new = json!({"anyOf": [{"type": "null"}, object(json!({"const": "a"}), 9), object(json!({"const": "b"}), 5)]});
    assert_eq!(
        told(old, new),
        [
            r#"breaking #/anyOf: the new schema has no branch in `anyOf` for {"kind":"c"}: each refuses it by `const` {"kind":"c"}"#,
            r#"breaking #/anyOf/2/properties/n/maximum: the new schema refuses 6 by `maximum` 5 (at `/n` in the witness) {"kind":"b","n":6}"#,
        ]
    );
}

#[test]
fn a_file_of_definitions_is_compared_by_name() {
    let old = json!({"definitions": {"a": {"type": "string"}, "b": {"type": "null"}}});
    let new = json!({"$defs": {"c": {"type": "null"}, "a": {"type": "string", "maxLength": 3}}});
    assert_eq!(
        pointers(&old, &new),
        ["/$defs/a/maxLength", "/definitions/b"]
    );
    let findings = compare(&old, &new);
    assert!(
        findings
            .iter()
            .any(|it| it.schema.as_deref() == Some("#/$defs/a"))
    );
}

#[test]
fn a_shared_definition_breaks_once_and_from_each_old_value() {
    let file = |one: Value, other: Value, most: u8| json!({"$defs": {"one": {"items": one}, "other": {"items": other}, "text": {"maxLength": most}}});
    let text = json!({"$ref": "#/$defs/text"});
    let new = file(text.clone(), text.clone(), 3);
    let findings = |other: Value| compare(&file(text.clone(), other, 5), &new);
    let [shared, inline] = [text.clone(), json!({"maxLength": 9})].map(findings);
    assert_eq!((shared.len(), inline.len()), (1, 1));
    assert_eq!(shared[0].id, inline[0].id);
    assert_ne!(shared[0].fingerprint, inline[0].fingerprint);
}

#[test]
fn a_changed_default_and_a_new_deprecation_get_a_note() {
    let with = |more: Value| json!({"items": {"$ref": "#/$defs/on"}, "$defs": {"on": more}});
    assert_eq!(
        told(
            with(json!({"default": false})),
            with(json!({"default": true, "deprecated": true}))
        ),
        [
            "compatible #/$defs/on/default: `default` changed from false to true null",
            "compatible #/$defs/on/deprecated: this is now `deprecated` null",
        ]
    );
    assert_eq!(
        told(
            with(json!({"deprecated": true, "default": 1})),
            with(json!({"default": 1.0}))
        ),
        ["compatible #/$defs/on: `deprecated` changed from true to false null"]
    );
}

#[test]
fn loosening_can_break() {
    let one_of = |most: u8| json!({"oneOf": [{"type": "integer", "maximum": most}, {"type": "integer", "minimum": 5}]});
    assert_eq!(
        told(one_of(4), one_of(5)),
        ["breaking #/oneOf: the new schema has more than one branch in `oneOf` that matches 5 5"]
    );
    widens(
        json!({"not": {"minimum": 0}}),
        json!({"not": {"minimum": 1}}),
    );
}

#[test]
fn a_changed_reference_is_blamed_rather_than_its_target() {
    let with = |target: &str| json!({"items": {"$ref": target}, "$defs": {"any": {"type": "string"}, "short": {"type": "string", "maxLength": 1}}});
    assert_eq!(
        compare(&with("#/$defs/any"), &with("#/$defs/short"))[0].pointer,
        "/items/$ref"
    );
}

#[test]
fn a_new_optional_property_is_told_apart_and_hides_nothing() {
    let old = json!({"properties": {"a": {"type": "string"}}});
    let strictness = |old: &Value, new: Value| {
        Vec::from_iter(
            compare(old, &new)
                .iter()
                .map(|it| (it.verdict, it.strict_only)),
        )
    };
    let (soft, hard) = ((Verdict::Breaking, true), (Verdict::Breaking, false));
    assert_eq!(
        strictness(
            &old,
            json!({"properties": {"a": {"type": "string"}, "b": {"type": "null"}}})
        ),
        [soft]
    );
    assert_eq!(
        strictness(
            &old,
            json!({"properties": {"a": {"const": "x"}, "b": {"type": "null"}}})
        ),
        [hard, soft]
    );
    assert_eq!(
        strictness(&old, json!({"properties": {"b": false}})),
        [hard]
    );
    let map = json!({"additionalProperties": {"type": "string"}});
    assert_eq!(
        strictness(
            &map,
            json!({"additionalProperties": {"type": "string"}, "properties": {"b": {"type": "null"}}})
        ),
        [soft]
    );
    let conditional = |values: Value| json!({"if": {"properties": {"a": {"enum": values}}}, "else": {"properties": {"b": {"type": "null"}}}});
    assert_eq!(
        strictness(&conditional(json!([1, 2])), conditional(json!([1]))),
        [hard]
    );
}

#[test]
fn compatible_changes_are_listed() {
    let old = json!({"additionalProperties": false, "required": ["a"], "properties": {"a": {"enum": [1]}}});
    let new =
        json!({"additionalProperties": false, "properties": {"a": {"enum": [1, 2]}, "b": true}});
    assert_eq!(
        told(old, new),
        [
            "compatible #: the property `a` became optional null",
            "compatible #/properties/a/enum: `enum` gained 2 null",
            "compatible #/properties/b: the property `b` was added null",
        ]
    );
}

#[test]
fn meaning_counts_and_form_does_not() {
    equivalent(
        json!({"type": "string", "pattern": "^(ab|c)$"}),
        json!({"enum": ["c", "ab"]}),
    );
    equivalent(
        json!({"type": "integer", "exclusiveMinimum": 0.5, "maximum": 2}),
        json!({"enum": [1, 2]}),
    );
    equivalent(
        json!({"multipleOf": 0.6}),
        json!({"allOf": [{"multipleOf": 0.2}, {"multipleOf": 0.3}]}),
    );
    equivalent(
        json!({"items": {"type": "boolean"}, "uniqueItems": true}),
        json!({"items": {"enum": [true, false]}, "uniqueItems": true, "maxItems": 2}),
    );
    equivalent(
        json!({"allOf": [{"properties": {"a": true}}], "unevaluatedProperties": false}),
        json!({"propertyNames": {"const": "a"}}),
    );
    equivalent(
        json!({"$schema": DRAFT_7, "items": [{"type": "null"}], "additionalItems": false, "dependencies": {"a": ["b"]}}),
        json!({"prefixItems": [{"type": "null"}], "maxItems": 1, "dependentRequired": {"a": ["b"]}}),
    );
}

#[test]
fn patterns_formats_and_large_numbers_are_compared_by_what_they_accept() {
    widens(
        json!({"pattern": "^[a-z]{1,8}$"}),
        json!({"pattern": "^[a-z0-9]+$", "maxLength": 8}),
    );
    widens(
        json!({"$schema": DRAFT_7, "format": "uri"}),
        json!({"$schema": DRAFT_7, "format": "uri-reference"}),
    );
    widens(
        json!({"$schema": DRAFT_7, "format": "date"}),
        json!({"maxLength": 10}),
    );
    widens(
        json!({"maximum": 9_007_199_254_740_992_u64}),
        json!({"maximum": 9_007_199_254_740_993_u64}),
    );
    widens(json!({"maximum": 1e300}), json!({"maximum": 2e300}));
    widens(json!({"maxItems": 1000}), json!({}));
    widens(
        json!({"$schema": DRAFT_4, "type": "integer"}),
        json!({"type": "integer"}),
    );
    widens(
        json!({"$schema": DRAFT_4, "items": {"type": "integer"}}),
        json!({"items": {"type": "integer"}}),
    );
}

#[test]
fn recursion_is_followed_to_any_depth() {
    let list = |leaf: Value| json!({"properties": {"next": {"$ref": "#"}, "value": leaf}});
    widens(
        list(json!({"type": "integer"})),
        list(json!({"type": "number"})),
    );
    let mut unrolled = list(json!({"type": "number"}));
    unrolled["properties"]["next"] = list(json!({"type": "integer"}));
    widens(unrolled, list(json!({"type": "number"})));
    equivalent(
        json!({"type": "object", "required": ["a"], "properties": {"a": {"$ref": "#"}}}),
        json!(false),
    );
}

#[test]
fn what_cannot_be_decided_says_so_and_leaves_the_rest_decided() {
    let with = |pattern: &str, most: u8| json!({"properties": {"a": {"pattern": pattern}, "b": {"maximum": most}}});
    let findings = compare(&with(r"^(a+)b\1$", 2), &with(r"^(a+)b(\1)$", 1));
    let found: Vec<_> = findings
        .iter()
        .map(|it| (it.verdict, &*it.pointer))
        .collect();
    assert_eq!(
        found,
        [
            (Verdict::Breaking, "/properties/b/maximum"),
            (Verdict::Undecided, "/properties/a/pattern")
        ]
    );
    assert_eq!(
        verdict(&json!({}), &json!({"maxLength": 1_u64 << 40})),
        Verdict::Undecided
    );
}

#[test]
fn both_directions_call_compatible_only_what_is_so_in_both() {
    let [old, new] = [json!({"maxLength": 1}), json!({"maxLength": 2})].map(|it| schema(&it));
    let findings = Comparison::new(&old, &new)
        .direction(Direction::Both)
        .documents();
    let found: Vec<_> = findings
        .iter()
        .map(|it| (it.verdict, it.direction))
        .collect();
    assert_eq!(found, [(Verdict::Breaking, Direction::Forward)]);
}

#[test]
fn an_id_follows_the_change_and_nothing_else() {
    let id = |new: Value| compare(&json!({}), &new)[0].id.clone();
    assert_eq!(
        id(json!({"maxLength": 2})),
        id(json!({"title": "T", "maxLength": 2.0}))
    );
    assert_ne!(id(json!({"maxLength": 2})), id(json!({"maxLength": 1})));
    assert_ne!(
        id(json!({"required": ["a"]})),
        id(json!({"required": ["b"]}))
    );
}

#[test]
fn past_two_hundred_breaks_the_rest_is_undecided() {
    let names: Vec<_> = (0..205).map(|number| number.to_string()).collect();
    let findings = compare(&json!({}), &json!({"required": names}));
    assert_eq!(
        (findings.len(), findings[200].verdict),
        (201, Verdict::Undecided)
    );
}

#[test]
fn a_large_union_is_decided() {
    let union = |most: u8| {
        let branch = |tag| json!({"type": "object", "required": ["tag"], "properties": {"tag": {"const": tag}, "n": {"maximum": if tag == 77 { most } else { 9 }}}});
        json!({"oneOf": Vec::from_iter((0..100).map(branch))})
    };
    widens(union(5), union(6));
}
