//! `generated/` is what `schemas/` gives, and an edit to a schema shows.

use std::fs;
use std::path::Path;

use schemabind_codegen::{Change, Generator, Output};

const SETTINGS_FILE: &str = "schemabind.toml";

fn generate(folder: &Path) -> Output {
    let generator = Generator::for_project(folder.join(SETTINGS_FILE)).unwrap();
    let output = generator.generate().unwrap();
    assert_eq!(output.report().render(false), "");
    output
}

/// What `schemabind check` finds in `folder`.
fn check(folder: &Path) -> Vec<Change> {
    generate(folder).changes(folder.join("generated")).unwrap()
}

#[test]
fn the_committed_output_is_current() {
    let stale: Vec<_> = check(Path::new(""))
        .into_iter()
        .map(|change| change.path)
        .collect();
    assert!(
        stale.is_empty(),
        "run `cargo run -p schemabind-cli -- generate` for {stale:?}"
    );
}

#[test]
fn check_fails_after_an_edit() {
    let scratch = tempfile::tempdir().unwrap();
    let copy = scratch.path();
    fs::create_dir(copy.join("schemas")).unwrap();
    let schemas = fs::read_dir("schemas")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for file in schemas.chain([SETTINGS_FILE.into()]) {
        fs::copy(&file, copy.join(&file)).unwrap();
    }
    generate(copy).write(copy.join("generated")).unwrap();
    assert_eq!(check(copy), []);

    let schema = copy.join("schemas/eval-case.schema.json");
    let text = fs::read_to_string(&schema).unwrap();
    fs::write(
        &schema,
        text.replace("\"maxItems\": 1000", "\"maxItems\": 987"),
    )
    .unwrap();
    let mentions = |text: &Option<String>| text.as_ref().is_some_and(|text| text.contains("987"));
    assert!(
        check(copy)
            .iter()
            .any(|change| mentions(&change.new) && change.old.is_some())
    );
}
