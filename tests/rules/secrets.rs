//! No rule shows a secret.

use std::collections::BTreeSet;

use schemabind::Contract;

use crate::vault::{Known, Owner, Vault};

pub fn has_code(owner: &Owner) -> Result<(), &'static str> {
    owner.code.as_ref().map(drop).ok_or("has no code")
}

#[test]
fn every_kind_of_rule_hides_a_secret() {
    let document = r#"{"phrase": "hush-1", "again": "plain", "keys": ["hush-3", "hush-2", "hush-2"],
        "tokens": {"hush-5": "hush-6", "b": "hush-6"}, "users": [{"token": "hush-4"}, {"token": "hush-4"}]}"#;
    let error = Vault::from_json(document).unwrap_err();
    let broken: BTreeSet<_> = error.violations().iter().map(|one| one.keyword).collect();
    let all = [
        "sorted",
        "unique",
        "unique-by",
        "unique-values",
        "equals",
        "equals-back",
        "references",
        "bytes",
        "converts",
    ];
    assert_eq!(broken, BTreeSet::from(all));
    assert!(!format!("{error} {error:?}").contains("hush"), "{error}");
}

#[test]
fn so_does_a_rule_on_the_context() {
    let vault = Vault::from_json(r#"{"pin": 4321}"#).unwrap();
    let error = vault
        .validate_in(&Known::from_json(r#"{"pins": [8765]}"#).unwrap())
        .unwrap_err();
    let shown = error.to_string();
    assert_eq!(error.violations().len(), 2);
    assert!(
        !shown.contains("4321") && !shown.contains("8765"),
        "{shown}"
    );
}

#[test]
fn a_function_whose_type_has_secrets_of_its_own_uncovers_no_others() {
    let document = r#"{"owner": {"code": "c"}, "keys": ["hush", "hush"]}"#;
    let shown = Vault::from_json(document).unwrap_err().to_string();
    assert!(shown.contains("repeats item 0: a hidden string"), "{shown}");
    assert!(!shown.contains("hush"), "{shown}");
}
