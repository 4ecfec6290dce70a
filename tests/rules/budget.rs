//! Rules whose cost grows faster than the document.

use schemabind::{Contract, Value, json};

use crate::costly::Costly;

fn numerals(count: usize) -> Vec<String> {
    (0..count).map(|number| number.to_string()).collect()
}

/// One long text, and many short ones after it.
fn long_and_short(count: usize) -> Vec<String> {
    [vec!["a".repeat(1 << 20)], numerals(count)].concat()
}

fn refusal(document: Value) -> String {
    let error = Costly::from_value(document).unwrap_err();
    let [only] = error.violations() else {
        panic!("{error}");
    };
    assert_eq!(only.keyword, "budget");
    format!("{}: {}", only.pointer, only.message)
}

#[test]
fn a_quadratic_rule_on_an_ordinary_document_passes() {
    let document = json!({"pairs": numerals(500), "parts": long_and_short(50), "copies": long_and_short(50), "echo": "a".repeat(1000), "doubled": 20});
    Costly::from_value(document).unwrap();
}

#[test]
fn a_rule_is_stopped_by_the_name_of_the_limit() {
    for (document, rule, part) in [
        (json!({"pairs": numerals(5000)}), "pairs", "steps"),
        (json!({"parts": long_and_short(5000)}), "parts", "steps"),
        (json!({"copies": long_and_short(5000)}), "copies", "steps"),
        (json!({"echo": "a".repeat(100_000)}), "echo", "memory"),
        (json!({"doubled": 1000}), "doubled", "steps"),
    ] {
        let expected = format!(
            "/{rule}: the rule `{rule}` passes the limit on {part} for a document of this size"
        );
        assert_eq!(refusal(document), expected);
    }
    // The next document has a budget of its own.
    Costly::from_value(json!({"pairs": numerals(10)})).unwrap();
}
