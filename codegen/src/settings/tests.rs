use std::path::Path;

use expect_test::expect;

use super::Settings;
use schemabind_model::graph::Draft;
use schemabind_model::input::Formats;
use schemabind_model::report::Report;

fn load(text: &str) -> Result<Settings, String> {
    let (file, mut report) = (Path::new("api/schemabind.toml"), Report::default());
    super::load(file, &[("api/schemabind.toml", text)], &mut report)
        .ok_or_else(|| report.render(false))
}

const EVERY_SETTING: &str = r##"
out = "src/types"
draft = 7
formats = "annotate"
runtime = "crate::runtime"
builders = true
non-exhaustive = true
typify = false
derives = ["my::Derive"]
map."https://example.com/" = "vendor"
functions.even = "crate::even"

[schemas.zoo]
path = "zoo.json"
name = "Zoo"

[schemas.zoo.overrides."#/$defs/pet"]
name = "Animal"
field = "r#type"
variant = "Tame"
derives = ["Default"]
attributes = ["#[must_use]", "doc(hidden)"]
rust-type = "Vec<u8>"
builder = false
non-exhaustive = false

[schemas.ark]
path = "../ark.yaml"
"##;

#[test]
fn paths_start_at_the_file_and_schemas_keep_their_order() {
    let settings = load(EVERY_SETTING).unwrap();
    assert_eq!(settings.out, Path::new("api/src/types"));
    assert_eq!(
        settings.schemas[0].options.reading.map["https://example.com/"],
        Path::new("api/vendor")
    );
    assert_eq!(
        (
            settings.schemas[1].options.reading.draft,
            settings.schemas[1].options.reading.formats
        ),
        (Some(Draft::V7), Some(Formats::Annotate))
    );
    let [zoo, ark] = &settings.schemas[..] else {
        panic!("{settings:?}")
    };
    assert_eq!(
        (zoo.module.as_str(), ark.path.as_path()),
        ("zoo", Path::new("api/../ark.yaml"))
    );
    assert_eq!(zoo.overrides[0].pointer, "/$defs/pet");
    assert_eq!(
        zoo.overrides[0].keys.attributes,
        ["must_use", "doc(hidden)"]
    );
}

#[test]
fn every_fault_is_shown_in_one_run() {
    let text = r#"bulders = true
draft = "2021"
[schemas.My-Api]
path = 1
name = "a b"
overrides."$defs/a" = { colour = "red" }
[schemas.machinery]
"#;
    expect![[r#"
        error: there is no setting `bulders` here
         --> api/schemabind.toml:1:1
          |
        1 | bulders = true
          | ^^^^^^^
          |
          = help: did you mean `builders`?

        error: the drafts are 4, 6, 7, 2019-09 and 2020-12
         --> api/schemabind.toml:2:9
          |
        2 | draft = "2021"
          |         ^^^^^^

        error: `My-Api` cannot name a module: use a-z, 0-9 and `_`
         --> api/schemabind.toml:3:10
          |
        3 | [schemas.My-Api]
          |          ^^^^^^

        error: expected a string in quotes
         --> api/schemabind.toml:4:8
          |
        4 | path = 1
          |        ^

        error: `a b` is not a Rust identifier in ASCII
         --> api/schemabind.toml:5:8
          |
        5 | name = "a b"
          |        ^^^^^

        error: `$defs/a` is not a place in the schema
         --> api/schemabind.toml:6:11
          |
        6 | overrides."$defs/a" = { colour = "red" }
          |           ^^^^^^^^^
          |
          = help: a place is `#` or starts with `#/`, after the path of a file if it is in another one

        error: there is no setting `colour` here
         --> api/schemabind.toml:6:25
          |
        6 | overrides."$defs/a" = { colour = "red" }
          |                         ^^^^^^
          |
          = help: the settings here are `name`, `field`, `variant`, `boxed`, `derives`, `attributes`, `rust-type`, `from-text`, `builder`, `non-exhaustive`

        error: the name `machinery` is taken by the generator
         --> api/schemabind.toml:7:10
          |
        7 | [schemas.machinery]
          |          ^^^^^^^^^

        error: the schema `machinery` has no `path`
         --> api/schemabind.toml:7:10
          |
        7 | [schemas.machinery]
          |          ^^^^^^^^^
          |
          = help: write `[schemas.machinery]` and under it `path = "FILE"`

    "#]].assert_eq(&load(text).unwrap_err());
}

#[test]
fn nothing_but_its_own_syntax_gets_into_generated_code() {
    for setting in [
        r#"name = "A; fn f() {}""#,
        r#"name = "A /* */""#,
        r#"field = "self""#,
        r#"derives = ["A)] struct B; #[derive(C"]"#,
        r#"attributes = ["a] struct B; #[c"]"#,
        r#"rust-type = "u8, pub b: u8""#,
    ] {
        let text = format!("[schemas.a]\npath = 'a.json'\n[schemas.a.overrides.'#']\n{setting}");
        assert!(
            load(&text).unwrap_err().contains("is not a Rust"),
            "{setting}"
        );
    }
}

#[test]
fn settings_without_a_schema_are_refused() {
    assert!(load("").unwrap_err().contains("name no schema"));
    assert!(
        load("[[schemas]]\npath = 'a.json'")
            .unwrap_err()
            .contains("expected a table")
    );
    assert!(
        load("schemas.a = 'a.json'")
            .unwrap_err()
            .contains("has no `path`")
    );
}
