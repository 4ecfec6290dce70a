//! YAML, TOML and JSON Lines.

use std::io::{self, Read};

use schemabind::documents::{Records, Syntax, YamlVersion, each_document};
use schemabind::private::{Binding, Limits};
use schemabind::{Contract, Error, Value};

/// The value as JSON, or the error.
fn shown(read: Result<Value, Error>) -> String {
    read.map_or_else(|error| error.to_string(), |value| value.to_string())
}

#[test]
fn yaml_numbers_keep_their_digits() {
    let text =
        "[19.90, +1., -.5e1, 007, 0x1F, 0o17, 99999999999999.99, 1_000, e1, +-1, 1.2.3, ., 0x, 1e]";
    let json =
        r#"[19.90,1.0,-0.5e1,7,31,15,99999999999999.99,"1_000","e1","+-1","1.2.3",".","0x","1e"]"#;
    assert_eq!(shown(Value::from_yaml(text)), json);
}

#[test]
fn toml_keeps_its_order_its_digits_and_its_dates() {
    let text = "z = +1_000.10\na.b = 0xff\nat = 2024-05-06 07:08:09Z\n[[list]]\nn = -7\ne = 1e06";
    let json =
        r#"{"z":1000.10,"a":{"b":255},"at":"2024-05-06T07:08:09Z","list":[{"n":-7,"e":1e6}]}"#;
    assert_eq!(shown(Value::from_toml(text)), json);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for text in ["é: |-\n  a\n  b\n", "é: 1\nb: .inf\n"] {
        assert_eq!(
            shown(Value::from_yaml(saved(text))),
            shown(Value::from_yaml(text))
        );
    }
    for text in ["\"é\" = \"\"\"a\nb\"\"\"\n", "a = 1\nb = nan\n"] {
        assert_eq!(
            shown(Value::from_toml(saved(text))),
            shown(Value::from_toml(text))
        );
    }
    let lines = |text: &str| {
        Value::from_json_lines(text.as_bytes())
            .map(shown)
            .collect::<Vec<_>>()
    };
    for text in ["1\n\n[\n2\n", "\n1"] {
        assert_eq!(lines(&saved(text)), lines(text));
    }
}

#[test]
fn what_json_cannot_hold_is_refused_at_its_place() {
    let deep = "[".repeat(100_000);
    for (text, expected) in [
        ("é: 1\nb: [x, .inf]", "2:8: /b/1: this number is not finite"),
        ("é: 1\né: 2", "2:4: /é: this key is repeated"),
        (
            "a: &a {k: 1, k: 2}\nb: {<<: *a}",
            "1:17: /a/k: this key is repeated",
        ),
        ("é: 1e999", "1:4: /é: this number is too large"),
        ("a: !Ref b", "1:9: /a: this value has a tag"),
        ("a: !!int b", "1:10: /a: this does not fit its tag"),
        (
            "a: 1\n---\nb: 2",
            "3:1: the text holds more than one document",
        ),
        ("a: {[1]: 2}", "1:4: /a: a key must be text"),
        ("a: {<<: 1}", "1:9: `<<` merges only mappings"),
        ("a: b: c", "1:5: this is not YAML"),
        (&deep, "1:"),
    ] {
        let message = shown(Value::from_yaml(text));
        assert!(message.starts_with(expected), "{expected} / {message}");
    }
    assert!(shown(Value::from_yaml(b"\xff\xfea\0")).contains("UTF-16"));
    assert!(shown(Value::from_toml("a = 1\na = 2")).starts_with("2:1: this is not TOML"));
    assert!(Value::from_toml(format!("a = {deep}")).is_err());
    assert!(Value::from_toml(format!("{}a = 1", "a.".repeat(100_000))).is_err());
}

#[test]
fn aliases_are_bounded_in_size_and_depth() {
    let chain = |links: usize, link: fn(usize) -> String| {
        let lines: String = (1..links)
            .map(|n| format!("- &a{n} {}\n", link(n - 1)))
            .collect();
        shown(Value::from_yaml(format!("- &a0 x\n{lines}")))
    };
    assert!(chain(64, |n| format!("[*a{n}, *a{n}]")).contains("expand to more than 4 MiB"));
    assert!(chain(100, |n| format!("[[[[*a{n}]]]]")).contains("more than 128 levels"));
    let merges: String = (1..200)
        .map(|n| format!("- &a{n} {{<<: *a{}}}\n", n - 1))
        .collect();
    assert!(
        shown(Value::from_yaml(format!("- &a0 {{}}\n{merges}"))).contains("more than 128 levels")
    );
}

#[test]
fn own_keys_win_over_merged_ones_and_earlier_merges_over_later() {
    for (text, json) in [
        (
            "{<<: &m {a: 1, b: 1}, b: 2, c: *m}",
            r#"{"b":2,"c":{"a":1,"b":1},"a":1}"#,
        ),
        (
            "[&x {a: 1}, &y {a: 2, b: [2]}, {<<: [*x, *y]}]",
            r#"[{"a":1},{"a":2,"b":[2]},{"a":1,"b":[2]}]"#,
        ),
        (
            "[&x {<<: {a: 1, b: 1}, b: 2}, {<<: *x, a: {b: 3}}]",
            r#"[{"b":2,"a":1},{"a":{"b":3},"b":2}]"#,
        ),
        (
            "[&k key, {*k : &v [&i 1], '<<': *v}, *i]",
            r#"["key",{"key":[1],"<<":[1]},1]"#,
        ),
    ] {
        assert_eq!(shown(Value::from_yaml(text)), json);
    }
}

