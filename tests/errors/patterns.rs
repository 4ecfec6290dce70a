//! Patterns that have no table, on texts that cost them many steps.

use schemabind::{Contract, MAX_VIOLATIONS};

use crate::sizes::Note;
use crate::violations;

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
