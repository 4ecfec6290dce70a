//! The front end for CustomResourceDefinitions. Its verdict is that of `kubectl create`.
//!
//! [`outline`] finds the schema of each served version, and has [`resource`] write out what the
//! server takes for granted. [`pruning`] and [`lower`] then restate its ways in ordinary nodes.
//! Its validations are type-checked with all other rules, in `rules`.

mod core_types;
mod formats;
mod lower;
mod outline;
mod pruning;
mod resource;
#[cfg(test)]
mod tests;
mod unread;

use std::sync::Arc;

use super::{FrontEnd, Outline, Pass, Stage};
use crate::dialect::Flavor;
use crate::graph::Node;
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
            let is_kubernetes = |node: &Node| flavor(node) == Flavor::Kubernetes;
            pruning::prune(nodes, is_kubernetes);
            lower(nodes, diagnostics, is_kubernetes);
        });
        vec![(Stage::AfterSettings, keywords)]
    }
}
