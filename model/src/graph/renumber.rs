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
        let positions = positions_among(&reached);
        let mut reached = reached.into_iter();
        self.nodes.retain(|_| reached.next() == Some(true));
        self.renumber(|id| positions[id.0]);
    }

    /// A copy whose only root is like `root`, but has the schema `node`. It holds no more than that reaches.
    pub fn narrowed(&self, root: &Root, node: NodeId) -> Self {
        let root = Root {
            node: Some(node),
            definitions: Vec::new(),
            operations: Vec::new(),
            api: None,
            crds: Vec::new(),
            module: root.module.clone(),
            id: root.id.clone(),
            ..*root
        };
        let reached = self.reachable(root.entries());
        let positions = positions_among(&reached);
        let nodes = self.ids().filter(|id| reached[id.0]);
        let mut narrowed = Self {
            nodes: nodes.map(|id| self[id].clone()).collect(),
            patterns: self.patterns.clone(),
            documents: self.documents.clone(),
            roots: vec![root],
        };
        narrowed.renumber(|id| positions[id.0]);
        narrowed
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

/// For each node, the id that it has once only the `kept` ones are left.
fn positions_among(kept: &[bool]) -> Vec<NodeId> {
    let mut count = 0;
    let position = |is_kept: &bool| {
        let id = NodeId(count);
        count += usize::from(*is_kept);
        id
    };
    kept.iter().map(position).collect()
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
