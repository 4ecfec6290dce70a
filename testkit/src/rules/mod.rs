//! Documents and rules: what the rules say of a document, and how to make it keep or break them.
//!
//! Rules are not formulas, so the solver knows nothing of them. Every verdict here is the
//! interpreter's, and all else is a search that the interpreter guides.

mod edit;
mod named;
mod paths;
mod repair;
mod violate;

use std::sync::Arc;

use schemabind::private::RuleInput;
use schemabind::{Error, Value};
use schemabind_model::graph::{Edge, Graph, Limits, NodeId};
use schemabind_model::rules::{Rule, RuleKind};

pub use paths::leads_to;

use crate::Schema;
use crate::document::depth;
use crate::encoding::{Encoding, Form, Site, Visit};
use crate::interpreter::Interpreter;
use crate::schema::Entry;

pub const DEFAULT_MAX_BYTES: u64 = schemabind::private::Limits::DEFAULT.max_bytes as u64;
pub const DEFAULT_MAX_DEPTH: u64 = schemabind::private::Limits::DEFAULT.max_depth as u64;

/// One rule of one node. The id of a rule does not identify it: all rules of a resource share theirs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RuleRef {
    pub node: NodeId,
    pub position: usize,
}

impl RuleRef {
    pub fn all_at(graph: &Graph, node: NodeId) -> impl Iterator<Item = Self> + use<> {
        (0..graph[node].rules.len()).map(move |position| Self { node, position })
    }

    fn from_keyword(keyword: &str) -> Option<Self> {
        let (node, position) = keyword.split_once('.')?;
        Some(Self {
            node: NodeId(node.parse().ok()?),
            position: position.parse().ok()?,
        })
    }
}

/// A copy of `graph` in which the id of each rule is its [`RuleRef`], so that a violation names it.
pub fn with_numbered_rules(graph: &Graph) -> Graph {
    let mut graph = graph.clone();
    for (node, rules) in graph.nodes.iter_mut().map(|it| &mut it.rules).enumerate() {
        for (position, rule) in rules.iter_mut().enumerate() {
            Arc::make_mut(rule).id = format!("{node}.{position}");
        }
    }
    graph
}

fn interpreted(
    interpreter: &Interpreter,
    entry: NodeId,
    predecessor: Option<&Value>,
    document: &Value,
) -> Result<(), Error> {
    let Some(predecessor) = predecessor else {
        return interpreter.check_value(entry, document);
    };
    interpreter.with_old(entry, predecessor, |old| {
        let input = RuleInput::new(None, Some(old), false);
        interpreter.with_value(entry, document, |new| {
            interpreter.judge(entry, new?, &input)
        })
    })
}

/// A rule or a limit that a document breaks.
pub struct Breach {
    /// `None` for a limit, and for a keyword that fails only once defaults are filled in.
    pub rule: Option<RuleRef>,
    /// The id of the rule, or the name of the limit or keyword.
    pub name: String,
    /// Where in the document.
    pub pointer: String,
}

/// What the rules and limits say about a document that the schema accepts.
#[derive(Default)]
pub struct RuleVerdict {
    pub breaches: Vec<Breach>,
    /// The ids of the `function` rules that apply, which only generated code can run.
    pub unsure: Vec<String>,
}

impl RuleVerdict {
    pub fn is_clean(&self) -> bool {
        self.breaches.is_empty() && self.unsure.is_empty()
    }

    pub fn breaks(&self, rule: RuleRef) -> bool {
        self.breaches.iter().any(|it| it.rule == Some(rule))
    }
}

/// The rules that apply under one entry of a schema.
pub struct Rules<'s> {
    pub root: Site,
    pub limits: Limits,
    pub all: Vec<RuleRef>,
    schema: &'s Schema,
    entry: &'s Entry,
    /// For each node, whether it stands under a keyword that visits leave out.
    unvisited: Vec<bool>,
    /// Whether checks see defaults in place of missing properties, which formulas do not.
    fills_defaults: bool,
}

