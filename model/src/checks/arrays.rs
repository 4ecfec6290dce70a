//! The keywords on arrays.

use super::{Planner, Size, Step, sizes};
use crate::graph::NodeId;

impl<'g> Planner<'g> {
    pub(super) fn array_steps(&self, id: NodeId) -> Vec<Step<'g>> {
        let node = &self.graph[id];
        let mut steps = sizes(
            (Size::MinItems, node.min_items),
            (Size::MaxItems, node.max_items),
        );
        if node
            .prefix_items
            .iter()
            .any(|id| !self.usage.is_trivial(*id))
        {
            steps.push(Step::PrefixItems(node.prefix_items.clone()));
        }
        if let Some(items) = node.items.filter(|items| !self.usage.is_trivial(*items)) {
            let schema = self.usage.target(items);
            let skip = node.prefix_items.len();
            steps.push(match self.usage.only_kinds(self.graph, schema) {
                Some(kinds) if skip == 0 => Step::ItemKinds { kinds, schema },
                _ => Step::Items { skip, schema },
            });
        }
        steps.extend(node.unique_items.then_some(Step::UniqueItems));
        steps.extend(node.contains.map(|schema| Step::Contains {
            schema,
            least: node.min_contains,
            most: node.max_contains.unwrap_or(u64::MAX),
            has_rules: self.usage.has_rules_under(schema),
        }));
        steps
    }
}
