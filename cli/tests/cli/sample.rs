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
        .says("`#/$defs/none`");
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

#[test]
fn a_pointer_takes_any_schema_in_a_description() {
    let description = "
openapi: 3.0.3
paths:
  /a:
    get:
      parameters: [{in: header, name: X-Key, schema: {enum: [key]}}]
      responses:
        '200':
          headers: {X-Left: {schema: {enum: [7]}}}
          content:
            application/json: {schema: {enum: [inline]}}
            application/xml: {schema: {enum: [xml]}}
";
    let sandbox = Sandbox::with(&[("api.yaml", description)]);
    for (pointer, sample) in [
        ("parameters/0", "\"key\"\n"),
        ("responses/200/headers/X-Left", "7\n"),
        ("responses/200/content/application~1json", "\"inline\"\n"),
        ("responses/200/content/application~1xml", "\"xml\"\n"),
    ] {
        let run = sandbox.run(&format!(
            "sample api.yaml -n 1 --at #/paths/~1a/get/{pointer}/schema"
        ));
        assert_eq!(run.exits(0).stdout, sample);
    }
}

#[test]
fn an_example_that_the_schema_refuses_gets_a_warning() {
    let sandbox = Sandbox::with(&[("a.json", r#"{"type": "integer"}"#), ("b.jsonl", "1\n[]\n")]);
    sandbox
        .run("sample a.json --examples b.jsonl")
        .exits(0)
        .says("refuses 1 of the examples");
}
