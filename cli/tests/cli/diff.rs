//! `schemabind diff`

use std::process::Command;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const OLD: &str =
    r#"{"title": "User", "type": "object", "properties": {"name": {"type": "string"}}}"#;
const SHORTER: &str = r#"{"title": "User", "type": "object", "properties": {"name": {"type": "string",
    "maxLength": 3}}}"#;
const GROWN: &str = r#"{"title": "User", "type": "object", "properties": {"name": {"type": "string"}, "age": {"type": "integer"}}}"#;

fn pair(new: &str) -> Sandbox {
    Sandbox::with(&[("old.json", OLD), ("new.json", new)])
}

fn git(sandbox: &Sandbox, arguments: &str) {
    let output = Command::new("git")
        .args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        ])
        .args(arguments.split_whitespace())
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// A repository whose crate stands in a subfolder and refers to a file outside that.
fn committed_project() -> Sandbox {
    let sandbox = Sandbox::with(&[
        (
            "app/schemabind.toml",
            "[schemas.team]\npath = \"team.schema.json\"\n",
        ),
        (
            "app/team.schema.json",
            r#"{"type": "array", "items": {"$ref": "../common/user.json"}}"#,
        ),
        ("common/user.json", OLD),
    ]);
    for step in ["init", "add .", "commit -m first"] {
        git(&sandbox, step);
    }
    sandbox
}

