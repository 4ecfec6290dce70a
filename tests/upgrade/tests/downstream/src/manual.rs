//! What the manual of 0.1.0 shows: its Rust examples, and the three contracts with their rules files.

#[cfg(doctest)]
#[doc = include_str!("../manual.md")]
struct Examples;

#[test]
fn the_settings_and_rules_files_of_the_contracts_open_without_a_warning() {
    let project = schemabind_codegen::Generator::for_project("../../contracts.toml").unwrap();
    let output = project.generate().unwrap();
    assert_eq!(output.report().render(false), "");

    let code = output.text();
    for rules_file in [
        include_str!("../../../schemas/eval-case.rules.json"),
        include_str!("../../../schemas/kiln-case-result.rules.json"),
        include_str!("../../../schemas/semantic-gap-verdict.rules.json"),
    ] {
        let file: serde_json::Value = serde_json::from_str(rules_file).unwrap();
        let lists = file["rules"].as_object().unwrap().values();
        for rule in lists.flat_map(|list| list.as_array().unwrap()) {
            assert!(code.contains(&rule["id"].to_string()), "{rule}");
        }
    }
}
