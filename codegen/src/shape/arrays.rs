//! Lists and tuples.

use super::shaper::{Form, Shaper};
use super::types::{Body, Tuple, Ty, ValueSet};
use super::view::View;
use schemabind_model::graph::Node;

impl Shaper<'_> {
    pub(super) fn array(&mut self, view: &View) -> Form {
        let nodes = view.nodes(self.graph);
        let prefix = nodes
            .clone()
            .map(|node| node.prefix_items.len())
            .max()
            .unwrap_or(0);
        let least = nodes.clone().map(|node| node.min_items).max().unwrap_or(0);
        let most = nodes
            .clone()
            .filter_map(|node| node.max_items)
            .min()
            .unwrap_or(u64::MAX);
        let at = |position: usize| {
            // `unevaluatedItems` is sure to apply only if nothing else can evaluate the item.
            let unevaluated = |node: &Node| {
                node.unevaluated_items
                    .filter(|_| node.in_place().chain(node.contains).next().is_none())
            };
            let schema = |node: &Node| {
                node.for_item(position)
                    .map(|(_, id)| id)
                    .or_else(|| unevaluated(node))
            };
            ValueSet::of(nodes.clone().filter_map(schema))
        };
        let facts = self.facts;
        let can_be = |position: usize| {
            (position as u64) < most && !facts.possible_in_all(&at(position).all).is_empty()
        };
        let length = (0..prefix).take_while(|position| can_be(*position)).count();
        self.spend(view, length);
        if length == 0 {
            return Form::Plain(Ty::List(Box::new(self.type_of(at(0)))));
        }
        Form::Declared(Body::Tuple(Tuple {
            items: (0..length)
                .map(|position| self.type_of(at(position)))
                .collect(),
            required: least.min(length as u64) as usize,
            rest: can_be(length).then(|| self.type_of(at(length))),
        }))
    }
}
