//! Our rules for TOML's tables, beside those of the `toml` crate.

use fastrand::Rng;
use schemabind::{Contract, ErrorKind, Value};

/// Few names, so that keys often meet.
fn key(rng: &mut Rng) -> String {
    let parts = (0..rng.usize(1..4)).map(|_| ["a", "b", "'a'", "\"\\u0062\"", "c"][rng.usize(..5)]);
    parts.collect::<Vec<_>>().join(".")
}

fn value(rng: &mut Rng, depth: usize) -> String {
    let count = rng.usize(..3);
    match rng.usize(..if depth < 3 { 6 } else { 4 }) {
        4 => {
            let items: Vec<_> = (0..count).map(|_| value(rng, depth + 1)).collect();
            format!("[{}]", items.join(",\n"))
        }
        5 => {
            let members: Vec<_> = (0..count).map(|_| pair(rng, depth + 1)).collect();
            format!("{{{}}}", members.join(", "))
        }
        scalar => ["0x1_0", "true", "'x'", "-2.5"][scalar].to_owned(),
    }
}

fn pair(rng: &mut Rng, depth: usize) -> String {
    format!("{} = {}", key(rng), value(rng, depth))
}

fn statement(rng: &mut Rng) -> String {
    match rng.usize(..7) {
        0 => format!("[{}]\n", key(rng)),
        1 => format!(
            "[[{}]] # note\n",
            ["t", "a.t", "t.t", "t.a.t"][rng.usize(..4)]
        ),
        2 => format!("[{}]\n", ["t", "t.a", "a.t.b", "t.t"][rng.usize(..4)]),
        // The crate lets a key with two more dots add to an array of tables, which the specification forbids.
        3 => format!("{} = 1\n", ["t", "t.a", "a.t.b"][rng.usize(..3)]),
        _ => pair(rng, 0) + "\n",
    }
}

#[test]
fn random_documents_get_the_verdict_and_the_value_of_the_toml_crate() {
    let mut rng = Rng::with_seed(7);
    let mut valid = 0;
    for _ in 0..5000 {
        let text: String = (0..rng.usize(1..6)).map(|_| statement(&mut rng)).collect();
        let theirs = toml::from_str::<serde_json::Value>(&text).ok();
        let ours = Value::from_toml(&text).ok().map(serde_json::Value::from);
        assert_eq!(ours, theirs, "{text}");
        valid += usize::from(ours.is_some());
    }
    assert!((1000..4000).contains(&valid), "{valid}");
}

#[test]
fn a_long_text_is_read_in_pieces_that_end_between_statements() {
    let text = "[[a]]\nx = [\n1, # ]\n{y = ']'},\n]\n".repeat(1000);
    let read = Value::from_toml(&text).unwrap();
    assert_eq!(read["a"].as_array().unwrap().len(), 1000);
    assert_eq!(read["a"][999].to_string(), r#"{"x":[1,{"y":"]"}]}"#);
    let error = Value::from_toml(text + "x = 1").unwrap_err();
    assert_eq!(error.violations()[0].position.unwrap().line, 5001);
}

#[test]
fn every_kind_of_nesting_counts_towards_the_limit() {
    let path = |parts: usize| vec!["a"; parts].join(".");
    let nestings: [&dyn Fn(usize) -> String; 5] = [
        &|levels| format!("{} = 1", path(levels)),
        &|levels| format!("[{}]", path(levels - 1)),
        &|levels| format!("[[{}]]", path(levels - 2)),
        &|levels| format!("a = {}{}", "[".repeat(levels - 1), "]".repeat(levels - 1)),
        &|levels| format!("{} = {{{} = 1}}", path(64), path(levels - 64)),
    ];
    for nested in nestings {
        assert!(Value::from_toml(nested(128)).is_ok(), "{}", nested(128));
        for levels in [129, 100_000] {
            let error = Value::from_toml(nested(levels)).unwrap_err();
            assert_eq!(
                (error.kind(), error.violations()[0].keyword),
                (ErrorKind::Limit, "maxDepth")
            );
        }
    }
}
