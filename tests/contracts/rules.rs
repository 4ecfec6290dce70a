//! Each rule and limit of the three contracts, passed and failed.

use schemabind::{Contract, Error, Violation};
use schemabind_contracts::eval_case::EvalCase;
use schemabind_contracts::kiln::CaseResult;
use schemabind_contracts::verdict::SemanticGapVerdict;
use serde_json::{Value, json};

fn kiln() -> Value {
    let metric = |name| json!({"name": name, "value": 1, "unit": "ms", "aggregation": "max", "lower_is_better": true});
    let tolerance =
        |name| json!({"metric": name, "absolute_tolerance": 0, "relative_tolerance": 0});
    json!({
        "document": {
            "schema_version": 1, "case_id": "speed", "status": "passed", "duration_seconds": 1, "details": null,
            "effective_config": {"threads": 1},
            "metrics": [metric("a10"), metric("a2"), metric("b")],
            "tolerances": [tolerance("a10"), tolerance("a2")],
        },
        "context": {
            "case_id": "speed", "effective_config": {"threads": 1}, "declared_metrics": ["b", "a2", "a10"], "repetitions": 1,
            "metric_rules": [{"metric": "b", "unit": "ms", "aggregation": "max", "lower_is_better": true}],
        },
    })
}

fn eval_case() -> Value {
    json!({
        "document": {
            "schemaVersion": "1.0.0-draft", "mediaType": "application/vnd.agentsuite.eval.case.v1+json",
            "id": "greeting", "input": "Say hello.", "runs": 3, "minPasses": 3,
            "assertions": [
                {"id": "a", "type": "regex", "pattern": "hel+o"},
                {"id": "A", "type": "llmJudge", "rubric": "Polite?", "minScore": 50, "judgeModel": "m", "judgeVersion": "1"},
            ],
        },
        "context": null,
    })
}

fn verdict() -> Value {
    json!({
        "document": {
            "schema": "assay.experiment.agent_observability_fidelity.semantic_gap_verdict.v0",
            "scenario_id": "hidden_write", "role": "gap", "verdict": "diagnostic_only", "evidence_pack_claim_class": "diagnostic",
            "runner_health_status": "clean", "trace_calibration_status": "clean",
            "join_key": "run_id", "join_grade": "weak", "fallback_used": true, "reason": "The join is weak.", "non_claims": [],
        },
        "context": {"join_key": "run_id", "join_grade": "weak", "fallback_used": true, "scope": "run"},
    })
}

/// Asserts the violations and warnings of `pair` after `edits`, which map pointers to new values.
#[track_caller]
fn breaks<T: Contract>(mut pair: Value, edits: Value, expected: &[&str]) {
    for (pointer, value) in edits.as_object().unwrap() {
        *pair.pointer_mut(pointer).unwrap() = value.clone();
    }
    let context = T::Context::from_value(&pair["context"]).unwrap();
    let warnings = T::from_value(&pair["document"])
        .and_then(|value| value.validate_in(&context).map(|()| value.warnings()));
    let named = |severity, found: Vec<Violation>| -> Vec<_> {
        found
            .iter()
            .map(|one| {
                format!("{severity}{} {}", one.keyword, one.pointer)
                    .trim()
                    .to_owned()
            })
            .collect()
    };
    let found = warnings.map_or_else(
        |error| named("", error.into_violations()),
        |warnings| named("warning ", warnings),
    );
    assert_eq!(found, expected);
}

#[test]
fn kiln_rules() {
    let check = |edits, expected: &[&str]| breaks::<CaseResult>(kiln(), edits, expected);
    check(json!({}), &[]);
    check(
        json!({"/document/metrics/2/name": "a2"}),
        &["metrics-sorted /metrics/2"],
    );
    check(
        json!({"/document/tolerances/0/metric": "b"}),
        &["tolerances-sorted /tolerances/1"],
    );
    check(
        json!({"/document/tolerances/1/metric": "c"}),
        &["tolerance-metric /tolerances/1/metric"],
    );
    check(json!({"/document/details": "😀".repeat(2048)}), &[]);
    check(
        json!({"/document/details": "a".repeat(2049)}),
        &["details-length /details"],
    );
    check(
        json!({"/context/case_id": "other"}),
        &["case-id-selected /case_id"],
    );
    for other in [json!(1.0), json!(true)] {
        check(
            json!({"/context/effective_config/threads": other}),
            &["config-selected /effective_config/threads"],
        );
    }
    check(
        json!({"/context/declared_metrics/0": "c"}),
        &[
            "metrics-declared /metrics",
            "metrics-declared /metrics/2/name",
        ],
    );
    check(
        json!({"/context/repetitions": 3, "/context/metric_rules/0/aggregation": "mean_of_3_max"}),
        &[],
    );
    for edit in [
        json!({"/context/repetitions": 3}),
        json!({"/context/metric_rules/0/aggregation": "mean_of_1_max"}),
        json!({"/context/metric_rules/0/unit": "s"}),
        json!({"/context/metric_rules/0/lower_is_better": false}),
    ] {
        check(edit, &["metric-matches-policy /metrics/2"]);
    }
}

