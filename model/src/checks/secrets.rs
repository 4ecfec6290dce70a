//! The table by which the runtime tells whether a value in a message is secret.

use crate::facts::Secrecy;
use crate::graph::{Edge, Graph, NodeId};
use crate::maps::IndexSet;

/// The nodes that have a secret at or under them. A node's position among them is its entry.
pub struct Secrets<'g> {
    graph: &'g Graph,
    secrecy: Secrecy,
    nodes: IndexSet<NodeId>,
}

/// The runtime's `SecretLink`, with keys in place of their numbers.
#[derive(Debug, Clone)]
#[allow(missing_docs)] // The runtime's type explains each variant.
pub enum SecretLink<'g> {
    Secret,
    InPlace(usize),
    Member(&'g str, usize),
    OtherMembers(Vec<&'g str>, usize),
    Item(usize, usize),
    ItemsFrom(usize, usize),
}

impl<'g> Secrets<'g> {
    /// Finds the nodes from which a secret can be reached.
    pub fn new(graph: &'g Graph) -> Self {
        let secrecy = Secrecy::new(graph);
        let nodes = graph.ids().filter(|id| secrecy.may_hold_secret(*id));
        Self {
            graph,
            nodes: nodes.collect(),
            secrecy,
        }
    }

    /// The entry of a node, unless none of its values can hold a secret.
    pub fn entry(&self, id: NodeId) -> Option<usize> {
        self.nodes.get_index_of(&id)
    }

    /// The links of each entry.
    pub fn table(&self) -> Vec<Vec<SecretLink<'g>>> {
        self.nodes.iter().map(|id| self.links(*id)).collect()
    }

    /// Every subschema that may apply counts, since a value in a message fits its schema badly.
    fn links(&self, id: NodeId) -> Vec<SecretLink<'g>> {
        let node = &self.graph[id];
        if self.secrecy.is_secret(id) {
            return vec![SecretLink::Secret];
        }
        let declared = || node.properties.keys().map(String::as_str);
        let link = |(edge, child)| {
            let to = self.entry(child)?;
            Some(match edge {
                Edge::Property(name) => SecretLink::Member(name, to),
                Edge::PatternProperty(pattern) => {
                    let is_missed = |name: &&str| self.graph[pattern].is_match(name) == Some(false);
                    SecretLink::OtherMembers(declared().filter(is_missed).collect(), to)
                }
                Edge::AdditionalProperties | Edge::UnevaluatedProperties => {
                    SecretLink::OtherMembers(declared().collect(), to)
                }
                Edge::PrefixItem(position) => SecretLink::Item(position, to),
                Edge::Items | Edge::UnevaluatedItems => {
                    SecretLink::ItemsFrom(node.prefix_items.len(), to)
                }
                Edge::Contains => SecretLink::ItemsFrom(0, to),
                // A key is no value, and stands in the pointer anyway.
                Edge::PropertyNames => return None,
                _ => SecretLink::InPlace(to),
            })
        };
        node.edges().filter_map(link).collect()
    }
}
