//! The three contracts. The tests in this file compare their types with their schemas.

mod committed_output;
mod json_schema;
mod mutation;
mod re2;
mod rules;
mod typify;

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
