//! What each kind of rule says about a document. Each line of `documents.txt` is one case.

use std::fmt::Write;

use expect_test::expect_file;
use schemabind::{Contract, MAX_VIOLATIONS, Violation};
use serde_json::json;

use crate::cases::{Cases, Setting};

pub const SETTING: &str =
    r#"{"limit": 3, "names": ["a", "b"], "config": {"x": 1, "y": [1.0, {"z": true}]}}"#;

pub fn verdict(document: &str) -> (Vec<Violation>, Vec<Violation>) {
    match Cases::from_json(document) {
        Ok(value) => {
            let in_context = value.validate_in(&Setting::from_json(SETTING).unwrap());
            (
                in_context
                    .err()
                    .map_or_else(Vec::new, |error| error.into_violations()),
                value.warnings(),
            )
        }
        Err(error) => {
            assert!(
                serde_json::from_str::<Cases>(document).is_err(),
                "serde accepts {document}"
            );
            (error.into_violations(), Vec::new())
        }
    }
}

#[test]
fn violations_name_the_value_and_the_cause() {
    let mut report = String::new();
    for line in include_str!("documents.txt").lines() {
        let (name, value) = line.split_once(' ').unwrap();
        let (errors, warnings) = verdict(&format!(r#"{{"{name}": {value}}}"#));
        writeln!(report, "{line}").unwrap();
        for (severity, found) in [("error", errors), ("warning", warnings)] {
            for Violation {
                pointer,
                message,
                keyword,
                ..
            } in found
            {
                writeln!(report, "    {severity} {keyword} at {pointer}: {message}").unwrap();
            }
        }
    }
    expect_file!["verdicts.txt"].assert_eq(&report);
}

/// Short lists are scanned and long ones hashed, so both sides of that limit are tried.
#[test]
fn lists_of_every_length_get_the_same_verdict() {
    let pointers = |document: serde_json::Value| -> Vec<_> {
        verdict(&document.to_string())
            .0
            .into_iter()
            .map(|violation| violation.pointer)
            .collect()
    };
    for length in 1..60 {
        let item = |n| {
            if n % 2 == 0 {
                json!(n)
            } else {
                json!({"n": [format!("{n}")]})
            }
        };
        let mut items: Vec<_> = (0..length).map(item).collect();
        let targets = items.clone();
        items.reverse();
        assert_eq!(
            pointers(json!({"unique": items, "references": {"from": items, "to": targets}})),
            [""; 0]
        );
        items.push(json!(0.0));
        assert_eq!(
            pointers(json!({"unique": items, "references": {"from": items, "to": targets}})),
            [format!("/unique/{length}")]
        );
        items.splice(length as usize - 1.., [json!("0")]);
        let dangling = [
            format!("/references/from/{}", length - 1),
            "/references/to/0".to_owned(),
        ];
        assert_eq!(
            pointers(json!({"references": {"from": items, "to": targets}})),
            dangling
        );
    }
}

#[test]
fn a_flood_of_violations_is_cut_short() {
    let error = Cases::from_value(json!({"unique": vec![0; 50_000]})).unwrap_err();
    assert_eq!(
        (error.violations().len(), error.is_truncated()),
        (MAX_VIOLATIONS, true)
    );
}
