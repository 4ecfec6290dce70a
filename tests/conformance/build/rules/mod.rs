//! Generates the types under test: those with fixed rules, and those with random expressions.

mod grammar;

use std::fs;
use std::path::Path;

use schemabind_codegen::Generator;
use serde_json::{Value, json};

use crate::number;

/// Fewer than the violations that one error lists.
const RULES_PER_GROUP: usize = 50;

const RULES_FILE: &str = "../../schemas/rules-file.schema.json";

pub fn generate_all(out: &Path) {
    println!("cargo::rerun-if-changed={RULES_FILE}");
    println!("cargo::rerun-if-changed=rules/cases.schema.json");
    let mut grammar = grammar::Grammar::new(number("CEL_SEED", 1));
    let mut group = |_| (0..RULES_PER_GROUP).map(|_| grammar.rule()).collect();
    let groups: Vec<Vec<String>> = (0..number("CEL_GROUPS", 8)).map(&mut group).collect();
    fs::write(out.join("expressions.json"), json!(groups).to_string()).unwrap();

    let mut schema: Value =
        serde_json::from_str(include_str!("../../rules/random.schema.json")).unwrap();
    for (number, group) in groups.iter().enumerate() {
        // Warnings, so that a value that breaks them can still be read and given a context.
        let rule = |(id, text): (usize, &String)| json!({"id": id.to_string(), "severity": "warning", "expr": text.replace("sumDoubles", "sum")});
        let rules: Vec<_> = group.iter().enumerate().map(rule).collect();
        schema["properties"][format!("group{number}")] =
            json!({"$ref": "#/$defs/sample", "x-rules": rules});
    }
    let random = out.join("random.schema.json");
    fs::write(&random, format!("{schema:#}")).unwrap();
    generate(Path::new(RULES_FILE), &out.join("rules_file.rs"), &[]);
    generate(&random, &out.join("random.rs"), &[]);
    generate_language(out);
    let functions = ["lower_case", "ordered_span", "small_value", "within_limit"];
    generate(
        Path::new("rules/cases.schema.json"),
        &out.join("cases.rs"),
        &functions,
    );
}

/// A schema with a rule for each line of `language.txt`.
fn generate_language(out: &Path) {
    let mut schema: Value =
        serde_json::from_str(include_str!("../../rules/language.schema.json")).unwrap();
    let lines = include_str!("../../rules/language.txt").lines().enumerate();
    schema["x-rules"] = lines
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| json!({"id": number.to_string(), "expr": line.split(" => ").next()}))
        .collect();
    let path = out.join("language.schema.json");
    fs::write(&path, format!("{schema:#}")).unwrap();
    generate(&path, &out.join("language.rs"), &[]);
}

fn generate(schema: &Path, file: &Path, functions: &[&str]) {
    let mut generator = Generator::for_schema(schema);
    for name in functions {
        generator = generator.function(*name, &format!("crate::functions::{name}"));
    }
    let output = generator.generate().unwrap();
    // Some expressions read an absent field on purpose, to compare the errors.
    let mut warnings = output.report().diagnostics().into_iter();
    let unforeseen = warnings.find(|it| !it.message.contains("may be absent"));
    assert_eq!(unforeseen.map(|it| &it.message), None);
    fs::write(file, output.text()).unwrap();
}
