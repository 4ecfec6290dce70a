//! What a rule sees from the subschema that holds it: its place, and its context.

use super::view::{Inside, View, Views};
use schemabind_model::graph::{Graph, NodeId, Root};
use schemabind_model::maps::{HashMap, HashSet};

/// How many objects and arrays up a rule's place is traced to find what sibling schemas add to it.
const LEVELS: u8 = 4;

/// How a subschema is applied by its parent.
#[derive(Clone)]
enum Edge {
    Reference,
    InPlace,
    Inside(Inside),
}

pub(super) struct Scopes<'g> {
    graph: &'g Graph,
    parents: Vec<Vec<(NodeId, Edge)>>,
    entries: HashSet<NodeId>,
    places: HashMap<(NodeId, u8), View>,
    /// For each root, the nodes that its types check.
    reached: Vec<Vec<bool>>,
    /// The subschemas of `not` and `if`, and what they reach.
    tried: Vec<bool>,
}

impl<'g> Scopes<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let mut parents = vec![Vec::new(); graph.nodes.len()];
        for id in graph.ids() {
            for (child, edge) in edges(graph, id) {
                parents[child.0].push((id, edge));
            }
        }
        let starts = |root: &Root| root.node.into_iter().chain(root.definitions.clone());
        Self {
            graph,
            parents,
            entries: graph
                .roots
                .iter()
                .flat_map(|root| root.node.into_iter().chain(root.context))
                .collect(),
            places: HashMap::default(),
            reached: graph
                .roots
                .iter()
                .map(|root| graph.reachable(starts(root)))
                .collect(),
            tried: graph.reachable(
                graph
                    .nodes
                    .iter()
                    .flat_map(|node| node.not.into_iter().chain(node.condition)),
            ),
        }
    }

    /// The `not` or `if` that `id` stands under, with the subschema that has it.
    pub fn trial(&self, id: NodeId) -> Option<(&'static str, NodeId)> {
        let above = self.tried[id.0].then(|| self.graph.reaching([id]))?;
        self.graph.ids().find_map(|holder| {
            let trials = [
                ("not", self.graph[holder].not),
                ("if", self.graph[holder].condition),
            ];
            let (keyword, _) = trials
                .into_iter()
                .find(|(_, start)| start.is_some_and(|start| above[start.0]))?;
            Some((keyword, holder))
        })
    }

    /// The schemas whose types run the rules of `id`.
    pub fn roots(&self, id: NodeId) -> Vec<&'g Root> {
        let roots = self.graph.roots.iter().zip(&self.reached);
        roots
            .filter(|(_, reached)| reached[id.0])
            .map(|(root, _)| root)
            .collect()
    }

    /// The whole value that `id` applies to.
    pub fn place(&mut self, id: NodeId, views: &mut Views) -> View {
        self.traced(id, LEVELS, views)
    }

    fn traced(&mut self, id: NodeId, levels: u8, views: &mut Views) -> View {
        if let Some(view) = self.places.get(&(id, levels)) {
            return *view;
        }
        let own = views.whole(id);
        let mut uses = Vec::from_iter(self.entries.contains(&id).then_some(own));
        let mut referred = false;
        for (parent, edge) in self.parents[id.0].clone() {
            referred |= matches!(edge, Edge::Reference);
            let around = match edge {
                Edge::Reference | Edge::InPlace => self.traced(parent, levels, views),
                Edge::Inside(_) if levels == 0 => own,
                Edge::Inside(way) => {
                    let holder = self.traced(parent, levels - 1, views);
                    views.inside(holder, &way)
                }
            };
            uses.push(views.all([own, around]));
        }
        let view = match (uses.is_empty(), views.either(uses)) {
            (true, _) => own,
            // A definition is also a type by itself, so its users do not narrow what it declares.
            (_, used) if referred => views.fallback(own, used),
            (_, used) => used,
        };
        self.places.insert((id, levels), view);
        view
    }
}

fn edges(graph: &Graph, id: NodeId) -> Vec<(NodeId, Edge)> {
    let node = &graph[id];
    let in_place = node.in_place().enumerate().map(|(position, child)| {
        (
            child,
            if position < node.references.len() {
                Edge::Reference
            } else {
                Edge::InPlace
            },
        )
    });
    let members = node
        .properties
        .iter()
        .map(|(name, child)| (*child, Inside::Member(name.clone())));
    let prefix = node
        .prefix_items
        .iter()
        .enumerate()
        .map(|(position, child)| (*child, Inside::Item(position)));
    let items = [node.items, node.contains, node.unevaluated_items]
        .into_iter()
        .flatten();
    let values = [node.additional_properties, node.unevaluated_properties]
        .into_iter()
        .flatten();
    let values = values.chain(node.pattern_properties.iter().map(|(_, child)| *child));
    let inside = members
        .chain(prefix)
        .chain(items.map(|child| (child, Inside::Items)))
        .chain(values.map(|child| (child, Inside::Members)))
        .chain(node.property_names.map(|child| (child, Inside::Keys)));
    in_place
        .chain(inside.map(|(child, way)| (child, Edge::Inside(way))))
        .collect()
}
