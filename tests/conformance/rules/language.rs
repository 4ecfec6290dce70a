//! Every function and form of the language. Each line of `language.txt` is a rule whose id is its number.

use std::collections::BTreeMap;

use schemabind::{Contract, Error};
use serde_json::json;

use crate::sample::Sample;

pub fn document() -> String {
    let document = json!({
        "count": 7, "ratio": 2, "name": "Héllo World", "namespace": "default", "content-type": "text",
        "either": "25%", "free": 5,
        "start": "2024-02-29T23:30:00Z", "same": "2024-03-01T00:30:00+01:00", "end": "2024-03-01T00:30:00Z",
        "times": ["2024-02-29T23:30:00Z", "2024-03-01T00:30:00Z"],
        "sameTimes": ["2024-03-01T08:30:00+09:00", "2024-02-29T19:30:00-05:00"],
        "events": [
            {"at": "2024-01-01T00:00:00Z", "by": "a"},
            {"by": "a", "at": "2024-01-01T01:00:00+01:00"},
            {"at": "2024-01-01T00:00:00Z", "by": "b"}
        ],
        "day": "2024-02-29", "length": "PT1H", "month": "P1M", "lengths": ["P1W", "P1DT1H30M"],
        "ints": [3, 1, 2], "long": Vec::from_iter(0..50), "words": ["to", "three", "four"],
        "scores": {"a": 1, "b": 2}, "child": {"name": "Kim"}
    });
    document.to_string()
}

#[track_caller]
fn assert_as_listed(error: &Error) {
    let lines: Vec<_> = include_str!("language.txt").lines().collect();
    let failure = |line: &&'static str| line.split_once(" => ");
    let message = |(text, cause)| (text, format!("`{text}` cannot be evaluated: {cause}"));
    let mut expected: BTreeMap<_, _> = lines.iter().filter_map(failure).map(message).collect();
    let mut unexpected = Vec::new();
    for violation in error.violations() {
        let line = lines[violation.keyword.parse::<usize>().unwrap()];
        let text = failure(&line).map_or(line, |(text, _)| text);
        if expected.remove(text).as_ref() != Some(&violation.message) {
            unexpected.push(&violation.message);
        }
    }
    assert!(
        unexpected.is_empty() && expected.is_empty(),
        "found {unexpected:#?}\nmissed {expected:#?}"
    );
}

#[test]
fn each_expression_has_its_listed_outcome() {
    assert_as_listed(&Sample::from_json(document()).unwrap_err());
}
