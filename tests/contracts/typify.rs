//! The typify bridge on the three contracts.

use eval_case_typify::AgentSuiteAuthoredEvaluationCase as OldCase;
use kiln_typify::KilnQualificationCommandCaseResult as OldResult;
use schemabind::{Contract, Error};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use verdict_typify::AssayAgentObservabilitySemanticGapVerdictV0 as OldVerdict;

schemabind_macros::import_schema!("tests/contracts/typify.toml");

fn case() -> Value {
    json!({
        "schemaVersion": "1.0.0-draft",
        "mediaType": "application/vnd.agentsuite.eval.case.v1+json",
        "id": "sum",
        "input": "Add 2 and 3.",
        "runs": 3,
        "assertions": [
            {"id": "a", "critical": true, "type": "notContains", "value": "6"},
            {"id": "b", "critical": true, "type": "regex", "pattern": "5$"},
            {"id": "c", "critical": true, "type": "toolCalled", "tool": "add"},
            {"id": "d", "critical": true, "type": "llmJudge", "rubric": "Brief?", "minScore": 70, "judgeModel": "m", "judgeVersion": "1"},
            {"id": "e", "type": "own", "critical": false, "value": "x"}
        ]
    })
}

fn result() -> Value {
    json!({
        "schema_version": 1,
        "case_id": "decode",
        "status": "passed",
        "duration_seconds": 1.5,
        "effective_config": {"batch": {"size": 8, "seed": null}},
        "metrics": [{"name": "time", "value": 2, "unit": "s", "aggregation": "max", "lower_is_better": true}],
        "tolerances": [],
        "details": null
    })
}

fn finding() -> Value {
    json!({
        "schema": "assay.experiment.agent_observability_fidelity.semantic_gap_verdict.v0",
        "scenario_id": "hidden_write",
        "role": "gap",
        "verdict": "semantic_gap",
        "evidence_pack_claim_class": "semantic_gap",
        "runner_health_status": "clean",
        "trace_calibration_status": "clean",
        "join_key": "tool_call_id",
        "join_grade": "strong",
        "fallback_used": false,
        "reason": "A write went unreported.",
        "non_claims": []
    })
}

fn with(mut document: Value, pointer: &str, value: Value) -> Value {
    *document.pointer_mut(pointer).unwrap() = value;
    document
}

fn old<T: DeserializeOwned>(document: Value) -> T {
    serde_json::from_value(document).unwrap()
}

fn first_violation<T: std::fmt::Debug>(outcome: Result<T, Error>) -> (String, &'static str) {
    let violation = outcome.unwrap_err().into_violations().remove(0);
    (violation.pointer, violation.keyword)
}

fn converts_both_ways<New, Old>(document: Value)
where
    New: Contract + PartialEq + std::fmt::Debug + for<'a> TryFrom<&'a Old, Error = Error>,
    Old: DeserializeOwned + for<'a> TryFrom<&'a New, Error = Error>,
{
    let new = New::from_value(&document).unwrap();
    assert_eq!(New::try_from(&old(document)).unwrap(), new);
    assert_eq!(New::try_from(&Old::try_from(&new).unwrap()).unwrap(), new);
}

#[test]
fn valid_documents_convert_both_ways() {
    converts_both_ways::<eval_case::EvalCase, OldCase>(case());
    converts_both_ways::<kiln::CaseResult, OldResult>(result());
    converts_both_ways::<verdict::SemanticGapVerdict, OldVerdict>(finding());
    old::<OldVerdict>(finding()).validate().unwrap();
}

#[test]
fn validate_finds_what_typify_lets_through() {
    let repeated: OldCase = old(with(case(), "/assertions/1/id", json!("a")));
    assert_eq!(
        first_violation(repeated.validate()).1,
        "assertion-id-unique"
    );
    let newer: OldResult = old(with(result(), "/schema_version", json!(2)));
    assert_eq!(
        first_violation(newer.validate()),
        ("/schema_version".into(), "const")
    );
    let weak: OldVerdict = old(with(finding(), "/join_grade", json!("weak")));
    assert_eq!(
        first_violation(weak.validate()),
        ("/join_grade".into(), "const")
    );
}

#[test]
fn a_conversion_refuses_what_is_invalid_or_would_be_lost() {
    let exact = with(
        result(),
        "/metrics/0/value",
        json!(9_007_199_254_740_993_u64),
    );
    let mut new = kiln::CaseResult::from_value(exact).unwrap();
    assert_eq!(
        first_violation(OldResult::try_from(&new)),
        ("/metrics/0/value".into(), "typify")
    );
    new.duration_seconds = (-1).into();
    assert_eq!(first_violation(OldResult::try_from(&new)).1, "minimum");
}

#[test]
fn only_typify_fills_in_a_default() {
    let mut new = eval_case::EvalCase::from_value(case()).unwrap();
    new.runs = None;
    assert_eq!(OldCase::try_from(&new).unwrap().runs.get(), 1);
    assert!(new.to_value().unwrap().get("runs").is_none());
}
