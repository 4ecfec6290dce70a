//! The front end for API descriptions: Swagger 2.0 and OpenAPI 3.0 to 3.2.
//!
//! It works in three steps, between which the resolver reads the schemas that it has asked for.
//!
//! | Step | Modules | Job |
//! |---|---|---|
//! | [`expand_tables`], [`outline`] | `tables`, `outline` | Find where a description's schemas stand. |
//! | [`read`] | `description`, `components`, `operations`, `parameters`, `query`, `styles`, `bodies`, `security` | Makes nodes for components and operations, and names them. `slips` warns of what it has to leave out, and `unread` keeps that for comparisons. |
//! | [`Discriminators`], [`lower_values`] | `discriminator`, `values` | Restate what OpenAPI adds to a schema in the keywords of 2020-12. |

mod bodies;
mod components;
mod description;
mod discriminator;
mod object;
mod operations;
mod outline;
mod parameters;
mod query;
mod security;
mod slips;
mod styles;
mod tables;
mod unread;
mod values;

pub(crate) use description::read;

use std::sync::Arc;

use super::{FrontEnd, Load, Outline, Pass, Resolver, Stage};
use crate::dialect::Flavor;
use crate::graph::DocumentId;
use crate::load::Json;
use crate::report::{Diagnostic, Report};
use discriminator::Discriminators;
use outline::outline;
use tables::expand_tables;
use values::lower_values;

pub(super) struct OpenApi(Discriminators);

impl OpenApi {
    pub fn new(own: Option<DocumentId>) -> Self {
        Self(Discriminators::new(own))
    }
}

impl FrontEnd for OpenApi {
    fn expand(&self, tree: &mut Arc<Json>, load: &mut Load) -> Result<(), Diagnostic> {
        expand_tables(tree, load)
    }

    fn outline(&self, tree: &Arc<Json>, _: &mut Report) -> Option<Result<Outline, Diagnostic>> {
        outline(tree)
    }

    fn discover(&mut self, resolver: &mut dyn Resolver, documents: &[(Flavor, String)]) -> bool {
        self.0.collect(resolver, documents)
    }

    fn passes(self: Box<Self>) -> Vec<(Stage, Pass)> {
        let discriminators: Pass =
            Box::new(|nodes, _, diagnostics| self.0.lower(nodes, diagnostics));
        let values: Pass =
            Box::new(|nodes, flavor, _| lower_values(nodes, |node| flavor(node).is_openapi()));
        vec![
            (Stage::BeforeSettings, discriminators),
            (Stage::AfterSettings, values),
        ]
    }
}
