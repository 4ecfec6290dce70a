//! Each violation has its line and column, in every format.

use schemabind::{Contract, Error};

use crate::range::Range;

fn places(error: &Error) -> Vec<String> {
    let place = |violation: &schemabind::Violation| {
        let position = violation.position.unwrap();
        format!(
            "{}:{} {}",
            position.line, position.column, violation.pointer
        )
    };
    error.violations().iter().map(place).collect()
}

#[test]
fn in_yaml_an_alias_points_at_its_anchor() {
    let yaml =
        "# é\nbase: &base {low: é, high: 2}\nhigh: no\nlow: 1\nparts:\n  - <<: *base\n  - low: 1\n";
    let error = Range::from_yaml(yaml).unwrap_err();
    assert_eq!(
        places(&error),
        ["2:19 /parts/0/low", "3:7 /high", "7:5 /parts/1"]
    );
}

#[test]
fn in_toml_they_follow_the_text() {
    let toml = "low = 1\nhigh = 'x'\n[[parts]]\nlow = 1\n[[parts]]\nlow = 1.5\nhigh = 2\n";
    let error = Range::from_toml(toml).unwrap_err();
    assert_eq!(
        places(&error),
        ["2:8 /high", "3:1 /parts/0", "6:7 /parts/1/low"]
    );
}

#[test]
fn in_json_lines_they_count_all_lines() {
    let text = "{\"low\":1,\"high\":2}\n\n{\"low\":1, \"high\":null}\n";
    let records: Vec<_> = Range::from_json_lines(text.as_bytes()).collect();
    assert!(matches!(&records[..], [Ok(_), Err(error)] if places(error) == ["3:18 /high"]));
}

#[test]
fn a_file_is_read_by_its_extension() {
    let folder = tempfile::tempdir().unwrap();
    let json = r#"{"low": 1, "high": 2}"#;
    let read = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        Range::from_path(folder.path().join(name))
    };
    for (name, text) in [
        ("a.YML", "low: 1\nhigh: 2"),
        ("a.toml", "low = 1\nhigh = 2"),
        ("a.json", json),
        ("a", json),
    ] {
        assert_eq!(
            read(name, text).unwrap(),
            Range::from_json(json).unwrap(),
            "{name}"
        );
    }
    let message = read("b.yaml", "low: 1\nhigh: x").unwrap_err().to_string();
    assert!(message.contains("b.yaml:2:7: /high"), "{message}");
}
