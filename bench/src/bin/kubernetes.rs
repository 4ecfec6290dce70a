//! Measures reading and checking a custom resource.
//!
//! `BENCH_RESOURCE` is read when this program is built. It names a folder with a
//! CustomResourceDefinition in `schema.yaml`, and its documents in `valid.jsonl`.
//!
//! The peer parses a `serde_json::Value`, checks it with the `jsonschema` crate, and runs kube-cel's
//! precompiled rules, which fill in the defaults themselves. It gives no typed value.

#[allow(warnings)]
mod resource {
    include!(concat!(env!("OUT_DIR"), "/resource.rs"));
}

use std::hint::black_box;
use std::path::Path;

use schemabind::Contract;
use schemabind_bench::{Input, Outcome, Table, lines, race};
use serde_json::Value;

use resource::Doc;

const PEER: &str = "serde_json + jsonschema + kube-cel";

fn main() -> Outcome {
    let folder = Path::new(env!("RESOURCE_FOLDER"));
    let schema = stored_schema(&folder.join("schema.yaml"))?;
    let validator = jsonschema::draft4::new(&schema)?;
    let rules = kube_cel::compile_schema(&schema);
    let interpreter = kube_cel::Validator::new();
    let parsed = |text: &str| serde_json::from_str::<Value>(black_box(text)).unwrap_or_default();
    let passes = |value: &Value, old: Option<&Value>| {
        validator.is_valid(value) && interpreter.validate_compiled(&rules, value, old).is_ok()
    };

    let mut written = lines(&folder.join("valid.jsonl"))?;
    let count = written.len();
    written.retain(|text| passes(&parsed(text), None));
    eprintln!(
        "The peer accepts {} of {count} documents, and only those are timed.",
        written.len()
    );
    let filled = |text: &String| kube_cel::apply_defaults(&schema, &parsed(text)).to_string();
    let stored: Vec<_> = written.iter().map(filled).collect();

    let mut table = Table::default();
    for (column, texts) in [("As written", written), ("With defaults filled in", stored)] {
        let values: Vec<_> = texts.iter().map(|text| parsed(text)).collect();
        let typed = texts
            .iter()
            .map(Doc::from_json)
            .collect::<Result<Vec<_>, _>>()?;
        let [from_json, reading, validate_update, updating] = race(
            texts.len(),
            [
                &|index| black_box(Doc::from_json(black_box(&texts[index]))).is_ok(),
                &|index| passes(&parsed(&texts[index]), None),
                &|index| typed[index].validate_update(&typed[index]).is_ok(),
                &|index| passes(&values[index], Some(&values[index])),
            ],
        );
        let input = Input {
            column,
            name: column,
        };
        table.add(input, ("`from_json`", from_json), (PEER, reading));
        table.add(
            input,
            ("`validate_update`", validate_update),
            ("jsonschema + kube-cel", updating),
        );
    }
    print!("{table}");
    Ok(())
}

/// The schema of the version that the cluster stores, which is the one that `Doc` has.
fn stored_schema(file: &Path) -> Outcome<Value> {
    let definition = schemabind::Value::from_path(file)?.to_value()?;
    let versions = definition["spec"]["versions"]
        .as_array()
        .ok_or("there are no versions")?;
    let stored = versions.iter().find(|version| version["storage"] == true);
    Ok(stored.ok_or("no version is stored")?["schema"]["openAPIV3Schema"].clone())
}