#[test]
fn in_a_manifest_a_merge_wins_over_the_keys_before_it() {
    for (text, json) in [
        (
            "{a: 1, b: 1, <<: {b: 2, c: 2}, c: 3}",
            r#"{"c":3,"b":2,"a":1}"#,
        ),
        ("{<<: {a: 1}, a: 2, <<: {a: 3}}", r#"{"a":3}"#),
        ("{a: 1, <<: [{a: 2}, {a: 3}]}", r#"{"a":2}"#),
        ("[&x {a: 1, <<: {a: 2}}, {<<: *x}]", r#"[{"a":2},{"a":2}]"#),
    ] {
        assert_eq!(stream(text, YamlVersion::V1_1), [json]);
    }
}

#[test]
fn an_empty_text_is_null_but_no_manifest() {
    for text in ["", "# nothing\n---\n"] {
        assert_eq!(shown(Value::from_yaml(text)), "null");
        assert_eq!(stream(text, YamlVersion::V1_2), ["null"]);
        assert!(stream(text, YamlVersion::V1_1).is_empty());
    }
}

#[test]
fn no_message_of_a_parser_quotes_the_text() {
    const STARTS: [&str; 16] = [
        "!", "!!", "!x!", "!<", "*", "&", "@", "`", "%", "\"\\", "\"", "|", "[", "0x", "1979-", "-",
    ];
    for start in STARTS {
        let value = format!("{start}§3CRET§");
        let errors = [
            Value::from_yaml(format!("password: {value}")).err(),
            Value::from_toml(format!("password = {value}")).err(),
            Value::from_json(format!("{{\"password\": {value}}}")).err(),
        ];
        for message in errors.iter().flatten().map(Error::to_string) {
            assert!(
                !message.contains(['§', '@']) && !message.contains("3CRET"),
                "{message}"
            );
        }
        assert!(errors[2].is_some());
    }
}

/// Each document of a YAML stream, or the position of its error.
fn stream(text: &str, yaml: YamlVersion) -> Vec<String> {
    let binding = Binding {
        yaml,
        ..Value::BINDING
    };
    let mut found = Vec::new();
    each_document(text.as_bytes(), Syntax::Yaml, &binding, &mut |root| {
        let shown = shown(root.map(|root| root.read()));
        found.extend(shown.split(": ").next().map(str::to_owned));
    });
    found
}

#[test]
fn each_document_of_a_stream_has_its_own_lines() {
    let text = "---\n---\na: 1\n--- null\n---\n# note\nb: .nan\n--- [.inf]\n---\n";
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(
            stream(&text.replace('\n', line_end), YamlVersion::V1_2),
            [r#"{"a":1}"#, "null", "7:4", "8:6"]
        );
    }
}

#[test]
fn the_versions_of_yaml_differ_in_booleans_and_integers() {
    for (text, in_1_1, in_1_2) in [
        (
            "[yes, Off, N, oN, 'no']",
            r#"[true,false,false,"oN","no"]"#,
            r#"["yes","Off","N","oN","no"]"#,
        ),
        (
            "[0644, -010, 089, 0, 00.5]",
            "[420,-8,89,0,0.5]",
            "[644,-10,89,0,0.5]",
        ),
        (
            "[0b11, -0x1F, 0X1f, 0o17]",
            "[3,-31,31,15]",
            r#"["0b11","-0x1F","0X1f",15]"#,
        ),
        (
            "[1_000, 1_0.5, _1, 1_a]",
            r#"[1000,10.5,"_1","1_a"]"#,
            r#"["1_000","1_0.5","_1","1_a"]"#,
        ),
        (
            "[-.5, ~, 2024-05-06, '0644']",
            r#"[-0.5,null,"2024-05-06","0644"]"#,
            r#"[-0.5,null,"2024-05-06","0644"]"#,
        ),
    ] {
        assert_eq!(stream(text, YamlVersion::V1_1), [in_1_1]);
        assert_eq!(stream(text, YamlVersion::V1_2), [in_1_2]);
    }
}

#[test]
fn a_bad_line_does_not_hide_the_next() {
    let text = b"1\n\n  \n[1,\n\"\xff\"\n{\"a\": 2}";
    let read: Vec<_> = Value::from_json_lines(&text[..]).map(shown).collect();
    assert!(
        read[1].starts_with("4:3: ") && read[2].starts_with("5:2: "),
        "{read:?}"
    );
    assert_eq!((read.len(), &*read[0], &*read[3]), (4, "1", r#"{"a":2}"#));
}

#[test]
fn a_long_line_is_refused_without_being_held() {
    let limits = Limits {
        max_bytes: 4,
        ..Limits::DEFAULT
    };
    let mut records = Records::new(&b"1234\r\n12345\n123456\n1234567890\n12"[..], limits);
    let next = || {
        Some(
            records
                .next_record()?
                .map(|record| record.line)
                .map_err(|error| error.violations()[0].position.unwrap().line),
        )
    };
    assert_eq!(
        std::iter::from_fn(next).collect::<Vec<_>>(),
        [Ok(1), Err(2), Err(3), Err(4), Ok(5)]
    );
    assert!(
        Records::new(io::repeat(b'1'), limits)
            .next_record()
            .unwrap()
            .is_err()
    );
}

#[test]
fn a_failed_read_ends_the_records() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    let read: Vec<_> = Value::from_json_lines(b"1\n2".chain(Broken)).collect();
    assert!(matches!(&read[..], [Ok(_), Err(error)] if error.io_error().is_some()));
}
