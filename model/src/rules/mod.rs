//! Rules that JSON Schema cannot express: read, checked against the schemas, and kept as data.
//!
//! `scope` finds what a rule sees of the schemas, as a `view`. `reader` reads an entry of `x-rules`,
//! with `named` and `expr` for its kinds, and `validations` reads what a CRD has instead.

mod declared;
#[cfg(feature = "cel")]
mod expr;
mod named;
mod object;
mod path;
mod reader;
mod scope;
#[cfg(all(test, feature = "cel"))]
mod tests;
mod validations;
mod view;

use std::sync::Arc;

pub use functions::Builtin;
pub use program::{
    Bindings, Comparison, Constant, Expr, ExprKind, Loop, LoopKind, LoopSource, Program, Repr,
    VariableId,
};
pub use rule::{Expression, Path, Rule, RuleKind, Segment, Sorted, Target};
pub use syntax::{Syntax, SyntaxKind};

use crate::graph::rule::{self, functions, program, syntax};
use crate::graph::{Graph, Node, NodeId};
use crate::load::Json;
use crate::maps::HashSet;
use crate::report::{Diagnostic, Report};
use reader::RuleReader;
use scope::Scopes;
use view::Views;

/// Gives each node its [`rules`](Node::rules), and reports those that are at fault.
pub(crate) fn attach(graph: &mut Graph, report: &mut Report) {
    let has_rules =
        |id: &NodeId| !written_rules(&graph[*id]).is_empty() || validations::has_rules(&graph[*id]);
    let ruled: Vec<_> = graph.ids().filter(has_rules).collect();
    if ruled.is_empty() {
        return;
    }
    let mut collector = Collector {
        graph,
        report,
        views: Views::new(graph),
        scopes: Scopes::new(graph),
    };
    let collected: Vec<_> = ruled
        .into_iter()
        .map(|id| (id, collector.rules_of(id)))
        .collect();
    for (id, rules) in collected {
        graph.nodes[id.0].rules = rules.into_iter().map(Arc::new).collect();
    }
    scope::refuse_unpaired(graph, report);
}

fn written_rules(node: &Node) -> &[Arc<Json>] {
    node.source
        .get("x-rules")
        .and_then(|rules| rules.as_array())
        .unwrap_or_default()
}

struct Collector<'a> {
    graph: &'a Graph,
    report: &'a mut Report,
    views: Views<'a>,
    scopes: Scopes<'a>,
}

impl<'a> Collector<'a> {
    fn rules_of(&mut self, id: NodeId) -> Vec<Rule> {
        let node = &self.graph[id];
        if let Some((keyword, holder)) = self.scopes.enclosing_test(id) {
            let span = written_rules(node).first().unwrap_or(&node.source).span;
            let holder = self.graph.location(holder);
            let message =
                format!("a rule cannot stand under `{keyword}`, as this one does through {holder}");
            let help = format!(
                "the schema alone decides `{keyword}`; move the rule beside it, or under `then` or `else`"
            );
            self.report
                .push(Diagnostic::error(span, message).help(help));
            return Vec::new();
        }
        let mut outcomes = validations::rules(node, &mut self.reader(id, None));
        let mut ids = HashSet::default();
        for json in written_rules(node) {
            let outcome = self.rule(id, json);
            if let Ok(rule) = &outcome
                && !ids.insert(rule.id.clone())
            {
                let message = format!("another rule of this subschema has the id `{}`", rule.id);
                self.report.push(Diagnostic::warning(
                    json.get("id").map(|id| id.span),
                    message,
                ));
            }
            outcomes.push(outcome);
        }
        let reported = outcomes
            .into_iter()
            .map(|outcome| outcome.map_err(|error| self.report.push(error)));
        reported.flatten().collect()
    }

    /// One rule serves every schema that reaches it, so it must suit the context of each.
    fn rule(&mut self, id: NodeId, json: &Arc<Json>) -> Result<Rule, Diagnostic> {
        let roots = self.scopes.roots(id);
        let first = roots.iter().find(|root| root.context.is_some());
        let rule = self
            .reader(id, first.and_then(|root| root.context))
            .read(json)?;
        let Some(first) = first.filter(|_| rule.needs_context) else {
            return Ok(rule);
        };
        for root in roots.iter().filter(|root| root.context != first.context) {
            let [this, that] = [root, first].map(|root| &self.graph.documents[root.document.0]);
            let advice = format!("give {this} the same context as {that}");
            let other = self
                .reader(id, root.context)
                .read(json)
                .map_err(|mut error| {
                    error.message = format!("{this} uses this rule too: {}", error.message);
                    error.help(&advice)
                })?;
            if !run_alike(&rule.kind, &other.kind) {
                let message = format!(
                    "this rule means one thing in the context of {that} and another in that of {this}"
                );
                return Err(Diagnostic::error(json.span, message).help(advice));
            }
        }
        Ok(rule)
    }

    fn reader(&mut self, id: NodeId, context: Option<NodeId>) -> RuleReader<'_, 'a> {
        RuleReader {
            place: self.scopes.place(id, &mut self.views),
            context: context.map(|context| self.views.whole(context)),
            has_many_places: self.scopes.is_nested(id),
            needs_context: false,
            views: &mut self.views,
            report: self.report,
        }
    }
}

/// Whether two readings of one text came to the same operations.
fn run_alike(a: &RuleKind, b: &RuleKind) -> bool {
    match (a, b) {
        (RuleKind::Expr(a), RuleKind::Expr(b)) => {
            (&a.test.bindings, &a.test.value) == (&b.test.bindings, &b.test.value)
        }
        _ => a == b,
    }
}
