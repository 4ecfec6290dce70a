//! Edits that change no verdict, but that the users of a schema should hear of.

use foldhash::HashSet;
use schemabind::Value;
use schemabind_model::graph::{Graph, NodeId};

use crate::compare::pair::Pair;
use crate::compare::{Axis, Finding, Verdict};
use crate::document::as_document;
use crate::encoding::{Side, Site, forwarding};
use crate::text::{brief, canonical};

const KEYWORDS: [&str; 2] = ["default", "deprecated"];

/// The nodes of `graph` with a noted keyword that `other` does not have in the same place.
pub fn annotated_differently(graph: &Graph, other: &Graph) -> Vec<NodeId> {
    let known: HashSet<_> = other
        .ids()
        .filter_map(|id| annotations(other, id))
        .collect();
    let differs = |id: &NodeId| annotations(graph, *id).is_some_and(|it| !known.contains(&it));
    graph.ids().filter(differs).collect()
}

/// The place of a node and the values of its noted keywords, if it has any.
fn annotations(graph: &Graph, id: NodeId) -> Option<(&str, [Option<String>; 2])> {
    let written = |keyword| {
        Some(canonical(&as_document(
            &graph[id].source.get(keyword)?.to_value(),
        )))
    };
    let values = KEYWORDS.map(written);
    (values != [None, None]).then_some((&graph[id].place.pointer, values))
}

impl Pair<'_, '_> {
    /// A finding for each changed default and each new deprecation.
    pub(super) fn notes(&self) -> Vec<Finding> {
        // The pairs are those of all schemas, so a note names none of them.
        let pairs = self.alignment.pairs.iter();
        let notes = pairs.flat_map(|pair| KEYWORDS.map(|keyword| self.note(*pair, keyword)));
        notes
            .flatten()
            .map(|note| Finding {
                schema: None,
                ..note
            })
            .collect()
    }

    fn note(&self, pair: [Site; 2], keyword: &str) -> Option<Finding> {
        let [old, new] = pair.map(|site| self.annotation(site, keyword));
        let holder = new.as_ref().map_or(pair[Side::New], |(site, _)| *site);
        let [old, new] = [old, new].map(|found| found.map(|(_, value)| value));
        let identity = [&old, &new].map(|value| value.as_ref().map(canonical).unwrap_or_default());
        let message = match (keyword, &old, &new) {
            _ if identity[0] == identity[1] => return None,
            ("deprecated", _, Some(Value::Bool(true))) => "this is now `deprecated`".to_owned(),
            ("default", Some(old), Some(new)) => {
                format!("`default` changed from {} to {}", brief(old), brief(new))
            }
            ("default", None, Some(new)) => format!("`default` {} was added", brief(new)),
            ("default", Some(old), None) => format!("`default` {} was removed", brief(old)),
            _ => return None,
        };
        Some(self.finding(
            Axis::Documents,
            Verdict::Compatible,
            self.location(holder, &[keyword]),
            &[keyword, &identity[0], &identity[1]],
            message,
        ))
    }

    /// The first value of an annotation on the way through references, and the node that has it.
    fn annotation(&self, site: Site, keyword: &str) -> Option<(Site, Value)> {
        let graph = self.encoding.graph(site);
        forwarding(graph, site.id).find_map(|id| {
            Some((
                site.to(id),
                as_document(&graph[id].source.get(keyword)?.to_value()),
            ))
        })
    }
}
