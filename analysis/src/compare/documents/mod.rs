//! The documents axis: asks for a document that one version accepts and the other refuses, waives
//! the keyword at fault, and asks again, until there provably is none.

mod blame;
mod branch;
mod fingerprint;
mod notes;
mod removed;
mod reported;
mod witness;
mod wording;

use foldhash::HashSet;
use schemabind::Value;

pub use notes::annotations_as_text;
pub use reported::Reported;

use self::blame::Cause;
use super::align::Edit;
use super::pair::Pair;
use super::{FUEL, Finding, Verdict};
use crate::encoding::{Form, Mutation, Part, Site, with_unseen_defaults};
use crate::logic::Formula;
use crate::solve::Unsolved;

/// The most steps for all goals about one pair of schemas.
const TOTAL_FUEL: usize = 3 * FUEL;
/// Each break costs a pass over the schema, and the run fails on the first.
const MOST_BREAKS: usize = 200;

/// A finding, and the node in which its keyword has been waived.
struct Waived {
    finding: Finding,
    site: Site,
    /// Whether the witness is refused only once its defaults are filled in.
    is_by_default: bool,
}

impl Pair<'_, '_> {
    pub fn document_findings(&mut self, reported: &mut Reported) -> Vec<Finding> {
        let root = self.to.site();
        let reached = self.encoding.graph(root).reachable([root.id]);
        let is_reached = |site: Site| site.side == root.side && reached[site.id.0];
        // The positions of the edits that stand in this schema.
        let edits: Vec<_> = (0..self.alignment.edits.len())
            .filter(|at| is_reached(self.alignment.edits[*at].sites[root.side]))
            .collect();

        self.set_parameters_aside(reported);
        self.set_scope_aside(reported);
        if self.carrier.is_some_and(|it| it.is_relied_on) {
            self.find_removed(reported);
        }
        let mut waived = Vec::new();
        let is_complete = self.waive_all_breaks(&edits, &mut waived, reported);
        let blames_default = waived.iter().any(|it| it.is_by_default);
        let failing = waived.iter().filter(|it| !it.finding.strict_only);
        reported.broken.extend(failing.map(|it| it.site));
        let mut findings: Vec<_> = waived.into_iter().map(|it| it.finding).collect();
        if !is_complete {
            findings.push(self.unsettled_finding(&edits, findings.is_empty()));
        } else if !reported.broken.iter().copied().any(is_reached) {
            findings.extend(self.compatible_edits(&edits, &findings, reported));
        }
        let annotated = self.alignment.annotated.iter();
        for pair in annotated.filter(|pair| is_reached(pair[root.side])) {
            self.add_notes(*pair, blames_default, reported);
        }
        findings
    }

    /// A parameter that only one version has is one change, whatever its schema says.
    fn set_parameters_aside(&mut self, reported: &mut Reported) {
        let holders = [self.from.site(), self.to.site()];
        for (names, finding) in std::mem::take(&mut self.parameters) {
            for name in &names {
                let part = Part::new("properties", &[name]);
                (self.encoding).mutate(Mutation::waiver(self.to.site(), part, Formula::TRUE));
            }
            let declared = names
                .iter()
                .flat_map(|name| holders.map(|it| (it, name.clone())));
            reported.add_property(declared, finding);
        }
    }

    /// The scope of a resource decides whether its namespace is checked, but is a finding of its own.
    fn set_scope_aside(&mut self, reported: &mut Reported) -> Option<()> {
        let [from, to] = [self.from.resource()?, self.to.resource()?];
        let metadata = self.to.property("metadata");
        let metadata = metadata.filter(|_| from.is_namespaced != to.is_namespaced)?;
        let site = self.to.site().to(metadata);
        let part = Part::new("properties", &["namespace"]);
        (self.encoding).mutate(Mutation::waiver(site, part, Formula::TRUE));
        reported.broken.push(site);
        Some(())
    }

    /// Adds the findings about the annotations of an old and a new node, unless a break tells of them.
    fn add_notes(&self, pair: [Site; 2], blames_default: bool, reported: &mut Reported) {
        let site = pair[self.to.side];
        if !reported.noted.insert((pair, site.side, self.direction)) {
            return;
        }
        let may_be_unseen = pair.iter().any(|it| {
            let schema = self.version(it.side).schema;
            let unseen = &mut reported.unseen_defaults[it.side];
            schema.fills_defaults
                && unseen.get_or_insert_with(|| with_unseen_defaults(&schema.graph))[it.id.0]
        });
        let is_broken = reported.broken.contains(&self.encoding.forwarded(site));
        for (keyword, note) in self.notes(pair, may_be_unseen) {
            let is_told = match keyword.as_str() {
                "default" => blames_default,
                "format" => is_broken,
                _ => false,
            };
            reported.notes.extend((!is_told).then_some(note));
        }
    }

