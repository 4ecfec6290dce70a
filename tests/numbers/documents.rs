//! Numbers in documents.

use schemabind::{Contract, Value};
use serde::Deserialize;

use crate::bill::Bill;
use crate::counts::Counts;
use crate::draft4::Old;
use crate::{refusal, round_trip};

#[test]
fn every_digit_is_written_back() {
    for json in [
        r#"{"amount":99999999999999.99}"#,
        r#"{"amount":19.90}"#,
        r#"{"other":[0.12345678901234567890123,340282366920938463463374607431768211455]}"#,
    ] {
        let bill: Bill = round_trip(json);
        assert_eq!(serde_json::to_string(&bill).unwrap(), json);
        let value = schemabind::to_value(&bill).unwrap();
        assert_eq!(Bill::from_value(&value).unwrap().to_json().unwrap(), json);
        assert_eq!(Bill::deserialize(value).unwrap().to_json().unwrap(), json);
    }
}

#[test]
fn a_verdict_uses_every_digit() {
    for (json, expected) in [
        (r#"{"share":100.000000000000001}"#, Some("maximum")),
        (r#"{"share":100.000000000000000}"#, None),
        (r#"{"cents":99999999999999999.99}"#, None),
        (r#"{"cents":99999999999999999.999}"#, Some("multipleOf")),
        (r#"{"count":4503599627370497.5}"#, Some("type")),
        (r#"{"count":1e-400}"#, Some("type")),
        (r#"{"count":9223372036854775807.0}"#, None),
        (r#"{"count":9223372036854775808}"#, Some("range")),
        (r#"{"count":1e300}"#, Some("range")),
    ] {
        assert_eq!(refusal::<Bill>(json), expected, "{json}");
    }
}

#[test]
fn an_integer_that_a_parser_may_have_rounded_is_refused() {
    assert!(
        serde_json::from_value::<Bill>(serde_json::json!({"count": 9007199254740995.0})).is_err()
    );
}

#[test]
fn an_integer_of_draft_4_has_one_verdict_on_every_way_in() {
    for (json, is_valid) in [
        ("[0]", true),
        ("[-0]", true),
        ("[1.0]", false),
        ("[1e0]", false),
        ("[0.0]", false),
    ] {
        let verdicts = [
            Old::from_json(json).is_ok(),
            serde_json::from_str::<Old>(json).is_ok(),
            Old::from_value(serde_json::from_str::<serde_json::Value>(json).unwrap()).is_ok(),
            Old::from_value(Value::from_json(json).unwrap()).is_ok(),
        ];
        assert_eq!(verdicts, [is_valid; 4], "{json}");
    }
}

#[test]
fn what_was_read_within_the_size_limit_can_be_written() {
    round_trip::<Counts>("[1e18,1e18,1e18,123]");
    let mut old: Old = round_trip("[1000000000,1000000]");
    old.push(1);
    assert_eq!(
        old.to_json().unwrap_err().violations()[0].keyword,
        "maxBytes"
    );
}

#[test]
fn a_list_of_a_generated_type_is_a_contract() {
    round_trip::<Vec<Bill>>(r#"[{"amount":1.50},{}]"#);
    assert_eq!(refusal::<Vec<Bill>>("{}"), Some("type"));
    let error = Vec::<Bill>::from_json(r#"[{"share":101},{},{"count":"x"}]"#).unwrap_err();
    let pointers: Vec<_> = error
        .violations()
        .iter()
        .map(|violation| &violation.pointer)
        .collect();
    assert_eq!(pointers, ["/0/share", "/2/count"]);
}

#[test]
fn serde_json_hands_over_every_digit() {
    let beyond = r#"{"share":100.000000000000000001}"#;
    let message = serde_json::from_str::<Bill>(beyond)
        .unwrap_err()
        .to_string();
    assert!(
        message.starts_with("/share: 100.000000000000000001 is greater"),
        "{message}"
    );

    #[derive(serde::Deserialize)]
    struct Outer {
        bills: Vec<Option<Bill>>,
        number: schemabind::Number,
    }
    let bill = r#"{"amount":123456789012345678901234567.890}"#;
    let text = format!(r#"{{"bills": [{bill}], "number": 0.10000000000000000001}}"#);
    let readings: [Outer; 3] = [
        serde_json::from_str(&text).unwrap(),
        serde_json::from_slice(text.as_bytes()).unwrap(),
        serde_json::from_reader(text.as_bytes()).unwrap(),
    ];
    for outer in readings {
        assert_eq!(outer.bills[0].as_ref().unwrap().to_json().unwrap(), bill);
        assert_eq!(outer.number.to_string(), "0.10000000000000000001");
    }
}

#[test]
fn what_serde_has_parsed_first_is_still_read() {
    #[derive(serde::Deserialize)]
    #[serde(tag = "type")]
    enum Tagged {
        Paid {
            bill: Bill,
            #[serde(flatten)]
            rest: Bill,
        },
    }
    let text = r#"{"type": "Paid", "bill": {"share": 1.5}, "count": 2}"#;
    let Tagged::Paid { bill, rest } = serde_json::from_str(text).unwrap();
    assert_eq!(bill.to_json().unwrap(), r#"{"share":1.5}"#);
    assert_eq!(rest.count, Some(2));
}
