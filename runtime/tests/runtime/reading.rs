//! JSON text, as `Value` reads it.

use fastrand::Rng;
use schemabind::{Contract, Position, Value};

const PIECES: [&str; 34] = [
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "\"",
    "\\",
    " ",
    "\n",
    "\t",
    "\u{1}",
    "0",
    "1",
    "-",
    "+",
    ".",
    "e",
    "E",
    "true",
    "nul",
    "null",
    "é",
    "\\u00e9",
    "\\ud83d\\ude00",
    "\\ud83d",
    "\\n",
    "\\x",
    "\"k\":",
    "1e400",
    "-0",
    "9223372036854775808",
    "sixteen bytes ok",
    "\0",
];

const SEEDS: [&str; 5] = [
    r#"{"a key of exactly thirty-two byte":false,"a key of one byte more than that one":0.5,"k" : "and a value that is longer than the fifty-six bytes which one load sees"}"#,
    r#"{"a":{"b":[true,false],"a":null},"b":-12,"":1E2}"#,
    r#"{"name": "a string of more than sixteen bytes", "list": [1, -2.5e3, true, null, {"in": []}], "é\n": "\"\\/"}"#,
    "[\n        0.1,\n        [[], {}],\r\n\t\"\",\n        18446744073709551615\n]",
    r#""text""#,
];

fn mutated(rng: &mut Rng) -> String {
    let mut text = SEEDS[rng.usize(..SEEDS.len())].to_owned();
    for _ in 0..rng.u32(1..3) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + rng.usize(..3));
        text.replace_range(
            start..end,
            if rng.bool() {
                PIECES[rng.usize(..PIECES.len())]
            } else {
                ""
            },
        );
    }
    text
}

/// serde_json reads `-0` as a double.
fn same(a: &serde_json::Value, b: &serde_json::Value) -> bool {
    Value::from_value(a).unwrap() == Value::from_value(b).unwrap()
}

#[test]
fn it_agrees_with_serde_json_on_damaged_text() {
    let mut rng = Rng::with_seed(7);
    let mut accepted = 0;
    for _ in 0..30_000 {
        let text = mutated(&mut rng);
        match (
            Value::from_json(&text),
            serde_json::from_str::<serde_json::Value>(&text),
        ) {
            (Ok(ours), Ok(theirs)) => {
                assert!(
                    same(
                        &serde_json::from_str(&ours.to_json().unwrap()).unwrap(),
                        &theirs
                    ),
                    "{text}"
                );
                accepted += 1;
            }
            (Err(error), Ok(_)) => assert!(
                ["repeated", "would be rounded"]
                    .iter()
                    .any(|cause| error.to_string().contains(cause)),
                "{text}: {error}"
            ),
            (Ok(_), Err(error)) => panic!("{text}: {error}"),
            (Err(error), Err(_)) => assert!(
                error.violations()[0].position.is_some() || text.is_empty(),
                "{text}"
            ),
        }
    }
    assert!(accepted > 5_000, "{accepted}");
}

#[test]
fn strings_and_keys_of_any_length_are_read_at_any_distance_from_the_end() {
    for len in 0..140 {
        for last in ["", "é", "\\n", "\\u00e9"] {
            let text = format!("{}{last}", "x".repeat(len));
            for padding in [0, 1, 7, 31, 32, 33, 40] {
                let json = format!(r#"{{"{text}":"{text}","z":1}}{}"#, " ".repeat(padding));
                let expected: serde_json::Value = serde_json::from_str(&json).unwrap();
                assert_eq!(
                    Value::from_json(&json).unwrap().to_value().unwrap(),
                    expected
                );
                assert!(Value::from_json(&json[..json.rfind('}').unwrap()]).is_err());
                assert!(Value::from_json(json.replace("\"z\"", &format!("\"{text}\""))).is_err());
            }
        }
    }
}

#[test]
fn as_f64_is_the_nearest_double() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..20_000 {
        let mut digits = |most| {
            (0..rng.usize(1..most))
                .map(|_| rng.digit(10))
                .collect::<String>()
        };
        let whole = digits(16);
        let fraction = digits(23);
        let text = format!("1{whole}.{fraction}e{}", rng.i32(-360..280));
        let read = Value::from_json(&text).unwrap().as_number().unwrap();
        assert_eq!(
            read.as_f64().to_bits(),
            text.parse::<f64>().unwrap().to_bits(),
            "{text}"
        );
    }
}

