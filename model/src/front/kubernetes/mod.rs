//! The front end for CustomResourceDefinitions. Its verdict is the API server's on `create`.
//!
//! [`outline`] finds the schema of each served version, and has [`resource`] write out what the
//! server takes for granted. [`lower`] then restates the server's own keywords in ordinary nodes.
//! Its validations are type-checked with all other rules, in `rules`.

mod formats;
mod lower;
mod outline;
mod resource;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{FrontEnd, Outline, Pass, Stage};
use crate::dialect::Flavor;
use crate::load::Json;
use crate::report::{Diagnostic, Report};
use lower::lower;
use outline::{joined, outline};

pub(super) struct Kubernetes;

impl FrontEnd for Kubernetes {
    fn join(&self, documents: &[Arc<Json>]) -> Option<Arc<Json>> {
        joined(documents)
    }

    fn outline(
        &self,
        tree: &Arc<Json>,
        report: &mut Report,
    ) -> Option<Result<Outline, Diagnostic>> {
        outline(tree, report)
    }

    fn passes(self: Box<Self>) -> Vec<(Stage, Pass)> {
        let keywords: Pass = Box::new(|nodes, flavor, diagnostics| {
            lower(nodes, diagnostics, |node| {
                flavor(node) == Flavor::Kubernetes
            });
        });
        vec![(Stage::AfterSettings, keywords)]
    }
}
