//! What must stay the same, besides its id, for an accepted break to be the same break.

use schemabind_model::bundle::{Reader, bundle};

use super::blame::{Blame, Cause};
use super::branch::{NoBranch, with_conjuncts};
use crate::compare::id::digest;
use crate::compare::pair::Pair;
use crate::document::as_document;
use crate::encoding::Site;
use crate::text::canonical;

/// Keywords of which one can take the place of the other.
const RELATED: [[&str; 2]; 3] = [
    ["minimum", "exclusiveMinimum"],
    ["maximum", "exclusiveMaximum"],
    ["const", "enum"],
];

impl Pair<'_, '_> {
    pub(super) fn break_fingerprint(&self, Blame { failure, cause, .. }: &Blame) -> String {
        let predecessors = self.predecessors(failure);
        let mut parts = match cause {
            // The id names the property, and nothing else about it matters.
            Cause::Forbidden { .. } => Vec::new(),
            Cause::Keyword if failure.part.keyword == "required" => Vec::new(),
            Cause::NewProperty(name) => {
                let declared = self.encoding.node(failure.site).properties.get(name);
                Vec::from_iter(declared.map(|id| self.meaning(failure.site.to(*id))))
            }
            Cause::Branch(NoBranch {
                dropped: Some(branch),
                ..
            }) => vec![self.meaning(*branch)],
            // The id of these does not say what was lost, so both sides count in full.
            Cause::Branch(_) | Cause::Retargeted => {
                let sites = predecessors.into_iter().chain([failure.site]);
                sites.map(|site| self.meaning(site)).collect()
            }
            Cause::Keyword => {
                // A shared definition may replace different subschemas in different places.
                let partners = self.alignment.partners(failure.site);
                let sites = if partners.is_empty() {
                    &predecessors
                } else {
                    partners
                };
                let values = sites
                    .iter()
                    .flat_map(|site| self.values_of(*site, failure.part.keyword));
                values.collect()
            }
        };
        parts.sort_unstable();
        parts.dedup();
        digest(&parts)
    }

    /// All that a node demands, without annotations, as text.
    fn meaning(&self, site: Site) -> String {
        canonical(&as_document(&bundle(
            self.encoding.graph(site),
            site.id,
            Reader::Validator,
        )))
    }

    /// The values of a keyword and its relative, in a node and in all that must hold with it.
    fn values_of(&self, site: Site, keyword: &'static str) -> Vec<String> {
        let related = RELATED.into_iter().find(|pair| pair.contains(&keyword));
        let graph = self.encoding.graph(site);
        let mut values = Vec::new();
        for id in with_conjuncts(graph, site.id) {
            for keyword in related.unwrap_or([keyword; 2]) {
                let asserted = self.encoding.assertion(site.to(id), keyword);
                values.extend(asserted.map(|value| format!("{keyword} {}", canonical(&value))));
            }
            let subschemas = graph[id]
                .edges()
                .filter(|(edge, _)| edge.keyword() == keyword);
            values.extend(subschemas.map(|(_, child)| self.meaning(site.to(child))));
        }
        values
    }
}
