//! Generated code and a real API server give the same results on random arguments.
//!
//! The tests that need the server, which `run` starts, are ignored unless asked for.
//! `PROBE_SEED` and `PROBE_BATCHES` choose other and more arguments.

mod arguments;
#[path = "../kubernetes/cases.rs"]
mod cases;
mod functions;
mod server;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use schemabind::Contract;
use serde_json::{Value, json};

use probe::Probe;
use server::{Cause, Resource};

schemabind_macros::import_schema!("tests/api_server/schemabind.toml");

/// The `maxItems` of each list. The server judges that many items in one request.
const BATCH: usize = 25;

fn number(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |text| text.parse().unwrap())
}

fn document(family: &str, items: &[Value]) -> String {
    let head = json!({"name": "probe"});
    json!({"apiVersion": "example.com/v1", "kind": "Probe", "metadata": head, family: items})
        .to_string()
}

/// Random items of one family, each with what the server and the generated type say against it.
fn judged(
    family: &str,
    item: impl Fn(&mut Rng) -> Value,
) -> Vec<(Value, Vec<Cause>, Vec<schemabind::Violation>)> {
    let probes = Resource::define(include_str!("probe.crd.yaml"), "example.com/v1/probes");
    let mut rng = Rng::with_seed(number("PROBE_SEED", 1));
    let mut results = Vec::new();
    for _ in 0..number("PROBE_BATCHES", 20) {
        let items: Vec<_> = (0..BATCH).map(|_| item(&mut rng)).collect();
        let mut causes = probes.causes(&document(family, &items));
        for (index, item) in items.into_iter().enumerate() {
            let place = format!("{family}[{index}]");
            let theirs = causes
                .extract_if(.., |cause| cause.field.starts_with(&place))
                .collect();
            let ours = Probe::from_json(document(family, std::slice::from_ref(&item))).err();
            results.push((
                item,
                theirs,
                ours.map_or(Vec::new(), |it| it.into_violations()),
            ));
        }
    }
    results
}

/// Fails with the first few differences for each subject.
fn assert_none(differences: BTreeMap<String, Vec<String>>) {
    let mut shown = String::new();
    for (subject, found) in differences {
        let first = found[..found.len().min(3)].join("\n    ");
        shown += &format!("{subject} differs {} times\n    {first}\n", found.len());
    }
    assert!(shown.is_empty(), "{shown}");
}

/// The properties of the probe's schema.
fn families() -> Value {
    let definition = schemabind::Value::from_yaml(include_str!("probe.crd.yaml")).unwrap();
    let mut definition = serde_json::to_value(definition).unwrap();
    definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"].take()
}

#[test]
#[ignore = "needs tests/api_server/run"]
fn each_function_gives_what_it_gives_on_the_server() {
    let mut differences = BTreeMap::<_, Vec<_>>::new();
    for (family, schema) in families().as_object().unwrap() {
        let Some(rules) = schema["items"]["x-kubernetes-validations"].as_array() else {
            continue;
        };
        let mut results = vec![BTreeSet::new(); rules.len()];
        for (item, theirs, ours) in judged(family, |rng| arguments::item(family, rng)) {
            assert_eq!(
                [theirs.len(), ours.len()],
                [rules.len(); 2],
                "{item}: {ours:?}"
            );
            for (index, (theirs, ours)) in theirs.iter().zip(&ours).enumerate() {
                let theirs = theirs
                    .message
                    .trim_start_matches(r#"Invalid value: "object": "#);
                results[index].insert(theirs.to_owned());
                // Our messages show control characters as escapes.
                if schemabind::private::printable(theirs) != ours.message {
                    let difference =
                        format!("{theirs:?} there, {:?} here, for {item}", ours.message);
                    let expression = rules[index]["messageExpression"].to_string();
                    differences.entry(expression).or_default().push(difference);
                }
            }
        }
        for (rule, results) in rules.iter().zip(results) {
            assert!(
                results.iter().any(|result| !result.ends_with("fails")),
                "{rule} always fails"
            );
        }
    }
    assert_none(differences);
}

#[test]
#[ignore = "needs tests/api_server/run"]
fn formats_and_patterns_take_what_the_server_takes() {
    let mut differences = BTreeMap::<_, Vec<_>>::new();
    for family in ["formats", "patterns"] {
        let schema = &families()[family]["items"]["properties"];
        let names: Vec<_> = schema.as_object().unwrap().keys().collect();
        let item = |rng: &mut Rng| {
            let text = json!(arguments::text(family, rng));
            names
                .iter()
                .map(|name| (name.as_str(), text.clone()))
                .collect()
        };
        let mut never_taken: BTreeSet<_> = names.iter().collect();
        for (item, theirs, ours) in judged(family, item) {
            for name in &names {
                let there = !theirs
                    .iter()
                    .any(|it| it.field.ends_with(&format!(".{name}")));
                let here = !ours
                    .iter()
                    .any(|it| it.pointer.ends_with(&format!("/{name}")));
                if there {
                    never_taken.remove(name);
                }
                if there != here {
                    let difference = format!("{there} there, {here} here, for {}", item[name]);
                    differences
                        .entry(name.to_string())
                        .or_default()
                        .push(difference);
                }
            }
        }
        assert!(never_taken.is_empty(), "no text passes {never_taken:?}");
    }
    assert_none(differences);
}

#[test]
#[ignore = "needs tests/api_server/run"]
fn the_server_confirms_the_verdicts_of_the_offline_tests() {
    let definition = include_str!("../kubernetes/pool.crd.yaml");
    let pools = Resource::define(definition, "example.com/v1/namespaces/default/pools");
    let cases: Vec<_> = cases::all().collect();
    assert!(cases.len() > 50);
    let mut wrong = Vec::new();
    for (document, verdict) in cases {
        let causes = pools.causes(&document);
        if causes.is_empty() != ["valid", "dropped"].contains(&verdict) {
            wrong.push(format!(
                "{document}: {:?}",
                causes.first().map(|it| &it.message)
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
