//! The settings that only the content of the schemas calls for.

use std::collections::BTreeSet;
use std::path::Path;

use heck::ToSnakeCase;
use schemabind_analysis::Schema;
use schemabind_analysis::interpreter::Examples;
use schemabind_codegen::Generator;
use schemabind_codegen::internal::check_identifier;
use schemabind_model::graph::{Draft, Format, Graph, Root};
use schemabind_model::load::Disk;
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

/// What the user should know about the schemas that have just been `added`.
pub fn about_schemas(
    generator: &Generator,
    graph: &Graph,
    added: &[String],
) -> impl Iterator<Item = String> + use<> {
    let mut advice = Vec::new();
    let schemas = generator.modules().zip(generator.input().schemas);
    for (position, ((module, path), schema)) in schemas.enumerate() {
        if !added.iter().any(|name| name == module) {
            continue;
        }
        let roots = graph.roots.iter().filter(|root| root.schema == position);
        let names = Vec::from_iter(unchecked_formats(graph, roots)).join("`, `");
        if !names.is_empty() && schema.reading.formats.is_none() {
            advice.push(format!(
                "set `formats = \"assert\"` under `[schemas.{module}]` if you want `{names}` checked; its draft checks no format"
            ));
        }
        let alone = Generator::for_schema(path).reading(&schema.reading);
        advice.extend(about_examples(&alone, module, path));
    }
    advice.into_iter()
}

/// A schema that refuses its own examples will refuse real documents too.
fn about_examples(generator: &Generator, module: &str, path: &Path) -> Option<String> {
    // This reads more of a description than its types need, and a fault there must not stop `init`.
    let schema = Schema::load(generator, &Disk).ok()?;
    let Examples { count, refused } = Examples::of(&schema).ok()?;
    let first = refused.first()?;
    let mut violations = refused.iter().flat_map(|it| &it.violations);
    let table = format!("under `[schemas.{module}]`");
    let remedy = if violations.all(|it| it.keyword == "format") {
        format!("set `formats = \"annotate\"` {table}")
    } else {
        format!("mend the schema with `overlays`, or set `tolerant = true` {table}")
    };
    let path = path.display();
    Some(format!(
        "{remedy}: {path} refuses {} of its {count} examples, such as {}:{}; `schemabind validate {path} --examples` lists them",
        refused.len(),
        first.file.display(),
        first.violations.first()?,
    ))
}

/// The formats under `roots` that only their draft keeps from being checked.
fn unchecked_formats<'g>(
    graph: &'g Graph,
    roots: impl Iterator<Item = &'g Root>,
) -> BTreeSet<&'g str> {
    // An API server has formats of its own, which no setting changes.
    let entries = roots.flat_map(Root::entries);
    let reached = graph.reachable(entries.filter(|id| graph[*id].annotations.resource.is_none()));
    let nodes = graph.ids().filter(|id| reached[id.0]).map(|id| &graph[id]);
    nodes
        .filter(|node| {
            node.format.is_none() && node.draft > Draft::V7 && node.references.is_empty()
        })
        .filter_map(|node| {
            let name = node.annotations.format.as_deref()?;
            Format::in_draft(name, node.draft).map(|_| name)
        })
        .collect()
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
