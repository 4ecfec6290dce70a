//! Numbers in schemas.

use schemabind_codegen::Generator;

use crate::constants::Constants;
use crate::{refusal, round_trip};

#[test]
fn constants_and_bounds_keep_every_digit() {
    for (json, expected) in [
        (r#"{"serial":18446744073709551617}"#, None),
        (r#"{"serial":18446744073709552000}"#, Some("const")),
        (r#"{"rate":0.10000000000000000001}"#, None),
        (r#"{"rate":0.1}"#, None),
        (r#"{"rate":0.10000000000000000002}"#, Some("enum")),
        (r#"{"tiny":2e-400}"#, None),
        (r#"{"tiny":1e-400}"#, Some("exclusiveMinimum")),
        (r#"{"step":0.30000000000000000003}"#, None),
        (r#"{"step":0.3}"#, Some("multipleOf")),
        (r#"{"offset":-1}"#, None),
    ] {
        assert_eq!(refusal::<Constants>(json), expected, "{json}");
        if expected.is_none() {
            round_trip::<Constants>(json);
        }
    }
    assert_eq!(
        Constants::default().fee_or_default().to_string(),
        "99999999999999.90"
    );
}

#[test]
fn a_bound_may_have_more_digits_than_a_document() {
    let verdict = |numeral: String| refusal::<Constants>(&format!(r#"{{"third":{numeral}}}"#));
    assert_eq!(verdict(format!("-0.{}", "3".repeat(39))), None);
    assert_eq!(verdict(format!("-0.{}4", "3".repeat(38))), Some("minimum"));
    assert_eq!(verdict(format!("0.{}", "6".repeat(38))), None);
    assert_eq!(
        verdict(format!("0.{}7", "6".repeat(37))),
        Some("exclusiveMaximum")
    );
}

#[test]
fn a_constant_that_would_be_rounded_is_an_error() {
    let long = "7".repeat(50);
    for keyword in [
        format!(r#""const": {long}"#),
        format!(r#""enum": [{long}]"#),
        format!(r#""multipleOf": {long}"#),
    ] {
        let schema = format!("{{{keyword}}}");
        let generated =
            Generator::for_schema("a.json").generate_from(&[("a.json", schema.as_str())]);
        let message = generated.err().unwrap().to_string();
        assert!(message.contains("38 significant digits"), "{message}");
    }
}
