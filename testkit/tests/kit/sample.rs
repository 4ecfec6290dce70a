//! The sampler.

use std::collections::BTreeSet;

use schemabind::{Value, json};
use schemabind_testkit::Sampler;

use crate::schema;

fn sampler(json: Value) -> Sampler {
    Sampler::new(&schema(&json.into()))
}

#[test]
fn the_seed_decides_the_documents() {
    let sampler = sampler(
        json!({"type": "object", "properties": {"a": {"type": "string"}, "b": {"type": "number"}}}),
    );
    assert_eq!(sampler.valid(30).len(), 30);
    assert_eq!(sampler.valid(30), sampler.valid(30));
    assert_ne!(sampler.valid(30), sampler.clone().seed(1).valid(30));
}

#[test]
fn every_keyword_gets_a_near_miss() {
    let misses = sampler(json!({
        "type": "object", "required": ["text"], "minProperties": 2, "maxProperties": 3,
        "dependentRequired": {"list": ["number"]},
        "properties": {
            "text": {"minLength": 2, "maxLength": 4, "pattern": "^a", "not": {"const": "ab"}},
            "number": {"exclusiveMinimum": 0, "maximum": 9, "multipleOf": 3},
            "list": {"minItems": 2, "maxItems": 3, "uniqueItems": true, "contains": {"enum": [1, 2]}, "maxContains": 1},
            "either": {"oneOf": [{"minimum": 1}, {"exclusiveMaximum": 3}]},
            "any": {"anyOf": [{"type": "number"}]}
        }
    }))
    .near_misses(1000);
    let keywords: BTreeSet<_> = misses
        .iter()
        .filter_map(|it| it.about.split('`').nth(1))
        .collect();
    let wanted = "anyOf contains dependentRequired enum exclusiveMaximum exclusiveMinimum maxContains maxItems maxLength \
        maxProperties maximum minItems minLength minProperties minimum multipleOf not oneOf pattern required type uniqueItems";
    let missing: Vec<_> = wanted
        .split(' ')
        .filter(|it| !keywords.contains(it))
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_near_miss_of_a_closed_object_names_its_false() {
    let misses = sampler(json!({"additionalProperties": false})).near_misses(5);
    let about: Vec<_> = misses.iter().map(|miss| miss.about.as_str()).collect();
    assert!(
        about.contains(&"`false` at schema.json#/additionalProperties"),
        "{about:?}"
    );
}

#[test]
fn edges_stand_on_the_bounds_and_near_misses_just_beyond() {
    let sampler = sampler(json!({"type": "integer", "minimum": 10, "maximum": 20}));
    let has = |samples: &[schemabind_testkit::Sample], number: u8| {
        samples.iter().any(|it| it.document == number)
    };
    let (edges, misses) = (sampler.edges(100), sampler.near_misses(100));
    assert!(has(&edges, 10) && has(&edges, 20) && has(&misses, 9) && has(&misses, 21));
}

#[test]
fn valid_documents_keep_the_named_rules_and_each_rule_is_missed() {
    let names = json!({"type": "array", "minItems": 3, "items": {"type": "string"}});
    let sampler = sampler(json!({
        "type": "object", "required": ["names", "chosen"],
        "properties": {"names": names, "chosen": names},
        "x-rules": [
            {"id": "rising", "sorted": {"items": "/names", "strict": true}},
            {"id": "known", "references": {"from": "/chosen/*", "to": "/names/*"}},
            {"id": "short", "maxBytes": {"at": "/names/*", "limit": 6}}
        ]
    }));
    let documents = sampler.valid(40);
    assert_eq!(documents.len(), 40);
    for document in &documents {
        let list = |key| {
            Vec::from_iter(
                document
                    .get(key)
                    .unwrap()
                    .as_array()
                    .unwrap()
                    .iter()
                    .flat_map(Value::as_str),
            )
        };
        assert!(list("names").is_sorted_by(|a, b| a < b), "{document}");
        assert!(
            list("chosen").iter().all(|it| list("names").contains(it)),
            "{document}"
        );
        assert!(list("names").iter().all(|it| it.len() <= 6), "{document}");
    }
    let misses = sampler.near_misses(12);
    for id in ["`rising`", "`known`", "`short`"] {
        assert!(
            misses.iter().any(|it| it.about.contains(id)),
            "{id}: {misses:?}"
        );
    }
}

/// The `cel` crate's interpreter is the judge here, since the sampler asks our own.
#[test]
fn valid_documents_keep_every_expression_and_each_is_missed() {
    let expressions = [
        "self.kind != 'fixed' || has(self.size)",
        "self.kind == 'fixed' || !has(self.size)",
        "self.name.startsWith('team-')",
        "self.ports.all(port, port > 1000)",
    ];
    let rules = expressions.map(|text| json!({"id": text, "expr": text}));
    let sampler = sampler(json!({
        "type": "object", "required": ["kind", "name", "ports"], "additionalProperties": false,
        "properties": {
            "kind": {"enum": ["fixed", "elastic"]}, "size": {"type": "integer"}, "name": {"type": "string"},
            "ports": {"type": "array", "items": {"type": "integer"}}
        },
        "x-rules": (rules.to_vec())
    }));
    let broken = |document: &Value| {
        let mut context = cel::Context::default();
        context
            .add_variable("self", serde_json::Value::from(document.clone()))
            .unwrap();
        let fails = |text: &&str| {
            cel::Program::compile(text)
                .unwrap()
                .execute(&context)
                .unwrap()
                != true.into()
        };
        Vec::from_iter(expressions.into_iter().filter(fails))
    };
    let documents = sampler.valid(30);
    assert_eq!(documents.len(), 30);
    assert_eq!(documents.iter().find(|it| !broken(it).is_empty()), None);
    let misses = sampler.near_misses(16);
    let misses = misses.iter().filter(|it| it.about.starts_with("the rule"));
    assert_eq!(
        Vec::from_iter(misses.map(|it| broken(&it.document))),
        expressions.map(|it| [it])
    );
}

#[test]
fn rules_under_property_names_and_unevaluated_are_kept() {
    let rule = |id: &str| json!([{"id": id, "expr": "size(self) < 3"}]);
    let documents = sampler(json!({
        "type": "object", "minProperties": 1,
        "propertyNames": {"type": "string", "x-rules": (rule("key"))},
        "unevaluatedProperties": {"type": "string", "x-rules": (rule("value"))}
    }))
    .valid(5);
    assert_eq!(documents.len(), 5);
    for (key, value) in documents.iter().flat_map(|it| it.as_object().unwrap()) {
        assert!(key.chars().count() < 3 && value.as_str().unwrap().chars().count() < 3);
    }
}

#[test]
fn examples_get_past_what_no_search_finds() {
    let json = json!({
        "type": "object", "required": ["key"],
        "properties": {"key": {"type": "string", "pattern": r"^(\w{20})-\1$"}, "n": {"type": "integer"}}
    });
    let key = format!("{0}-{0}", "k".repeat(20));
    assert!(sampler(json.clone()).valid(1).is_empty());
    let documents = sampler(json)
        .examples([json!({"key": key, "n": 1})])
        .valid(5);
    assert!(
        documents.len() == 5 && documents.iter().all(|it| it["key"] == key),
        "{documents:?}"
    );
}

#[test]
fn every_format_is_sampled_and_missed() {
    let formats = "date time date-time duration email idn-email hostname idn-hostname ipv4 ipv6 uri uri-reference \
        iri iri-reference uri-template json-pointer relative-json-pointer regex uuid";
    for format in formats.split(' ') {
        let text = json!({"type": "string", "format": format}).to_string();
        let generator = schemabind_codegen::Generator::for_schema("a.json")
            .formats(schemabind_codegen::Formats::Assert);
        let sampler = Sampler::new(
            &schemabind_testkit::Schema::load(&generator, &[("a.json", &*text)]).unwrap(),
        );
        assert!(sampler.valid(10).len() >= 9, "{format}");
        assert!(
            sampler
                .near_misses(12)
                .iter()
                .any(|it| it.about.starts_with("`format`")),
            "{format}"
        );
    }
}

#[test]
fn a_schema_that_demands_too_much_gives_nothing() {
    let nested = (0..4).fold(
        json!(true),
        |items, _| json!({"type": "array", "minItems": 1000, "items": items}),
    );
    for json in [
        json!(false),
        nested,
        json!({"type": "string", "minLength": 1_u64 << 40}),
    ] {
        assert_eq!(sampler(json).valid(1), [Value::Null; 0]);
    }
}
