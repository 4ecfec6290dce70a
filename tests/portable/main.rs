//! Reads, checks and writes generated types without files, clocks or threads.
//!
//! `.ci/targets` runs this as WebAssembly, where pointers have 32 bits. A failure there has no
//! message, so run it here first: `cargo run -p schemabind-portable`.

use schemabind::{Contract, Number, Value};
use schemabind_contracts::eval_case::EvalCase;

const CASE: &str = r#"{
    "schemaVersion": "1.0.0-draft",
    "mediaType": "application/vnd.agentsuite.eval.case.v1+json",
    "id": "greeting",
    "input": "Say \"hello\" in Greek: γειά σου, and in a text that is longer than one block.",
    "runs": 3,
    "assertions": [{"id": "polite", "type": "contains", "value": "hello"}]
}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut case = EvalCase::from_json(CASE)?;
    assert_eq!(Value::from_json(case.to_json()?)?, Value::from_json(CASE)?);
    assert_eq!(EvalCase::from_json(case.to_json_pretty()?)?, case);
    assert_eq!(EvalCase::from_yaml(CASE)?, case);
    assert_eq!(serde_json::from_str::<EvalCase>(CASE)?, case);

    let error = EvalCase::from_json(CASE.replace(": 3", ": 0")).unwrap_err();
    let violation = &error.violations()[0];
    assert_eq!(violation.pointer, "/runs");
    assert_eq!(violation.position.map(|it| it.line), Some(6));

    // Only a rule forbids the same assertion twice.
    case.assertions.push(case.assertions[0].clone());
    assert!(case.to_json().is_err());

    let digits = "12345678901234567890.123456789";
    assert_eq!(digits.parse::<Number>()?.to_string(), digits);
    let table = Value::from_toml("big = 9007199254740993")?;
    assert_eq!(table.to_json()?, r#"{"big":9007199254740993}"#);
    assert!(Value::from_json("[".repeat(100_000)).is_err());
    Ok(())
}

#[test]
fn it_passes_on_this_machine() {
    main().unwrap();
}
