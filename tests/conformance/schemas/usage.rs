//! What a program does with generated types.

use schemabind::{Contract, MAX_VIOLATIONS, Maybe};

use crate::generated::usage::*;

fn doc() -> Doc {
    Doc::new(Name::new("api").unwrap())
}

#[test]
fn defaults_come_from_accessors_and_are_never_written() {
    let mut doc = doc();
    assert_eq!(
        (
            doc.port_or_default(),
            doc.mode_or_default(),
            doc.host_or_default()
        ),
        (80, DocMode::Write, Some("localhost"))
    );
    assert_eq!(
        (
            doc.ratio_or_default().as_f64(),
            doc.tags_or_default()[0].as_str()
        ),
        (0.5, "web")
    );
    assert_eq!(doc.to_json().unwrap(), r#"{"name":"api"}"#);
    (doc.port, doc.host) = (Some(8080), Maybe::Null);
    assert_eq!((doc.port_or_default(), doc.host_or_default()), (8080, None));
}

#[test]
fn enums_and_checked_strings_convert_to_and_from_text() {
    assert_eq!(
        (
            "read".parse::<DocMode>().unwrap(),
            DocMode::Read.to_string()
        ),
        (DocMode::Read, "read".to_owned())
    );
    assert_eq!(
        ("2".parse::<DocLevel>().unwrap(), DocLevel::V3.as_i64()),
        (DocLevel::V2, 3)
    );
    assert_eq!(
        BooleanOrString::from("twice"),
        BooleanOrString::String("twice".to_owned())
    );
    assert_eq!(
        Name::new("API").unwrap_err().violations()[0].keyword,
        "pattern"
    );
}

#[test]
fn a_value_that_json_cannot_stand_for_is_not_written() {
    let refusal = |change: fn(&mut Doc)| {
        let mut doc = doc();
        change(&mut doc);
        assert!(serde_json::to_string(&doc).is_err());
        doc.to_json()
            .unwrap_err()
            .into_violations()
            .remove(0)
            .pointer
    };
    assert_eq!(refusal(|doc| doc.port = Some(0)), "/port");
    assert_eq!(
        refusal(|doc| _ = doc.extra.insert("port", 1.into())),
        "/port"
    );
    assert_eq!(
        refusal(|doc| doc.range = Some(DocRange(None, Some(1)))),
        "/range/0"
    );
}

#[test]
fn a_failed_union_reports_the_branch_that_its_tag_chose() {
    let error =
        Doc::from_json("{\"name\": \"api\",\n \"step\": {\"do\": \"wait\", \"seconds\": \"3\"}}")
            .unwrap_err();
    let [violation] = error.violations() else {
        panic!("{error}")
    };
    assert!(
        violation
            .to_string()
            .starts_with(r#"2:36: /step/seconds: expected an integer, found "3" [type at "#),
        "{error}"
    );
    assert!(
        violation
            .schema_location
            .ends_with("#/properties/step/oneOf/1/properties/seconds")
    );
}

#[test]
fn an_error_lists_violations_up_to_its_cap() {
    let error = Doc::from_json(format!(
        r#"{{"name": "api", "tags": [{}1]}}"#,
        "1,".repeat(10_000)
    ))
    .unwrap_err();
    assert_eq!(
        (error.violations().len(), error.is_truncated()),
        (MAX_VIOLATIONS, true)
    );
}
