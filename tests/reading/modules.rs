//! A module depends on its own files alone, and shares what means the same to both.

use crate::{Read, read, read_one, schema};

/// The node that the property `c` of a root refers to.
fn target(read: &Read, root: usize) -> usize {
    let graph = read.graph();
    graph[graph[read.root(root)].properties["c"]].references[0].0
}

const DRAFT_7: &str = r#"{"$schema": "http://json-schema.org/draft-07/schema#", "properties": {"c": {"$ref": "common.json"}}}"#;
const DRAFT_2020: &str = r#"{"properties": {"c": {"$ref": "common.json"}}}"#;

#[test]
fn two_files_with_one_id_keep_their_own_references() {
    let order = r#"{"$id": "https://example.com/order.json", "properties": {"c": {"$ref": "common.json"}}}"#;
    let files = [
        ("all/v1/order.json", order),
        ("all/v2/order.json", order),
        ("all/v1/common.json", r#"{"type": "integer"}"#),
        ("all/v2/common.json", r#"{"type": "string"}"#),
    ];
    let both = read(
        [schema("all/v1/order.json"), schema("all/v2/order.json")],
        &files,
    );
    both.judges(both.root(0), &[r#"{"c":1}"#], &[r#"{"c":"1"}"#]);
    both.judges(both.root(1), &[r#"{"c":"1"}"#], &[r#"{"c":1}"#]);

    let folder = read([schema("all")], &files);
    assert_eq!(
        [target(&folder, 1), target(&folder, 3)],
        [folder.root(0).0, folder.root(2).0]
    );
}

#[test]
fn a_shared_file_takes_the_draft_of_each_referrer() {
    let common = r##"{"$ref": "#/definitions/s", "maxLength": 2, "definitions": {"s": {}}}"##;
    let files = [
        ("old.json", DRAFT_7),
        ("new.json", DRAFT_2020),
        ("common.json", common),
    ];
    for (names, old, new) in [
        (["old.json", "new.json"], 0, 1),
        (["new.json", "old.json"], 1, 0),
    ] {
        let both = read(names.map(schema), &files);
        both.judges(both.root(old), &[r#"{"c":"abc"}"#], &[]);
        both.judges(both.root(new), &[r#"{"c":"ab"}"#], &[r#"{"c":"abc"}"#]);
    }
}

#[test]
fn a_definition_is_shared_only_if_it_means_the_same() {
    let is_shared = |common, group| {
        let mut new = schema("new.json");
        new.reading.share_group = group;
        let files = [
            ("old.json", DRAFT_7),
            ("new.json", DRAFT_2020),
            ("common.json", common),
        ];
        let both = read([schema("old.json"), new], &files);
        target(&both, 0) == target(&both, 1)
    };
    let recursive = r##"{"properties": {"next": {"$ref": "#"}, "at": {"type": "string"}}}"##;
    assert!(is_shared(recursive, 0));
    assert!(!is_shared(recursive, 1));
    // Only draft 7 asserts the format.
    assert!(!is_shared(
        r##"{"properties": {"next": {"$ref": "#"}, "at": {"format": "date"}}}"##,
        0
    ));
}

#[test]
fn a_reference_finds_an_identifier_in_a_file_that_is_loaded_later() {
    let by_id = r#""a": {"$ref": "urn:example:id"}"#;
    let by_file = r#""b": {"$ref": "b.json"}"#;
    for properties in [[by_id, by_file], [by_file, by_id]] {
        let root = format!(r#"{{"properties": {{{}}}}}"#, properties.join(","));
        let other = r#"{"$defs": {"x": {"$id": "urn:example:id", "type": "integer"}}}"#;
        let found = read([schema("a.json")], &[("a.json", &*root), ("b.json", other)]);
        found.judges(found.root(0), &[r#"{"a":1}"#], &[r#"{"a":"1"}"#]);
    }
}

#[test]
fn another_listed_schema_is_found_by_its_id_unless_two_have_it() {
    let files = [
        (
            "a.json",
            r#"{"properties": {"c": {"$ref": "urn:example:id"}}}"#,
        ),
        ("b.json", r#"{"$id": "urn:example:id", "type": "integer"}"#),
        ("c.json", r#"{"$id": "urn:example:id", "type": "string"}"#),
    ];
    let mut first = schema("a.json");
    first.reading.implied_types = Some(true);
    let found = read([first, schema("b.json")], &files);
    assert_eq!(target(&found, 0), found.root(1).0);
    read(["a.json", "b.json", "c.json"].map(schema), &files)
        .fails_with("names two different schemas");
}

#[test]
fn a_file_that_only_a_neighbour_refers_to_resolves_nothing() {
    let files = [
        ("a.json", r#"{"items": {"$ref": "urn:example:id"}}"#),
        ("b.json", r#"{"items": {"$ref": "c.json"}}"#),
        ("c.json", r#"{"$id": "urn:example:id", "type": "string"}"#),
    ];
    for names in [["a.json", "b.json"], ["b.json", "a.json"]] {
        read(names.map(schema), &files).fails_with("cannot find `urn:example:id`");
    }
}

#[test]
fn a_name_that_is_claimed_twice_is_an_error() {
    for claim in [
        "$id: 'urn:example:id'",
        "$anchor: here",
        "$dynamicAnchor: here",
    ] {
        read_one(&format!(
            "$defs: {{a: {{{claim}, type: string}}, b: {{{claim}}}}}"
        ))
        .fails_with("names two different schemas");
        assert_eq!(
            read_one(&format!("$defs: {{a: {{{claim}}}, b: {{{claim}}}}}")).said,
            ""
        );
    }
}
