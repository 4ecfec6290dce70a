//! Subschemas that nothing can satisfy.

use std::cmp::Ordering;

use crate::{Number, Value};

use super::Facts;
use crate::graph::{Graph, Kinds, Node};
use crate::report::{Diagnostic, Report};

/// The kinds for which the node's own keywords contradict each other.
pub(super) fn contradicted(graph: &Graph, node: &Node) -> Kinds {
    let crossed = |least: u64, most: Option<u64>| most.is_some_and(|most| least > most);
    let least_properties = node.min_properties.max(node.required.len() as u64);
    let requires_forbidden = node.required.iter().any(|name| forbids(graph, node, name));
    Kinds::NUMBER.when(bounds_cross(node))
        | Kinds::STRING.when(crossed(node.min_length, node.max_length))
        | Kinds::ARRAY.when(crossed(node.min_items, node.max_items))
        | Kinds::OBJECT.when(crossed(least_properties, node.max_properties) || requires_forbidden)
}

/// Whether no number lies between the bounds.
fn bounds_cross(node: &Node) -> bool {
    let order = |least: Option<Number>, most: Option<Number>| Some(least?.cmp(&most?));
    let strict = [
        order(node.minimum, node.exclusive_maximum),
        order(node.exclusive_minimum, node.maximum),
        order(node.exclusive_minimum, node.exclusive_maximum),
    ];
    order(node.minimum, node.maximum).is_some_and(Ordering::is_gt)
        || strict.into_iter().flatten().any(Ordering::is_ge)
}

/// Whether the subschema for the property `name` is `false`. Patterns are not matched here.
fn forbids(graph: &Graph, node: &Node, name: &str) -> bool {
    let additional = node
        .additional_properties
        .filter(|_| node.pattern_properties.is_empty());
    let schema = node.properties.get(name).copied().or(additional);
    schema.is_some_and(|id| graph[id].kinds.is_empty())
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
            report.push(diagnostic.help(likely_cause(node)));
        }
    }
}

/// The first two are the slips that published schemas have most often.
fn likely_cause(node: &Node) -> &'static str {
    let listed = node.listed_values().unwrap_or_default();
    let only = node.kinds - Kinds::NULL;
    let lacks = |is_kind: fn(&Value) -> bool| !listed.is_empty() && !listed.iter().any(is_kind);
    if only == Kinds::STRING && lacks(Value::is_string) {
        "its type is `string`, but no listed value is one; put them in quotes"
    } else if only == Kinds::ARRAY && lacks(Value::is_array) {
        "its type is `array`, but no listed value is one; list them under `items`"
    } else {
        "its keywords contradict each other; write `false` if that is meant"
    }
}
