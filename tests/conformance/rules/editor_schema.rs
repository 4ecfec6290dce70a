//! The schema that editors check rules files with.

use schemabind::Contract;
use serde_json::{Value, json};

#[allow(dead_code)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/rules_file.rs"));
}

use generated::RulesFile;

#[test]
fn it_accepts_the_contracts_rules_files() {
    for name in ["eval-case", "kiln-case-result", "semantic-gap-verdict"] {
        RulesFile::from_path(format!("../../schemas/{name}.rules.json")).unwrap();
    }
}

#[test]
fn it_accepts_every_rule_of_the_test_cases() {
    let mut pending: Vec<Value> =
        vec![serde_json::from_str(include_str!("cases.schema.json")).unwrap()];
    let mut rules = Vec::new();
    while let Some(json) = pending.pop() {
        rules.extend(json["x-rules"].as_array().into_iter().flatten().cloned());
        pending.extend(json.as_array().into_iter().flatten().cloned());
        pending.extend(
            json.as_object()
                .into_iter()
                .flat_map(|members| members.values())
                .cloned(),
        );
    }
    assert!(rules.len() > 20);
    RulesFile::from_value(json!({"rules": {"#": rules}})).unwrap();
}

#[test]
fn it_refuses_what_the_generator_refuses() {
    for rule in [
        json!({"sorted": {}}),
        json!({"id": "r"}),
        json!({"id": "r", "sorted": {}, "unique": {}}),
        json!({"id": "r", "sorted": {"items": "rows"}}),
        json!({"id": "r", "sorted": {}, "at": "/a"}),
        json!({"id": "r", "unique": {"by": ["/*"]}}),
        json!({"id": "r", "references": {"from": "/a"}}),
        json!({"id": "r", "expr": "true", "severity": "info"}),
        json!({"id": "r", "expr": "true", "withContext": true}),
        json!({"id": "r", "unique": {}, "messageExpression": "'a'"}),
    ] {
        assert!(
            RulesFile::from_value(json!({"rules": {"#": [rule]}})).is_err(),
            "{rule}"
        );
    }
}
