//! With `schemars = true`, a type gives back a schema that is equivalent to its source.

use schemabind_testkit::{
    Agreement, Comparison, Direction, Sampler, Schema, Verdict, assert_schemars,
};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, schema_for};
use serde_json::json;

use crate::{EVAL_CASE, KILN, VERDICT};

schemabind_macros::import_schema!("tests/contracts/schemars.toml");

const AWKWARD: &str = "tests/contracts/awkward.schema.json";

#[test]
fn the_loop_closes_in_both_directions() {
    assert_schemars::<eval_case::EvalCase>(EVAL_CASE);
    assert_schemars::<kiln::CaseResult>(KILN);
    assert_schemars::<verdict::SemanticGapVerdict>(VERDICT);
    assert_schemars::<awkward::Tree>(AWKWARD);
}

#[test]
fn it_closes_for_a_generator_that_inlines() {
    let inlined = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    let generator = || inlined.clone().into_generator();
    for (path, written) in [
        (
            EVAL_CASE,
            generator().into_root_schema_for::<eval_case::EvalCase>(),
        ),
        (KILN, generator().into_root_schema_for::<kiln::CaseResult>()),
    ] {
        let [source, written] =
            [Schema::open(path), Schema::from_value(written.as_value())].map(Result::unwrap);
        let findings = Comparison::new(&source, &written)
            .direction(Direction::Both)
            .documents();
        let differences: Vec<_> = findings
            .iter()
            .filter(|it| it.verdict != Verdict::Compatible)
            .collect();
        assert!(differences.is_empty(), "{differences:#?}");
    }
}

#[test]
fn a_type_for_part_of_a_subschema_gives_just_that_part() {
    fn agrees<T: JsonSchema + serde::Serialize + serde::de::DeserializeOwned>() {
        let mut written = schema_for!(T);
        // The source asserts formats, as draft 7 does.
        written.insert(
            "$schema".to_owned(),
            json!("http://json-schema.org/draft-07/schema#"),
        );
        let sampler = Sampler::new(&Schema::from_value(written.as_value()).unwrap());
        Agreement::new(sampler).documents(20).serde::<T>().unwrap();
    }
    agrees::<awkward::TreeLabelObject>();
    agrees::<awkward::TreeAddress>();
}

#[test]
fn definitions_of_the_same_name_stay_apart_inside_a_users_type() {
    #[derive(JsonSchema, serde::Serialize)]
    struct Id(bool);

    #[derive(JsonSchema, serde::Serialize)]
    struct Request {
        case: eval_case::Id,
        tree: awkward::Id,
        own: Id,
        weights: schemabind::Map<schemabind::Number>,
    }

    let schema = schema_for!(Request).to_value();
    let definition = |field: &str| {
        let reference = schema["properties"][field]["$ref"].as_str().unwrap();
        schema.pointer(&reference[1..]).unwrap()
    };
    assert_eq!(
        definition("case")["pattern"],
        "^[A-Za-z0-9][A-Za-z0-9._-]{0,62}$"
    );
    assert_eq!(definition("tree")["pattern"], "^[0-9]+$");
    assert_eq!(definition("own")["type"], "boolean");
    assert_eq!(
        schema["properties"]["weights"]["additionalProperties"],
        json!({"type": "number"})
    );
}
