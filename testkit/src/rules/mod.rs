//! The rules of a schema, interpreted: what a document makes of them, and how to repair or break it.

mod expr;
mod named;
mod repair;
mod violate;

use std::rc::Rc;

use indexmap::IndexMap;
use schemabind::Value;
use schemabind_model::graph::RULE_KINDS;
use schemabind_model::graph::{Graph, Limits, NodeId};
use schemabind_model::report::Span;

pub use repair::leads_to;

use crate::document::depth;
use crate::encoding::{Encoding, Form, Site, Visit};
use crate::exact::Exact;

pub const DEFAULT_MAX_BYTES: u64 = schemabind::private::Limits::DEFAULT.max_bytes as u64;
pub const DEFAULT_MAX_DEPTH: u64 = schemabind::private::Limits::DEFAULT.max_depth as u64;

/// One entry of `x-rules`. The generator, not this crate, reports a malformed one.
pub struct Rule {
    pub id: String,
    pub node: NodeId,
    pub span: Span,
    pub kind: &'static str,
    /// What stands under the key `kind`.
    pub body: Value,
    pub is_warning: bool,
    pub needs_context: bool,
    program: Option<cel::Program>,
}

impl Rule {
    fn all_at(graph: &Graph, node: NodeId) -> impl Iterator<Item = Rc<Self>> {
        graph[node].rules().iter().map(move |written| {
            let json = written.to_value();
            let kind = RULE_KINDS.into_iter().find(|kind| json.get(kind).is_some());
            let program = json["expr"]
                .as_str()
                .and_then(|text| cel::Program::compile(text).ok());
            let kind = kind.unwrap_or_default();
            Rc::new(Self {
                id: json["id"].as_str().unwrap_or_default().to_owned(),
                node,
                span: written.span,
                is_warning: json["severity"] == "warning",
                needs_context: json[kind].get("toContext").is_some()
                    || (program.as_ref()).is_some_and(|it| it.references().has_variable("context")),
                body: json[kind].exact(),
                kind,
                program,
            })
        })
    }

    /// Whether it can refuse a document that is read without context.
    pub fn binds(&self) -> bool {
        !self.is_warning && !self.needs_context
    }

    /// Whether the value of `visit` keeps the rule, if that can be told here.
    fn is_kept(&self, graph: &Graph, visit: &Visit, visits: &[Visit]) -> Option<bool> {
        match &self.program {
            Some(program) => expr::evaluate(program, graph, visit, visits),
            None => self
                .named_breaches(visit.value)
                .map(|breaches| breaches.is_empty()),
        }
    }
}

/// What the rules and limits say about a document that the schema accepts.
#[derive(Default)]
pub struct RuleVerdict {
    /// The ids of the rules, and the names of the limits, that it breaks.
    pub broken: Vec<String>,
    /// The ids of the rules that only generated code can check, such as functions.
    pub unsure: Vec<String>,
}

impl RuleVerdict {
    pub fn is_clean(&self) -> bool {
        self.broken.is_empty() && self.unsure.is_empty()
    }
}

/// The rules that apply under one node.
pub struct Rules {
    pub root: Site,
    pub limits: Limits,
    by_node: IndexMap<NodeId, Vec<Rc<Rule>>>,
    /// The ids of the rules under keywords that visits leave out.
    unseen: Vec<String>,
}

impl Rules {
    pub fn new(encoding: &Encoding, root: Site, limits: Limits) -> Self {
        let graph = encoding.graph(root);
        let has_rules = graph.nodes.iter().any(|node| !node.rules().is_empty());
        let reached = graph.reachable(has_rules.then_some(root.id));
        let reached = || graph.ids().filter(|id| reached[id.0]);
        let ruled = reached().filter(|id| !graph[*id].rules().is_empty());
        let by_node: IndexMap<_, Vec<_>> = ruled
            .map(|id| (id, Rule::all_at(graph, id).collect()))
            .collect();
        let hidden = reached().flat_map(|id| {
            let node = &graph[id];
            [
                node.property_names,
                node.unevaluated_items,
                node.unevaluated_properties,
            ]
        });
        let hidden = graph.reachable(hidden.flatten());
        let unseen = by_node.values().flatten();
        let unseen = unseen.filter(|rule| hidden[rule.node.0] && rule.binds());
        Self {
            unseen: unseen.map(|rule| rule.id.clone()).collect(),
            root,
            limits,
            by_node,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Rc<Rule>> {
        self.by_node.values().flatten()
    }

    pub fn at(&self, node: NodeId) -> &[Rc<Rule>] {
        self.by_node.get(&node).map_or(&[], Vec::as_slice)
    }

    fn visits<'v>(
        &self,
        encoding: &mut Encoding,
        form: Form,
        document: &'v Value,
    ) -> Vec<Visit<'v>> {
        if self.by_node.is_empty() {
            Vec::new()
        } else {
            encoding.visits(self.root, form, document)
        }
    }

    pub fn verdict(&self, encoding: &mut Encoding, document: &Value) -> RuleVerdict {
        let mut rule_verdict = RuleVerdict {
            broken: Vec::new(),
            unsure: self.unseen.clone(),
        };
        if depth(document) > self.limits.max_depth.unwrap_or(DEFAULT_MAX_DEPTH) {
            rule_verdict.broken.push("maxDepth".to_owned());
        }
        if (self.limits.max_bytes).is_some_and(|most| document.to_string().len() as u64 > most) {
            rule_verdict.broken.push("maxBytes".to_owned());
        }
        let visits = self.visits(encoding, Form::Original, document);
        for visit in &visits {
            for rule in self.at(visit.id).iter().filter(|rule| rule.binds()) {
                match rule.is_kept(encoding.graph(self.root), visit, &visits) {
                    Some(true) => {}
                    Some(false) => rule_verdict.broken.push(rule.id.clone()),
                    None => rule_verdict.unsure.push(rule.id.clone()),
                }
            }
        }
        rule_verdict
    }
}
