//! Tells which rule of a graph a violation comes from.

use std::sync::Arc;

use schemabind_model::graph::{Graph, NodeId};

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

    /// The rule that the keyword of a violation names, in a graph from [`with_numbered_rules`].
    pub(super) fn from_keyword(keyword: &str) -> Option<Self> {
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
