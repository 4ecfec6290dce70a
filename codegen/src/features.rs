//! The cargo features that a project needs. `init` turns them on, and generated code names those that are off.

use std::collections::BTreeSet;

use schemabind_model::feature::Feature;
use schemabind_model::graph::{Format, FormatKind, Graph};
use schemabind_model::pattern::Pattern;
use schemabind_model::report::Report;
use schemabind_model::rules::{Builtin, Expr, ExprKind, Program, RuleKind};

use crate::settings::Settings;

/// The names of some features of one crate.
pub type Features = BTreeSet<&'static str>;

/// What the generator needs to read the files of `report`.
pub(crate) fn of_generator(graph: &Graph, settings: &Settings, report: &Report) -> Features {
    let mut features: Features = report.features.iter().map(|it| it.name()).collect();
    features.extend(programs(graph).next().map(|_| Feature::Cel.name()));
    // These two bring the tables of Unicode along.
    if !features.contains("cel") && !features.contains("kubernetes") {
        features.extend(
            graph
                .patterns
                .iter()
                .any(Pattern::needs_unicode)
                .then_some("unicode"),
        );
    }
    let mut schemas = settings.schemas.iter();
    features.extend(schemas.any(|it| it.options.typify).then_some("typify"));
    features
}

/// What the generated code needs of the runtime.
pub(crate) fn of_runtime(graph: &Graph, settings: &Settings) -> Features {
    let mut features = Features::new();
    for node in &graph.nodes {
        features.extend(node.format.iter().flat_map(of_format));
    }
    let in_rules = programs(graph).flat_map(|program| &program.patterns);
    let mut patterns = graph.patterns.iter().chain(in_rules);
    features.extend(patterns.any(Pattern::needs_lazy_dfa).then_some("regex"));
    for program in programs(graph) {
        features.insert("cel");
        let mut pending = program.parts();
        while let Some(expr) = pending.pop() {
            features.extend(of_expression(expr));
            pending.extend(expr.children());
        }
    }
    let mut roots = graph.roots.iter();
    features.extend(
        roots
            .any(|it| it.limits.regular_file)
            .then_some("regular-file"),
    );
    let mut schemas = settings.schemas.iter();
    features.extend(schemas.any(|it| it.options.schemars).then_some("schemars"));
    features
}

fn programs(graph: &Graph) -> impl Iterator<Item = &Program> {
    let rules = graph.nodes.iter().flat_map(|node| &node.rules);
    let expressions = rules.filter_map(|rule| match &rule.kind {
        RuleKind::Expr(expression) => Some(expression),
        _ => None,
    });
    expressions.flat_map(|it| std::iter::once(&it.test).chain(&it.message))
}

fn of_format(format: &Format) -> &'static [&'static str] {
    match format.kind {
        FormatKind::Kubernetes("hostname") => &["idna", "kubernetes"],
        FormatKind::Kubernetes(_) => &["kubernetes"],
        FormatKind::Standard("email" | "hostname" | "idn-email" | "idn-hostname") => &["idna"],
        FormatKind::Standard("regex") => &["regex"],
        _ => &[],
    }
}

fn of_expression(expr: &Expr) -> Option<&'static str> {
    let ExprKind::Call(operation, _) = &expr.kind else {
        return None;
    };
    match operation {
        Builtin::matches | Builtin::find | Builtin::find_all | Builtin::find_some => Some("regex"),
        Builtin::in_zone => Some("time-zones"),
        // Each function of these two libraries has the library's name in its own.
        _ => ["quantity", "semver"]
            .into_iter()
            .find(|library| operation.name().contains(library)),
    }
}
