//! Compiled expressions against the `cel` crate's interpreter.
//!
//! The environment variables `CEL_SEED` and `CEL_GROUPS` choose other and more expressions.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use cel::extractors::This;
use cel::{Context, ExecutionError, Program};
use schemabind::Contract;
use serde_json::{Value, json};

use crate::documents::Documents;
use crate::random::{Groups, Surroundings};

const DOCUMENTS: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    True,
    False,
    Error,
}

#[test]
fn compiled_expressions_agree_with_the_interpreter() {
    let groups: Vec<Vec<String>> =
        serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/expressions.json"))).unwrap();
    let mut documents = Documents(fastrand::Rng::with_seed(1));
    let mut tally = BTreeMap::new();
    let mut disagreements = BTreeMap::new();
    let mut interpreter = interpreter();
    for (number, expressions) in groups.iter().enumerate() {
        let programs: Vec<_> = expressions
            .iter()
            .map(|text| Program::compile(text).unwrap())
            .collect();
        for _ in 0..DOCUMENTS {
            let sample = documents.sample(2);
            let context = documents.context();
            let value = Groups::from_value(json!({format!("group{number}"): sample})).unwrap();
            let mut compiled = vec![Outcome::True; programs.len()];
            for breach in value.warnings_in(&Surroundings::from_value(&context).unwrap()) {
                let outcome = if breach.message.ends_with("` is false") {
                    Outcome::False
                } else {
                    Outcome::Error
                };
                compiled[breach.keyword.parse::<usize>().unwrap()] = outcome;
            }
            interpreter.add_variable_from_value("self", converted(&sample, false));
            interpreter.add_variable_from_value("context", converted(&context, false));
            for ((text, program), compiled) in expressions.iter().zip(&programs).zip(compiled) {
                let result = program.execute(&interpreter);
                let interpreted = match result {
                    Ok(cel::Value::Bool(true)) => Outcome::True,
                    Ok(cel::Value::Bool(false)) => Outcome::False,
                    _ => Outcome::Error,
                };
                *tally.entry(interpreted).or_insert(0) += 1;
                if compiled != interpreted {
                    disagreements.insert((text.len(), text), format!("{text}\n  compiled: {compiled:?}, interpreted: {result:?}\n  {sample}\n  {context}"));
                }
            }
        }
    }
    let shortest: Vec<_> = disagreements.values().take(8).cloned().collect();
    assert!(
        shortest.is_empty(),
        "{} expressions disagree:\n{}",
        disagreements.len(),
        shortest.join("\n")
    );
    println!("{tally:?}");
    let total: usize = tally.values().sum();
    assert!(
        tally.len() == 3 && tally.values().all(|count| *count > total / 8),
        "an outcome is too rare: {tally:?}"
    );
}

/// The interpreter has no `sum`, and a function of its own cannot tell the type of an empty list.
fn interpreter() -> Context<'static, 'static> {
    fn sum(zero: cel::Value, items: &[cel::Value]) -> Result<cel::Value, ExecutionError> {
        items.iter().try_fold(zero, |sum, item| sum + item.clone())
    }
    type List = This<Arc<Vec<cel::Value>>>;
    let mut context = Context::default();
    context
        .add_function("sum", |This(items): List| sum(0.into(), &items))
        .unwrap();
    context
        .add_function("sumDoubles", |This(items): List| sum(0.0.into(), &items))
        .unwrap();
    context
}

/// A document with the types that its schema gives its numbers.
fn converted(json: &Value, double: bool) -> cel::Value {
    match json {
        Value::Null => cel::Value::Null,
        Value::Bool(value) => (*value).into(),
        Value::Number(number) if double => number.as_f64().unwrap().into(),
        Value::Number(number) => number
            .as_i64()
            .unwrap_or(number.as_f64().unwrap() as i64)
            .into(),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items
            .iter()
            .map(|item| converted(item, double))
            .collect::<Vec<_>>()
            .into(),
        Value::Object(members) => {
            let doubles = ["ratio", "weight", "doubles", "radius", "free"];
            let member = |(key, value): (&String, _)| {
                (
                    key.clone(),
                    converted(value, double || doubles.contains(&key.as_str())),
                )
            };
            members.iter().map(member).collect::<HashMap<_, _>>().into()
        }
    }
}
