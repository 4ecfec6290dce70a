//! The format and the bounds of a value, in words, for its doc comment.

use std::fmt::Display;

use crate::emit::text::inline_code;
use schemabind_model::graph::{Graph, Node};

/// A sentence for each constraint of `node` that its Rust type does not show.
pub(super) fn sentences(graph: &Graph, node: &Node) -> Vec<String> {
    let format = node.annotations.format.as_deref();
    let pattern = node.pattern.map(|pattern| graph[pattern].source());
    let sentences = [
        format.map(|format| format!("Format: {}.", inline_code(format))),
        range(node),
        (node.multiple_of.as_ref()).map(|step| format!("A multiple of {step}.")),
        size(
            node.min_length,
            node.max_length,
            ["character", "characters"],
        ),
        pattern.map(|pattern| format!("Matches {}.", inline_code(pattern))),
        size(node.min_items, node.max_items, ["item", "items"]),
        node.unique_items.then(|| "No item twice.".to_owned()),
        size(
            node.min_properties,
            node.max_properties,
            ["property", "properties"],
        ),
    ];
    sentences.into_iter().flatten().collect()
}

fn range(node: &Node) -> Option<String> {
    let ends = [
        ("at least", &node.minimum),
        ("above", &node.exclusive_minimum),
        ("at most", &node.maximum),
        ("below", &node.exclusive_maximum),
    ];
    let ends = ends
        .iter()
        .filter_map(|(words, end)| Some(format!("{words} {}", end.as_ref()?)));
    let mut sentence = ends.collect::<Vec<_>>().join(" and ");
    sentence.get_mut(..1)?.make_ascii_uppercase();
    Some(sentence + ".")
}

fn size(least: u64, most: Option<u64>, [singular, plural]: [&str; 2]) -> Option<String> {
    let counted = |words: &dyn Display, count: u64| {
        let noun = if count == 1 { singular } else { plural };
        Some(format!("{words} {count} {noun}."))
    };
    match (least, most) {
        (0, None) => None,
        (_, None) => counted(&"At least", least),
        (0, Some(most)) => counted(&"At most", most),
        (_, Some(most)) if least == most => counted(&"Exactly", most),
        (_, Some(most)) => counted(&format_args!("From {least} to"), most),
    }
}
