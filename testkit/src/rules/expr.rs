//! `expr` rules, run by the `cel` crate's interpreter.

use std::collections::HashMap;
use std::sync::Arc;

use cel::extractors::This;
use cel::{Context, Program};
use foldhash::HashSet;
use schemabind::Value;
use schemabind_model::graph::{Graph, Kinds};
use schemabind_model::pattern::Pattern;

use crate::encoding::Visit;

thread_local! {
    static FUNCTIONS: Context<'static, 'static> = {
        let mut context = Context::default();
        let matches = |This(text): This<Arc<String>>, pattern: Arc<String>| {
            let verdict = Pattern::parse_re2(&pattern).ok().and_then(|it| it.is_match(&text));
            verdict.ok_or_else(|| cel::ExecutionError::function_error("matches", "no verdict"))
        };
        // It fails only where the interpreter was built with a `matches` of its own.
        context.add_function("matches", matches).ok();
        context
    };
}

/// `None` if the interpreter gives no verdict: its errors may be its own, not the rule's.
pub fn evaluate(program: &Program, graph: &Graph, visit: &Visit, visits: &[Visit]) -> Option<bool> {
    let is_integer = |visit: &&Visit| {
        let node = &graph[visit.id];
        let listed = node
            .listed_values()
            .map(|all| all.iter().map(Kinds::of).collect());
        let under = visit.value.is_number();
        under && !(node.kinds & listed.unwrap_or(Kinds::ANY)).meets(Kinds::FRACTION)
    };
    let integers = visits.iter().filter(is_integer);
    let integers = integers
        .map(|visit| std::ptr::from_ref(visit.value))
        .collect();
    FUNCTIONS.with(|functions| {
        let mut context = functions.new_inner_scope();
        context.add_variable_from_value("self", converted(visit.value, &integers)?);
        match program.execute(&context) {
            Ok(cel::Value::Bool(verdict)) => Some(verdict),
            _ => None,
        }
    })
}

/// A number is an `int` where the schema allows only integers, and a `double` elsewhere.
fn converted(value: &Value, integers: &HashSet<*const Value>) -> Option<cel::Value> {
    Some(match value {
        Value::Null => cel::Value::Null,
        Value::Bool(flag) => cel::Value::Bool(*flag),
        Value::Number(number) if integers.contains(&std::ptr::from_ref(value)) => {
            cel::Value::Int(number.as_i64()?)
        }
        Value::Number(number) => cel::Value::Float(number.as_f64()),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => {
            let items = items.iter().map(|item| converted(item, integers));
            items.collect::<Option<Vec<_>>>()?.into()
        }
        Value::Object(members) => {
            let member =
                |(key, member): (&str, _)| Some((key.to_owned(), converted(member, integers)?));
            members
                .iter()
                .map(member)
                .collect::<Option<HashMap<_, _>>>()?
                .into()
        }
    })
}
