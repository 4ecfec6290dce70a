use schemabind::{Contract, MAX_VIOLATIONS};

use crate::sizes::{Closed, Note, Table};
use crate::violations;

#[test]
fn a_long_key_is_cut() {
    let key = "é".repeat(100_000);
    let cut = "é".repeat(256) + "…";
    let found = violations::<Table>(&format!(r#"{{"{key}": [0]}}"#));
    assert_eq!(found[0].pointer, format!("/{cut}/0"));
    let found = violations::<Closed>(&format!(r#"{{"{key}": 0}}"#));
    assert_eq!(found[0].property, Some(cut));
    assert!(found[0].message.len() < 200);
}

#[test]
fn a_long_pointer_is_cut() {
    let level = format!(r#"{{"{}":"#, "k".repeat(500));
    let found = violations::<Table>(&format!("{}[0]{}", level.repeat(100), "}".repeat(100)));
    assert!(found[0].pointer.len() < 2100 && found[0].pointer.ends_with('…'));
}

#[test]
fn look_around_takes_long_text() {
    let text = "x".repeat(20_000);
    Note::from_json(format!(r#"{{"mixed": "{text}\naA1"}}"#)).unwrap();
    assert_eq!(
        violations::<Note>(&format!(r#"{{"mixed": "{text}"}}"#)).len(),
        1
    );
}

#[test]
fn a_pattern_that_gives_up_refuses_the_document_even_under_not() {
    let echoes = vec!["a".repeat(30); 1000];
    let error = Note::from_json(serde_json::json!({"echoes": echoes}).to_string()).unwrap_err();
    assert!(error.is_truncated() && error.violations().len() == MAX_VIOLATIONS);
    assert!(error.violations()[0].message.contains("too many steps"));
}
