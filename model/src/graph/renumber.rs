//! Adding and removing nodes, which changes the ids of others.

use super::{DocumentId, Graph, NodeId, Operation, Root};

impl Graph {
    /// Replaces every mention of a node, in nodes and in roots, by what `target` makes of it.
    pub(crate) fn renumber(&mut self, target: impl Fn(NodeId) -> NodeId) {
        for node in &mut self.nodes {
            node.redirect(|_, id| target(id));
        }
        for root in &mut self.roots {
            root.redirect(&target);
        }
    }

    /// Removes the nodes that no root reaches. The others keep their order.
    pub(crate) fn drop_unreachable(&mut self) {
        let reached = self.reachable(self.roots.iter().flat_map(Root::entries));
        let mut kept = 0;
        let mut positions = Vec::new();
        for is_reached in &reached {
            positions.push(NodeId(kept));
            kept += usize::from(*is_reached);
        }
        let mut reached = reached.into_iter();
        self.nodes.retain(|_| reached.next() == Some(true));
        self.renumber(|id| positions[id.0]);
    }

    /// Adds the nodes, documents and roots of a graph that uses the same table of patterns.
    pub(crate) fn append(&mut self, mut other: Graph) {
        other.renumber(|id| NodeId(self.nodes.len() + id.0));
        let of_nodes = other.nodes.iter_mut().map(|node| &mut node.place.document);
        let of_roots = other.roots.iter_mut().map(|root| &mut root.document);
        for document in of_nodes.chain(of_roots) {
            *document = DocumentId(self.documents.len() + document.0);
        }
        self.nodes.append(&mut other.nodes);
        self.documents.append(&mut other.documents);
        self.roots.append(&mut other.roots);
    }
}

impl Root {
    /// Replaces each of its [entries](Self::entries) by what `target` makes of it.
    pub(crate) fn redirect(&mut self, target: impl Fn(NodeId) -> NodeId) {
        let of_operations = self.operations.iter_mut().flat_map(Operation::nodes_mut);
        let entries = self
            .node
            .iter_mut()
            .chain(&mut self.definitions)
            .chain(&mut self.context);
        for id in entries.chain(of_operations) {
            *id = target(*id);
        }
    }
}
