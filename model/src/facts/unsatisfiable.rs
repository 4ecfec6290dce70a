//! Subschemas that nothing can satisfy.

use super::Facts;
use crate::graph::{Graph, Kinds, Node};
use crate::report::{Diagnostic, Report};

/// The kinds for which the node's own keywords contradict each other.
pub(super) fn contradicted(graph: &Graph, node: &Node) -> Kinds {
    let crossed = |least: u64, most: Option<u64>| most.is_some_and(|most| least > most);
    let no_number = [(&node.minimum, false), (&node.exclusive_minimum, true)]
        .iter()
        .any(|(least, above)| {
            [(&node.maximum, false), (&node.exclusive_maximum, true)]
                .iter()
                .any(|(most, below)| {
                    let order = least
                        .as_ref()
                        .zip(most.as_ref())
                        .map(|(least, most)| least.cmp(most));
                    order
                        .is_some_and(|order| order.is_gt() || (order.is_eq() && (*above || *below)))
                })
        });
    let forbidden = |name: &String| {
        let additional = node
            .additional_properties
            .filter(|_| node.pattern_properties.is_empty());
        node.properties
            .get(name)
            .copied()
            .or(additional)
            .is_some_and(|id| graph[id].kinds.is_empty())
    };
    let least_properties = node.min_properties.max(node.required.len() as u64);
    [
        (no_number, Kinds::NUMBER),
        (crossed(node.min_length, node.max_length), Kinds::STRING),
        (crossed(node.min_items, node.max_items), Kinds::ARRAY),
        (
            crossed(least_properties, node.max_properties) || node.required.iter().any(forbidden),
            Kinds::OBJECT,
        ),
    ]
    .into_iter()
    .filter_map(|(contradicted, kinds)| contradicted.then_some(kinds))
    .collect()
}

/// Warns where the contradiction arises. `false` and `{"not": {}}` are meant that way.
pub fn warn_of_unsatisfiable(facts: &Facts, report: &mut Report) {
    for id in facts.graph.ids() {
        let node = &facts.graph[id];
        let meant =
            node.kinds.is_empty() || node.not.is_some_and(|not| facts.certain(not) == Kinds::ANY);
        let inherited = || {
            node.in_place()
                .any(|child| facts.possible(child).is_empty())
        };
        let no_member_fits = || {
            node.listed_values()
                .is_some_and(|values| values.iter().all(|value| facts.refuses_alone(id, value)))
        };
        if !meant && (facts.possible(id).is_empty() || no_member_fits()) && !inherited() {
            let diagnostic =
                Diagnostic::warning(node.source.span, "no value can satisfy this subschema");
            report.push(
                diagnostic
                    .help("its keywords contradict each other; write `false` if that is meant"),
            );
        }
    }
}
