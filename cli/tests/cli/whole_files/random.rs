//! No change passes unseen, and no change to documentation is seen.

use schemabind::{Contract, Value as Document};
use schemabind_analysis::{Comparison, Schema};
use serde_json::{Value, json};

use super::{CRD, OPENAPI, SWAGGER};

/// The pointers of all scalars in `value`, which stands at `pointer`.
fn scalars(value: &Value, pointer: &str) -> Vec<String> {
    let below = |key: &str, value| {
        let key = key.replace('~', "~0").replace('/', "~1");
        scalars(value, &format!("{pointer}/{key}"))
    };
    match value {
        Value::Object(members) => members
            .iter()
            .flat_map(|(key, it)| below(key, it))
            .collect(),
        Value::Array(items) => (0..)
            .zip(items)
            .flat_map(|(at, it)| below(&at.to_string(), it))
            .collect(),
        _ => vec![pointer.to_owned()],
    }
}

/// Another value of the same type. A word from a fixed list is mostly replaced by one that can be read.
fn other(value: &Value, random: &mut fastrand::Rng) -> Value {
    const LISTS: [&[&str]; 7] = [
        &["string", "integer", "boolean", "array", "object"],
        &["query", "header", "cookie"],
        &["form", "pipeDelimited", "spaceDelimited", "deepObject"],
        &["pipes", "ssv", "tsv", "multi"],
        &["Namespaced", "Cluster"],
        &["atomic", "set", "map"],
        &["3.2.0", "3.1.1", "3.0.3"],
    ];
    match value {
        Value::Bool(flag) => json!(!flag),
        Value::String(text) => match LISTS.iter().find(|list| list.contains(&&**text)) {
            Some(list) => {
                json!(random.choice(Vec::from_iter(list.iter().filter(|it| *it != text))))
            }
            None if text.contains("self.") => {
                json!(format!("{text} || self.berths == {}", random.u8(20..)))
            }
            None => json!(format!("{text}{}", random.lowercase())),
        },
        number => json!(number.as_u64().unwrap() + random.u64(1..5)),
    }
}

fn assert_each_change_is_seen(text: &str, least: usize) {
    let old = Value::from(Document::from_yaml(text).unwrap());
    let schema = Schema::from_value(&old).unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    let mut faults = Vec::new();
    let mut compared = 0;
    for pointer in scalars(&old, "") {
        let mut new = old.clone();
        let value = new.pointer_mut(&pointer).unwrap();
        let is_prose = value.as_str().is_some_and(|it| it.starts_with("Prose"))
            || pointer.contains("/examples/");
        *value = other(value, &mut random);
        let change = format!("{pointer} to {value}");
        // A file that can no longer be read fails the run too.
        let Ok(edited) = Schema::from_value(&new) else {
            faults.extend(is_prose.then(|| format!("{change} is an error")));
            continue;
        };
        let comparison = Comparison::new(&schema, &edited);
        let mut findings = comparison.documents();
        if findings.is_empty() {
            findings = comparison.rules();
        }
        if findings.is_empty() != is_prose {
            faults.push(format!("{change} gives {findings:?}"));
        }
        compared += 1;
    }
    assert_eq!(faults, [""; 0]);
    assert!(compared >= least, "only {compared} changes were compared");
}

#[test]
fn in_openapi() {
    assert_each_change_is_seen(OPENAPI, 200);
}

#[test]
fn in_swagger() {
    assert_each_change_is_seen(SWAGGER, 40);
}

#[test]
fn in_a_crd() {
    assert_each_change_is_seen(CRD, 90);
}