    /// Adds each break to `waived`. The result says whether it is proved that there is no other.
    fn waive_all_breaks(
        &mut self,
        edits: &[usize],
        waived: &mut Vec<Waived>,
        reported: &mut Reported,
    ) -> bool {
        let deadline = self.encoding.solver.spent() + TOTAL_FUEL;
        let mut unexamined = edits.iter();
        loop {
            let allowed = self.encoding.accepted(self.to.site(), Form::Weakened);
            let goal = self.encoding.logic().all([self.before, !allowed]);
            let fuel = deadline.saturating_sub(self.encoding.solver.spent());
            let witness = match self.encoding.solver.ask(goal, fuel.min(FUEL)) {
                Ok(witness) => Some(witness),
                Err(Unsolved::Conflict(_)) => return !self.encoding.has_missed_defaults(),
                Err(Unsolved::Unknown) if fuel == 0 => return false,
                Err(Unsolved::Unknown) => self.random_witness(goal),
            };
            if waived.iter().filter(|it| !it.finding.strict_only).count() >= MOST_BREAKS {
                return false;
            }
            let known = waived.len();
            match witness {
                Some(witness) => waived.extend(self.waive_break(goal, witness, reported)),
                // Some edit is too hard for the solver. With that out of the way, it may decide the rest.
                None => {
                    let edits = unexamined.by_ref();
                    waived.extend(edits.filter_map(|at| self.waive_if_undecided(*at, deadline)));
                }
            }
            if waived.len() == known {
                return false;
            }
        }
    }

    /// Reports and waives the keyword that refuses `found`, which satisfies `goal`.
    fn waive_break(
        &mut self,
        goal: Formula,
        found: Value,
        reported: &mut Reported,
    ) -> Option<Waived> {
        let witness = self.small_witness(goal, found);
        let filled = self.encoding.filled(self.to.site(), &witness);
        let unfilled = self.encoding.formula(self.to.site(), Form::Weakened);
        let is_by_default = self.holds(unfilled, &witness);
        let mut blame = self.blame(&witness, &filled)?;
        self.waive(&blame);
        let site = blame.failure.site;
        // A property that is new and required is one change, which its absence shows best.
        if let Cause::NewProperty(name) = &blame.cause
            && self.encoding.node(site).required.contains(name)
        {
            blame.failure.part = Part::new("required", &[name]);
            blame.failure.segment = None;
            blame.cause = Cause::Keyword;
        }
        let mut finding = self.break_finding(&blame);
        if is_by_default {
            finding.message += ", once the defaults are filled in";
        }
        if self.confirms_break(&witness) {
            finding.witness = Some(witness);
        } else {
            finding.verdict = Verdict::Undecided;
            finding.strict_only = false;
            finding.message += ", but the jsonschema crate does not confirm the witness";
        }
        if let Some(name) = blame.property() {
            let holders = [&[site], &blame.failure.accepted_by[..]].concat();
            reported.restate(&mut finding, &holders, name);
            let declaration = self
                .encoding
                .node(site)
                .place
                .child("properties")
                .child(name)
                .pointer;
            reported
                .blamed
                .extend((!finding.strict_only).then_some(declaration));
        }
        Some(Waived {
            finding,
            site,
            is_by_default,
        })
    }

    /// Reports and waives the edit at a position, if the solver cannot decide it even on its own.
    fn waive_if_undecided(&mut self, position: usize, deadline: usize) -> Option<Waived> {
        let edit = &self.alignment.edits[position];
        let site = edit.sites[self.to.side];
        let clauses = self.encoding.clauses(site, Form::Original);
        let clause = clauses.iter().find(|clause| clause.part == edit.part)?;
        let before = (self.encoding).formula(edit.sites[self.from.side], Form::Original);
        let goal = self.encoding.logic().all([before, !clause.formula]);
        let has_fuel = self.encoding.solver.spent() < deadline;
        if !has_fuel || self.encoding.solver.ask(goal, FUEL / 8) != Err(Unsolved::Unknown) {
            return None;
        }
        let waiver = Mutation::waiver(site, edit.part.clone(), Formula::TRUE);
        self.encoding.mutate(waiver);
        let finding = self.edit_finding(Verdict::Undecided, edit);
        Some(Waived {
            finding,
            site,
            is_by_default: false,
        })
    }

    /// The findings for those `edits` that neither `findings` nor an earlier question tell of.
    fn compatible_edits(
        &self,
        edits: &[usize],
        findings: &[Finding],
        reported: &mut Reported,
    ) -> Vec<Finding> {
        let told: HashSet<_> = findings.iter().map(|it| &it.pointer).collect();
        let is_of_told_property = |at: &&usize| {
            let Edit { sites, part, .. } = &self.alignment.edits[**at];
            let name = part
                .entry
                .first()
                .filter(|_| matches!(part.keyword, "properties" | "required"));
            name.is_some_and(|name| sites.iter().any(|it| reported.has_property(*it, name)))
        };
        let edits: Vec<_> = edits.iter().filter(|at| !is_of_told_property(at)).collect();
        (edits.into_iter())
            .filter(|at| reported.listed.insert((**at, self.to.side, self.direction)))
            .map(|at| &self.alignment.edits[*at])
            .filter(|edit| !self.is_side_effect(edit))
            .map(|edit| self.edit_finding(Verdict::Compatible, edit))
            .filter(|finding| !told.contains(&finding.pointer))
            .collect()
    }
}
