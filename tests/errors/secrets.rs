//! No message shows a value under `format: password` or `writeOnly`.

use crate::login::Login;
use crate::violations;

/// The messages at `pointer`, of which there must be one at least.
fn messages(json: &str, pointer: &str) -> String {
    let found = violations::<Login>(json);
    let at_pointer = found
        .iter()
        .filter(|violation| violation.pointer == pointer);
    let messages: Vec<_> = at_pointer.map(|violation| &*violation.message).collect();
    assert!(!messages.is_empty(), "{json}: {found:?}");
    messages.join("; ")
}

#[test]
fn no_keyword_shows_a_secret() {
    let cases = [
        (r#"{"phrase": "sesame"}"#, "/phrase"),
        (r#"{"phrase": 54321}"#, "/phrase"),
        (r#"{"phrase": "sesame, open", "pin": 1}"#, "/phrase"),
        (r#"{"pin": 54321}"#, "/pin"),
        (r#"{"pin": "sesame"}"#, "/pin"),
        (r#"{"keys": ["k", "sesame"]}"#, "/keys/1"),
        (r#"{"token": "sesame"}"#, "/token"),
        (r#"{"common": "sesame"}"#, "/common"),
        (r#"{"split": "sesame"}"#, "/split"),
        (r#"{"either": "sesame"}"#, "/either"),
        (r#"{"pair": [1, "sesame"]}"#, "/pair/1"),
        (r#"{"vault": {"any": "sesame"}}"#, "/vault/any"),
        (r#"{"echo": "sssssssssssssssssssssssssesame"}"#, "/echo"),
        (r#"{"codes": ["sesame2", "sesame1"]}"#, "/codes/1"),
        (
            r#"{"next": {"next": {"token": "sesame"}}}"#,
            "/next/next/token",
        ),
    ];
    for (json, pointer) in cases {
        let text = messages(json, pointer);
        assert!(
            !text.contains("sesame") && !text.contains("54321"),
            "{json}: {text}"
        );
    }
}

#[test]
fn a_type_around_or_inside_a_secret_hides_it_too() {
    let of_list =
        violations::<Vec<Login>>(r#"[{"phrase": "sesame"}, {"user": "plain", "token": "sesame"}]"#);
    let of_part = violations::<crate::login::LoginRecovery>(r#"{"answer": "sesame"}"#);
    let shown = format!("{of_list:?} {of_part:?}");
    assert!(
        shown.contains("plain") && !shown.contains("sesame"),
        "{shown}"
    );
}

#[test]
fn the_length_of_a_secret_is_hidden_too() {
    assert_eq!(
        messages(r#"{"phrase": "sesame"}"#, "/phrase"),
        "a hidden string has too few characters; at least 9 wanted"
    );
}

#[test]
fn the_values_beside_a_secret_are_shown() {
    let cases = [
        (r#"{"user": "plain"}"#, "/user"),
        (r#"{"label": "plain"}"#, "/label"),
        (r#"{"pair": ["plain", 1]}"#, "/pair/0"),
        (r#"{"vault": {"name": "plain"}}"#, "/vault/name"),
    ];
    for (json, pointer) in cases {
        assert!(messages(json, pointer).contains("plain"), "{json}");
    }
}
