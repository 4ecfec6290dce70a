//! Chooses the Rust type for each subschema.
//!
//! The one invariant: a type holds every value of its [`types::ValueSet`] without loss. A type may
//! hold more, since the checks come from the graph and not from here. So leaving a keyword out of
//! account is always safe, and that is what happens when merging goes over its budget.
//!
//! | Step | Modules |
//! |---|---|
//! | Apply the settings to the graph | `modules`, `overrides`, `places`, `foreign` |
//! | Prepare what the shaper asks about | `view`, `labels`, `twins` |
//! | Give each type its body | `shaper`, `operations` |
//! | Finish the types | `tolerant`, `filled`, `keys`, `tags`, `extras`, `naming`, `boxing`, `derives` |

mod boxing;
mod derives;
mod extras;
mod filled;
mod foreign;
mod keys;
mod labels;
mod memo;
mod modules;
mod naming;
pub(crate) mod operations;
mod overrides;
mod places;
mod shaper;
mod tags;
#[cfg(test)]
mod tests;
mod tolerant;
mod twins;
pub(crate) mod types;
mod view;

use schemabind_model::facts::Facts;
use schemabind_model::graph::Graph;
use schemabind_model::report::Report;

use crate::settings::Settings;
use foreign::ForeignTypes;
use labels::Labels;
use modules::Modules;
use overrides::Overrides;
use places::Places;
use shaper::Shaper;
use twins::Twins;
use types::Types;
use view::Viewer;

/// The types of all roots and definitions.
pub(crate) fn shape(graph: &Graph, settings: &Settings, report: &mut Report) -> Types {
    let modules = Modules::new(graph, settings, report);
    let overrides = Overrides::new(graph, settings, &modules, report);
    let places = Places::new(graph, settings, &overrides);
    let foreign = ForeignTypes::new(graph, &modules, &places, &overrides, report);
    let conversions = foreign.conversions();
    // A conversion may refuse a value for a reason that the graph does not show.
    let facts = Facts::new(graph, |id| conversions.contains_key(&id));

    let viewer = Viewer::new(&facts, &places, &overrides, &foreign);
    let labels = Labels::new(&viewer, &overrides);
    let twins = Twins::new(&viewer, &overrides, &foreign);
    let mut shaper = Shaper::new(&viewer, &labels, &twins, &modules, &overrides, &foreign);
    let contexts = shaper.declare_all();
    let operations = operations::shape(&facts, &modules, &mut shaper, report);
    let mut types = Types {
        modules: modules.list.clone(),
        declarations: shaper.into_declarations(),
        contexts,
        operations,
        conversions,
    };

    tolerant::widen(&mut types, &modules);
    filled::require(&mut types);
    keys::keep_textual(&mut types);
    tags::preset(&mut types, &facts);
    extras::add(&mut types, graph, &modules, &overrides);
    naming::name_types(&mut types, &viewer, &labels, &overrides, report);
    boxing::add_boxes(&mut types, &overrides, report);
    derives::choose(&mut types, &facts, &overrides, report);
    overrides.report_unused(&twins, report);
    types
}
