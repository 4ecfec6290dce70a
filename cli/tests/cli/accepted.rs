//! The file of accepted findings.

use serde_json::{Value, json};

use crate::diff::{OLD, SHORTER, pair};
use crate::sandbox::Sandbox;

const DIFF: &str = "diff old.json new.json --accepted accepted.json";

fn bounded(most: u8) -> String {
    SHORTER.replace('3', &most.to_string())
}

#[test]
fn an_entry_excuses_that_change_from_that_old_value_only() {
    let sandbox = Sandbox::with(&[("old.json", &bounded(63)), ("new.json", &bounded(40))]);
    sandbox
        .run(&format!("{DIFF} --accept agreed"))
        .exits(0)
        .omits("stale");
    sandbox.write("old.json", &bounded(200));
    sandbox.run(DIFF).exits(1).says("stale [documents-");
    sandbox.write("old.json", &bounded(40));
    sandbox
        .run(DIFF)
        .exits(0)
        .says("in accepted.json excuses nothing");
    sandbox
        .run(&format!("{DIFF} --axis rules"))
        .exits(0)
        .omits("stale");
}

#[test]
fn a_finding_can_be_accepted_alone() {
    let sandbox = pair(&SHORTER.replace(r#""title""#, r#""required": ["name"], "title""#));
    let json = sandbox.run("diff old.json new.json --format json").stdout;
    let json: Value = serde_json::from_str(&json).unwrap();
    let id = json["findings"][0]["id"].as_str().unwrap();
    sandbox
        .run(&format!("{DIFF} --accept agreed --id documents-0"))
        .exits(2)
        .says("`documents-0`");
    assert!(!sandbox.path("accepted.json").exists());
    sandbox
        .run(&format!("{DIFF} --accept agreed --id {id}"))
        .exits(1)
        .says("1 breaking, 1 accepted");
}

#[test]
fn an_entry_of_the_first_release_is_held_to_the_old_value_in_its_message() {
    let sandbox = pair(SHORTER);
    sandbox.write("accepted.json", include_str!("accepted-0.1.0.json"));
    sandbox.run(DIFF).exits(0);
    sandbox.write("old.json", &bounded(9));
    sandbox.run(DIFF).exits(1);
    sandbox.write("old.json", OLD);
    sandbox.run(DIFF).exits(0);
}

/// Release 0.1.0 wrote these entries, with each number as its nearest double.
#[test]
fn the_spelling_of_a_number_in_a_message_does_not_count() {
    let at_most = |bound: &str| {
        let number = format!(r#"{{"type": "number", "maximum": {bound}}}"#);
        format!(r#"{{"type": "object", "properties": {{"a": {number}}}}}"#)
    };
    for (old, new, id, written) in [
        (
            "2.50",
            "1.50",
            "cec0c453b5db",
            "1.5 where the old one has 2.5",
        ),
        (
            "1e3",
            "1e2",
            "eac06c51079d",
            "100.0 where the old one has 1000.0",
        ),
        (
            "18446744073709551616",
            "10",
            "09d4e4964472",
            "10 where the old one has 1.8446744073709552e+19",
        ),
    ] {
        let entry = json!({
            "id": format!("documents-{id}"),
            "message": format!("the new schema has `maximum` {written} (at `/a` in the witness)"),
            "reason": "agreed",
        });
        let accepted = json!({"version": 1, "accepted": [entry]}).to_string();
        let sandbox = Sandbox::with(&[
            ("old.json", &at_most(old)),
            ("schema.json", &at_most(new)),
            ("accepted.json", &accepted),
        ]);
        let diff = "diff old.json schema.json --accepted accepted.json";
        sandbox.run(diff).exits(0).omits("stale");
        sandbox.write("old.json", &at_most("500.0"));
        sandbox.run(diff).exits(1);
    }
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
