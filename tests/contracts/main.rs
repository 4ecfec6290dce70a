//! The three contracts. Their round-trip tests are generated, and run with the crate's own.

mod committed_output;
mod json_schema;
mod mutation;
mod re2;
mod rules;
mod typify;

const EVAL_CASE: &str = "schemas/eval-case.schema.json";
const KILN: &str = "schemas/kiln-case-result.schema.json";
const VERDICT: &str = "schemas/semantic-gap-verdict.schema.json";
