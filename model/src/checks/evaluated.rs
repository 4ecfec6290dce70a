//! `unevaluatedProperties` and `unevaluatedItems`.

use super::{Mark, Marker, Planner, Step, Test};
use crate::graph::{Draft, Kinds, Node, NodeId};

/// The node's subschema for the unevaluated children of an array or an object.
fn unevaluated(node: &Node, kind: Kinds) -> Option<NodeId> {
    if kind == Kinds::OBJECT {
        node.unevaluated_properties
    } else {
        node.unevaluated_items
    }
}

impl<'g> Planner<'g> {
    pub(super) fn unevaluated_steps(&self, id: NodeId) -> impl Iterator<Item = Step<'g>> {
        [Kinds::ARRAY, Kinds::OBJECT]
            .into_iter()
            .filter_map(move |kind| {
                let schema = unevaluated(&self.graph[id], kind)
                    .filter(|schema| !self.usage.is_trivial(*schema))?;
                let refuses_keys = kind == Kinds::OBJECT && self.graph[schema].kinds.is_empty();
                Some(Step::Unevaluated {
                    kind,
                    schema: (!refuses_keys).then_some(schema),
                })
            })
    }

    /// What a node evaluates of a value of `kind`, without its own `unevaluated*`.
    pub fn marks(&self, id: NodeId, kind: Kinds) -> Vec<Mark<'g>> {
        let node = &self.graph[id];
        let is_object = kind == Kinds::OBJECT;
        let catch_all = if is_object {
            node.additional_properties
        } else {
            node.items
        };
        if catch_all.is_some() {
            return vec![Mark::By(None)];
        }
        let mut marks = if is_object {
            property_marks(node)
        } else {
            item_marks(node)
        };
        let marker = |id| self.marker(id, kind);
        marks.extend(node.conjuncts().map(marker).map(Mark::By));
        for branches in node.unions() {
            let possible = branches
                .iter()
                .filter(|branch| self.facts.possible(**branch).meets(kind));
            let branches: Vec<_> = possible.map(|branch| (*branch, marker(*branch))).collect();
            marks.extend((!branches.is_empty()).then_some(Mark::Branches(branches)));
        }
        if let Some(condition) = node.condition {
            marks.push(Mark::If {
                test: Test::Fits(condition),
                then: std::iter::once(condition)
                    .chain(node.then)
                    .map(marker)
                    .collect(),
                otherwise: node.otherwise.map(marker).into_iter().collect(),
            });
        }
        for (trigger, schema) in node.dependent_schemas.iter().filter(|_| is_object) {
            marks.push(Mark::If {
                test: Test::Has(trigger),
                then: vec![marker(*schema)],
                otherwise: Vec::new(),
            });
        }
        marks
    }

    /// To the nodes around it, one with `unevaluated*` evaluates every child.
    fn marker(&self, id: NodeId, kind: Kinds) -> Marker {
        let id = self.usage.target(id);
        unevaluated(&self.graph[id], kind).is_none().then_some(id)
    }
}

fn property_marks(node: &Node) -> Vec<Mark<'_>> {
    let names = node.properties.keys().map(String::as_str);
    let named = (!node.properties.is_empty()).then(|| Mark::Named(names.collect()));
    let patterns = node
        .pattern_properties
        .iter()
        .map(|(pattern, _)| Mark::Matching(*pattern));
    named.into_iter().chain(patterns).collect()
}

fn item_marks(node: &Node) -> Vec<Mark<'_>> {
    let prefix = (!node.prefix_items.is_empty()).then_some(Mark::First(node.prefix_items.len()));
    // Before 2020-12, `contains` evaluates nothing.
    let contained = node.contains.filter(|_| node.draft >= Draft::V2020);
    prefix
        .into_iter()
        .chain(contained.map(Mark::Fitting))
        .collect()
}