#[test]
fn eval_case_rules() {
    let check = |edits, expected: &[&str]| breaks::<EvalCase>(eval_case(), edits, expected);
    let pattern = "/document/assertions/0/pattern";
    let rubric = "/document/assertions/1/rubric";
    check(json!({}), &[]);
    check(
        json!({"/document/minPasses": 4}),
        &["passes-within-runs /minPasses"],
    );
    check(
        json!({"/document/assertions/1/id": "a"}),
        &["assertion-id-unique /assertions/1"],
    );
    check(json!({pattern: r"\Q(\E"}), &[]);
    check(
        json!({pattern: "(?=a)"}),
        &["pattern-compiles /assertions/0/pattern"],
    );
    check(
        json!({pattern: "é".repeat(512), rubric: "é".repeat(2048)}),
        &[],
    );
    check(
        json!({pattern: "é".repeat(512) + "a"}),
        &["pattern-bytes /assertions/0/pattern"],
    );
    check(
        json!({rubric: "é".repeat(2048) + "a"}),
        &["rubric-bytes /assertions/1/rubric"],
    );
}

#[test]
fn verdict_rules() {
    let check = |edits, expected: &[&str]| breaks::<SemanticGapVerdict>(verdict(), edits, expected);
    for (scenario, fitting) in [
        ("matched_safe_read", "baseline"),
        ("weak_join_fallback", "fallback"),
        ("path_rewrite", "gap"),
    ] {
        for role in ["baseline", "fallback", "gap"] {
            let expected: &[_] = if role == fitting {
                &[]
            } else {
                &["warning role-follows-scenario /role"]
            };
            check(
                json!({"/document/scenario_id": scenario, "/document/role": role}),
                expected,
            );
        }
    }
    check(
        json!({"/document/trace_calibration_status": "not_applicable"}),
        &[],
    );
    for (field, status, warning) in [
        (
            "/document/trace_calibration_status",
            "lossy",
            "warning calibration-forces-inconclusive /verdict",
        ),
        (
            "/document/trace_calibration_status",
            "inconclusive",
            "warning calibration-forces-inconclusive /verdict",
        ),
        (
            "/document/runner_health_status",
            "inconclusive",
            "warning health-forces-inconclusive /verdict",
        ),
    ] {
        check(json!({field: status}), &[warning]);
        check(
            json!({field: status, "/document/verdict": "inconclusive"}),
            &[],
        );
    }
    check(
        json!({"/context/join_key": "session_id"}),
        &["matches-join"],
    );
    check(json!({"/context/join_grade": "failed"}), &["matches-join"]);
    check(json!({"/context/fallback_used": false}), &["matches-join"]);
}

fn keyword<T>(outcome: Result<T, Error>) -> Option<&'static str> {
    outcome.err().map(|error| error.violations()[0].keyword)
}

#[test]
fn limits_of_size_and_depth() {
    let padded = |pair: Value, bytes: usize| {
        let text = pair["document"].to_string();
        " ".repeat(bytes - text.len()) + &text
    };
    assert_eq!(
        keyword(CaseResult::from_json(padded(kiln(), 16 << 20))),
        None
    );
    assert_eq!(
        keyword(CaseResult::from_json(padded(kiln(), (16 << 20) + 1))),
        Some("maxBytes")
    );
    assert_eq!(
        keyword(EvalCase::from_json(padded(eval_case(), 4 << 20))),
        None
    );
    assert_eq!(
        keyword(EvalCase::from_json(padded(eval_case(), (4 << 20) + 1))),
        Some("maxBytes")
    );
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(keyword(EvalCase::from_json(nested(100))), Some("type"));
    assert_eq!(keyword(EvalCase::from_json(nested(101))), Some("maxDepth"));
}

#[cfg(unix)]
#[test]
fn a_kiln_result_must_be_a_regular_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("result.json");
    let link = folder.path().join("link.json");
    std::fs::write(&file, kiln()["document"].to_string()).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    assert_eq!(keyword(CaseResult::from_path(file)), None);
    assert_eq!(keyword(CaseResult::from_path(link)), Some("regularFile"));
}

#[test]
fn an_evaluation_case_has_defaults() {
    let mut case = EvalCase::from_value(&eval_case()["document"]).unwrap();
    let counts = |case: &EvalCase| (case.runs_or_default(), case.min_passes_or_default());
    case.min_passes = Some(2);
    assert_eq!(counts(&case), (3, 2));
    case.min_passes = None;
    assert_eq!(counts(&case), (3, 3));
    case.runs = None;
    assert_eq!(counts(&case), (1, 1));
    assert!(case.assertions[0].critical_or_default());
}
