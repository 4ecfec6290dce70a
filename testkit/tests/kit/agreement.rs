//! The one-line tests, on hand-written types.

use schemabind_testkit::{Agreement, Sampler, assert_schemars, assert_serde};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::schema;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Pixel {
    name: String,
    level: u8,
}

fn pixel(most: u16) -> Value {
    json!({
        "type": "object", "additionalProperties": false, "required": ["name", "level"],
        "properties": {"name": {"type": "string"}, "level": {"type": "integer", "minimum": 0, "maximum": most}}
    })
}

/// serde reads a struct from an array too.
fn agreement(json: &Value) -> Agreement {
    Agreement::new(Sampler::new(&schema(json)))
        .documents(40)
        .ignore(Value::is_array)
}

fn saved(json: &Value) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json.to_string()).unwrap();
    file
}

#[test]
fn a_type_that_agrees_passes() {
    let tally = agreement(&pixel(255)).serde::<Pixel>().unwrap();
    assert!(tally.valid >= 40 && tally.invalid >= 20, "{tally:?}");
    assert_serde::<Vec<bool>>(saved(
        &json!({"type": "array", "items": {"type": "boolean"}}),
    ));
    assert_schemars::<Pixel>(saved(&pixel(255)));
}

#[test]
fn a_disagreement_is_named_and_shrunk() {
    for (json, fault, level) in [
        (pixel(254), "serde accepts an invalid document", 255),
        (pixel(256), "serde refuses a valid document", 256),
    ] {
        let failure = agreement(&json).serde::<Pixel>().unwrap_err();
        assert!(failure.message.starts_with(fault), "{failure}");
        assert_eq!(
            failure.document.map(crate::rounded),
            Some(json!({"name": "a", "level": level}))
        );
    }
}

#[test]
fn a_dropped_key_and_a_panic_are_caught() {
    #[derive(Serialize, Deserialize)]
    struct Forgetful {}
    let objects = agreement(&json!({"type": "object"}));
    let failure = objects.serde::<Forgetful>().unwrap_err();
    assert!(
        failure
            .message
            .starts_with("serde does not give a document back unchanged"),
        "{failure}"
    );
    assert_eq!(failure.document.unwrap().as_object().unwrap().len(), 1);
    let failure = objects.function(|_| panic!("on purpose")).unwrap_err();
    assert!(
        failure.message.starts_with("the function panics"),
        "{failure}"
    );
}

#[test]
fn a_type_that_ignores_a_rule_is_caught() {
    let json = json!({"type": "array", "items": {"type": "boolean"}, "x-rules": [{"id": "once", "unique": {}}]});
    let failure = Agreement::new(Sampler::new(&schema(&json)))
        .serde::<Vec<bool>>()
        .unwrap_err();
    assert!(failure.message.contains("the rule: once"), "{failure}");
}

#[test]
fn too_few_valid_documents_fail_unless_there_are_no_more() {
    assert_eq!(
        agreement(&json!({"type": "boolean"}))
            .serde::<bool>()
            .unwrap()
            .valid,
        2
    );
    let refusing = |_: &str| Err("no".to_owned());
    for json in [
        json!(false),
        json!({"type": "string", "minLength": 1_u64 << 40}),
    ] {
        let failure = agreement(&json).function(refusing).unwrap_err();
        assert!(
            failure.message.starts_with("only 0 valid documents"),
            "{failure}"
        );
    }
}

#[test]
fn a_file_of_definitions_is_not_taken_for_its_first() {
    let definitions = json!({"$defs": {"flag": {"type": "boolean"}}});
    let failure = agreement(&definitions).serde::<bool>().unwrap_err();
    assert!(failure.message.contains("`Schema::at`"), "{failure}");
}

#[test]
#[should_panic(expected = r#""level":255"#)]
fn a_schemars_schema_that_differs_fails_with_a_witness() {
    assert_schemars::<Pixel>(saved(&pixel(254)));
}

#[test]
#[should_panic(expected = "there is no such file")]
fn a_missing_schema_fails() {
    assert_serde::<bool>("missing.schema.json");
}
