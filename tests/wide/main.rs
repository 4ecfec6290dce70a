//! Types with hundreds of fields or variants, whose standard traits are not derived.

use schemabind::Contract;
use serde_json::{Value, json};

schemabind_macros::import_schema!("tests/wide/wide.schema.yaml");

#[test]
fn a_wide_struct_reads_compares_prints_and_clones_every_field() {
    let members = (0..300).map(|number| (format!("p{number}"), json!(number.to_string())));
    let document = Value::Object(members.collect());
    let full = Full::from_json(document.to_string()).unwrap();
    assert_eq!((&*full.p0, &*full.p256, &*full.p299), ("0", "256", "299"));

    let mut copy = full.clone();
    assert_eq!(serde_json::to_value(&copy).unwrap(), document);
    assert_eq!(copy, full);
    copy.p299.clear();
    assert_ne!(copy, full);

    let shown = format!("{copy:?}");
    assert!(shown.starts_with(r#"Full { p0: "0", p1: "1", "#), "{shown}");
    assert!(shown.ends_with(r#"p299: "", extra: {} }"#), "{shown}");
    assert_eq!(Fields::default().to_json().unwrap(), "{}");
}

#[test]
fn a_wide_enum_prints_and_writes_each_variant() {
    assert_eq!(format!("{:?}", Word::P299), "P299");
    let words = [OpenWord::P299, "q".parse().unwrap()];
    assert_eq!(format!("{words:?}"), r#"[P299, Other("q")]"#);
    assert_eq!(words.each_ref().map(OpenWord::as_str), ["p299", "q"]);
    assert_eq!(json!(words), json!(["p299", "q"]));
}

#[test]
fn a_wide_struct_at_the_deepest_nesting_needs_no_large_stack() {
    let ways = [
        (r#"{"next":"#, "}", 127),
        (r#"{"maybe":"#, "}", 127),
        (r#"{"either":"#, "}", 127),
        (r#"{"list":["#, "]}", 63),
        (r#"{"pair":["#, "]}", 63),
        (r#"{"map":{"key":"#, "}}", 63),
        (r#"{"link":{"to":"#, "}}", 63),
    ];
    for (open, close, levels) in ways {
        let text = open.repeat(levels) + r#"{"p7":"leaf"}"# + &close.repeat(levels);
        let use_it = move || {
            let tree = Tree::from_json(&text).unwrap();
            let copy = tree.clone();
            assert!(copy == tree);
            assert!(format!("{copy:?}").contains("leaf"));
            assert_eq!(copy.to_json().unwrap(), text);
        };
        let thread = std::thread::Builder::new().name(open.to_owned());
        thread
            .stack_size(2 << 20)
            .spawn(use_it)
            .unwrap()
            .join()
            .unwrap();
    }
}
