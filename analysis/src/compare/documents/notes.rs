//! Changes to the keywords that decide no verdict: annotations, and those that we do not know.

use std::collections::{BTreeMap, BTreeSet};

use schemabind::Value;
use schemabind_model::graph::{Graph, NodeId};

use crate::compare::pair::Pair;
use crate::compare::unread::UNJUDGED;
use crate::compare::wording::changed;
use crate::compare::{Axis, Finding, Verdict};
use crate::document::as_document;
use crate::encoding::{Side, Site, forwarding};
use crate::text::{brief, canonical};

/// The extensions that the front end for CRDs restates as keywords and rules.
const RESTATED: [&str; 6] = [
    "x-kubernetes-embedded-resource",
    "x-kubernetes-int-or-string",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-list-type",
    "x-kubernetes-preserve-unknown-fields",
    "x-kubernetes-validations",
];

/// Formats of which the second allows all that the first does.
const WIDER: [[&str; 2]; 2] = [["int32", "int64"], ["float", "double"]];

/// The first value of each annotation among `ids`, and the node that has it.
fn annotations(
    graph: &Graph,
    ids: impl IntoIterator<Item = NodeId>,
) -> BTreeMap<String, (NodeId, Value)> {
    let mut found = BTreeMap::new();
    for id in ids {
        for field in graph[id].annotations_as_written() {
            let value = as_document(&field.value.to_value());
            found.entry(field.name).or_insert((id, value));
        }
    }
    found
}

/// The annotations of a node and of what it merely refers to.
pub fn annotations_as_text(graph: &Graph, id: NodeId) -> String {
    let all = annotations(graph, forwarding(graph, id)).into_iter();
    all.map(|(keyword, (_, value))| keyword + &canonical(&value))
        .collect()
}

impl Pair<'_, '_> {
    /// A finding for each annotation in which an old and a new node differ. `may_be_unseen` says
    /// that formulas may miss what a default does there.
    pub(super) fn notes(&self, pair: [Site; 2], may_be_unseen: bool) -> Vec<(String, Finding)> {
        let graphs = pair.map(|site| self.encoding.graph(site));
        let own = Side::BOTH.map(|it| annotations(graphs[it], forwarding(graphs[it], pair[it].id)));
        // An annotation that has only moved into an `allOf` or a branch is still there.
        let mut all = Side::BOTH.map(|side| {
            let ids = graphs[side].describing([pair[side].id]);
            let mut all = annotations(graphs[side], ids);
            all.retain(|keyword, _| own[side.other()].contains_key(keyword));
            all.extend(own[side].clone());
            all
        });
        let keywords = BTreeSet::from_iter(all.iter().flat_map(|it| it.keys().cloned()));
        let mut notes = Vec::new();
        for keyword in keywords {
            let found = all.each_mut().map(|it| it.remove(&keyword));
            let holder = match &found {
                [_, Some((holder, _))] => *holder,
                // What a definition has lost is told there, and not at each reference to it.
                [Some((holder, _)), None] if *holder != pair[Side::Old].id => {
                    self.encoding.forwarded(pair[Side::New]).id
                }
                _ => pair[Side::New].id,
            };
            let values = found.map(|it| it.map(|(_, value)| value));
            let [old, new] =
                (values.each_ref()).map(|it| it.as_ref().map(canonical).unwrap_or_default());
            let verdict = self.note_verdict(pair, &keyword, &values, may_be_unseen);
            let Some(verdict) = verdict.filter(|_| old != new) else {
                continue;
            };
            let mut message = match (&*keyword, &values) {
                ("deprecated", [None, Some(Value::Bool(true))]) => {
                    "this is now `deprecated`".to_owned()
                }
                ("default", [Some(old), Some(new)]) => {
                    format!("`default` changed from {} to {}", brief(old), brief(new))
                }
                _ => changed(&keyword, &values),
            };
            if verdict == Verdict::Undecided {
                message += UNJUDGED;
            }
            let location = self.location(pair[Side::New].to(holder), &[&keyword]);
            let note = self.finding(
                Axis::Documents,
                verdict,
                location,
                &[&keyword, &old, &new],
                message,
            );
            notes.push((keyword, note));
        }
        notes
    }

    /// `None` if the change is judged through the keywords that it gives rise to.
    fn note_verdict(
        &self,
        pair: [Site; 2],
        keyword: &str,
        values: &[Option<Value>; 2],
        may_be_unseen: bool,
    ) -> Option<Verdict> {
        let [had, has] = [self.from.side, self.to.side].map(|side| values[side].as_ref());
        let is_compatible = match keyword {
            _ if self.is_kubernetes() && RESTATED.contains(&keyword) => return None,
            "discriminator" => {
                let [old, new] = [had, has].map(|it| it?.get("propertyName"));
                if old == new || !self.encoding.same(pair[Side::Old], pair[Side::New]) {
                    return None;
                }
                false
            }
            "default" => !may_be_unseen,
            "deprecated" | "readOnly" | "writeOnly" => true,
            "format" => {
                // Outside a description or a CRD, the settings say whether formats count.
                let is_plain = !self.is_description() && !self.is_kubernetes();
                let names = [had, has].map(|it| it.and_then(Value::as_str).unwrap_or_default());
                is_plain || has.is_none() || WIDER.contains(&names)
            }
            "contentEncoding" | "contentMediaType" | "contentSchema" => has.is_none(),
            _ => false,
        };
        Some(if is_compatible {
            Verdict::Compatible
        } else {
            Verdict::Undecided
        })
    }
}
