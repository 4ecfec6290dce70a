//! `oldSelf` and `validate_update`.

use schemabind::{Contract, Error};

use crate::plan::Plan;

fn listed(outcome: Result<(), Error>) -> Vec<String> {
    let violations = outcome.err().map_or_else(Vec::new, Error::into_violations);
    violations
        .iter()
        .map(|one| format!("{} at {}", one.keyword, one.pointer))
        .collect()
}

fn update(old: &str, new: &str) -> Result<(), Error> {
    Plan::from_json(new)
        .unwrap()
        .validate_update(&Plan::from_json(old).unwrap())
}

#[test]
fn a_rule_runs_only_where_both_documents_have_a_value() {
    assert_eq!(
        listed(update(r#"{"zone": "a"}"#, r#"{"zone": "b"}"#)),
        ["immutable at /zone"]
    );
    for (old, new) in [
        (r#"{"zone": "a"}"#, r#"{"zone": "a"}"#),
        ("{}", r#"{"zone": "a"}"#),
        (r#"{"zone": "a"}"#, "{}"),
    ] {
        update(old, new).unwrap();
    }
}

#[test]
fn members_are_paired_by_name_and_items_by_their_keys() {
    let old = r#"{"quotas": {"a": 5, "b": 1}, "ports": [{"name": "a", "number": 5}, {"name": "b", "number": 1}]}"#;
    let reordered = r#"{"quotas": {"b": 2, "c": 0, "a": 5},
        "ports": [{"name": "b", "number": 2}, {"name": "c", "number": 0}, {"name": "a", "number": 5}]}"#;
    update(old, reordered).unwrap();
    let shrunk = reordered.replace('5', "4");
    assert_eq!(
        listed(update(old, &shrunk)),
        ["quota-grows at /quotas/a", "port-grows at /ports/2/number"]
    );
}

#[test]
fn an_optional_old_value_is_none_on_reading() {
    assert_eq!(
        listed(Plan::check_json(r#"{"revision": 2}"#)),
        ["counts-up at /revision"]
    );
    let old = Plan::from_json(r#"{"revision": 1}"#).unwrap();
    let revised = |revision| Plan {
        revision: Some(revision),
        ..old.clone()
    };
    revised(2).validate_update(&old).unwrap();
    assert_eq!(
        listed(revised(3).validate_update(&old)),
        ["counts-up at /revision"]
    );
    // The old value is not judged.
    revised(3).validate_update(&revised(2)).unwrap();
}

#[test]
fn a_computed_message_gives_way_when_it_fails() {
    let message = |old: &str, new: &str| {
        let [old, new] = [old, new].map(|zone| format!(r#"{{"zone": "{zone}"}}"#));
        update(&old, &new)
            .unwrap_err()
            .into_violations()
            .remove(0)
            .message
    };
    assert_eq!(message("a", "b"), "was a");
    assert_eq!(message("a", "broken"), "is immutable");
    assert_eq!(message(r"two\nlines", "b"), "is immutable");
    assert!(!message(r"\u001b[2J", "b").contains('\x1b'));
}

#[test]
fn a_rule_may_need_both_the_context_and_the_old_value() {
    let [old, new] = ["{}", r#"{"zone": "a"}"#].map(|text| Plan::from_json(text).unwrap());
    let context = |text| <Plan as Contract>::Context::from_json(text).unwrap();
    new.validate_update(&old).unwrap();
    new.validate_in(&context(r#"{"frozen": true}"#)).unwrap();
    new.validate_update_in(&old, &context("{}")).unwrap();
    assert_eq!(
        listed(new.validate_update_in(&old, &context(r#"{"frozen": true}"#))),
        ["frozen at "]
    );
}
