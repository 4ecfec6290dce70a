//! Finds the properties that a message has lost.
//!
//! An open object accepts a property that it no longer declares, so no document shows the loss.
//! But the users who send or read it will notice. The *heirs* of a node are all nodes that describe
//! its value in the other version, so a property may move into an `allOf`.

use schemabind_model::graph::{Edge, Kinds, NodeId};
use schemabind_model::maps::IndexSet;

use super::Reported;
use crate::compare::pair::Pair;
use crate::compare::{Axis, Verdict};
use crate::encoding::{Part, Site};

type Heirs = IndexSet<NodeId>;

impl Pair<'_, '_> {
    /// Adds a finding to `reported` for each property that the source declares and the other version does not.
    pub(super) fn find_removed(&self, reported: &mut Reported) {
        let source = self.version(self.direction.source()).site();
        let other = self.version(source.side.other()).site();
        let graph = self.encoding.graph(other);
        let mut pending = vec![(source, graph.describing([other.id]))];
        while let Some((site, heirs)) = pending.pop() {
            let is_kept = heirs
                .iter()
                .any(|id| self.encoding.same(site, other.to(*id)));
            if is_kept || !reported.searched.insert((site, heirs[0])) {
                continue;
            }
            for (edge, child) in self.encoding.node(site).edges() {
                let child = site.to(child);
                let next = match edge {
                    _ if self.encoding.node(child).kinds.is_empty() => continue,
                    Edge::AnyOf(_) | Edge::OneOf(_) => {
                        self.heirs_of_branch(site, child, other, &heirs)
                    }
                    _ if edge.describes_holder() => heirs.clone(),
                    _ if edge.is_in_place() => continue,
                    _ => self.heirs_below(site, edge, other, &heirs),
                };
                if !next.is_empty() {
                    pending.push((child, next));
                } else if let Edge::Property(name) = edge {
                    self.add_removed(site, &heirs, name, reported);
                }
            }
        }
    }

    /// The nodes that describe the member or item to which `edge` of `site` leads.
    fn heirs_below(&self, site: Site, edge: Edge, other: Site, heirs: &Heirs) -> Heirs {
        let graph = self.encoding.graph(other);
        let part = Part::of(self.encoding.graph(site), edge);
        let below = heirs.iter().filter_map(|id| match edge {
            Edge::Property(name) => graph[*id].properties.get(name).copied(),
            _ => Some(
                graph[*id]
                    .edges()
                    .find(|(it, _)| it.keyword() == part.keyword && Part::of(graph, *it) == part)?
                    .1,
            ),
        });
        let allowed = below.filter(|id| !graph[*id].kinds.is_empty());
        graph.describing(allowed)
    }

    /// Those of `heirs` that describe the values of one `branch`. There are none if it is gone,
    /// which the solver judges.
    fn heirs_of_branch(&self, union: Site, branch: Site, other: Site, heirs: &Heirs) -> Heirs {
        let graph = self.encoding.graph(other);
        let mut partners = self.alignment.partners(branch).iter().map(|it| it.id);
        if let Some(partner) = partners.find(|id| heirs.contains(id)) {
            let mut own = graph.describing([partner]);
            let is_shared = |edge: Edge| matches!(edge, Edge::Reference | Edge::AllOf(_));
            own.extend(graph.following([heirs[0]], is_shared));
            return own;
        }
        // The one branch beside null or a scalar is as good as the whole.
        let is_compound = |id: &NodeId| {
            let node = self.encoding.node(self.encoding.forwarded(union.to(*id)));
            node.kinds.meets(Kinds::ARRAY | Kinds::OBJECT)
        };
        let is_only = self
            .encoding
            .node(union)
            .branches()
            .filter(is_compound)
            .nth(1)
            .is_none();
        if is_only {
            heirs.clone()
        } else {
            Heirs::default()
        }
    }

    fn add_removed(&self, site: Site, heirs: &Heirs, name: &str, reported: &mut Reported) {
        let graph = &self.version(site.side.other()).schema.graph;
        // Where there is no object any more, that is the change.
        if !graph.named_kinds(heirs).meets(Kinds::OBJECT) {
            return;
        }
        let is_refused = heirs
            .iter()
            .any(|id| graph[*id].properties.contains_key(name));
        let event = if is_refused {
            ["is no longer allowed", "is now allowed"][site.side]
        } else {
            ["was removed", "was added"][site.side]
        };
        let location = self.location(site, &["properties", name]);
        let message = format!("the property `{name}` {event}");
        let finding = self.finding(
            Axis::Documents,
            Verdict::Breaking,
            location,
            &["removed"],
            message,
        );
        reported.add_property([(site, name.to_owned())], finding);
    }
}
