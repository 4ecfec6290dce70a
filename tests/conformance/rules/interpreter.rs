//! The interpreter gives the violations of generated code, to the letter.

use schemabind::documents::Syntax;
use schemabind::{Contract, Violation};
use schemabind_analysis::Schema;
use schemabind_analysis::interpreter::{Judgement, Validator};
use schemabind_codegen::Generator;
use schemabind_model::load::Disk;
use serde_json::json;

use crate::behaviour::{SETTING, verdict};
use crate::documents::Documents;
use crate::random::{Groups, Surroundings};
use crate::sample::Sample;

const DOCUMENTS: usize = 20;

/// The validator of a schema that the build script has written.
fn validator(name: &str) -> Validator {
    let generator = Generator::for_schema(format!("{}/{name}.schema.json", env!("OUT_DIR")));
    Validator::new(&Schema::load(&generator, &Disk).unwrap()).unwrap()
}

/// The errors of a document, or else its warnings.
fn interpreted(validator: &Validator, text: &str) -> Vec<Violation> {
    let mut violations = Vec::new();
    validator.with_session(|session| {
        session.judge(text.as_bytes(), Syntax::Json, |judgement| match judgement {
            Judgement::Invalid(error) => violations = error.into_violations(),
            Judgement::Valid(warnings) => violations = warnings,
            Judgement::OtherKind(kind) => panic!("taken for a {kind}"),
        });
    });
    violations
}

/// A value that was not read from text has no positions, so they are left out.
fn wording(violations: Vec<Violation>) -> Vec<String> {
    let word = |one: Violation| format!("{} at {}: {}", one.keyword, one.pointer, one.message);
    let mut lines: Vec<_> = violations.into_iter().map(word).collect();
    lines.sort();
    lines
}

#[test]
fn on_every_function_and_form() {
    let text = crate::language::document();
    let compiled = Sample::from_json(&text).unwrap_err().into_violations();
    assert_eq!(
        wording(interpreted(&validator("language"), &text)),
        wording(compiled)
    );
}

#[test]
fn on_random_expressions() {
    let groups: Vec<Vec<String>> =
        serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/expressions.json"))).unwrap();
    let mut validator = validator("random");
    let mut documents = Documents(fastrand::Rng::with_seed(2));
    for group in (0..groups.len()).cycle().take(groups.len() * DOCUMENTS) {
        let text = json!({format!("group{group}"): documents.sample(2)}).to_string();
        let context = documents.context().to_string();
        validator
            .set_context(Contract::from_json(&context).unwrap())
            .unwrap();
        let compiled = Groups::from_json(&text)
            .unwrap()
            .warnings_in(&Surroundings::from_json(&context).unwrap());
        assert!(!compiled.is_empty());
        assert_eq!(
            wording(interpreted(&validator, &text)),
            wording(compiled),
            "{text}\n{context}"
        );
    }
}

#[test]
fn on_every_kind_of_named_rule() {
    let generator = Generator::for_schema("rules/cases.schema.json");
    let mut validator = Validator::new(&Schema::load(&generator, &Disk).unwrap()).unwrap();
    validator
        .set_context(Contract::from_json(SETTING).unwrap())
        .unwrap();
    for line in include_str!("documents.txt").lines() {
        let (name, value) = line.split_once(' ').unwrap();
        // These have `function` rules, which only generated code runs.
        if ["text", "span", "values", "limited"].contains(&name) {
            continue;
        }
        let text = format!(r#"{{"{name}": {value}}}"#);
        let (errors, warnings) = verdict(&text);
        assert_eq!(
            wording(interpreted(&validator, &text)),
            wording([errors, warnings].concat()),
            "{line}"
        );
    }
}
