//! Times the contracts' expressions beside the `cel` interpreter, and the named rules on growing lists.
//!
//! Only evaluation is timed. The interpreter gets a parsed program and variables in its own form;
//! compiled rules get a filled tape.

#![allow(dead_code)] // Most of the generated code.

mod probe;

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use schemabind::private::Rules;
use serde_json::{Value, json};

const ROUNDS: usize = 15;
const LENGTHS: [usize; 3] = [1_000, 10_000, 100_000];

/// One rule, compiled by itself.
#[derive(Clone, Copy)]
struct Subject {
    id: &'static str,
    /// Its expression, unless it is a named rule.
    source: Option<&'static str>,
    place: &'static str,
    warning: bool,
    rule: Rules,
    time: fn(Subject, &Value, &Value) -> f64,
}

impl Subject {
    /// The value in the document that it is timed on.
    fn pointer(self) -> &'static str {
        if self.place == "#/$defs/metric" {
            "/metrics/0"
        } else {
            ""
        }
    }
}

fn main() {
    let subjects: Vec<Subject> = include!(concat!(env!("OUT_DIR"), "/subjects.rs"));
    let (expressions, named): (Vec<_>, Vec<_>) = subjects
        .into_iter()
        .partition(|subject| subject.source.is_some());
    beside_the_interpreter(&expressions);
    on_growing_lists(&named);
}

fn beside_the_interpreter(subjects: &[Subject]) {
    let samples: Vec<Value> = serde_json::from_str(include_str!("../documents.json")).unwrap();
    println!("| Expression | Interpreted, ns | Compiled, ns | Ratio |\n|---|--:|--:|--:|");
    let mut totals = [0.0; 2];
    for subject in subjects {
        let sample = samples
            .iter()
            .find(|sample| {
                sample["rules"]
                    .as_array()
                    .unwrap()
                    .contains(&json!(subject.id))
            })
            .unwrap();
        let program = cel::Program::compile(subject.source.unwrap()).unwrap();
        let mut variables = cel::Context::default();
        variables.add_variable_from_value(
            "self",
            converted(sample["document"].pointer(subject.pointer()).unwrap()),
        );
        variables.add_variable_from_value("context", converted(&sample["context"]));
        assert_eq!(program.execute(&variables), Ok(true.into()));
        let mut best = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            best[0] = best[0].min(nanoseconds(|| {
                drop(black_box(program.execute(black_box(&variables))))
            }));
            best[1] = best[1].min((subject.time)(
                *subject,
                &sample["document"],
                &sample["context"],
            ));
        }
        println!(
            "| `{}` | {:.0} | {:.1} | {:.0} |",
            subject.id,
            best[0],
            best[1],
            best[0] / best[1]
        );
        totals = [totals[0] + best[0], totals[1] + best[1]];
    }
    println!(
        "| All | {:.0} | {:.1} | {:.0} |\n",
        totals[0],
        totals[1],
        totals[0] / totals[1]
    );
}

fn on_growing_lists(subjects: &[Subject]) {
    let document = |length: usize| {
        let name = |n: usize| format!("row-{n:06}");
        // 7919 is prime to every length, so each row is the parent of one other, far away.
        let rows: Vec<_> = (0..length)
            .map(|n| json!({"name": name(n), "parent": name(n * 7919 % length)}))
            .collect();
        json!({"rows": rows, "copy": rows})
    };
    let documents = LENGTHS.map(document);
    println!("| Rule, ns per item | 1,000 items | 10,000 | 100,000 |\n|---|--:|--:|--:|");
    for subject in subjects {
        let best = |document| {
            (0..3)
                .map(|_| (subject.time)(*subject, document, &Value::Null))
                .fold(f64::MAX, f64::min)
        };
        let cells = documents
            .iter()
            .zip(LENGTHS)
            .map(|(document, length)| format!(" {:.1} |", best(document) / length as f64));
        println!("| `{}` |{}", subject.id, cells.collect::<String>());
    }
}

/// The processor time of one call, from the fastest of several batches that each last a millisecond or more.
fn nanoseconds(mut call: impl FnMut()) -> f64 {
    let mut batch = |calls: u32| {
        let start = ThreadTime::now();
        (0..calls).for_each(|_| call());
        start.elapsed()
    };
    let calls = (0..)
        .map(|power| 1 << power)
        .find(|calls| batch(*calls) >= Duration::from_millis(1))
        .unwrap();
    (0..5).map(|_| batch(calls)).min().unwrap().as_secs_f64() * 1e9 / f64::from(calls)
}

fn converted(json: &Value) -> cel::Value {
    match json {
        Value::Null => cel::Value::Null,
        Value::Bool(value) => (*value).into(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().unwrap().into(), Into::into),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(converted).collect::<Vec<_>>().into(),
        Value::Object(members) => members
            .iter()
            .map(|(key, value)| (key.clone(), converted(value)))
            .collect::<HashMap<_, _>>()
            .into(),
    }
}
