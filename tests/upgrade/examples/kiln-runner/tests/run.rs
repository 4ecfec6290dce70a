//! The program on the sample, and on the sample with one thing changed in its second result.

use std::fs;
use std::process::{Command, Output};

use schemabind::Contract;
use schemabind_contracts::kiln::{CaseResult, CaseResultStatus};

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_upgraded-kiln-runner"))
        .arg("sample/workload.json")
        .args(arguments)
        .output()
        .unwrap()
}

fn aggregate_with(edits: &[(&str, &str)]) -> CaseResult {
    let text = edits.iter().fold(
        include_str!("../sample/run-2.json").to_owned(),
        |text, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        },
    );
    let second = tempfile::NamedTempFile::new().unwrap();
    fs::write(&second, text).unwrap();
    let output = run(&[
        "cpu",
        "decode-speed",
        "sample/run-1.json",
        "1.5",
        second.path().to_str().unwrap(),
        "2",
    ]);
    let result = CaseResult::from_json(output.stdout).unwrap();
    assert_eq!(
        output.status.code(),
        Some((result.status == CaseResultStatus::Failed).into())
    );
    result
}

#[test]
fn repetitions_are_averaged_on_the_runners_clock() {
    let result = aggregate_with(&[]);
    let metrics: Vec<_> = result
        .metrics
        .iter()
        .map(|metric| (metric.value.as_f64(), metric.aggregation.as_str()))
        .collect();
    assert_eq!(
        metrics,
        [(42.5, "mean_of_2_median"), (512.0, "mean_of_2_sum")]
    );
    assert_eq!(
        (result.status, result.duration_seconds.as_f64()),
        (CaseResultStatus::Passed, 3.5)
    );
    assert_eq!((result.tolerances, result.details), (vec![], None));
}

#[test]
fn failed_beats_skipped_beats_passed() {
    assert_eq!(
        aggregate_with(&[("passed", "skipped")]).status,
        CaseResultStatus::Skipped
    );
    assert_eq!(
        aggregate_with(&[("passed", "failed")]).status,
        CaseResultStatus::Failed
    );
}

#[test]
fn a_breach_fails_the_case_and_says_why() {
    for (old, new, cause) in [
        ("decode-speed", "other-case", "case-id-selected"),
        ("1.0", "1", "config-selected"),
        ("\"ms\"", "\"s\"", "metric-matches-policy"),
        ("tokens", "words", "metrics-declared"),
        ("tokens", "count", "metrics-sorted"),
        (
            "\"sum\"",
            "\"max\"",
            "the repetitions report different metrics",
        ),
        ("null", "nul", "[json]"),
    ] {
        let result = aggregate_with(&[(old, new)]);
        assert_eq!(result.status, CaseResultStatus::Failed);
        assert!(
            result.details.as_ref().unwrap().contains(cause),
            "{result:?}"
        );
    }
}

#[test]
fn details_are_cut_by_characters() {
    let result = aggregate_with(&[("null", &format!("\"{}\"", "é".repeat(2048))), ("1.0", "1")]);
    assert_eq!(result.details.unwrap().chars().count(), 2048);
}

#[test]
fn wrong_arguments_are_explained() {
    for (arguments, cause) in [
        (["gpu", "decode-speed"].as_slice(), "no variant \"gpu\""),
        (&["cpu", "prefill-speed"], "no case \"prefill-speed\""),
        (
            &["cpu", "decode-speed", "sample/run-1.json", "1"],
            "asks for 2 repetitions",
        ),
        (
            &["cpu", "decode-speed", "a", "-1", "b", "1"],
            "not a number of seconds",
        ),
    ] {
        let output = run(arguments);
        assert_eq!(output.status.code(), Some(2));
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
