//! `schemabind sample`

use crate::sandbox::Sandbox;

const LEVEL: &str =
    r#"{"type": "integer", "minimum": 1, "maximum": 50, "$defs": {"never": false}}"#;

#[test]
fn it_prints_a_document_on_each_line_as_the_seed_says() {
    let sandbox = Sandbox::with(&[("level.json", LEVEL)]);
    let sample = |more| {
        sandbox
            .run(&format!("sample level.json -n 8 {more}"))
            .exits(0)
            .stdout
    };
    let levels: Vec<u8> = sample("")
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert!(
        levels.len() == 8 && levels.iter().all(|level| (1..=50).contains(level)),
        "{levels:?}"
    );
    assert_eq!(sample("--seed 3"), sample("--seed 3"));
    assert_ne!(sample("--seed 3"), sample("--seed 4"));
}

#[test]
fn near_misses_name_their_keyword() {
    let run =
        Sandbox::with(&[("level.json", LEVEL)]).run("sample level.json -n 99 --invalid --explain");
    run.exits(0)
        .says(r#"{"about":"`maximum` at level.json#","document":51}"#);
}

#[test]
fn finding_nothing_is_an_error() {
    let sandbox = Sandbox::with(&[("level.json", LEVEL)]);
    sandbox
        .run("sample level.json --at /$defs/never")
        .exits(2)
        .says("found no valid document");
    sandbox
        .run("sample level.json --at /$defs/none")
        .exits(2)
        .says("no subschema at `#/$defs/none`");
}

#[test]
fn it_says_when_it_stops_short() {
    let sandbox = Sandbox::with(&[("flag.json", r#"{"type": "boolean"}"#)]);
    sandbox
        .run("sample flag.json")
        .exits(0)
        .says("stopped at 2 of 5");
    sandbox
        .run("sample flag.json -n 2")
        .exits(0)
        .omits("stopped");
}

#[test]
fn a_file_of_definitions_needs_a_pointer() {
    let sandbox = Sandbox::with(&[("all.json", r#"{"$defs": {"one": {"const": 1}}}"#)]);
    sandbox.run("sample all.json").exits(2).says("--at");
    assert_eq!(
        sandbox.run("sample all.json -n 1 --at /$defs/one").stdout,
        "1\n"
    );
}
