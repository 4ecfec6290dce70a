//! The diagnostics for schemas that are wrong or suspect.

use std::path::Path;

use schemabind_model::load::Files;

use crate::Generator;
use expect_test::expect_file;

const SCHEMAS: [&str; 14] = [
    "{\n  \"type\": \"strng\",\n  \"minLength\": -1,\n  \"required\": \"name\"\n}",
    r#"{"properties": {"a": 3}, "anyOf": []}"#,
    r#"{"items": [{"type": "string"}]}"#,
    r#"{"pattern": "(a"}"#,
    r##"{"$ref": "#/$defs/itme", "$defs": {"item": {}}}"##,
    r#"{"$ref": "https://example.com/schemas/address.json"}"#,
    r#"{"$ref": "missing.json"}"#,
    r#"{"$schema": "https://example.com/dialect"}"#,
    r#"{"x-limits": {"maxDepht": 3, "maxBytes": 0}}"#,
    r#"{"type": "object", "requird": ["a"], "definitions": {}, "additionalItems": false}"#,
    r##"{"anyOf": [{"$ref": "#"}, {"type": "null"}]}"##,
    r#"{"properties": {"a": {"type": "integer", "minimum": 3, "maximum": 2}, "b": {"type": "string", "enum": [1]}, "c": false}}"#,
    r#"{"allOf": [{"type": "string"}, {"type": "number"}]}"#,
    r#"{"type": "array", "enum": ["a"]}"#,
];

#[test]
fn each_fault_names_its_place_and_cause() {
    let rendered = SCHEMAS.map(|schema| {
        let outcome = Generator::for_schema("doc.json").generate_from(&[("doc.json", schema)]);
        let report = match &outcome {
            Ok(output) => output.report(),
            Err(error) => error.report(),
        };
        assert_eq!(outcome.is_err(), report.has_errors());
        assert!(!report.diagnostics().is_empty(), "{schema}");
        report.render(false)
    });
    expect_file!["diagnostics.stderr"].assert_eq(&rendered.concat());
}

#[test]
fn a_reference_to_a_pipe_is_refused_without_reading_it() {
    struct WithPipe;
    impl Files for WithPipe {
        fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
            assert!(!self.is_special(path));
            [("doc.json", r#"{"$ref": "pipe"}"#)].read(path)
        }

        fn is_special(&self, path: &Path) -> bool {
            path.ends_with("pipe")
        }
    }
    let outcome = Generator::for_schema("doc.json").generate_from(&WithPipe);
    let report = outcome.unwrap_err().into_report();
    assert_eq!(
        report.diagnostics()[0].message,
        "pipe is not a regular file"
    );
}

#[test]
fn endless_files_are_refused() {
    /// In `N.json`, the keyword leads to `N+1.json`.
    struct Endless(&'static str);
    impl Files for Endless {
        fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
            let number = path
                .file_stem()
                .and_then(|stem| stem.to_str()?.parse::<u32>().ok());
            let next = number.ok_or(std::io::ErrorKind::NotFound)? + 1;
            Ok(format!(r#"{{"{}": "{next}.json"}}"#, self.0).into())
        }
    }
    for (keyword, limit) in [
        ("$ref", "refer to more than 10000 files"),
        ("$schema", "more than 32 metaschemas"),
    ] {
        let errors = Generator::for_schema("0.json")
            .generate_from(&Endless(keyword))
            .unwrap_err()
            .to_string();
        assert_eq!(errors.matches(limit).count(), 1, "{keyword}");
    }
}

#[test]
fn a_file_in_memory_is_not_found_in_every_folder() {
    let files = [("a.json", r#"{"$schema": "folder/a"}"#)];
    let errors = Generator::for_schema("a.json")
        .generate_from(&files)
        .unwrap_err()
        .to_string();
    assert!(
        errors.contains("nor a metaschema that can be found"),
        "{errors}"
    );
}
