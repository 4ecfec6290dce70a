//! Documents and rules: what the rules say of a document, and how to make it keep or break them.
//!
//! Rules are not formulas, so the solver knows nothing of them. Every verdict here is the
//! interpreter's, and all else is a search that the interpreter guides.

mod breaches;
mod edit;
mod named;
mod paths;
mod repair;
mod rule_ref;
mod violate;

use schemabind::Value;
use schemabind::private::Limits as RuntimeLimits;
use schemabind_model::graph::{Edge, Limits};
use schemabind_model::rules::{Rule, RuleKind};

pub use breaches::Breach;
pub use paths::leads_to;
pub use rule_ref::{RuleRef, with_numbered_rules};
pub use violate::Start;

use crate::Schema;
use crate::encoding::{Encoding, Form, Site};
use crate::schema::Entry;
use paths::Mentions;

/// The rules that apply under one entry of a schema.
pub struct Rules<'s> {
    pub root: Site,
    pub limits: Limits,
    pub all: Vec<RuleRef>,
    schema: &'s Schema,
    entry: &'s Entry,
}

impl<'s> Rules<'s> {
    pub fn new(schema: &'s Schema, entry: &'s Entry, root: Site) -> Self {
        let graph = &*schema.graph;
        let mut all = Vec::new();
        // Most graphs have no rules, and a file of definitions asks for each of its entries.
        if schema.has_rules {
            let reached = graph.reachable([root.id]);
            let nodes = graph.ids().filter(|id| reached[id.0]);
            all.extend(nodes.flat_map(|id| RuleRef::all_at(graph, id)));
        }
        Self {
            limits: schema.root(entry).limits,
            root,
            all,
            schema,
            entry,
        }
    }

    pub fn max_bytes(&self) -> u64 {
        (self.limits.max_bytes).unwrap_or(RuntimeLimits::DEFAULT.max_bytes as u64)
    }

    pub fn max_depth(&self) -> u64 {
        (self.limits.max_depth).unwrap_or(RuntimeLimits::DEFAULT.max_depth as u64)
    }

    pub fn get(&self, rule: RuleRef) -> &'s Rule {
        &self.schema.graph[rule.node].rules[rule.position]
    }

    /// Whether the interpreter can find a breach of it in a document that is read alone.
    pub fn can_break(&self, rule: RuleRef) -> bool {
        let rule = self.get(rule);
        rule.applies_on_read() && !matches!(rule.kind, RuleKind::Function { .. })
    }

    /// Whether a rule speaks of a property of this name.
    pub fn mentions(&self, rule: RuleRef, name: &str) -> bool {
        let mut segments = Mentions::of(self.get(rule)).paths.into_iter().flatten();
        segments.any(|segment| segment.key().as_deref() == Some(name))
    }

    /// Whether a document that the schema accepts breaks no rule, and meets no `function` rule.
    pub fn surely_hold(&self, encoding: &mut Encoding, document: &Value) -> bool {
        self.breaches(document).is_empty() && self.functions(encoding, document).is_empty()
    }

    /// The ids of the `function` rules that may apply to a document. Only generated code can run them.
    pub fn functions(&self, encoding: &mut Encoding, document: &Value) -> Vec<&'s str> {
        let is_function = |it: &&RuleRef| self.get(**it).applies_on_read() && !self.can_break(**it);
        let mut functions: Vec<_> = self.all.iter().filter(is_function).collect();
        if !functions.is_empty() {
            let mut may_apply = self.unvisited();
            for visit in encoding.visits(self.root, Form::Original, document) {
                may_apply[visit.id.0] = true;
            }
            functions.retain(|rule| may_apply[rule.node.0]);
        }
        functions.iter().map(|rule| &*self.get(**rule).id).collect()
    }

    /// For each node, whether it stands under a keyword that visits leave out.
    fn unvisited(&self) -> Vec<bool> {
        let graph = &self.schema.graph;
        let reached = graph.reachable([self.root.id]);
        let edges = (graph.ids().filter(|id| reached[id.0])).flat_map(|id| graph[id].edges());
        let left_out = edges.filter(|(edge, _)| {
            matches!(
                edge,
                Edge::PropertyNames | Edge::UnevaluatedItems | Edge::UnevaluatedProperties
            )
        });
        graph.reachable(left_out.map(|(_, id)| id))
    }
}
