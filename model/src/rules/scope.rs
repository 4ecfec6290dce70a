//! What a rule sees from the subschema that holds it: its place, and its context.

use super::view::{Inside, View, Views};
use crate::graph::{Edge, Graph, NodeId, Root};
use crate::maps::{HashMap, HashSet};
use crate::report::{Diagnostic, Report};

/// How many objects and arrays up a rule's place is traced to find what sibling schemas add to it.
const LEVELS: u8 = 4;

pub(super) struct Scopes<'g> {
    graph: &'g Graph,
    parents: Vec<Vec<(NodeId, Edge<'g>)>>,
    /// The nodes that whole documents are checked against.
    entries: HashSet<NodeId>,
    places: HashMap<(NodeId, u8), View>,
    /// For each root, the nodes that its types check.
    reached: Vec<Vec<bool>>,
    /// The subschemas of `not` and `if`, and what they reach.
    tested: Vec<bool>,
    /// The subschemas that apply to a value inside another.
    nested: Vec<bool>,
}

impl<'g> Scopes<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let mut parents = vec![Vec::new(); graph.nodes.len()];
        for id in graph.ids() {
            for (edge, child) in graph[id].edges() {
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
            nested: graph.reachable(
                graph
                    .nodes
                    .iter()
                    .flat_map(|node| node.edges())
                    .filter(|(edge, _)| !edge.is_in_place())
                    .map(|(_, child)| child),
            ),
            tested: graph.reachable(
                graph
                    .nodes
                    .iter()
                    .flat_map(|node| node.not.into_iter().chain(node.condition)),
            ),
        }
    }

    /// The `not` or `if` that `id` stands under, with the subschema that has it.
    pub fn enclosing_test(&self, id: NodeId) -> Option<(&'static str, NodeId)> {
        let above = self.tested[id.0].then(|| self.graph.reaching([id]))?;
        self.graph.ids().find_map(|holder| {
            let tests = [
                ("not", self.graph[holder].not),
                ("if", self.graph[holder].condition),
            ];
            let (keyword, _) = tests
                .into_iter()
                .find(|(_, start)| start.is_some_and(|start| above[start.0]))?;
            Some((keyword, holder))
        })
    }

    pub fn is_nested(&self, id: NodeId) -> bool {
        self.nested[id.0]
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

    /// The view of `id` together with what its users, up to `levels` values further out, say of the same value.
    fn traced(&mut self, id: NodeId, levels: u8, views: &mut Views) -> View {
        if let Some(view) = self.places.get(&(id, levels)) {
            return *view;
        }
        let own = views.whole(id);
        let mut uses = Vec::from_iter(self.entries.contains(&id).then_some(own));
        let mut referred = false;
        for (parent, edge) in self.parents[id.0].clone() {
            referred |= matches!(edge, Edge::Reference);
            let around = match way_inside(edge) {
                None => self.traced(parent, levels, views),
                Some(_) if levels == 0 => own,
                Some(way) => {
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

/// Where an edge leads in a value, unless it stays in place.
fn way_inside(edge: Edge) -> Option<Inside> {
    Some(match edge {
        Edge::Property(name) => Inside::Member(name.to_owned()),
        Edge::PrefixItem(position) => Inside::Item(position),
        Edge::Items | Edge::Contains | Edge::UnevaluatedItems => Inside::Items,
        Edge::PatternProperty(_) | Edge::AdditionalProperties | Edge::UnevaluatedProperties => {
            Inside::Members
        }
        Edge::PropertyNames => Inside::Keys,
        _ => return None,
    })
}

/// Refuses the rules with `oldSelf` that stand where an update can never find an old value.
pub(super) fn refuse_unpaired(graph: &Graph, report: &mut Report) {
    if !graph
        .nodes
        .iter()
        .flat_map(|node| &node.rules)
        .any(|rule| rule.reads_old())
    {
        return;
    }
    let starts = || graph.roots.iter().filter_map(|root| root.node);
    let reached = graph.reachable(starts());
    // Each node is visited with whether a subschema that it shares its value with gives list keys.
    let mut pending: Vec<_> = starts().map(|id| (id, false)).collect();
    let mut paired = HashSet::default();
    while let Some((id, is_keyed)) = pending.pop() {
        if !paired.insert((id, is_keyed)) {
            continue;
        }
        let mut givers = graph[id]
            .conjuncts()
            .chain([id])
            .flat_map(|part| &graph[part].rules);
        let is_keyed = is_keyed || givers.any(|rule| rule.list_keys().is_some());
        pending.extend(
            graph[id]
                .edges()
                .filter_map(|(edge, child)| match way_inside(edge) {
                    None => Some((child, is_keyed)),
                    Some(Inside::Member(_) | Inside::Members) => Some((child, false)),
                    Some(Inside::Item(_) | Inside::Items) => is_keyed.then_some((child, false)),
                    Some(Inside::Keys) => None,
                }),
        );
    }
    let is_unpaired = |id: &NodeId| {
        reached[id.0] && !paired.contains(&(*id, false)) && !paired.contains(&(*id, true))
    };
    for rule in graph
        .ids()
        .filter(is_unpaired)
        .flat_map(|id| &graph[id].rules)
        .filter(|rule| rule.reads_old())
    {
        let error = Diagnostic::error(
            rule.span,
            "`oldSelf` has no value here, since nothing says which old item is which new one",
        );
        report.push(error.help("give the list a `unique` rule with `by`, or in a CRD the list type `map`; or move the rule to the list"));
    }
}
