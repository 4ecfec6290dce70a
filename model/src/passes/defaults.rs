//! `defaults = "fill"`: the default of a property takes its place where it is absent.
//!
//! This judges each default by its subschema, so it runs last, on the whole graph.

use std::rc::Rc;

use crate::Value;
use crate::facts::Facts;
use crate::graph::order::inner_first;
use crate::graph::stated::{closure, conjunction};
use crate::graph::{Edge, Graph, Node, NodeId, flood};
use crate::maps::{HashMap, HashSet, IndexMap, IndexSet};

/// A default is not filled in if it has more values than this, with all the defaults inside it.
const MOST_VALUES: usize = 10_000;

/// A subschema, and the name of one of its properties.
type Property = (NodeId, String);

/// Marks the valid defaults of each node for which `applies` holds.
pub(crate) fn fill_defaults(graph: &mut Graph, applies: impl Fn(&Node) -> bool) {
    let holders: Vec<_> = graph.ids().filter(|id| applies(&graph[*id])).collect();
    if holders.is_empty() {
        return;
    }
    let mut defaults = written_defaults(graph, &holders);
    let mut sizes = Sizes {
        graph,
        defaults: &defaults,
        known: HashMap::default(),
        endless: HashSet::default(),
    };
    let finite: Vec<_> = defaults
        .keys()
        .map(|property| sizes.of_default(property).is_some())
        .collect();
    let mut finite = finite.into_iter();
    defaults.retain(|_, _| finite.next() == Some(true));
    drop_invalid(graph, &holders, &mut defaults);
    for ((holder, name), value) in defaults {
        graph.nodes[holder.0].filled_defaults.insert(name, value);
    }
    for holder in &holders {
        graph.nodes[holder.0].annotations.fills_fields = true;
    }
    let_later_parts_win(graph);
}

/// The default of each property, which may stand in a schema that it refers to.
fn written_defaults(graph: &Graph, holders: &[NodeId]) -> IndexMap<Property, Value> {
    let is_tried =
        |edge: &Edge| matches!(edge, Edge::AnyOf(_) | Edge::OneOf(_) | Edge::Not | Edge::If);
    let edges = graph.nodes.iter().flat_map(|node| node.edges());
    let tried = edges.filter(|(edge, _)| is_tried(edge)).map(|(_, id)| id);
    let tried = flood(graph.nodes.len(), tried, |id| {
        graph[id].in_place().collect()
    });
    let mut defaults = IndexMap::default();
    for &holder in holders {
        // What a branch or a condition requires is what chooses it, so a default must not supply that.
        let chooses: HashSet<_> = graph[holder]
            .required
            .iter()
            .filter(|_| tried[holder.0])
            .collect();
        for (name, schema) in graph[holder]
            .properties
            .iter()
            .filter(|(name, _)| !chooses.contains(name))
        {
            let default = conjunction(&graph.nodes, *schema)
                .iter()
                .find_map(|id| graph[*id].default());
            defaults.extend(default.map(|value| ((holder, name.clone()), value)));
        }
    }
    defaults
}

/// Drops the defaults that their subschemas refuse. The properties of the others are no longer required.
fn drop_invalid(graph: &mut Graph, holders: &[NodeId], defaults: &mut IndexMap<Property, Value>) {
    let required: Vec<_> = holders
        .iter()
        .map(|id| graph[*id].required.clone())
        .collect();
    // A default may leave out what has a default itself. If that one is dropped, it is judged again.
    loop {
        for (&holder, names) in holders.iter().zip(&required) {
            let lacks_default = |name: &&String| !defaults.contains_key(&(holder, (*name).clone()));
            graph.nodes[holder.0].required = names.iter().filter(lacks_default).cloned().collect();
        }
        let facts = Facts::new(graph, |_| false);
        let before = defaults.len();
        defaults.retain(|(holder, name), value| {
            let mut schemas = graph.for_key(&graph[*holder], name).into_ids();
            !schemas.any(|schema| facts.refuses(schema, value))
        });
        if defaults.len() == before {
            return;
        }
    }
}

/// Where the parts of an `allOf` give one property two defaults, the later part overrides the earlier.
/// Checks take the first default that they meet, so that one is stated on the node around them.
fn let_later_parts_win(graph: &mut Graph) {
    let mut merged: Vec<Rc<IndexMap<String, Value>>> = vec![Rc::default(); graph.nodes.len()];
    for id in inner_first(&graph.nodes) {
        let node = &mut graph.nodes[id.0];
        let parts = node.conjuncts().map(|part| merged[part.0].clone());
        let mut parts = parts
            .chain([Rc::new(node.filled_defaults.clone())])
            .filter(|it| !it.is_empty());
        let mut all = parts.next().unwrap_or_default();
        let mut overridden = IndexSet::default();
        for part in parts {
            for (name, value) in part.iter() {
                if Rc::make_mut(&mut all)
                    .insert(name.clone(), value.clone())
                    .is_some_and(|old| old != *value)
                {
                    overridden.insert(name.clone());
                }
            }
        }
        for name in overridden {
            node.filled_defaults
                .insert(name.clone(), all[&name].clone());
        }
        merged[id.0] = all;
    }
}

/// Counts the values that a default has once the defaults inside it are filled in too.
struct Sizes<'a> {
    graph: &'a Graph,
    defaults: &'a IndexMap<Property, Value>,
    /// `None` for a default that is being counted, or is not filled in.
    known: HashMap<&'a Property, Option<usize>>,
    /// The defaults that have come up inside themselves.
    endless: HashSet<&'a Property>,
}

impl<'a> Sizes<'a> {
    /// `None` if the property has no default, or one that is too large or endless.
    fn of_default(&mut self, property: &Property) -> Option<usize> {
        let (property, value) = self.defaults.get_key_value(property)?;
        if let Some(size) = self.known.get(property) {
            self.endless.extend(size.is_none().then_some(property));
            return *size;
        }
        self.known.insert(property, None);
        let (holder, name) = property;
        let size = self.of_value(&[self.graph[*holder].properties[name]], value);
        let size = (size <= MOST_VALUES && !self.endless.contains(property)).then_some(size);
        self.known.insert(property, size);
        size
    }

    /// Every subschema that may apply counts.
    fn of_value(&mut self, schemas: &[NodeId], value: &Value) -> usize {
        let graph = self.graph;
        let in_place = |id: &NodeId| closure(*id, |id| graph[id].in_place().collect());
        let nodes: IndexSet<_> = schemas.iter().flat_map(in_place).collect();
        let mut size = 1;
        for (position, item) in value.as_array().unwrap_or_default().iter().enumerate() {
            let schemas = nodes.iter().filter_map(|id| {
                let node = &graph[*id];
                node.for_item(position)
                    .map(|(_, schema)| schema)
                    .or(node.unevaluated_items)
            });
            let contained = nodes.iter().filter_map(|id| graph[*id].contains);
            size += self.of_value(&Vec::from_iter(schemas.chain(contained)), item);
        }
        let Some(members) = value.as_object() else {
            return size;
        };
        for (name, member) in members {
            let schemas = nodes.iter().map(|id| &graph[*id]).flat_map(|node| {
                graph
                    .for_key(node, name)
                    .into_ids()
                    .chain(node.unevaluated_properties)
            });
            size += self.of_value(&Vec::from_iter(schemas), member);
        }
        for &id in &nodes {
            for name in graph[id]
                .properties
                .keys()
                .filter(|name| !members.contains_key(*name))
            {
                size += self.of_default(&(id, name.clone())).unwrap_or(0);
            }
        }
        size
    }
}
