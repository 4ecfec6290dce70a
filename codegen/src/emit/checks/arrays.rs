//! The keywords on arrays.

use super::scalars::{called_on, size_calls};
use super::{Checks, each};
use crate::code::{Code, Condition, code};
use crate::emit::values::{self, count};
use schemabind_model::graph::{Kinds, NodeId};

impl Checks<'_> {
    /// All that needs no loop.
    pub(super) fn array_terms(&mut self, id: NodeId, value: &Code) -> Vec<Condition> {
        let node = &self.graph[id];
        let mut calls = size_calls("items", node.min_items, node.max_items, &code!("at"));
        if node
            .prefix_items
            .iter()
            .any(|id| !self.uses.is_trivial(*id))
        {
            calls.push(code!("prefix_items({})", self.checks(&node.prefix_items)));
        }
        if let Some((items, kinds)) = self.plain_items(id)
            && kinds != Kinds::ANY
        {
            let at = self.graph.location(self.uses.target(items));
            calls.push(code!("items_are({}, {})", values::kinds(kinds), at));
        }
        if node.unique_items {
            calls.push(code!("unique_items(at)"));
        }
        if let Some(contained) = node.contains {
            let (check, ruled) = (self.check(contained), self.uses.is_ruled(contained));
            let [least, most] =
                [node.min_contains, node.max_contains.unwrap_or(u64::MAX)].map(count);
            calls.push(code!(
                "contains({}, {}, {}, {}, at)",
                check,
                least,
                most,
                ruled
            ));
        }
        called_on(value, &calls)
    }

    /// The schema of all items, if it only restricts their kinds.
    fn plain_items(&self, id: NodeId) -> Option<(NodeId, Kinds)> {
        let items = self.graph[id]
            .items
            .filter(|_| self.graph[id].prefix_items.is_empty())?;
        Some((items, self.uses.only_kinds(self.facts, items)?))
    }

    pub(super) fn item_loop(&mut self, id: NodeId) -> Option<Code> {
        let node = &self.graph[id];
        let items = node
            .items
            .filter(|items| !self.uses.is_trivial(*items) && self.plain_items(id).is_none())?;
        let children = match node.prefix_items.len() {
            0 => code!("n.items()"),
            prefix => code!("n.items().skip({})", prefix),
        };
        Some(each(&children, &self.expression(items, &code!("v"))))
    }
}
