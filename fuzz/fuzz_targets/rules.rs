//! Any text as the rules file of a fixed schema, or as the expression of one rule.

#![no_main]

mod generator;

use serde_json::json;

const SCHEMA: &str = include_str!("../schemas/ruled.json");

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules = if text.starts_with("{\"") {
        text.to_owned()
    } else {
        json!({"context": {"$ref": "#"}, "rules": {"#": [{"id": "a", "expr": text}]}}).to_string()
    };
    generator::gives_code_or_errors("a.json", &[("a.json", SCHEMA), ("a.rules.json", &rules)]);
});
