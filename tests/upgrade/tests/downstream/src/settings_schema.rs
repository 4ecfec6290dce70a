//! The JSON Schema of schemabind.toml agrees with the loader.

use std::collections::BTreeSet;

use schemabind_codegen::Generator;
use serde_json::Value;

use crate::settings_file::SettingsFile;

const SCHEMA: &str = "[schemas.a]\npath = 'a.json'\n";

/// What the loader says against `text`.
pub fn faults(text: &str) -> String {
    // Upgrade step: `Generator` takes the place of `Project`.
    let loaded = Generator::for_project_in("a.toml", &[("a.toml", text)]);
    loaded.map_or_else(|error| error.to_string(), |_| String::new())
}

#[test]
fn the_loader_knows_every_key_of_the_release() {
    let schema: Value =
        serde_json::from_str(include_str!("../../../schemas/settings-file.schema.json")).unwrap();
    for (place, text) in [
        ("", format!("unknown = 1\n{SCHEMA}")),
        ("/definitions/schema", format!("{SCHEMA}unknown = 1")),
        (
            "/definitions/override",
            format!("{SCHEMA}overrides.'#'.unknown = 1"),
        ),
    ] {
        let shown = faults(&text);
        let listed = shown.split_once("the settings here are").unwrap().1;
        let known: BTreeSet<_> = listed.split('`').skip(1).step_by(2).collect();
        let declared = schema.pointer(place).unwrap()["properties"]
            .as_object()
            .unwrap();
        for key in declared.keys() {
            assert!(known.contains(key.as_str()), "{key}");
        }
    }
}

#[test]
fn both_give_the_same_verdicts() {
    for (text, valid) in [
        (include_str!("../schemabind.toml").to_owned(), true),
        (include_str!("../../../contracts.toml").to_owned(), true),
        (format!("draft = 7\n{SCHEMA}"), true),
        (format!("draft = 2019\n{SCHEMA}"), false),
        (format!("formats = true\n{SCHEMA}"), false),
        (format!("derives = 'Hash'\n{SCHEMA}"), false),
        (format!("out = ''\n{SCHEMA}"), false),
        (format!("{SCHEMA}overrides.'#a'.name = 'A'"), false),
        (SCHEMA.replace("schemas.a", "schemas.mod"), false),
        ("[schemas.a]".to_owned(), false),
        ("[schemas]".to_owned(), false),
    ] {
        let verdicts = (
            faults(&text).is_empty(),
            toml::from_str::<SettingsFile>(&text).is_ok(),
        );
        assert_eq!(verdicts, (valid, valid), "{text}");
    }
}
