//! Lists and tuples.

use schemabind_model::graph::{Node, NodeId};

use super::{Shape, Shaper};
use crate::shape::types::{Body, Tuple, Ty, ValueSet};
use crate::shape::view::View;

impl Shaper<'_> {
    pub(super) fn array(&mut self, view: &View) -> Shape {
        let nodes = || view.nodes(self.graph);
        let prefix = nodes()
            .map(|node| node.prefix_items.len())
            .max()
            .unwrap_or(0);
        let least = nodes().map(|node| node.min_items).max().unwrap_or(0);
        let most = nodes().filter_map(|node| node.max_items).min();
        let graph = self.graph;
        let facts = self.facts;
        let at = |position| {
            ValueSet::of(
                view.nodes(graph)
                    .filter_map(|node| item_schema(node, position)),
            )
        };
        let can_be = |position: usize| {
            most.is_none_or(|most| (position as u64) < most)
                && !facts.possible_in_all(&at(position).all).is_empty()
        };
        // A tuple ends at the first item that cannot be there.
        let length = (0..prefix).take_while(|position| can_be(*position)).count();
        self.spend(view, length);
        if length == 0 {
            return Shape::Plain(Ty::List(Box::new(self.type_of(at(0)))));
        }
        Shape::Declared(Body::Tuple(Tuple {
            items: (0..length)
                .map(|position| self.type_of(at(position)))
                .collect(),
            required: least.min(length as u64) as usize,
            rest: can_be(length).then(|| self.type_of(at(length))),
        }))
    }
}

/// The subschema of `node` that is sure to apply to the item at `position`.
fn item_schema(node: &Node, position: usize) -> Option<NodeId> {
    if let Some((_, id)) = node.for_item(position) {
        return Some(id);
    }
    // `unevaluatedItems` is sure to apply only if nothing else can evaluate the item.
    let mut evaluating = node.in_place().chain(node.contains);
    node.unevaluated_items
        .filter(|_| evaluating.next().is_none())
}
