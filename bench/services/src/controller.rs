//! A list of custom resources, read as kube's client reads it. The peer has derives as kopium makes them.

use std::hint::black_box;
use std::path::Path;

use kube::core::ObjectList;
use schemabind_bench::{Input, Outcome, Table, lines, race};
use serde_json::{Value, json};

use crate::generated::derives;
use crate::generated::resource::definition;

pub fn measure(table: &mut Table) -> Outcome {
    let documents = lines(&Path::new(env!("RESOURCE_FOLDER")).join("valid.jsonl"))?;
    let mut items = Vec::new();
    for (number, text) in documents.iter().cycle().take(1000).enumerate() {
        let mut item: Value = serde_json::from_str(text)?;
        item["metadata"] = metadata(number, &item["apiVersion"]);
        items.push(item);
    }
    let list =
        json!({"apiVersion": "v1", "kind": "List", "metadata": {}, "items": items}).to_string();
    let [ours, peer] = race(
        1,
        [
            &|_| black_box(serde_json::from_str::<ObjectList<definition::Doc>>(&list)).is_ok(),
            &|_| black_box(serde_json::from_str::<ObjectList<derives::Doc>>(&list)).is_ok(),
        ],
    );
    let input = Input {
        column: "1,000",
        name: "1,000",
    };
    table.add(
        input,
        ("A controller lists resources", ours),
        ("derives under serde_json", peer),
    );
    Ok(())
}

/// What an API server adds to a resource that it has stored.
fn metadata(number: usize, api_version: &Value) -> Value {
    let time = "2026-03-01T08:15:00Z";
    json!({
        "name": format!("resource-{number}"),
        "namespace": "default",
        "uid": format!("3f2b8c1e-7a54-4d09-b6c3-{number:012x}"),
        "resourceVersion": (48_000 + number).to_string(),
        "generation": 1,
        "creationTimestamp": time,
        "labels": {"app.kubernetes.io/name": "harbour"},
        "managedFields": [{
            "manager": "kubectl-create",
            "operation": "Update",
            "apiVersion": api_version,
            "time": time,
            "fieldsType": "FieldsV1",
            "fieldsV1": {"f:metadata": {"f:labels": {".": {}, "f:app.kubernetes.io/name": {}}}, "f:spec": {}},
        }],
    })
}
