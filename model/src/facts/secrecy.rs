//! Which subschemas describe secrets. Messages, rules and `Debug` all go by this.

use crate::graph::{Edge, Graph, NodeId, flood};

/// How each node stands to the subschemas with `format: password` or `writeOnly`.
pub struct Secrecy {
    is_secret: Vec<bool>,
    may_be_secret: Vec<bool>,
    may_hold_secret: Vec<bool>,
}

impl Secrecy {
    /// Works it out for every node.
    pub fn new(graph: &Graph) -> Self {
        let is_marked = |id: &NodeId| {
            let annotations = &graph[*id].annotations;
            annotations.write_only || annotations.format.as_deref() == Some("password")
        };
        let is_secret = flood(graph.nodes.len(), graph.ids().filter(is_marked), |id| {
            let written_inside = graph[id].edges();
            let written_inside = written_inside.filter(|(edge, _)| *edge != Edge::Reference);
            written_inside.map(|(_, child)| child).collect()
        });
        let secrets = || graph.ids().filter(|id| is_secret[id.0]);
        Self {
            may_be_secret: graph.reachable(secrets()),
            may_hold_secret: graph.reaching(secrets()),
            is_secret,
        }
    }

    /// Whether all its values are secret: it is marked, or is written inside one that is.
    pub fn is_secret(&self, id: NodeId) -> bool {
        self.is_secret[id.0]
    }

    /// Whether it is secret, or a secret refers to it. Others may use it in the open, so only the
    /// place of a value tells. What does not know that place must hide the value.
    pub fn may_be_secret(&self, id: NodeId) -> bool {
        self.may_be_secret[id.0]
    }

    /// Whether it, or a subschema of it at any depth, is secret.
    pub fn may_hold_secret(&self, id: NodeId) -> bool {
        self.may_hold_secret[id.0]
    }
}
