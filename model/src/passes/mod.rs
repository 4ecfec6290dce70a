//! Passes from graph to graph: one for each setting that changes a meaning, between those of the front ends.

mod defaults;
mod direction;
mod extensible;
mod implied;

use crate::dialect::Flavor;
use crate::front::{FrontEnd, Stage};
use crate::graph::Node;
use crate::input::Reading;
use crate::report::Diagnostic;

pub(crate) use defaults::fill_defaults;

/// Runs the passes over the nodes of one batch, in their order.
pub(crate) fn run(
    nodes: &mut Vec<Node>,
    front_ends: Vec<Box<dyn FrontEnd>>,
    reading: &Reading,
    flavor: &dyn Fn(&Node) -> Flavor,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let passes = front_ends.into_iter().flat_map(|it| it.passes());
    let (before, after): (Vec<_>, Vec<_>) =
        passes.partition(|(stage, _)| *stage == Stage::BeforeSettings);
    for (_, pass) in before {
        pass(nodes, flavor, diagnostics);
    }
    let is_openapi = |node: &Node| flavor(node).is_openapi();
    implied::imply_types(nodes, |node| {
        reading.implied_types.unwrap_or_else(|| is_openapi(node))
    });
    extensible::open_enums(nodes, diagnostics);
    direction::direct(nodes, reading.direction, is_openapi);
    for (_, pass) in after {
        pass(nodes, flavor, diagnostics);
    }
}
