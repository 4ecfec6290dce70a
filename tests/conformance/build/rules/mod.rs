//! Generates the types under test: one set with rules written by hand, one with random expressions.

mod grammar;

use std::fs;
use std::path::Path;

use schemabind_codegen::load::Disk;
use schemabind_codegen::settings::Settings;
use schemabind_codegen::{Layout, compile};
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
    let functions = ["lower_case", "ordered_span", "small_value", "within_limit"];
    generate(
        Path::new("rules/cases.schema.json"),
        &out.join("cases.rs"),
        &functions,
    );
}

fn generate(schema: &Path, file: &Path, functions: &[&str]) {
    let settings = Settings {
        functions: functions
            .iter()
            .map(|name| ((*name).to_owned(), format!("crate::functions::{name}")))
            .collect(),
        ..Settings::of_schema(schema)
    };
    let compiled = compile(&settings, Layout::SingleFile, &Disk, Default::default());
    assert!(
        compiled.report.diagnostics().is_empty(),
        "{}",
        compiled.report.render(false)
    );
    fs::write(file, &compiled.files[0].text).unwrap();
}
