//! `x-extensible-enum` lists the strings that are known so far, and refuses no other.

use crate::Value;
use crate::graph::written::{EXTENSIBLE_ENUM, is_about_items};
use crate::graph::{Kinds, Node, NodeId};
use crate::load::Json;
use crate::report::Diagnostic;

/// Restates each such list as `anyOf: [{enum: […]}, {}]`, which gives an enum with `Other`.
pub(super) fn open_enums(nodes: &mut Vec<Node>, diagnostics: &mut Vec<Diagnostic>) {
    for id in (0..nodes.len()).map(NodeId) {
        let node = &nodes[id.0];
        let is_free = node.listed_values().is_none() && node.in_place().next().is_none();
        let Some(list) = node.source.get(EXTENSIBLE_ENUM).filter(|_| is_free) else {
            continue;
        };
        let value = |item: &Json| item.text("value").or(item.as_str()).map(Value::from);
        let values: Option<Vec<_>> = list.items().iter().map(|item| value(item)).collect();
        let Some(values) = values.filter(|it| !it.is_empty() && node.kinds.meets(Kinds::STRING))
        else {
            let message =
                format!("`{EXTENSIBLE_ENUM}` has no effect unless it lists strings, for a string");
            diagnostics.push(Diagnostic::style(list.span, message));
            continue;
        };
        let mut known = node.derived(EXTENSIBLE_ENUM);
        known.source = node
            .source
            .edited(|keywords| keywords.retain(|key, _| is_about_items(key)));
        known.allowed = Some(values);
        let other = known.derived("other");
        nodes[id.0].any_of = vec![known.add_to(nodes), other.add_to(nodes)];
    }
}
