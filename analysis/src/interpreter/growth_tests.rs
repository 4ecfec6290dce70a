//! The work and memory of the checks grow no faster than the document, for random recursive unions.
//!
//! Generated code runs the same steps through the same runtime, so this holds for it too.

use std::cell::Cell;

use fastrand::Rng;
use schemabind::{Value, json};

use super::Interpreter;
use crate::Schema;

const SCHEMAS: u64 = 60;
/// The large document is the small one doubled twice. Quadratic growth would make this 16.
const MOST_GROWTH: f64 = 2.5 * 2.5;
/// Memory that a document needs whatever its size.
const FIXED_BYTES: f64 = 20_000.0;

thread_local! {
    /// How many checks of subschemas have run.
    pub(super) static CHECKS_RUN: Cell<u64> = const { Cell::new(0) };
}

fn schema(rng: &mut Rng) -> Value {
    let mut root = union(rng, 2);
    root["$defs"] = json!({"other": union(rng, 1)});
    root
}

fn union(rng: &mut Rng, depth: u8) -> Value {
    let mut branch = || {
        if depth > 1 && rng.u8(..3) == 0 {
            union(rng, depth - 1)
        } else {
            object(rng)
        }
    };
    let [a, b, c] = [branch(), branch(), branch()];
    let mut union = match rng.u8(..7) {
        0 | 1 => json!({"anyOf": [a, b, c]}),
        2 | 3 => json!({"oneOf": [a, b]}),
        4 => json!({"allOf": [a, b]}),
        5 => json!({"if": a, "then": b, "else": c}),
        _ => json!({"anyOf": [{"not": a}, b]}),
    };
    if rng.u8(..3) == 0 {
        union["unevaluatedProperties"] = if rng.bool() {
            json!(false)
        } else {
            json!({"$ref": "#"})
        };
    }
    union
}

fn object(rng: &mut Rng) -> Value {
    let again = json!({"$ref": if rng.u8(..4) == 0 { "#/$defs/other" } else { "#" }});
    let child = match rng.u8(..6) {
        0 => {
            json!({"anyOf": [{"type": "array", "contains": again}, {"type": "object", "allOf": [again]}]})
        }
        1 => json!({"allOf": [again], "items": again}),
        _ => again,
    };
    let mut object = json!({"properties": {"a": {"type": "string"}, "b": true}});
    if rng.u8(..5) > 0 {
        object["properties"]["child"] = child;
    }
    if rng.u8(..4) > 0 {
        object["properties"]["data"] = json!({"items": {"minimum": 0, "multipleOf": 1}});
    }
    if rng.bool() {
        object["required"] = json!([rng.choice(["a", "b", "child"])]);
    }
    object
}

/// A chain of `3 * scale` objects around `20 * scale` numbers.
fn document(seed: u64, scale: usize) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut keys = || ["", r#","a":"""#, r#","b":0"#, r#","a":"","b":0"#][rng.usize(..4)];
    let (outer, inner) = (keys(), keys());
    let last = if rng.bool() { 0 } else { -1 };
    let data = "0,".repeat(20 * scale);
    let opening = r#"{"child":"#.repeat(3 * scale);
    let closing = format!("{outer}}}").repeat(3 * scale);
    format!(r#"{opening}{{"data":[{data}{last}]{inner}}}{closing}"#)
}

#[test]
fn no_recursive_union_grows_faster_than_its_document() {
    let mut verdicts = [0, 0];
    for seed in 0..SCHEMAS {
        let written = schema(&mut Rng::with_seed(seed));
        let loaded = Schema::from_value(&written).unwrap();
        let root = loaded.graph.roots[0].node.unwrap();
        let interpreter = Interpreter::new(&loaded.graph, &[root]).unwrap();
        for round in 0..4 {
            let [small, large] = [10, 40].map(|scale| {
                let text = document(seed * 4 + round, scale);
                crate::on_large_stack(|| {
                    let mut is_valid = false;
                    let memory = allocation_counter::measure(|| {
                        is_valid = interpreter.check_json(root, text.as_bytes()).is_ok()
                    });
                    (CHECKS_RUN.get() as f64, memory.bytes_max as f64, is_valid)
                })
            });
            verdicts[usize::from(large.2)] += 1;
            assert!(
                large.0 <= small.0 * MOST_GROWTH,
                "checks: {small:?} to {large:?} in round {round} of {written}"
            );
            assert!(
                large.1 <= (small.1 + FIXED_BYTES) * MOST_GROWTH,
                "bytes: {small:?} to {large:?} in round {round} of {written}"
            );
        }
    }
    assert!(verdicts.iter().all(|count| *count > 30), "{verdicts:?}");
}

#[test]
fn explaining_a_failed_union_needs_no_memory_for_each_fault() {
    let names: Vec<_> = ('a'..='t').map(String::from).collect();
    let written = json!({"anyOf": [{"items": {"required": names}}, {"items": {"type": "string"}}]});
    let loaded = Schema::from_value(&written).unwrap();
    let root = loaded.graph.roots[0].node.unwrap();
    let interpreter = Interpreter::new(&loaded.graph, &[root]).unwrap();
    let [valid, invalid] = [r#""""#, "{}"].map(|item| {
        let text = format!("[{}]", vec![item; 100_000].join(","));
        let check = || {
            assert_eq!(
                interpreter.check_json(root, text.as_bytes()).is_ok(),
                item != "{}"
            )
        };
        allocation_counter::measure(check).bytes_max
    });
    assert!(invalid < valid * 3 / 2, "{valid} and {invalid} bytes");
}