#[test]
fn a_break_is_told_with_its_place_and_witness() {
    let run = pair(SHORTER).run("diff old.json new.json").exits(1);
    assert_eq!(
        run.stdout,
        "breaking [documents-1c9da10bde7d]: the new schema has `maxLength` 3 where the old one has none (at `/name` in the witness)
  at new.json:2 #/properties/name/maxLength
  witness: {\"name\":\"aaaa\"}

1 breaking, 0 undecided, 0 compatible; 1 fails the run.
"
    );
    pair(SHORTER)
        .run("diff new.json old.json")
        .exits(0)
        .says("`maxLength` 3 was removed");
    pair(SHORTER)
        .run("diff new.json old.json --direction forward")
        .exits(1)
        .says("the old schema has");
    pair(SHORTER)
        .run("diff old.json new.json --at /properties/name")
        .exits(1)
        .says("witness: \"aaaa\"");
    pair(OLD)
        .run("diff old.json new.json --direction both")
        .exits(0)
        .says("No findings.");
}

#[test]
fn json_has_the_fixed_keys_and_keeps_odd_characters() {
    let sandbox = Sandbox::with(&[
        ("old.json", r#"{"enum": ["\u007f\u001b[1m", 1]}"#),
        ("new.json", r#"{"enum": [1]}"#),
    ]);
    let findings = |arguments| {
        let run = sandbox.run(&format!("diff {arguments} --format json --axis documents"));
        serde_json::from_str::<Value>(&run.stdout).unwrap()["findings"].take()
    };
    let breaking = &findings("old.json new.json")[0];
    assert_eq!(breaking["witness"], "\u{7f}\u{1b}[1m");
    assert_eq!(
        json!([breaking["axis"], breaking["verdict"], breaking["pointer"]]),
        json!(["documents", "breaking", "/enum"])
    );
    assert!(breaking["id"].is_string() && breaking["message"].is_string());
    let compatible = &findings("new.json old.json")[0];
    assert_eq!(
        (&compatible["verdict"], compatible.get("witness")),
        (&json!("compatible"), None)
    );
}

#[test]
fn a_property_name_cannot_start_a_workflow_command() {
    let sandbox = pair(r#"{"required": ["a\n::error::%0A"]}"#);
    let run = sandbox
        .run("diff old.json new.json --format github --axis documents")
        .exits(1);
    assert!(
        run.stdout.starts_with(
            "::error file=new.json,line=1,title=schemabind diff%3A documents::breaking"
        )
    );
    assert_eq!(run.stdout.lines().count(), 2, "{}", run.stdout);
    run.says(r"`a\n::error::%250A`");
}

#[test]
fn a_new_optional_property_fails_only_on_request() {
    let sandbox = pair(GROWN);
    let run = sandbox.run("diff old.json new.json").exits(0);
    run.says("breaks only documents that already use that name")
        .says("`User.age` was added");
    sandbox.run("diff old.json new.json --strict").exits(1);
    sandbox.run("diff old.json new.json --fail-on api").exits(1);
    sandbox
        .run("diff old.json new.json --fail-on api --axis documents")
        .exits(0);
}

#[test]
fn stored_documents_make_that_break_real() {
    let sandbox = pair(GROWN);
    sandbox.write("data/fine.json", "\u{feff}{\"age\": 3}\r\n");
    sandbox.write("data/notes.txt", "not JSON");
    sandbox
        .run("diff old.json new.json --documents data")
        .exits(0);
    sandbox.write(
        "data/more/all.jsonl",
        "[]\r\n\r\n{\"name\": \"Kim\", \"age\": \"three\"}\r\n",
    );
    let run = sandbox
        .run("diff old.json new.json --documents data")
        .exits(1);
    run.says("all.jsonl:3")
        .says("3 stored documents, of which 1 were invalid already");
    sandbox.write("data/torn.json", "{");
    sandbox
        .run("diff old.json new.json --documents data")
        .exits(2)
        .says("torn.json is not JSON");
}

#[test]
fn only_undecided_findings_exit_with_3_and_bad_input_with_2() {
    let sandbox = pair(OLD);
    sandbox.write(
        "new.rules.json",
        r##"{"rules": {"#": [{"id": "known", "function": "known"}]}}"##,
    );
    sandbox
        .run("diff old.json new.json")
        .exits(3)
        .says("the rule `known` was added");
    sandbox
        .run("diff old.json missing.json")
        .exits(2)
        .says("missing.json");
    sandbox.run("diff old.json").exits(2);
    pair(r#"{"type": "text"}"#)
        .run("diff old.json new.json")
        .exits(2)
        .says("`type` must be");
}

#[test]
fn against_a_revision_it_sees_referenced_files_rules_and_settings() {
    let sandbox = committed_project();
    let diff = || sandbox.run_in("app", "diff --against HEAD");
    diff().exits(0).says("No findings.");
    sandbox.write("common/user.json", SHORTER);
    diff()
        .exits(1)
        .says("user.json:2")
        .says(r#"witness: [{"name":"aaaa"}]"#);
    sandbox.write("common/user.json", OLD);
    sandbox.write(
        "app/team.rules.json",
        r##"{"rules": {"#": [{"id": "once", "unique": {}}]}}"##,
    );
    diff()
        .exits(1)
        .says("the rule `once` was added")
        .says("witness: [{},{}]");
    git(&sandbox, "add .");
    git(&sandbox, "commit -m second");
    sandbox.write(
        "app/schemabind.toml",
        "[schemas.team]\npath = \"team.schema.json\"\nname = \"Crew\"\n",
    );
    diff().exits(0).says("`Team` was removed");
    sandbox
        .run("diff --against HEAD~1 --config app/schemabind.toml")
        .exits(1);
    sandbox
        .run_in("app", "diff --against nowhere")
        .exits(2)
        .says("no revision `nowhere`");
}

#[test]
fn a_removed_schema_breaks_and_an_added_one_does_not() {
    let sandbox = committed_project();
    let alone = sandbox.read("app/schemabind.toml");
    sandbox.write(
        "app/schemabind.toml",
        &format!("{alone}[schemas.user]\npath = \"../common/user.json\"\n"),
    );
    sandbox.run_in("app", "diff --against HEAD").exits(0);
    git(&sandbox, "commit -am second");
    sandbox.write("app/schemabind.toml", &alone);
    sandbox
        .run_in("app", "diff --against HEAD")
        .exits(1)
        .says("only the old version has the schema `user`");
}

#[test]
fn an_accepted_finding_passes_and_the_next_edit_does_not() {
    let sandbox = committed_project();
    sandbox.write("common/user.json", SHORTER);
    sandbox
        .run_in("app", "diff --against HEAD --accept agreed")
        .exits(0);
    assert!(
        sandbox
            .read("app/schemabind-accepted.json")
            .contains("`maxLength` 3")
    );
    sandbox
        .run_in("app", "diff --against HEAD")
        .exits(0)
        .says("accepted: agreed");
    sandbox.write("common/user.json", &SHORTER.replace('3', "2"));
    sandbox.run_in("app", "diff --against HEAD").exits(1);
}

/// The file is as release 0.1.0 wrote it. It must pass in every later release, unedited.
#[test]
fn the_accepted_findings_of_the_first_release_still_hold() {
    let sandbox = pair(
        r#"{"title": "User", "type": "object", "required": ["name"], "x-limits": {"maxBytes": 99}, "properties": {
            "name": {"type": "string", "maxLength": 3, "x-rules": [{"id": "bytes", "maxBytes": {"limit": 2}}]},
            "age": {"type": "integer"}}}"#,
    );
    let command = "diff old.json new.json --strict --fail-on api --accepted accepted.json";
    sandbox.write("accepted.json", include_str!("accepted-0.1.0.json"));
    sandbox.run(command).exits(0);
    sandbox.write(
        "accepted.json",
        r#"{"version": 1, "accepted": [], "owner": "us"}"#,
    );
    sandbox.run(command).exits(1);
    sandbox.run(&format!("{command} --accept agreed")).exits(0);
    assert!(sandbox.read("accepted.json").contains(r#""owner": "us""#));
    sandbox.write("accepted.json", r#"{"version": 2}"#);
    sandbox
        .run(command)
        .exits(2)
        .says("needs a newer schemabind");
}
