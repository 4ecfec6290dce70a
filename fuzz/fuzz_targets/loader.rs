//! Any bytes as a schema, in JSON and in YAML, or as the settings file.

#![no_main]

mod generator;

use std::path::Path;

use schemabind_codegen::project::Project;
use schemabind_codegen::report::Report;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let name = if text.starts_with('{') {
        "a.json"
    } else {
        "a.yaml"
    };
    generator::gives_code_or_errors(name, &[(name, text)]);

    let mut report = Report::default();
    let project = Project::load(Path::new("a.toml"), &[("a.toml", text)], &mut report);
    assert_eq!(project.is_some(), report.render(false).is_empty());
});