impl<'s> Rules<'s> {
    pub fn new(schema: &'s Schema, entry: &'s Entry, root: Site) -> Self {
        let graph = &*schema.graph;
        // Most graphs have no rules, and a file of definitions asks for each of its entries.
        let has_rules = graph.nodes.iter().any(|node| !node.rules.is_empty());
        let reached = graph.reachable(has_rules.then_some(root.id));
        let nodes = || graph.ids().filter(|id| reached[id.0]);
        let all: Vec<_> = nodes().flat_map(|id| RuleRef::all_at(graph, id)).collect();
        let left_out = nodes()
            .flat_map(|id| graph[id].edges())
            .filter(|(edge, _)| {
                matches!(
                    edge,
                    Edge::PropertyNames | Edge::UnevaluatedItems | Edge::UnevaluatedProperties
                )
            });
        Self {
            unvisited: graph.reachable(left_out.map(|(_, id)| id)),
            limits: schema.root(entry).limits,
            fills_defaults: graph
                .nodes
                .iter()
                .any(|node| !node.filled_defaults.is_empty()),
            root,
            all,
            schema,
            entry,
        }
    }

    pub fn get(&self, rule: RuleRef) -> &'s Rule {
        &self.schema.graph[rule.node].rules[rule.position]
    }

    /// Whether the interpreter can find a breach of it in a document that is read alone.
    pub fn can_break(&self, rule: RuleRef) -> bool {
        let rule = self.get(rule);
        rule.applies_on_read() && !matches!(rule.kind, RuleKind::Function { .. })
    }

    pub fn verdict(&self, encoding: &mut Encoding, document: &Value) -> RuleVerdict {
        RuleVerdict {
            breaches: self.breaches(document),
            unsure: self.functions(encoding, document),
        }
    }

    /// The breaches in a document that is read alone.
    pub fn breaches(&self, document: &Value) -> Vec<Breach> {
        self.breaches_after(None, document)
    }

    /// The breaches in a document, which is an update if it has a `predecessor`.
    pub fn breaches_after(&self, predecessor: Option<&Value>, document: &Value) -> Vec<Breach> {
        let whole = |name: &str| {
            vec![Breach {
                rule: None,
                name: name.to_owned(),
                pointer: String::new(),
            }]
        };
        if depth(document) > self.limits.max_depth.unwrap_or(DEFAULT_MAX_DEPTH) {
            return whole("maxDepth");
        }
        if (self.limits.max_bytes).is_some_and(|most| document.to_string().len() as u64 > most) {
            return whole("maxBytes");
        }
        if self.all.is_empty() && !self.fills_defaults {
            return Vec::new();
        }
        let error = match self.schema.interpreter(self.entry) {
            Ok(interpreter) => {
                interpreted(interpreter, self.entry.node, predecessor, document).err()
            }
            // No document can then be said to keep the rules.
            Err(cause) => return whole(cause),
        };
        let Some(error) = error else {
            return Vec::new();
        };
        if error.violations().is_empty() {
            return whole(&error.to_string());
        }
        let breaches = error.violations().iter().map(|violation| {
            let rule = RuleRef::from_keyword(violation.keyword);
            let name = rule
                .map_or(violation.keyword, |rule| &self.get(rule).id)
                .to_owned();
            Breach {
                rule,
                name,
                pointer: violation.pointer.to_string(),
            }
        });
        breaches.collect()
    }

    /// Whether the keywords, rules aside, give the verdict `valid` on a document also once its
    /// defaults are filled in.
    pub fn holds_with_defaults(&self, document: &Value, valid: bool) -> bool {
        !self.fills_defaults || self.breaches(document).iter().all(|it| it.rule.is_some()) == valid
    }

    /// Whether a rule speaks of a property of this name.
    pub fn mentions(&self, rule: RuleRef, name: &str) -> bool {
        let paths = paths::Mentions::of(self.get(rule)).paths;
        paths
            .iter()
            .flatten()
            .any(|segment| segment.key().as_deref() == Some(name))
    }

    /// The ids of the `function` rules that may apply to a document.
    fn functions(&self, encoding: &mut Encoding, document: &Value) -> Vec<String> {
        let is_function =
            |rule: &&RuleRef| self.get(**rule).applies_on_read() && !self.can_break(**rule);
        let mut functions: Vec<_> = self.all.iter().filter(is_function).collect();
        if !functions.is_empty() {
            let visits = self.visits(encoding, Form::Original, document);
            functions.retain(|it| {
                self.unvisited[it.node.0] || visits.iter().any(|visit| visit.id == it.node)
            });
        }
        functions
            .iter()
            .map(|rule| self.get(**rule).id.clone())
            .collect()
    }

    fn visits<'v>(
        &self,
        encoding: &mut Encoding,
        form: Form,
        document: &'v Value,
    ) -> Vec<Visit<'v>> {
        encoding.visits(self.root, form, document)
    }
}
