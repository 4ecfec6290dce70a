//! Kubernetes CustomResourceDefinitions.

use schemabind_testkit::{Comparison, Finding, Sampler, Verdict};
use serde_json::{Value, json};

use crate::schema;

const NEEDS_SIZE: &str = "self.mode != 'Fixed' || has(self.size)";
const SHORT_DRAIN: &str = "!has(self.drain) || self.drain <= duration('1h')";

/// A definition with the versions `v1` and `v2`, of which `stored` is stored.
fn pool(stored: &str, default: &str, rules: &[&str]) -> Value {
    let spec = json!({
        "type": "object",
        "x-kubernetes-validations": Vec::from_iter(rules.iter().map(|rule| json!({"rule": rule}))),
        "properties": {
            "mode": {"type": "string", "enum": ["Fixed", "Elastic"], "default": default},
            "size": {"type": "integer"},
            "drain": {"type": "string", "format": "duration"}
        }
    });
    let whole = json!({"type": "object", "required": ["spec"], "properties": {"spec": spec}});
    let version = |name| json!({"name": name, "served": true, "storage": name == stored, "schema": {"openAPIV3Schema": whole}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "pools.example.com"},
        "spec": {
            "group": "example.com", "names": {"kind": "Pool", "plural": "pools"}, "scope": "Cluster",
            "versions": [version("v1"), version("v2")]
        }
    })
}

fn failing(old: &Value, new: &Value) -> Vec<Finding> {
    let [old, new] = [old, new].map(schema);
    let comparison = Comparison::new(&old, &new);
    let mut findings = [comparison.documents(), comparison.rules()].concat();
    findings.retain(|it| it.verdict != Verdict::Compatible);
    findings
}

#[test]
fn samples_keep_the_rules_with_defaults_and_the_servers_formats() {
    let documents = Sampler::new(&schema(&pool("v1", "Fixed", &[NEEDS_SIZE]))).valid(40);
    assert_eq!(documents.len(), 40);
    for spec in documents.iter().map(|it| &it["spec"]) {
        assert!(
            spec["mode"] == "Elastic" || spec.get("size").is_some(),
            "{spec}"
        );
    }
    assert!(documents.iter().any(|it| it["spec"].get("drain").is_some()));
}

#[test]
fn no_near_miss_is_mended_by_a_default() {
    let mut definition = pool("v1", "Fixed", &[]);
    let whole = &mut definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    whole["properties"]["spec"]["oneOf"] = json!([{"required": ["mode"]}, {"required": ["size"]}]);

    let misses = Sampler::new(&schema(&definition)).near_misses(200);
    let specs = misses.iter().filter(|it| it.about.contains("oneOf"));
    let specs = Vec::from_iter(specs.map(|it| &it.document["spec"]));
    // The default satisfies the first branch, so only a `size` can break the `oneOf`.
    assert!(!specs.is_empty());
    assert!(specs.iter().all(|it| it.get("size").is_some()), "{specs:?}");
}

#[test]
fn rules_that_share_an_id_are_told_apart() {
    let both = pool("v1", "Elastic", &[SHORT_DRAIN, NEEDS_SIZE]);
    let findings = failing(&pool("v1", "Elastic", &[SHORT_DRAIN]), &both);
    assert_eq!(findings.len(), 2, "one for each version: {findings:?}");
    for finding in findings {
        assert!(
            finding
                .message
                .ends_with(&format!("(`{NEEDS_SIZE}`) was added")),
            "{finding}"
        );
        assert_eq!(
            finding.witness.unwrap()["spec"],
            schemabind::json!({"mode": "Fixed"})
        );
    }
    assert_eq!(
        failing(&both, &pool("v2", "Elastic", &[NEEDS_SIZE, SHORT_DRAIN])),
        []
    );
}

#[test]
fn a_changed_default_can_break_a_rule() {
    let [old, new] = ["Elastic", "Fixed"].map(|default| pool("v1", default, &[NEEDS_SIZE]));
    let finding = failing(&old, &new).remove(0);
    assert!(
        finding.message.ends_with("sees a changed default"),
        "{finding}"
    );
    assert_eq!(finding.witness.unwrap()["spec"], schemabind::json!({}));
}
