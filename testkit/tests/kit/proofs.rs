//! Random schemas over a small vocabulary, with the `jsonschema` crate as the judge of every
//! proof and every witness.

use fastrand::Rng;
use schemabind_testkit::{Comparison, Sampler, Verdict};
use serde_json::{Value, json};

use crate::{rounded, schema};

const KEYS: [&str; 4] = ["a", "b", "ab", "c"];
const TYPES: [&str; 7] = [
    "null", "boolean", "integer", "number", "string", "array", "object",
];
const PATTERNS: [&str; 6] = ["^a", "b$", "^[ab]*$", "^(a|ab)$", "^..$", "^(?!ab)a"];

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn number(random: &mut Rng) -> Value {
    random
        .choice([
            json!(-1),
            json!(0),
            json!(0.5),
            json!(1),
            json!(1.0),
            json!(1.5),
            json!(2),
            json!(3),
            json!(6),
        ])
        .unwrap()
}

fn document(random: &mut Rng, depth: usize) -> Value {
    let count = random.usize(..4);
    match random.usize(..if depth == 0 { 5 } else { 11 }) {
        0 => pick(random, &[None, Some(true), Some(false)]).into(),
        1 | 2 => number(random),
        3 | 4 => pick(random, &["", "a", "b", "ab", "ba", "abc", "c"]).into(),
        5..8 => (0..count).map(|_| document(random, depth - 1)).collect(),
        _ => (0..count)
            .map(|_| (pick(random, &KEYS), document(random, depth - 1)))
            .collect(),
    }
}

/// One keyword. A reference stands only where it consumes input, and so cannot loop.
fn keyword(random: &mut Rng, depth: usize) -> (&'static str, Value) {
    let (key, other, small) = (pick(random, &KEYS), pick(random, &KEYS), random.usize(..4));
    let here = |random: &mut Rng| subschema(random, depth - 1);
    let below = |random: &mut Rng| match random.u8(..6) {
        0 => json!({"$ref": "#"}),
        _ => here(random),
    };
    match random.usize(..if depth == 0 { 12 } else { 30 }) {
        0 | 1 => ("type", pick(random, &TYPES).into()),
        2 => ("enum", (0..=small).map(|_| document(random, 1)).collect()),
        3 => ("const", document(random, 1)),
        4 => (
            pick(
                random,
                &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
            ),
            number(random),
        ),
        5 => ("multipleOf", pick(random, &[0.5, 1.5, 2.0, 3.0]).into()),
        6 => (
            pick(
                random,
                &["minLength", "maxLength", "minContains", "maxContains"],
            ),
            small.into(),
        ),
        7 => (
            pick(
                random,
                &["minItems", "maxItems", "minProperties", "maxProperties"],
            ),
            small.into(),
        ),
        8 => ("pattern", pick(random, &PATTERNS).into()),
        9 => ("required", json!([key])),
        10 => ("uniqueItems", true.into()),
        11 => ("dependentRequired", json!({key: [other]})),
        12..15 => (
            "properties",
            json!({key: below(random), other: below(random)}),
        ),
        15 => (
            "patternProperties",
            json!({pick(random, &PATTERNS): below(random)}),
        ),
        16 => ("prefixItems", json!([below(random), below(random)])),
        17..21 => (
            pick(
                random,
                &["items", "contains", "additionalProperties", "propertyNames"],
            ),
            below(random),
        ),
        21 => (
            pick(random, &["unevaluatedItems", "unevaluatedProperties"]),
            below(random),
        ),
        22 => ("dependentSchemas", json!({key: here(random)})),
        23..26 => (
            pick(random, &["not", "if", "if", "then", "else"]),
            here(random),
        ),
        _ => (
            pick(random, &["allOf", "anyOf", "oneOf"]),
            (0..=small).map(|_| here(random)).collect(),
        ),
    }
}

fn subschema(random: &mut Rng, depth: usize) -> Value {
    match random.u8(..12) {
        0 => random.bool().into(),
        _ => keywords(random, depth),
    }
}

fn keywords(random: &mut Rng, depth: usize) -> Value {
    (0..random.usize(1..=2 + 2 * depth))
        .map(|_| keyword(random, depth))
        .collect()
}

