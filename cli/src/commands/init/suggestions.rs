//! The settings that only the content of the schemas calls for.

use std::collections::BTreeSet;

use heck::ToSnakeCase;
use schemabind_codegen::internal::check_identifier;
use schemabind_model::graph::Graph;
use schemabind_model::rules::RuleKind;

/// A format, a Rust type for it, and the crate that brings the type.
const TYPES: [(&str, &str, Option<&str>); 8] = [
    ("byte", "schemabind::Bytes", None),
    ("date", "jiff::civil::Date", Some("jiff")),
    ("date-time", "jiff::Timestamp", Some("jiff")),
    ("decimal", "rust_decimal::Decimal", Some("rust_decimal")),
    ("ipv4", "std::net::Ipv4Addr", None),
    ("ipv6", "std::net::Ipv6Addr", None),
    ("uri", "url::Url", Some("url")),
    ("uuid", "uuid::Uuid", Some("uuid")),
];

/// A `[types]` table for the formats that occur, or nothing. It is commented out, since a type of
/// another crate needs a dependency and may write a value differently from how it was read.
pub fn types(graph: &Graph) -> String {
    let formats = graph
        .nodes
        .iter()
        .filter_map(|node| node.annotations.format.as_deref());
    let formats: BTreeSet<_> = formats.collect();
    let entries = TYPES.iter().filter(|(format, ..)| formats.contains(format));
    let lines = entries.map(|(format, rust_type, dependency)| {
        let hint = dependency.map(|name| format!("  # cargo add {name} --features serde"));
        format!("# {format} = \"{rust_type}\"{}\n", hint.unwrap_or_default())
    });
    let lines: String = lines.collect();
    if lines.is_empty() {
        return lines;
    }
    format!(
        "\n# To give the formats of these schemas types of their own, uncomment:\n# [types]\n{lines}"
    )
}

/// Kubernetes manifests are nearly always YAML.
pub fn yaml_feature(graph: &Graph) -> Option<&'static str> {
    let mut nodes = graph.nodes.iter();
    nodes
        .any(|node| node.annotations.resource.is_some())
        .then_some("yaml")
}

/// The name in each `function` rule, and the Rust function to bind it to.
pub fn functions(graph: &Graph) -> BTreeSet<(String, String)> {
    let rules = graph.nodes.iter().flat_map(|node| &node.rules);
    let names = rules.filter_map(|rule| match &rule.kind {
        RuleKind::Function { name, .. } => Some(name.as_str()),
        _ => None,
    });
    let binding = |name: &str| {
        let plain = name.replace(|c: char| !c.is_ascii(), " ").to_snake_case();
        let function = check_identifier(&plain).unwrap_or_else(|_| format!("rule_{plain}"));
        (name.to_owned(), format!("crate::{function}"))
    };
    names.map(binding).collect()
}
