//! `schemabind diff`

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

pub const OLD: &str =
    r#"{"title": "User", "type": "object", "properties": {"name": {"type": "string"}}}"#;
pub const SHORTER: &str = r#"{"title": "User", "type": "object", "properties": {"name": {"type": "string",
    "maxLength": 3}}}"#;
const GROWN: &str = r#"{"title": "User", "type": "object", "properties": {"name": {"type": "string"}, "age": {"type": "integer"}}}"#;

pub fn pair(new: &str) -> Sandbox {
    Sandbox::with(&[("old.json", OLD), ("new.json", new)])
}

#[test]
fn a_break_is_told_with_its_place_and_witness() {
    let run = pair(SHORTER).run("diff old.json new.json").exits(1);
    assert_eq!(
        run.stdout,
        "breaking [documents-1c9da10bde7d]: the new schema has `maxLength` 3 where the old one has none (at `/name` in the witness)
  at new.json:2 #/properties/name/maxLength
  witness: {\"name\":\"aaaa\"}

1 breaking; 1 fails the run.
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
        .says("The Rust API has 1 change")
        .omits("User.age")
        .omits("breaking");
    sandbox
        .run("diff old.json new.json --axis api")
        .exits(0)
        .says("`User.age` was added");
    sandbox.run("diff old.json new.json --strict").exits(1);
    sandbox.run("diff old.json new.json --fail-on api").exits(1);
    sandbox
        .run("diff old.json new.json --fail-on api --axis documents")
        .exits(2)
        .says("add `--axis api`");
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
        .says("cannot read data/torn.json");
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
fn a_run_that_compared_nothing_does_not_pass() {
    let sandbox = Sandbox::with(&[("old.json", r#"{"name": "a package"}"#), ("new.json", "{}")]);
    sandbox
        .run("diff old.json new.json")
        .exits(2)
        .says("nothing was compared");
    let sandbox = pair(GROWN);
    sandbox.write("data/list.json", "[]");
    sandbox
        .run("diff old.json new.json --documents data")
        .exits(2)
        .says("no stored document was compared");
}

#[test]
fn two_files_have_one_root_name() {
    for title in ["Person", "A title that is too long for a name"] {
        let sandbox = pair(&OLD.replace("User", title));
        sandbox
            .run("diff old.json new.json --fail-on api")
            .exits(0)
            .says("No findings.");
    }
}

#[test]
fn an_annotation_has_no_line_of_the_old_file() {
    let sandbox = Sandbox::with(&[("old.json", GROWN), ("new.json", OLD)]);
    let run = sandbox.run("diff old.json new.json --format github --fail-on api");
    run.exits(1)
        .says("`User.age` was removed")
        .omits("line=")
        .omits("old.json:1");
}

#[test]
fn a_stored_document_is_not_shown_if_it_may_hold_a_secret() {
    let login = |most: u8| {
        let token = json!({"format": "password", "pattern": "^s3cret-", "maxLength": most});
        json!({"properties": {"token": token}}).to_string()
    };
    let sandbox = Sandbox::with(&[
        ("old.json", &login(99)),
        ("new.json", &login(9)),
        ("data/a.json", r#"{"token": "s3cret-XYZXYZ"}"#),
    ]);
    let run = sandbox.run("diff old.json new.json --documents data --format json");
    let findings = serde_json::from_str::<Value>(&run.exits(1).stdout).unwrap()["findings"].take();
    let is_stored = |it: &&Value| it["message"].as_str().unwrap().contains("data/a.json");
    let stored = findings.as_array().unwrap().iter().find(is_stored).unwrap();
    assert_eq!(stored["pointer"], "/properties/token/maxLength");
    assert!(!stored.to_string().contains("s3cret"), "{stored}");
}

#[test]
fn markdown_is_a_changelog() {
    let run = pair(SHORTER).run("diff old.json new.json --format markdown");
    assert_eq!(
        run.exits(1).stdout,
        "## Schema changes

1 breaking; 1 fails the run.

### Breaking changes

- `new.json`: the new schema has `maxLength` 3 where the old one has none (at `/name` in the witness)
  - Witness: `{\"name\":\"aaaa\"}`
  - At `new.json:2`, id `documents-1c9da10bde7d`
"
    );
}

#[test]
fn in_markdown_the_text_of_a_schema_stays_text() {
    use pulldown_cmark::{Event, Options, Parser, Tag};

    let texts = [
        "<img src=x>",
        "[a](b)",
        "**bold** _a_ ~~b~~ $c$",
        "`",
        "a`<b>`c``",
        "`` @team #1",
        "\n# a\n",
        "&lt; \\",
        "www.example.com :smile:",
        "| a |",
    ];
    for text in texts {
        let old = json!({"properties": {text: {"enum": [text, 1], "default": text}}});
        let new = json!({"properties": {text: {"enum": [1]}}});
        let sandbox = Sandbox::with(&[
            ("old.json", &old.to_string()),
            ("new.json", &new.to_string()),
        ]);
        let run = sandbox
            .run("diff old.json new.json --format markdown")
            .exits(1);
        let mut headings = 0;
        for event in Parser::new_ext(
            &run.stdout,
            Options::all() - Options::ENABLE_SMART_PUNCTUATION,
        ) {
            match event {
                Event::Start(Tag::Heading { .. }) => headings += 1,
                Event::Start(Tag::Paragraph | Tag::List(_) | Tag::Item)
                | Event::End(_)
                | Event::Code(_) => {}
                Event::Text(shown)
                    if !shown.contains(['@', '#', '<', '&']) && !shown.contains("www.") => {}
                other => panic!("{other:?} in {}", run.stdout),
            }
        }
        assert_eq!(headings, 3, "{}", run.stdout);
    }
}
