//! Which subschemas apply to which parts of a document.

use foldhash::HashSet;
use schemabind::Value;
use schemabind_model::graph::{Graph, Node, NodeId};
use schemabind_model::load::pointer_to;

use super::{Encoding, Form, Part, Site};
use crate::document::children;
use crate::logic::{Formula, Memo};

/// A subschema that a keyword applies to one item or member.
pub struct Descent<'v> {
    pub part: Part,
    pub child: NodeId,
    pub segment: String,
    pub value: &'v Value,
}

/// A subschema that applies to the value at `pointer`, and holds for it.
pub struct Visit<'v> {
    pub id: NodeId,
    pub pointer: String,
    pub value: &'v Value,
}

/// The subschemas that `node` applies to the items or members of `value` by position or name.
pub fn descents<'v>(graph: &Graph, node: &Node, value: &'v Value) -> Vec<Descent<'v>> {
    let mut descents = Vec::new();
    for (position, (segment, child_value)) in children(value).into_iter().enumerate() {
        let edges = if value.is_array() {
            Vec::from_iter(node.for_item(position))
        } else {
            graph.for_key(node, &segment).edges
        };
        descents.extend(edges.into_iter().map(|(edge, child)| Descent {
            part: Part::of(graph, edge),
            child,
            segment: segment.clone(),
            value: child_value,
        }));
    }
    descents
}

impl Encoding<'_> {
    /// All that `visits` demand of the value at `pointer`.
    pub fn demands(&mut self, root: Site, form: Form, visits: &[Visit], pointer: &str) -> Formula {
        let here = visits.iter().filter(|visit| visit.pointer == pointer);
        let formulas: Vec<_> = here
            .map(|visit| self.formula(root.to(visit.id), form))
            .collect();
        self.logic().all(formulas)
    }

    /// The visits in a valid document. They leave out `propertyNames` and `unevaluated*`.
    pub fn visits<'v>(&mut self, root: Site, form: Form, document: &'v Value) -> Vec<Visit<'v>> {
        let graph = self.graph(root);
        let mut memo = Memo::default();
        let mut visits = Vec::new();
        let mut seen = HashSet::default();
        let mut pending = vec![(root.id, String::new(), document)];
        while let Some((id, pointer, value)) = pending.pop() {
            // The address tells the values of one document apart more cheaply than their pointers.
            if !seen.insert((id, std::ptr::from_ref(value))) {
                continue;
            }
            let mut holds = |id: NodeId, value| {
                let formula = self.formula(root.to(id), form);
                self.solver.logic.holds_in(formula, value, &mut memo)
            };
            let node = &graph[id];
            let in_place = applied_in_place(node, value, &mut holds);
            pending.extend(in_place.into_iter().map(|id| (id, pointer.clone(), value)));
            let below = descents(graph, node, value).into_iter();
            pending.extend(below.map(|it| (it.child, pointer_to(&pointer, &it.segment), it.value)));
            if let Some((id, items)) = node.contains.zip(value.as_array()) {
                let matching = items.iter().enumerate().filter(|(_, item)| holds(id, item));
                pending.extend(matching.map(|(at, item)| (id, format!("{pointer}/{at}"), item)));
            }
            visits.push(Visit { id, pointer, value });
        }
        visits
    }
}

/// The subschemas of `node` that apply to `value` itself, and hold for it if `node` does.
fn applied_in_place<'v>(
    node: &Node,
    value: &'v Value,
    mut holds: impl FnMut(NodeId, &'v Value) -> bool,
) -> Vec<NodeId> {
    let branches = node.any_of.iter().chain(&node.one_of).copied();
    let mut applied: Vec<_> = branches.filter(|id| holds(*id, value)).collect();
    applied.extend(node.conjuncts());
    match node.condition {
        Some(id) if holds(id, value) => applied.extend(node.then.into_iter().chain([id])),
        _ => applied.extend(node.otherwise),
    }
    let dependents = node.dependent_schemas.iter();
    applied.extend(dependents.filter_map(|(name, id)| value.get(name).map(|_| *id)));
    applied
}
