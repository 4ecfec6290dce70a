//! Warns of settings that the schemas give nothing to do. Overrides are judged with the shapes.

use schemabind_model::graph::Graph;
use schemabind_model::maps::HashSet;
use schemabind_model::report::{Diagnostic, Report};
use schemabind_model::rules::RuleKind;

use super::Settings;

pub(crate) fn warn_of_idle_settings(graph: &Graph, settings: &Settings, report: &mut Report) {
    let rules = graph.nodes.iter().flat_map(|node| &node.rules);
    let called: HashSet<_> = rules
        .filter_map(|rule| match &rule.kind {
            RuleKind::Function { name, .. } => Some(name.as_str()),
            _ => None,
        })
        .collect();
    for name in settings
        .functions
        .keys()
        .filter(|name| !called.contains(name.as_str()))
    {
        report.push(
            Diagnostic::warning(
                None,
                format!("the function `{name}` is bound, but no rule calls it"),
            )
            .help("the rules of `NAME.schema.json` are read from `NAME.rules.json`"),
        );
    }
    for (position, schema) in settings.schemas.iter().enumerate() {
        let mut roots = graph.roots.iter().filter(|root| root.schema == position);
        let reading = &schema.options.reading;
        if reading.operations
            && reading.direction.is_some()
            && roots.clone().any(|root| !root.operations.is_empty())
        {
            let message =
                "`operations` needs types for both directions, so it cannot have a `direction`";
            report.push(
                Diagnostic::error(schema.span, message)
                    .help("remove `direction`: each message is checked in its own"),
            );
        }
        if let Some(name) = &schema.name
            && !roots.any(|root| root.node.is_some() && root.module.is_empty())
        {
            let message = format!("there is no root type to name `{name}`");
            report.push(Diagnostic::warning(schema.span, message));
        }
    }
}
