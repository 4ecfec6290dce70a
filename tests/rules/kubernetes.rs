//! Where the rules of a CRD differ from `x-rules`.

use schemabind::{Contract, Error};

use crate::route::Route;

fn read(key: &str, value: &str) -> Result<Route, Error> {
    Route::from_json(format!(
        r#"{{"apiVersion": "example.com/v1", "kind": "Route", "metadata": {{"name": "a"}}, "{key}": {value}}}"#
    ))
}

/// The pointer and message of the only violation.
fn refusal(key: &str, value: &str) -> String {
    let violations = read(key, value).unwrap_err().into_violations();
    assert_eq!(violations.len(), 1, "{violations:?}");
    format!("{}: {}", violations[0].pointer, violations[0].message)
}

#[test]
fn equality_follows_list_types_defaults_and_formats() {
    let is_same = |old, new| {
        read("fixed", new)
            .unwrap()
            .validate_update(&read("fixed", old).unwrap())
            .is_ok()
    };
    assert!(is_same(
        r#"{"tags": ["a", "b"]}"#,
        r#"{"tags": ["b", "a"]}"#
    ));
    assert!(!is_same(
        r#"{"tags": ["a", "b"]}"#,
        r#"{"tags": ["a", "c"]}"#
    ));
    assert!(!is_same(
        r#"{"steps": ["a", "b"]}"#,
        r#"{"steps": ["b", "a"]}"#
    ));
    let ports = r#"{"ports": [{"number": 1, "timeout": "1m"}, {"number": 2}]}"#;
    assert!(is_same(
        ports,
        r#"{"ports": [{"number": 2, "protocol": "TCP"}, {"number": 1, "timeout": "60s"}]}"#
    ));
    assert!(!is_same(
        ports,
        r#"{"ports": [{"number": 2, "protocol": "UDP"}, {"number": 1, "timeout": "1m"}]}"#
    ));
}

#[test]
fn a_null_field_is_absent_and_has_no_rules() {
    read("nulls", r#"{"note": null}"#).unwrap();
    assert_eq!(refusal("nulls", r#"{"note": ""}"#), "/nulls/note: note");
    assert_eq!(refusal("nulls", r#"{"note": "no"}"#), "/nulls: nulls");
}

#[test]
fn formats_give_their_own_types() {
    let value = r#"{"day": "2024-01-01", "spans": ["1h", "30m"], "at": "2024-01-01T02:30:00+01:00", "data": "aGk="}"#;
    read("formats", value).unwrap();
    for (right, wrong) in [("30m", "31m"), ("aGk=", "aG8=")] {
        assert_eq!(
            refusal("formats", &value.replace(right, wrong)),
            "/formats: formats"
        );
    }
}

#[test]
fn the_document_chooses_the_operator_on_an_int_or_string() {
    read("sizes", r#"{"low": 1, "high": 2}"#).unwrap();
    read("sizes", r#"{"low": "1", "high": "11"}"#).unwrap();
    let refused = refusal(
        "sizes",
        r#"{"low": 1, "high": "2", "labels": {"a.b/c": ""}}"#,
    );
    assert_eq!(refused, "/sizes/labels/a.b~1c: 1 of 1e+06");
}

#[test]
fn adding_to_a_set_or_a_map_list_merges() {
    let value = r#"{"tags": ["b", "a"], "steps": ["c", "a", "c"], "lists": [
        [{"name": "x", "weight": 1}, {"name": "y", "weight": 2}],
        [{"name": "z", "weight": 3}, {"name": "x", "weight": 4}]
    ]}"#;
    assert_eq!(
        refusal("merged", value),
        r#"/merged: ["b", "a", "c"] [4, 2, 3]"#
    );
}

#[test]
fn the_left_operand_decides_whether_order_counts() {
    read("sides", r#"{"tags": ["a", "b"], "steps": ["b", "a"]}"#).unwrap();
    read("sides", r#"{"tags": ["a", "b"], "steps": ["a", "b"]}"#).unwrap_err();
}

#[test]
fn times_and_doubles_are_written_as_on_the_server() {
    assert_eq!(
        refusal(
            "shown",
            r#"{"at": "2024-02-29T23:30:00.5-05:30", "ratio": 1234567.891}"#
        ),
        "/shown: 2024-03-01T00:30:00.5-05:30 1,234,567.89 1.234568×10⁰⁶"
    );
}

#[test]
fn a_violation_names_the_property_that_its_field_path_lacks() {
    for (labels, pointer, property) in [
        ("", "/sizes", Some("labels")),
        (r#", "labels": {}"#, "/sizes/labels", Some("a.b/c")),
        (r#", "labels": {"a.b/c": ""}"#, "/sizes/labels/a.b~1c", None),
    ] {
        let error = read("sizes", &format!(r#"{{"low": 1, "high": 3{labels}}}"#)).unwrap_err();
        let violation = &error.violations()[0];
        assert_eq!(
            (violation.pointer.as_str(), violation.property.as_deref()),
            (pointer, property)
        );
    }
}
