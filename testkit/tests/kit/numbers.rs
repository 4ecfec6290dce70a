//! Numbers that a double cannot hold.

use schemabind::{Contract, Number, Value};
use schemabind_testkit::{Comparison, Sampler, Schema, Verdict};

fn schema(text: &str) -> Schema {
    Schema::from_value(&Value::from_json(text).unwrap()).unwrap()
}

fn number(text: &str) -> Number {
    text.parse().unwrap()
}

#[test]
fn bounds_that_round_to_one_double_are_told_apart() {
    for (lower, higher) in [
        ("100", "100.000000000000000001"),
        ("99999999999999.98", "99999999999999.99"),
        ("0", "1e-400"),
        (
            "340282366920938463463374607431768211454",
            "340282366920938463463374607431768211455",
        ),
        ("-1000000000000000000000000000001", "-1e30"),
    ] {
        let [tight, loose] = [lower, higher].map(|it| schema(&format!(r#"{{"maximum": {it}}}"#)));
        assert_eq!(
            Comparison::new(&tight, &loose).documents()[0].verdict,
            Verdict::Compatible
        );
        let findings = Comparison::new(&loose, &tight).documents();
        assert_eq!(findings.len(), 1, "{findings:?}");
        let witness = findings[0].witness.as_ref().and_then(Value::as_number);
        assert!(
            witness > Some(number(lower)) && witness <= Some(number(higher)),
            "{findings:?}"
        );
    }
}

#[test]
fn samples_keep_every_digit() {
    let constant = "12345678901234567890.123456789";
    let samples = Sampler::new(&schema(&format!(r#"{{"const": {constant}}}"#))).valid(2);
    assert_eq!(
        Vec::from_iter(samples.iter().map(Value::to_string)),
        [constant]
    );

    let sampler = Sampler::new(&schema(
        r#"{"type": "integer", "minimum": 100000000000000000000000001}"#,
    ));
    let least = number("100000000000000000000000001");
    let valid = sampler.valid(10);
    assert!(
        valid.len() == 10 && valid.iter().all(|it| it.as_number() >= Some(least)),
        "{valid:?}"
    );
    let misses = sampler.near_misses(50);
    assert!(
        misses
            .iter()
            .any(|it| it.document.as_number() == Some(number("1e26")))
    );
}