/// The schema with a keyword set or removed at some depth.
fn edit(random: &mut Rng, schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else {
        return *schema = keywords(random, 0);
    };
    let name = random
        .choice(keywords.keys().cloned().collect::<Vec<_>>())
        .unwrap_or_default();
    let inner = match (name.as_str(), keywords.get_mut(&name)) {
        ("const" | "enum" | "required" | "dependentRequired" | "uniqueItems", _) => None,
        ("properties" | "patternProperties" | "dependentSchemas", Some(Value::Object(map))) => {
            map.values_mut().next()
        }
        (_, Some(Value::Array(list))) => random.choice(list),
        (_, single) => single.filter(|it| it.is_object()),
    };
    match inner {
        Some(inner) if random.u8(..4) > 0 => edit(random, inner),
        _ if random.bool() => drop(keywords.remove(&name)),
        _ => keywords.extend([keyword(random, 1)].map(|(name, value)| (name.to_owned(), value))),
    }
}

/// `SCHEMABIND_ROUNDS` asks for a longer run.
fn rounds(usual: u64) -> u64 {
    std::env::var("SCHEMABIND_ROUNDS").map_or(usual, |text| text.parse().unwrap())
}

#[test]
fn no_document_contradicts_a_proof_and_nearly_all_is_decided() {
    let mut random = Rng::with_seed(0);
    let documents: Vec<_> = (0..1500).map(|_| document(&mut random, 2)).collect();
    let mut tally = [0; 3];
    for seed in 0..rounds(400) {
        let mut random = Rng::with_seed(seed);
        let old = keywords(&mut random, 2);
        let mut new = old.clone();
        (0..=seed % 3).for_each(|_| edit(&mut random, &mut new));
        let findings = Comparison::new(&schema(&old), &schema(&new)).documents();
        let [before, after] = [&old, &new].map(|it| jsonschema::validator_for(it).unwrap());
        let breaks = |document: &&Value| before.is_valid(document) && !after.is_valid(document);
        let case = format!("seed {seed}\nold: {old}\nnew: {new}\n{findings:#?}");

        let verdict = findings
            .iter()
            .map(|it| it.verdict)
            .min()
            .unwrap_or(Verdict::Compatible);
        tally[verdict as usize] += 1;
        if verdict == Verdict::Compatible {
            assert_eq!(documents.iter().find(breaks), None, "{case}");
        }
        for finding in findings.iter().filter(|it| it.verdict == Verdict::Breaking) {
            assert!(
                breaks(&&rounded(finding.witness.clone().unwrap())),
                "{case}"
            );
        }
        if findings
            .iter()
            .all(|it| it.strict_only || it.verdict == Verdict::Compatible)
        {
            let names = findings.iter().filter(|it| it.strict_only);
            let names: Vec<_> = names
                .map(|it| format!("\"{}\":", it.pointer.rsplit('/').next().unwrap()))
                .collect();
            let avoids_them = |it: &&Value| !names.iter().any(|name| it.to_string().contains(name));
            assert_eq!(
                documents.iter().filter(breaks).find(avoids_them),
                None,
                "{case}"
            );
        }
    }
    let ([breaking, undecided, compatible], total) = (tally, rounds(400));
    assert!(
        breaking > total / 5 && compatible > total / 5 && undecided <= total / 100,
        "{tally:?}"
    );
}

#[test]
fn a_schema_that_accepts_something_is_sampled() {
    let mut random = Rng::with_seed(0);
    let documents: Vec<_> = (0..300).map(|_| document(&mut random, 2)).collect();
    for seed in 0..rounds(400) / 4 {
        let json = keywords(&mut Rng::with_seed(seed), 2);
        let (judge, sampler) = (
            jsonschema::validator_for(&json).unwrap(),
            Sampler::new(&schema(&json)),
        );
        let (valid, misses) = (sampler.valid(3), sampler.near_misses(3));
        assert!(
            valid.iter().all(|it| judge.is_valid(&rounded(it.clone()))),
            "{json}"
        );
        assert!(
            !misses
                .iter()
                .any(|it| judge.is_valid(&rounded(it.document.clone()))),
            "{json}"
        );
        assert!(
            !valid.is_empty() || !documents.iter().any(|it| judge.is_valid(it)),
            "{json}"
        );
        assert!(
            !misses.is_empty() || documents.iter().all(|it| judge.is_valid(it)),
            "{json}"
        );
    }
}
