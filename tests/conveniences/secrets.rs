//! `Debug` shows no value under `format: password` or `writeOnly`, and all the others.

use schemabind::Contract;

use crate::login::{Key, Login};

fn shown(json: &str) -> String {
    format!("{:?}", Login::from_json(json).unwrap())
}

#[test]
fn no_secret_is_shown_wherever_it_stands() {
    for member in [
        r#""phrase": "s3cret""#,
        r#""pin": 333"#,
        r#""codes": ["s3cret"]"#,
        r#""vault": {"a": "s3cret"}"#,
        r#""key": "s3cret""#,
        r#""hideout": {"city": "s3cret"}"#,
        r#""safe": {"city": "s3cret"}"#,
        r#""pair": [1, "s3cret"]"#,
        r#""either": "s3cret""#,
        r#""named": "s3cret""#,
        r#""mood": "s3cret-a""#,
        r#""proof": {"token": "s3cret"}"#,
        r#""x-token": ["s3cret"]"#,
    ] {
        let shown = shown(&format!("{{{member}}}"));
        assert!(!shown.contains('3'), "{member}: {shown}");
    }
}

#[test]
fn what_stands_beside_a_secret_is_shown() {
    for member in [
        r#""user": "42""#,
        r#""home": {"city": "42"}"#,
        r#""pair": [42, "s"]"#,
        r#""named": 42"#,
        r#""proof": {"badge": 42}"#,
        r#""proof": {"by": "42", "token": "s"}"#,
    ] {
        let shown = shown(&format!("{{{member}}}"));
        assert!(shown.contains("42"), "{member}: {shown}");
    }
}

#[test]
fn a_secret_stays_hidden_on_its_own_and_in_a_builder() {
    assert_eq!(
        format!("{:?}", Key::new("s3cret").unwrap()),
        "Key(<secret>)"
    );
    let builder = Login::builder().phrase("s3cret");
    assert_eq!(format!("{builder:?}"), "LoginBuilder { .. }");
}
