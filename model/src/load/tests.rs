use std::path::Path;

use crate::{Value, json};

use super::parse_file;
use crate::report::Report;

/// The value of a file, or else the diagnostics; warnings count too.
fn load(name: &str, text: impl AsRef<[u8]>) -> Result<Value, String> {
    let mut report = Report::default();
    let json = parse_file(Path::new(name), text.as_ref().to_vec(), None, &mut report);
    match json.map_err(|diagnostic| report.push(diagnostic)) {
        Ok(json) if report.diagnostics().is_empty() => Ok(json.to_value()),
        _ => Err(report.render(false)),
    }
}

#[test]
fn yaml_scalars_follow_the_core_schema() {
    for (text, value) in [
        ("~", json!(null)),
        ("", json!(null)),
        ("True", json!(true)),
        ("no", json!("no")),
        ("'true'", json!("true")),
        ("!!str 1", json!("1")),
        ("! 1", json!("1")),
        ("!!int '1'", json!(1)),
        ("+12", json!(12)),
        ("012", json!(12)),
        ("0x1F", json!(31)),
        ("0o17", json!(15)),
        ("0x", json!("0x")),
        ("18446744073709551615", json!(u64::MAX)),
        ("-9223372036854775808", json!(i64::MIN)),
        ("1.0", json!(1)),
        ("-.5e1", json!(-5)),
        ("1.2.3", json!("1.2.3")),
        ("1_000", json!("1_000")),
        ("-inf", json!("-inf")),
        ("nan", json!("nan")),
        ("2024-01-02", json!("2024-01-02")),
        (">\n  a\n  b\n", json!("a b\n")),
    ] {
        assert_eq!(
            load("a.yaml", format!("x: {text}")),
            Ok(json!({"x": value})),
            "{text}"
        );
    }
}

#[test]
fn yaml_keys_are_text_and_own_keys_beat_merged_ones() {
    let text =
        "base: &base {a: 1, b: 2}\n200: {b: 3, <<: [*base, {a: 9, c: 4}]}\n1.0: {'<<': x}\n---\n";
    let value =
        json!({"base": {"a": 1, "b": 2}, "200": {"a": 1, "b": 3, "c": 4}, "1.0": {"<<": "x"}});
    assert_eq!(load("a.YML", text), Ok(value));
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    for (name, text) in [
        ("a.json", "{\n\"é\": \"a\\nb\"\n}\n"),
        ("a.yaml", "é: |-\n  a\n  b\n"),
        ("a.toml", "\"é\" = \"a\\nb\"\n"),
    ] {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(load(name, saved), Ok(json!({"é": "a\nb"})), "{name}");
    }
}

#[test]
fn faults_name_their_cause_and_place() {
    for (name, text, cause, place) in [
        ("a.yaml", "é: [1\nb: 2", "this is not YAML", "a.yaml:2:"),
        ("a.yaml", "é: 1\né: 2", "this key is repeated", "a.yaml:2:1"),
        (
            "a.yaml",
            "é: .inf",
            "a value that JSON can hold",
            "a.yaml:1:4",
        ),
        (
            "a.yaml",
            "a: 1e999",
            "within the range of a double",
            "a.yaml:1:4",
        ),
        ("a.yaml", "a: !Ref b", "YAML tags", "a.yaml:1:"),
        ("a.yaml", "[a]: 1", "a key must be text", "a.yaml:1:1"),
        (
            "a.yaml",
            "a: &a [*a]",
            "inside its own anchor",
            "a.yaml:1:8",
        ),
        ("a.yaml", "<<: 1", "merges only mappings", "a.yaml:1:5"),
        (
            "a.yaml",
            "a: 1\n---\nb: 2",
            "more than one YAML document",
            "a.yaml:3:1",
        ),
        ("a.yaml", "# nothing", "the file is empty", "a.yaml:1:1"),
        (
            "a.json",
            "{\"é\": 1,\n\"é\": 2}",
            "this key is repeated",
            "a.json:2:1",
        ),
        ("a.json", "{\"é\": 1 2}", "this is not JSON", "a.json:1:"),
        ("a.toml", "a = 1\na = 2", "this is not TOML", "a.toml:2:1"),
    ] {
        let shown = load(name, text).unwrap_err();
        assert!(
            shown.contains(cause) && shown.contains(place),
            "{text}\n{shown}"
        );
    }
    assert!(
        load("a.json", b"\xff\xfe{\0}\0")
            .unwrap_err()
            .contains("not UTF-8")
    );
}

#[test]
fn a_fault_in_a_minified_file_has_its_column() {
    let shown = load("a.json", format!("\n[\"{}\", oops]", "é".repeat(9000))).unwrap_err();
    assert!(
        shown.contains("a.json:2:9006") && shown.contains("oops") && shown.len() < 1000,
        "{shown}"
    );
}

#[test]
fn yaml_aliases_are_bounded_in_size_and_depth() {
    let chain = |links: usize, link: fn(usize) -> String| {
        let lines = (1..links).map(|n| format!("- &a{n} {}\n", link(n - 1)));
        load(
            "a.yaml",
            "- &a0 x\n".to_owned() + &lines.collect::<String>(),
        )
        .unwrap_err()
    };
    assert!(chain(64, |n| format!("[*a{n}, *a{n}]")).contains("expand to more than 4 MiB"));
    assert!(chain(100, |n| format!("[[[[[[[[*a{n}]]]]]]]]")).contains("more than 512 levels"));
}
