//! `Value`, `Map` and `Maybe`, against what they are modelled on.

use std::collections::{BTreeMap, HashMap, HashSet};

use fastrand::Rng;
use schemabind::{Contract, Map, Maybe, Number, Value, json, to_value};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Dot,
    Circle(f32),
    Line(u8, u8),
    Box { side: u128 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Drawing<'a> {
    name: &'a str,
    shapes: Vec<Shape>,
    layers: BTreeMap<i32, Option<bool>>,
    scale: Number,
    #[serde(flatten)]
    rest: BTreeMap<String, char>,
}

#[test]
fn any_serde_type_goes_to_a_value_and_back() {
    let drawing = Drawing {
        name: "plan",
        shapes: vec![
            Shape::Dot,
            Shape::Circle(0.1),
            Shape::Line(1, 2),
            Shape::Box { side: u128::MAX },
        ],
        layers: [(-1, None), (2, Some(true))].into(),
        scale: "0.12345678901234567890".parse().unwrap(),
        rest: [("x".to_owned(), 'é')].into(),
    };
    let value = to_value(&drawing).unwrap();
    assert_eq!(value.to_string(), serde_json::to_string(&drawing).unwrap());
    assert_eq!(Drawing::deserialize(&value).unwrap(), drawing);
    assert_eq!(
        Vec::<Shape>::deserialize(value["shapes"].clone()).unwrap(),
        drawing.shapes
    );
    assert_eq!(Value::from_value(&value).unwrap(), value);
}

#[test]
fn a_value_is_read_as_strictly_as_serde_json_reads() {
    assert!(u8::deserialize(json!("1")).is_err());
    assert!(u8::deserialize(json!(256)).is_err());
    assert!(u8::deserialize(json!(1.5)).is_err());
    assert!(String::deserialize(json!(1)).is_err());
    assert!(<(u8,)>::deserialize(json!([1, 2])).is_err());
    assert!(to_value(f64::NAN).is_err());
    let raw = serde_json::value::RawValue::from_string("[1.50]".to_owned()).unwrap();
    assert_eq!(to_value(raw).unwrap().to_string(), "[1.50]");
}

#[test]
fn a_value_is_looked_into_and_changed() {
    let key = String::from("a/b");
    let mut value = json!({key: [-1, {"c": null}, [], {},], "n": 2.5});
    assert!(value["a/b"][0] == -1 && value["n"] == 2.5 && value["x"][3].is_null());
    assert_eq!(value.pointer("/a~1b/1/c"), Some(&Value::Null));
    for bad in ["a~1b", "/a~1b/01", "/a~1b/+1", "/n/0"] {
        assert_eq!(value.pointer(bad), None, "{bad}");
    }
    value["new"]["deep"] = ["x"].into();
    assert_eq!(
        value
            .pointer_mut("/a~1b")
            .unwrap()
            .take()
            .as_array()
            .unwrap()
            .len(),
        4
    );
    assert_eq!(
        value.to_string(),
        r#"{"a/b":null,"n":2.5,"new":{"deep":["x"]}}"#
    );
    assert_eq!(format!("{value:#}"), value.to_json_pretty().unwrap());
    assert_eq!(
        Value::try_from(serde_json::Value::from(&value)).unwrap(),
        value
    );
}

#[test]
fn equal_values_have_one_hash() {
    let values = [
        r#"{"a":1,"b":[2]}"#,
        r#"{"b":[2.0],"a":1e0}"#,
        r#"{"a":[2],"b":1}"#,
    ];
    assert_eq!(
        HashSet::from(values.map(|text| text.parse::<Value>().unwrap())).len(),
        2
    );
}

#[test]
fn a_map_agrees_with_a_list_of_entries_at_every_size() {
    let mut rng = Rng::with_seed(4);
    let mut map = Map::new();
    let mut list: Vec<(String, u32)> = Vec::new();
    for round in 0..6_000 {
        let key = rng.u8(..80).to_string();
        let position = list.iter().position(|(known, _)| *known == key);
        // Growing and shrinking in turn crosses the size at which the map gets an index.
        let grows = rng.u8(..10) < if round / 500 % 2 == 0 { 8 } else { 2 };
        match position {
            Some(at) if grows => assert_eq!(
                map.insert(&key, round),
                Some(std::mem::replace(&mut list[at].1, round))
            ),
            None if grows => list.push((key.clone(), *map.entry(&key).or_insert(round))),
            _ if rng.bool() => assert_eq!(map.remove(&key), position.map(|at| list.remove(at).1)),
            _ => assert_eq!(
                map.swap_remove(&key),
                position.map(|at| list.swap_remove(at).1)
            ),
        }
        assert!(
            map.iter()
                .eq(list.iter().map(|(key, value)| (key.as_str(), value)))
        );
        assert!(list.iter().all(|(key, value)| map.get(key) == Some(value)));
    }
}

#[test]
fn a_map_converts_and_compares_without_its_order() {
    let map = Map::from([("b", 2), ("a", 1)]);
    let back = Map::from(HashMap::<String, i32>::from(map.clone()));
    assert!(back == map && back.keys().eq(["a", "b"]));
    assert_ne!(map, Map::from([("a", 2), ("b", 1)]));
}

#[test]
fn absent_and_null_stay_apart() {
    for maybe in [Maybe::Absent, Maybe::Null, Maybe::Value(1)] {
        assert_eq!(
            Maybe::<i32>::from(Option::<Option<i32>>::from(maybe)),
            maybe
        );
        assert_eq!(maybe.as_ref().copied().map(|n| n), maybe);
        assert_eq!(maybe.unwrap_or(1), *maybe.clone().get_or_insert(1));
    }
    assert_eq!(Maybe::Value(1).filter(|n| *n > 1), Maybe::Absent);
}

/// `Contract` has no method that would clash with a user's own.
#[test]
fn a_contract_bound_brings_no_machinery_into_scope() {
    trait Own {
        fn write(&self) -> u8 {
            7
        }
    }
    impl Own for Value {}
    fn both<T: Contract + Own>(json: &str) -> u8 {
        Vec::<T>::from_json(json).unwrap()[0].write()
    }
    assert_eq!(both::<Value>("[null]"), 7);
}