#[test]
fn an_escape_is_found_at_any_place_in_a_string_of_any_length() {
    for len in 0..50 {
        for (at, special) in
            (0..=len).flat_map(|at| ['"', '\\', '\u{1f}', ',', 'é'].map(|special| (at, special)))
        {
            let mut text = "x".repeat(len);
            text.insert(at, special);
            let value = serde_json::json!([{&text: [&text], "z": {}}, &text]);
            assert_eq!(
                Value::from_value(&value).unwrap().to_json().unwrap(),
                value.to_string()
            );
        }
    }
}

#[test]
fn compact_text_is_what_serde_json_writes() {
    let text: String = (0..=0x80)
        .chain([0x2028, 0x1f600])
        .filter_map(char::from_u32)
        .collect();
    let value =
        serde_json::json!({&text: [text, 1, -1, u64::MAX, 1.0, 1e21, 2.5e-9, null, true, [], {}]});
    assert_eq!(
        Value::from_value(&value).unwrap().to_json().unwrap(),
        value.to_string()
    );
}

#[test]
fn a_repeated_key_is_found_in_objects_of_any_size() {
    for size in [1, 5, 40, 5_000] {
        let members: String = (0..size)
            .map(|number| format!(r#""k{number}": {{"k0": 0}}, "#))
            .collect();
        assert!(Value::from_json(format!(r#"{{{members} "last": 0}}"#)).is_ok());
        let error = Value::from_json(format!("[{{{members}\n \"\\u006b0\": 0}}]")).unwrap_err();
        let violation = &error.violations()[0];
        assert_eq!(
            (&*violation.pointer, violation.position),
            (
                "/0/k0",
                Some(Position {
                    line: 2,
                    column: 13
                })
            )
        );
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| Value::from_json("[".repeat(depth) + &"]".repeat(depth));
    assert!(nested(128).is_ok());
    assert_eq!(
        nested(1_000_000).unwrap_err().violations()[0].keyword,
        "maxDepth"
    );
    let built = (0..129).fold(Value::Null, |inner, _| Value::Array(vec![inner]));
    assert_eq!(
        built.to_json().unwrap_err().violations()[0].keyword,
        "maxDepth"
    );
}

#[test]
fn text_that_is_not_utf8_is_refused_with_its_place() {
    let error = Value::from_json(b"{\n\"a\": \"\xff\"}").unwrap_err();
    assert_eq!(error.to_string(), "2:7: the text is not UTF-8 [json]");
}

#[test]
fn what_javascript_allows_is_named() {
    for (text, expected) in [
        ("// note\n{}", "1:1: the text is not JSON: comments"),
        (
            "{\"a\": 1, /* b */ \"c\": 2}",
            "1:10: the text is not JSON: comments",
        ),
        ("[1 // one\n]", "1:4: the text is not JSON: comments"),
        ("{} // end", "1:4: the text is not JSON: comments"),
        ("[1,\r\n]", "1:3: the text is not JSON: trailing commas"),
        ("{\"é\": 1, }", "1:8: the text is not JSON: trailing commas"),
    ] {
        let message = Value::from_json(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text}: {message}");
    }
    let utf_16 = Value::check_json(b"\xff\xfe1\0").unwrap_err();
    assert!(utf_16.to_string().contains("UTF-16"), "{utf_16}");
}
