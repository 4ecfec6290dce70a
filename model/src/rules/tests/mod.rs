//! Each diagnostic as a user sees it. `UPDATE_EXPECT=1` rewrites the snapshots.

mod scopes;
mod warnings;

use expect_test::{expect, expect_file};
use serde_json::json;

use crate::input::{Input, SchemaFile};
use crate::load::Files;
use crate::report::{Diagnostic, Report};
use crate::resolve::resolve;

const ORDER: &str = include_str!("order.schema.json");

/// The summary of each rule, and the report. These rules are about types, and test for no field
/// before they read it, so the warning about that is left out.
fn compiled(roots: &[&str], files: &dyn Files) -> (Vec<String>, String) {
    compiled_with(roots, files, |one| !one.message.contains("may be absent"))
}

fn compiled_with(
    roots: &[&str],
    files: &dyn Files,
    keeps: fn(&Diagnostic) -> bool,
) -> (Vec<String>, String) {
    let schema = |path: &&str| SchemaFile {
        path: path.into(),
        ..Default::default()
    };
    let input = Input {
        schemas: roots.iter().map(schema).collect(),
        ..Default::default()
    };
    let run = || {
        let mut report = Report::default();
        let graph = resolve(&input, files, &mut report).unwrap_or_default();
        let rules = graph.nodes.iter().flat_map(|node| &node.rules);
        let rendered = report
            .diagnostics()
            .into_iter()
            .filter(|one| keeps(one))
            .map(|one| report.render_one(one, false) + "\n\n");
        (
            rules.map(|rule| rule.summary.clone()).collect(),
            rendered.collect(),
        )
    };
    let thread = std::thread::Builder::new().stack_size(64 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, run).unwrap().join().unwrap())
}

fn at(place: &str, rule: &str) -> (Vec<String>, String) {
    let rules = format!("{{\"rules\": {{\"{place}\": [\n{rule}\n]}}}}");
    compiled(
        &["order.schema.json"],
        &[("order.schema.json", ORDER), ("order.rules.json", &rules)],
    )
}

fn refusal(rule: &str) -> String {
    let (_, report) = at("#", rule);
    assert!(!report.is_empty(), "{rule} is accepted");
    report
}

fn expr_rule(expression: &str) -> String {
    format!(r#"{{"id": "r", "expr": {}}}"#, json!(expression))
}

#[test]
fn faulty_rules() {
    let reports: String = include_str!("rules.txt").lines().map(refusal).collect();
    expect_file!["rules.stderr"].assert_eq(&reports);
}

#[test]
fn faulty_expressions() {
    let reports: String = include_str!("expressions.txt")
        .lines()
        .map(|line| refusal(&expr_rule(line)))
        .collect();
    expect_file!["expressions.stderr"].assert_eq(&reports);
}

#[test]
fn a_rule_under_not_or_if() {
    let reports = ["#/not", "#/if/properties/total"].map(|place| at(place, &expr_rule("true")).1);
    expect_file!["trials.stderr"].assert_eq(&reports.concat());
    assert_eq!(at("#/then", &expr_rule("self.count > 0")).1, "");
}

#[test]
fn diagnostics_point_into_every_style_of_yaml_scalar() {
    let styles = [
        "self.a > 0 && self.bb",
        "'self.a == ''x'' && self.bb'",
        ">\n      self.a > 0 &&\n      self.bb",
        "|-\n      self.a > 0 &&\n        self.bb",
        "\"self.a > 0 &&\n      self.bb\"",
    ];
    let rules: String = styles
        .iter()
        .map(|style| format!("  - id: r\n    expr: {style}\n"))
        .collect();
    let schema = format!("properties: {{a: true, b: true}}\nx-rules:\n{rules}");
    expect_file!["yaml.stderr"].assert_eq(&compiled(&["a.yaml"], &[("a.yaml", schema.as_str())]).1);
}

#[test]
fn huge_and_deep_expressions_are_refused() {
    let first_line = |expression: String| {
        refusal(&expr_rule(&expression))
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        first_line("true || ".repeat(100_000)),
        "error: an expression has at most 8192 bytes"
    );
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(800), close.repeat(800));
    let deep = [
        nested("(", ")"),
        nested("[", "]"),
        nested("{'a':", "}"),
        nested("int(", ")"),
        nested("-(", ")"),
        nested("true?1:", ""),
        nested("", "+1"),
        nested("", "<1"),
        nested("", "[0]"),
        format!("self{}", ".a".repeat(4000)),
        "(".repeat(8000),
    ];
    for expression in deep {
        let start = expression[..20].to_owned();
        assert_eq!(
            first_line(expression),
            "error: the expression is nested more than 48 levels deep",
            "{start}"
        );
    }
    let long_path = format!(
        r#"{{"id": "r", "unique": {{"items": "/extra{}"}}}}"#,
        "/*".repeat(300)
    );
    assert!(refusal(&long_path).starts_with("error: a path has at most 256 segments"));
    assert_eq!(
        at("#", &expr_rule(&["self.count > 0"; 400].join(" || "))).1,
        ""
    );
}

#[test]
fn a_type_that_doubles_at_each_step_stays_small() {
    let expression = format!("['a']{}.size() > 0", ".map(x, [x, x])".repeat(40));
    assert_eq!(at("#", &expr_rule(&expression)).1, "");
}

#[test]
fn no_sequence_of_tokens_panics() {
    const TOKENS: &str = "self self.count self.tags self.note . , ( ) [ ] { } ? : ! - + < == in && || x all map has size 1 0x 1u 1.5e 'a' '\\u \"\"\" b' r' ` `a-b` é 😀 // \n null";
    let tokens: Vec<_> = TOKENS.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(4);
    let expression = |_| {
        (0..random.usize(0..8))
            .map(|_| tokens[random.usize(..tokens.len())])
            .collect::<String>()
    };
    let rules: Vec<_> = (0..2000)
        .map(expression)
        .map(|text| expr_rule(&text))
        .collect();
    let (_, report) = at("#", &rules.join(",\n"));
    let errors = report.lines().filter(|line| line.starts_with("error"));
    assert!((1900..=rules.len()).contains(&errors.count()));
}

#[test]
fn each_rule_has_a_summary() {
    let rules = r#"
        {"id": "a", "sorted": {"items": "/lines", "by": ["/sku", "/quantity"], "strict": true}},
        {"id": "b", "unique": {"items": "/tags"}},
        {"id": "c", "references": {"from": "/lines/*/sku", "to": "/tags/*", "exact": true}},
        {"id": "d", "equals": {"at": "/count", "to": "/total", "strictNumbers": true}},
        {"id": "e", "maxBytes": {"at": "/note", "limit": 9}},
        {"id": "f", "expr": "self.count > 0 ||\n  self.note == null"},
        {"id": "g", "expr": "true", "description": "In the author's words."}"#;
    expect![[r#"
        The items of `/lines` are in strictly ascending order by `/sku` and `/quantity`.
        The items of `/tags` are unique.
        Each value at `/lines/*/sku` is among those at `/tags/*`, and the other way round.
        `/count` equals `/total`, where `1` differs from `1.0`.
        `/note` has at most 9 bytes in UTF-8.
        `self.count > 0 || self.note == null` holds.
        In the author's words."#]]
    .assert_eq(&at("#", rules).0.join("\n"));
}
