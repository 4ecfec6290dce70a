//! Each function of CEL is either in the probe, or refused in a definition as the server refuses it.

use std::collections::BTreeSet;

use schemabind_model::graph::Graph;
use schemabind_model::input::{Input, SchemaFile};
use schemabind_model::report::Report;
use schemabind_model::resolve::resolve;
use schemabind_model::rules::{Bindings, Expr, ExprKind, RuleKind};
use serde_json::json;

/// Calls that `x-rules` allows and the server does not.
const REFUSED: [&str; 12] = [
    "[1].slice(0, 1)",
    "[1].reverse()",
    "'a'.reverse()",
    "[1].distinct()",
    "[[1]].flatten()",
    "[[1]].flatten(1)",
    "lists.range(1)",
    "[1].sort()",
    "[1].sortBy(x, x)",
    "quantity('1').sign()",
    "sum([1])",
    "[1].existsOne(x, true)",
];

/// The operations behind those calls, which no definition can reach.
const NOT_ON_SERVER: [&str; 7] = [
    "distinct",
    "flatten",
    "flatten_to",
    "range",
    "reverse",
    "slice",
    "sort",
];

macro_rules! declare_functions {
    ($($name:ident($($parameter:ident),*) -> $result:ident [$($signature:literal),*];)*) => {
        /// Each operation, with the signatures under which CEL knows it.
        const FUNCTIONS: &[(&str, &[&str])] = &[$((stringify!($name), &[$($signature),*])),*];
    };
}

schemabind_model::with_operations!(declare_functions);

fn resolved(definition: &str) -> (Option<Graph>, Report) {
    let schema = SchemaFile {
        path: "a.yaml".into(),
        ..SchemaFile::default()
    };
    let input = Input {
        schemas: vec![schema],
        ..Input::default()
    };
    let mut report = Report::default();
    let graph = resolve(&input, &[("a.yaml", definition)], &mut report);
    (graph, report)
}

/// The operations that the messages of a definition call, or what is wrong with it.
fn operations(definition: &str) -> Result<BTreeSet<&'static str>, String> {
    let (graph, report) = resolved(definition);
    let graph = graph
        .filter(|_| !report.has_errors())
        .ok_or_else(|| report.render(false))?;
    let mut names = BTreeSet::new();
    for rule in graph.nodes.iter().flat_map(|node| &node.rules) {
        if let RuleKind::Expr(expression) = &rule.kind
            && let Some(message) = &expression.message
        {
            collect_bound(&message.bindings, &mut names);
            collect(&message.value, &mut names);
        }
    }
    Ok(names)
}

fn collect(expr: &Expr, names: &mut BTreeSet<&'static str>) {
    match &expr.kind {
        ExprKind::Call(operation, _) => names.extend([operation.name()]),
        ExprKind::Loop(each) => collect_bound(&each.bindings, names),
        _ => {}
    }
    for child in expr.children() {
        collect(child, names);
    }
}

fn collect_bound(bindings: &Bindings, names: &mut BTreeSet<&'static str>) {
    for (_, value) in &bindings.lazy {
        collect(value, names);
    }
}

/// A definition whose one rule evaluates `call`.
fn calling(call: &str) -> String {
    let rule = json!({"rule": format!("[{call}].size() == 1")});
    let schema = json!({"type": "object", "x-kubernetes-validations": [rule]});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "calls.example.com"},
        "spec": {"group": "example.com", "names": {"kind": "Call", "plural": "calls"}, "scope": "Cluster", "versions": [version]},
    })
    .to_string()
}

#[test]
fn the_probe_calls_every_function_that_the_server_has() {
    let called = operations(include_str!("probe.crd.yaml")).unwrap();
    // Some functions have a version of their own for definitions.
    let is_called =
        |name: &str| called.contains(name) || called.contains(format!("go_{name}").as_str());
    let missing: BTreeSet<_> = FUNCTIONS
        .iter()
        .filter(|(name, signatures)| !signatures.is_empty() && !is_called(name))
        .map(|(name, _)| *name)
        .collect();
    assert_eq!(missing, BTreeSet::from(NOT_ON_SERVER));
}

#[test]
fn a_call_that_the_server_lacks_is_reported_with_its_place() {
    operations(&calling("[1].sum()")).unwrap();
    for call in REFUSED {
        let shown = resolved(&calling(call)).1.render(false);
        assert!(
            shown.contains("Kubernetes 1.34 refuses") && shown.contains("a.yaml:1:"),
            "{shown}"
        );
    }
}

#[test]
fn only_a_list_function_of_cel_itself_still_compiles() {
    operations(&calling("[1].distinct()")).unwrap();
    for call in ["quantity('1').sign()", "sum([1])", "[1].existsOne(x, true)"] {
        assert!(operations(&calling(call)).is_err(), "{call}");
    }
}

#[test]
#[ignore = "needs tests/api_server/run"]
fn the_server_lacks_those_calls() {
    assert!(crate::server::takes_definition(&calling("[1].sum()")));
    for call in REFUSED {
        assert!(!crate::server::takes_definition(&calling(call)), "{call}");
    }
}
