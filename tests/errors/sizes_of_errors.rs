//! An error stays small, whatever the document is.

use crate::sizes::{Closed, Table};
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
