//! What the questions of a comparison have reported so far, so that each edit is told once.

use foldhash::{HashMap, HashSet};
use schemabind_model::graph::NodeId;

use crate::compare::{Direction, Finding, Verdict};
use crate::encoding::{Side, Site};

/// The waivers of earlier questions stay in force, so a break in a definition is found once,
/// however many schemas use it.
#[derive(Default)]
pub struct Reported {
    /// The findings about annotations.
    pub notes: Vec<Finding>,
    /// The nodes in which something has been waived that fails a run.
    pub(super) broken: Vec<Site>,
    /// The pointers of the properties that a break is about.
    pub blamed: HashSet<String>,
    /// The edits that have been listed as compatible, each with the side and direction that asked.
    pub(super) listed: HashSet<(usize, Side, Direction)>,
    /// The same for the pairs of nodes whose annotations have been compared.
    pub(super) noted: HashSet<([Site; 2], Side, Direction)>,
    /// The nodes that have been searched for removed properties, each with its first heir.
    pub(super) searched: HashSet<(Site, NodeId)>,
    /// For each version, the nodes in which formulas may miss a default.
    pub(super) unseen_defaults: [Option<Vec<bool>>; 2],
    /// The findings about parameters and properties that came or went, and whether each is told.
    properties: Vec<(Finding, bool)>,
    /// The position of each among those, by the node that declares it and its name.
    positions: HashMap<(Site, String), usize>,
}

impl Reported {
    /// Keeps `finding` as all there is to say of the properties `declared`, unless one has been kept.
    pub(super) fn add_property(
        &mut self,
        declared: impl IntoIterator<Item = (Site, String)>,
        finding: Finding,
    ) {
        let declared = Vec::from_iter(declared);
        let is_known = |key| {
            let known = self.positions.get(key).map(|at| &self.properties[*at].0);
            known.is_some_and(|it| it.direction == finding.direction)
        };
        if !declared.iter().any(is_known) {
            let position = self.properties.len();
            (self.positions).extend(declared.into_iter().map(|key| (key, position)));
            self.properties.push((finding, false));
        }
    }

    pub(super) fn has_property(&self, holder: Site, name: &str) -> bool {
        self.positions.contains_key(&(holder, name.to_owned()))
    }

    /// Gives a break that the solver found the words and the place of the finding about the
    /// property `name` of one of `holders`, if there is one. The id stays.
    pub(super) fn restate(&mut self, found: &mut Finding, holders: &[Site], name: &str) {
        let mut positions =
            (holders.iter()).filter_map(|it| self.positions.get(&(*it, name.to_owned())));
        let Some((known, is_told)) = positions.next().map(|at| &mut self.properties[*at]) else {
            return;
        };
        if known.verdict != Verdict::Breaking || known.direction != found.direction {
            return;
        }
        *is_told = true;
        *found = Finding {
            id: std::mem::take(&mut found.id),
            fingerprint: std::mem::take(&mut found.fingerprint),
            schema: found.schema.take(),
            // A value that the property could not have before says nothing about its loss.
            witness: found.witness.take().filter(|_| !found.strict_only),
            ..known.clone()
        };
    }

    /// The findings about properties that no break of the solver stands for.
    pub fn untold(&self) -> impl Iterator<Item = Finding> {
        let untold = self.properties.iter().filter(|(_, is_told)| !is_told);
        untold.map(|(finding, _)| finding.clone())
    }
}
