//! `type`, `const`, `enum`, and the keywords on numbers and strings.

use crate::Value;

use super::{Bound, Planner, Size, Step, sizes};
use crate::graph::{Kinds, NodeId};

impl<'g> Planner<'g> {
    pub(super) fn scalar_steps(&self, id: NodeId) -> Vec<Step<'g>> {
        let node = &self.graph[id];
        let mut steps = Vec::new();
        let listed_kinds = node.listed_kinds().unwrap_or(Kinds::ANY);
        if node.kinds.is_empty() {
            steps.push(Step::Never);
        } else if !listed_kinds.within(node.kinds) {
            // If all listed values have the right type, the list makes the better message.
            steps.push(Step::Kind(node.kinds));
        }
        steps.extend(node.constant.iter().map(|constant| listed(vec![constant])));
        steps.extend(
            node.allowed
                .iter()
                .map(|allowed| listed(allowed.iter().collect())),
        );

        let bounds = [
            (Bound::Minimum, &node.minimum),
            (Bound::ExclusiveMinimum, &node.exclusive_minimum),
            (Bound::Maximum, &node.maximum),
            (Bound::ExclusiveMaximum, &node.exclusive_maximum),
            (Bound::MultipleOf, &node.multiple_of),
        ];
        for (bound, limit) in bounds {
            steps.extend(limit.as_ref().map(|limit| Step::Bound(bound, limit)));
        }

        steps.extend(sizes(
            (Size::MinLength, node.min_length),
            (Size::MaxLength, node.max_length),
        ));
        let pattern = node
            .pattern
            .filter(|pattern| !self.graph[*pattern].matches_everything());
        steps.extend(pattern.map(Step::Pattern));
        steps.extend(node.format.iter().map(Step::Format));
        steps
    }
}

/// The step that allows only `values`.
fn listed(values: Vec<&Value>) -> Step<'_> {
    let strings: Option<_> = values.iter().map(|value| value.as_str()).collect();
    strings.map_or(Step::Values(values), Step::Strings)
}
