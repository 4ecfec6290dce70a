//! Any text as a schema, an OpenAPI description or a CRD, in JSON and in YAML; or as the settings file.

#![no_main]

mod generator;

use schemabind_codegen::Generator;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let name = if text.starts_with('{') {
        "a.json"
    } else {
        "a.yaml"
    };
    generator::gives_code_or_errors(name, &[(name, text)]);

    if let Err(error) = Generator::for_project_in("a.toml", &[("a.toml", text)]) {
        assert!(error.report().has_errors());
    }
});
