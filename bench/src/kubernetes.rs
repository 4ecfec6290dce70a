//! Reading and checking a custom resource.
//!
//! The peer parses a `serde_json::Value`, fills in its defaults with kube-cel, checks it with the
//! `jsonschema` crate, and runs kube-cel's precompiled rules. It gives no typed value.

use std::hint::black_box;
use std::path::Path;

use schemabind::Contract;
use serde_json::Value;

use crate::Outcome;
use crate::documents::lines;
use crate::generated::resource::Doc;
use crate::table::Table;
use crate::timing::race;

pub fn measure(table: &mut Table) -> Outcome {
    let folder = Path::new(env!("RESOURCE_FOLDER"));
    let definition =
        serde_json::to_value(schemabind::Value::from_path(folder.join("schema.yaml"))?)?;
    let versions = definition["spec"]["versions"]
        .as_array()
        .ok_or("there are no versions")?;
    let stored = versions.iter().find(|version| version["storage"] == true);
    let schema = &stored.ok_or("no version is stored")?["schema"]["openAPIV3Schema"];
    let validator = jsonschema::draft4::new(schema)?;
    let rules = kube_cel::compile_schema(schema);
    let interpreter = kube_cel::Validator::new();

    let parsed = |text: &str| serde_json::from_str::<Value>(text).unwrap_or_default();
    let filled = |text: &str| kube_cel::apply_defaults(schema, &parsed(text));
    let passes = |value: &Value| {
        validator.is_valid(value) && interpreter.validate_compiled(&rules, value, None).is_ok()
    };

    let mut texts = lines(&folder.join("valid.jsonl"))?;
    let all = texts.len();
    texts.retain(|text| passes(&filled(text)));
    println!(
        "The peer accepts {} of {all} valid documents, and only those are timed.",
        texts.len()
    );
    // With these, the peer need not fill anything in.
    let complete: Vec<_> = texts.iter().map(|text| filled(text).to_string()).collect();

    let ours = |text: &str| black_box(Doc::from_json(black_box(text))).is_ok();
    let [ours_written, peer_written, ours_complete, peer_complete] = race(
        texts.len(),
        [
            &|index| ours(&texts[index]),
            &|index| passes(&filled(&texts[index])),
            &|index| ours(&complete[index]),
            &|index| passes(&parsed(&complete[index])),
        ],
    );
    let kind = definition["spec"]["names"]["kind"]
        .as_str()
        .unwrap_or_default();
    table.add(
        "resource as written vs jsonschema + kube-cel",
        kind,
        peer_written,
        ours_written,
    );
    table.add(
        "resource with its defaults vs jsonschema + kube-cel",
        kind,
        peer_complete,
        ours_complete,
    );
    Ok(())
}
