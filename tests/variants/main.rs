//! A variant is written as itself, and constructors supply the tags that a description fixes.

mod round_trip;

use std::fmt::Debug;

use schemabind::Contract;

schemabind_macros::import_schema!("tests/variants/schemabind.toml");

use api::*;
use choice::*;

/// The pointers at which every way of writing refuses `value`.
fn refused<T: Contract + serde::Serialize + Debug>(value: &T) -> Vec<String> {
    let error = value.to_json().unwrap_err();
    assert_eq!(value.validate().unwrap_err().to_string(), error.to_string());
    assert!(serde_json::to_string(value).is_err() && value.to_value().is_err());
    let violations = error.violations().iter();
    violations.map(|it| it.pointer.to_string()).collect()
}

fn json(value: impl Contract) -> String {
    value.to_json().unwrap()
}

#[test]
fn a_variant_with_the_tag_of_another_is_refused() {
    let mut chat = Chat::new("ops");
    chat.via = "hook".into();
    assert_eq!(refused(&Target::from(chat)), ["/via"]);

    let mut chat = lenient::Chat::new("ops");
    chat.via = "hook".into();
    assert_eq!(refused(&lenient::Target::from(chat)), ["/via"]);
}

#[test]
fn a_variant_outside_its_own_branch_is_refused() {
    let sizes = vec![Size::from(Small::new(1)), Size::from(Small::new(50))];
    assert_eq!(refused(&sizes), ["/1/n"]);
    assert_eq!(refused(&Job::new(JobKind::Now { run: 10 })), ["/run"]);
    assert_eq!(refused(&Label::from(Short::new("long"))), ["/text"]);
    let form = Form {
        loose: Some(Loose::Array(vec!["a".into()])),
        ..Form::new()
    };
    assert_eq!(refused(&form), ["/loose"]);
}

#[test]
fn a_value_that_fits_two_branches_of_an_any_of_is_written() {
    let named = Named {
        text: Some("abc".into()),
        ..Named::new()
    };
    assert_eq!(json(Label::from(named)), r#"{"text":"abc"}"#);
}

#[test]
fn constructors_supply_the_only_tag_of_a_struct() {
    let chat = r#"{"via":"chat","room":"ops"}"#;
    assert_eq!(json(Target::from(Chat::new("ops"))), chat);
    assert_eq!(json(Chat::builder().room("ops").build().unwrap()), chat);
    for hook in [
        Hook::new(),
        Hook::default(),
        Hook::builder().build().unwrap(),
    ] {
        assert_eq!(json(Target::from(hook)), r#"{"via":"hook"}"#);
    }
    // It does not declare the property.
    for mail in [Mail::new(), Mail::builder().build().unwrap()] {
        assert_eq!(json(Target::from(mail)), r#"{"via":"Mail"}"#);
    }
    // It has two tags.
    assert_eq!(json(Target::from(Call::new("video"))), r#"{"via":"video"}"#);
    // Reading supplies none.
    assert_eq!(json(Hook::from_json("{}").unwrap()), "{}");
}

#[test]
fn a_child_without_properties_is_a_struct_with_its_own_tag() {
    assert_eq!(json(Auth::from(Guest::new())), r#"{"kind":"Guest"}"#);
    assert_eq!(json(Auth::from(AuthBase::new())), r#"{"kind":"Auth"}"#);
    assert_eq!(json(Pet::from(Dog::new())), r#"{"type":"Dog"}"#);
}

#[test]
fn a_schema_that_wraps_a_union_has_its_type_and_checks() {
    for text in [
        "42",
        r#"{"via":"fax","owner":"a"}"#,
        r#"{"via":"chat","owner":"a"}"#,
    ] {
        assert!(NewTarget::from_json(text).is_err() && OwnedTarget::from_json(text).is_err());
    }
    let new = NewTarget::from_json(r#"{"via":"chat","room":"ops"}"#).unwrap();
    assert_eq!(*new, Target::from(Chat::new("ops")));
    assert!(OwnedTarget::from_json(r#"{"via":"hook"}"#).is_err());
    assert!(OwnedTarget::from_json(r#"{"via":"hook","owner":"a"}"#).is_ok());

    // Beside it, the branches and their descendants stay children.
    assert!(NewPet::from_json(r#"{"type":"Fish"}"#).is_err());
    let kitten = Kitten::from_json(r#"{"type":"Kitten","lives":9,"weeks":2}"#).unwrap();
    assert_eq!((kitten.lives, kitten.weeks), (Some(9), Some(2)));
}

#[test]
fn debug_hides_what_a_sibling_branch_calls_secret() {
    let text = r#"{"kind":"Guest","password":"S3CRET","options":{"realm":"north","pin":"S3CRET"}}"#;
    let auth = Auth::from_json(text).unwrap();
    let shown = format!("{auth:?}");
    assert!(
        shown.contains("north") && !shown.contains("S3CRET"),
        "{shown}"
    );
    assert_eq!(json(auth).matches("S3CRET").count(), 2);
}
