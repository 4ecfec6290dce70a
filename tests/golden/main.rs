//! One schema with every construct. Its output is committed, so that a change of the generator shows in review.
//!
//! `UPDATE_EXPECT=1 cargo test --test golden` rewrites `output/`.

use std::collections::BTreeSet;
use std::path::Path;

use schemabind::Contract;
use schemabind_codegen::{Generator, Output};
use serde_json::{Value, json};

schemabind_macros::import_schema!("tests/golden/schemabind.toml");

const SCHEMA: &str = include_str!("depot.schema.json");

fn generate(schema: &str) -> Output {
    let files = [
        ("schemabind.toml", include_str!("schemabind.toml")),
        ("depot.schema.json", schema),
    ];
    let generator = Generator::for_project_in("schemabind.toml", &files).unwrap();
    generator.generate_from(&files).unwrap()
}

#[test]
fn the_committed_output_is_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/output");
    for file in generate(SCHEMA).files() {
        expect_test::expect_file![folder.join(&file.name)].assert_eq(&file.text);
    }
}

#[test]
fn a_document_with_every_construct_comes_back_unchanged() {
    let document = json!({
        "version": 1, "id": "north-1", "type": "locker", "note": null, "opened": "2020-02-29",
        "position": [52.5, 13.4], "limit": "none", "contact": {"phone": "1"},
        "gateway": {"address": "192.0.2.1", "token": "t"},
        "parcels": [{
            "id": "a", "weight": 1.25, "priority": 2, "tags": ["glass"], "x-bay": "4", "other": [1],
            "route": {"by": "air", "carrier": "c", "flight": "f"},
            "inner": {"id": "b", "weight": 0.5},
        }],
    });
    let depot = depot::Depot::from_json(document.to_string()).unwrap();
    let written: Value = serde_json::from_str(&depot.to_json().unwrap()).unwrap();
    assert_eq!(written, document);
}

#[test]
fn a_new_property_changes_only_the_lines_about_it() {
    let lines = |schema: &str| -> BTreeSet<String> {
        let text = generate(schema).text();
        text.lines().map(str::to_owned).collect()
    };
    let before = lines(SCHEMA);
    let after = lines(&SCHEMA.replace(
        r#""docks": {"#,
        r#""zebra": {"type": "boolean"}, "docks": {"#,
    ));
    // schemars gets the object's whole schema as one string.
    let is_schema = |line: &str| line.contains(r#"\"title\":\"Depot\""#);
    let is_about_it = |line: &&String| line.to_lowercase().contains("zebra") || is_schema(line);
    let changed = before.symmetric_difference(&after);
    let (about_it, others): (Vec<_>, Vec<_>) = changed.partition(is_about_it);
    assert!(about_it.len() >= 5, "{about_it:#?}");
    assert!(others.is_empty(), "{others:#?}");
}
