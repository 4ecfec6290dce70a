//! The contracts' types against their schemas, through the test kit.

mod json_schema;
mod teeth;

use schemabind_contracts::{eval_case, kiln, verdict};
use schemabind_testkit::assert_contract;

const EVAL_CASE: &str = "schemas/eval-case.schema.json";
const KILN: &str = "schemas/kiln-case-result.schema.json";
const VERDICT: &str = "schemas/semantic-gap-verdict.schema.json";

#[test]
fn eval_case_agrees_with_its_schema() {
    assert_contract::<eval_case::EvalCase>(EVAL_CASE);
}

#[test]
fn case_result_agrees_with_its_schema() {
    assert_contract::<kiln::CaseResult>(KILN);
}

#[test]
fn verdict_agrees_with_its_schema() {
    assert_contract::<verdict::SemanticGapVerdict>(VERDICT);
}
