//! A mutation test of the test kit.
//!
//! It removes or loosens each constraint of a contract in turn. A validator for the weakened schema
//! then plays the type under test, and the kit must catch it unless it accepts the same documents.

use schemabind_model::load::pointer_to;
use schemabind_testkit::{Agreement, Comparison, Direction, Sampler, Schema, Verdict};
use serde_json::{Value, json};

const NOT_CONSTRAINTS: [&str; 6] = ["$schema", "$id", "$defs", "title", "description", "default"];
const TYPES: [&str; 6] = ["null", "boolean", "number", "string", "array", "object"];

/// A keyword's place, and its new value or none.
type Mutation = (String, Option<Value>);

fn mutations(schema: &Value, pointer: &str, found: &mut Vec<Mutation>) {
    if *schema == false {
        found.push((pointer.to_owned(), Some(json!(true))));
    }
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let place = pointer_to(pointer, keyword);
        if !NOT_CONSTRAINTS.contains(&keyword.as_str()) {
            found.push((place.clone(), None));
            found.extend(
                loosened(keyword, value)
                    .into_iter()
                    .map(|looser| (place.clone(), Some(looser))),
            );
        }
        match (keyword.as_str(), value) {
            ("properties" | "$defs", Value::Object(map)) => {
                map.iter()
                    .for_each(|(name, inner)| mutations(inner, &pointer_to(&place, name), found));
            }
            ("allOf" | "anyOf" | "oneOf", Value::Array(list)) => {
                (0..)
                    .zip(list)
                    .for_each(|(at, inner)| mutations(inner, &format!("{place}/{at}"), found));
            }
            (
                "items" | "additionalProperties" | "propertyNames" | "not" | "if" | "then" | "else",
                _,
            ) => {
                mutations(value, &place, found);
            }
            _ => {}
        }
    }
}

/// The smallest changes to a keyword's value that let more through.
fn loosened(keyword: &str, value: &Value) -> Vec<Value> {
    let list = value.as_array().cloned().unwrap_or(vec![value.clone()]);
    let with = |more: Value| list.iter().cloned().chain([more]).collect();
    let without = |at| {
        (0..)
            .zip(&list)
            .filter(|it| it.0 != at)
            .map(|it| it.1.clone())
            .collect()
    };
    match (keyword, value.as_i64(), value.as_str()) {
        ("minimum", Some(bound), _) => vec![json!(bound - 1), json!(bound as f64 - 0.01)],
        ("minLength" | "minItems", Some(bound), _) => vec![json!(bound - 1)],
        ("maximum" | "maxLength" | "maxItems", Some(bound), _) => vec![json!(bound + 1)],
        ("type", ..) => TYPES
            .map(Value::from)
            .into_iter()
            .filter(|it| !list.contains(it))
            .map(with)
            .collect(),
        ("enum", ..) => [
            json!(null),
            json!(""),
            json!(list[0].as_str().unwrap().to_uppercase()),
        ]
        .map(with)
        .into(),
        ("required" | "allOf", ..) => (0..list.len()).map(without).collect(),
        ("pattern", _, Some(pattern)) => {
            let unanchored = [pattern.strip_prefix('^'), pattern.strip_suffix('$')];
            let mut looser: Vec<_> = unanchored.into_iter().flatten().map(Value::from).collect();
            looser.push(json!(format!("{pattern}|^$")));
            looser.extend(
                pattern
                    .rfind("[a-z")
                    .map(|at| json!(format!("{}[@{}", &pattern[..at], &pattern[at + 1..]))),
            );
            if let Some((start, count)) = pattern
                .strip_suffix("}$")
                .and_then(|it| it.rsplit_once(','))
            {
                looser.push(json!(format!(
                    "{start},{}}}$",
                    count.parse::<u32>().unwrap() + 1
                )));
            }
            looser
        }
        _ => Vec::new(),
    }
}

fn mutated(schema: &Value, (place, value): &Mutation) -> Value {
    let mut mutant = schema.clone();
    let (parent, keyword) = place.rsplit_once('/').unwrap();
    match value {
        Some(value) => *mutant.pointer_mut(place).unwrap() = value.clone(),
        None => drop(
            mutant
                .pointer_mut(parent)
                .unwrap()
                .as_object_mut()
                .unwrap()
                .remove(keyword),
        ),
    }
    mutant
}

fn assert_mutants_are_caught(path: &str) {
    let json: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    // Without the rules file, which the validators know nothing of.
    let schema = Schema::from_value(&json).unwrap();
    let agreement = Agreement::new(Sampler::new(&schema));
    let passes = |subject: &Value| {
        let validator = jsonschema::validator_for(subject).unwrap();
        let outcome = agreement.function(|text| {
            if validator.is_valid(&serde_json::from_str(text).unwrap()) {
                Ok(text.to_owned())
            } else {
                Err("invalid".to_owned())
            }
        });
        outcome
            .map_err(|failure| assert!(failure.document.is_some(), "{failure}"))
            .is_ok()
    };
    assert!(passes(&json));

    let mut all = Vec::new();
    mutations(&json, "", &mut all);
    let mutants = all
        .iter()
        .map(|mutation| (mutation, mutated(&json, mutation)));
    let survivors: Vec<_> = mutants.filter(|(_, mutant)| passes(mutant)).collect();
    for (mutation, mutant) in &survivors {
        let mutant = Schema::from_value(mutant).unwrap();
        let findings = Comparison::new(&schema, &mutant)
            .direction(Direction::Both)
            .documents();
        let difference = findings.iter().find(|it| it.verdict != Verdict::Compatible);
        assert_eq!(difference, None, "the kit missed {mutation:?}");
    }
    let total = all.len();
    let equivalent = survivors.len();
    println!("{path}: {total} mutants, {equivalent} proved equivalent, the others caught");
    assert!(total - equivalent > 100);
}

#[test]
fn every_weakened_eval_case_is_caught() {
    assert_mutants_are_caught(crate::EVAL_CASE);
}

#[test]
fn every_weakened_case_result_is_caught() {
    assert_mutants_are_caught(crate::KILN);
}

#[test]
fn every_weakened_verdict_is_caught() {
    assert_mutants_are_caught(crate::VERDICT);
}
