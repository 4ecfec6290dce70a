//! Fields of the user's own types.

use std::cell::Cell;

use schemabind::Contract;
use serde::{Deserialize, Deserializer, Serialize};

use crate::meter::Meter;
use crate::{refusal, round_trip};

#[test]
fn they_get_the_digits_and_give_them_back() {
    let meter: Meter = round_trip(concat!(
        r#"{"price":1234567890.123456789,"quote":"19.90","history":[19.90,1,0.30000000000000000001],"#,
        r#""total":58750000000000000000001,"ratio":0.1,"weight":2,"id":"9007199254740993","photo":"aGk="}"#
    ));
    assert_eq!(meter.price.unwrap().to_string(), "1234567890.123456789");
    assert_eq!(meter.total, Some(58750000000000000000001));
    assert_eq!(meter.id, Some(9007199254740993));
    assert_eq!(meter.photo.unwrap().as_slice(), b"hi");
}

#[test]
fn they_stand_in_maps_and_beside_null() {
    round_trip::<Meter>(r#"{"tariffs":{"day":0.30,"night":null},"limit":null}"#);
    round_trip::<Meter>(r#"{"limit":"18446744073709551615"}"#);
}

#[test]
fn a_type_that_takes_any_value_gets_a_number_as_a_number() {
    let meter: Meter = round_trip(r#"{"raw":[0.5,"0.5"]}"#);
    assert_eq!(meter.raw, Some(serde_json::json!([0.5, "0.5"])));
}

#[test]
fn what_does_not_fit_is_refused_without_a_type_path() {
    for json in [
        r#"{"id":"x"}"#,
        r#"{"id":"007"}"#,
        r#"{"id":"1.0"}"#,
        r#"{"total":-1}"#,
        r#"{"ratio":-1e39}"#,
        r#"{"photo":"aGk"}"#,
    ] {
        assert_eq!(refusal::<Meter>(json), Some("x-rust-type"), "{json}");
        assert!(
            !Meter::from_json(json)
                .unwrap_err()
                .to_string()
                .contains("::")
        );
    }
    let meter = Meter {
        weight: Some(f64::NAN),
        ..Meter::default()
    };
    assert_eq!(
        meter.to_json().unwrap_err().violations()[0].pointer,
        "/weight"
    );
}

thread_local! {
    static CONVERSIONS: Cell<usize> = const { Cell::new(0) };
}

/// A string that counts how often one is made.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Counted(String);

impl<'de> Deserialize<'de> for Counted {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        CONVERSIONS.set(CONVERSIONS.get() + 1);
        String::deserialize(deserializer).map(Self)
    }
}

#[test]
fn each_value_is_converted_once() {
    let meter = Meter::from_json(r#"{"visits":["a","b","c"]}"#).unwrap();
    assert_eq!(CONVERSIONS.get(), 3);
    assert_eq!(
        meter.visits.unwrap(),
        ["a", "b", "c"].map(|text| Counted(text.into()))
    );
}

/// A float beside a decimal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dial {
    angle: f64,
    price: rust_decimal::Decimal,
}

#[test]
fn only_floats_round() {
    const LONG: &str = "0.12345678901234567890123456789012345";
    for json in [
        format!(r#"{{"price":{LONG}}}"#),
        format!(r#"{{"quote":"{LONG}"}}"#),
        format!(r#"{{"quote":"+{LONG}67890"}}"#),
        format!(r#"{{"history":[1,{LONG}]}}"#),
        format!(r#"{{"tariffs":{{"day":{LONG}}}}}"#),
        format!(r#"{{"raw":[{LONG}]}}"#),
        r#"{"dial":{"angle":0.5,"price":0.10000000000000000000000000000000001}}"#.to_owned(),
    ] {
        assert_eq!(refusal::<Meter>(&json), Some("x-rust-type"), "{json}");
    }
    let json = format!(
        r#"{{"weight":{LONG},"dial":{{"angle":{LONG},"price":1.500000000000000000000000000000000}}}}"#
    );
    assert_eq!(
        Meter::from_json(json).unwrap().weight,
        Some(0.12345678901234568)
    );
}

#[test]
fn a_value_that_rounding_makes_invalid_is_refused_when_it_is_read() {
    for (json, pointer) in [
        (r#"{"level":0.99999999999999999999}"#, "/level"),
        (r#"{"level":0.999999999999999999}"#, "/level"),
        (r#"{"gain":1.00000001}"#, "/gain"),
        (r#"{"levels":[0.1,0.10000000000000000001]}"#, "/levels"),
    ] {
        for error in [
            Meter::from_json(json).unwrap_err(),
            Meter::check_json(json).unwrap_err(),
        ] {
            let violation = &error.violations()[0];
            assert_eq!(violation.keyword, "range", "{error}");
            assert!(
                violation.pointer.starts_with(pointer) && violation.position.is_some(),
                "{error}"
            );
        }
    }
    let meter = Meter::from_json(r#"{"level":0.99999999999999990001}"#).unwrap();
    assert_eq!(meter.to_json().unwrap(), r#"{"level":0.9999999999999999}"#);
}

#[test]
fn nothing_is_written_that_could_not_be_read() {
    let with = |key: &str| {
        let mut meter = Meter::default();
        meter
            .extra
            .insert(key, "1e30".parse::<schemabind::Value>().unwrap());
        meter
    };
    let meter = with("count-a");
    for error in [
        meter.to_json().err(),
        meter.to_json_pretty().err(),
        meter.validate().err(),
    ] {
        assert_eq!(error.unwrap().violations()[0].pointer, "/count-a");
    }
    assert!(serde_json::to_string(&meter).is_err());
    assert_eq!(with("other").to_json().unwrap(), r#"{"other":1e30}"#);
}

/// Writing takes this for granted, and reading does not write a short number again to compare it.
#[test]
fn a_decimal_keeps_every_digit_of_a_short_number() {
    let random = &mut fastrand::Rng::with_seed(0);
    for round in 0..2000 {
        let digits = [i64::MAX, i64::MIN, random.i64(..) >> random.u32(..64)][round % 3];
        let price = rust_decimal::Decimal::new(digits, random.u32(..=18));
        let meter: Meter = round_trip(&format!(r#"{{"price":{price},"quote":"{price}"}}"#));
        assert_eq!((meter.price, meter.quote), (Some(price), Some(price)));
    }
}
