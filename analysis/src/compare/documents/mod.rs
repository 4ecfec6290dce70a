//! The documents axis: asks for a document that one version accepts and the other refuses, waives
//! the keyword at fault, and asks again, until there provably is none.

mod blame;
mod branch;
mod fingerprint;
mod notes;
mod witness;
mod wording;

use foldhash::HashSet;
use schemabind::Value;

pub use notes::annotated_differently;

use super::pair::Pair;
use super::{Direction, FUEL, Finding, Verdict};
use crate::encoding::{Form, Mutation, Side, Site};
use crate::logic::Formula;
use crate::solve::Unsolved;

/// The most steps for all goals about one pair of schemas.
const TOTAL_FUEL: usize = 3 * FUEL;
/// Each break costs a pass over the schema, and the run fails on the first.
const MOST_BREAKS: usize = 200;

/// What the earlier questions of a comparison have reported. Their waivers stay in force, so a
/// break in a definition is found once, however many schemas use it.
#[derive(Default)]
pub struct Reported {
    /// The nodes in which something has been waived that fails a run.
    broken: Vec<Site>,
    /// The edits that have been listed as compatible, each with the side and direction that asked.
    listed: HashSet<(usize, Side, Direction)>,
}

/// A finding, and the node in which its keyword has been waived.
struct Waived {
    finding: Finding,
    site: Site,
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

        let mut waived = Vec::new();
        let is_complete = self.waive_all_breaks(&edits, &mut waived);
        let failing = waived.iter().filter(|it| !it.finding.strict_only);
        reported.broken.extend(failing.map(|it| it.site));
        let mut findings: Vec<_> = waived.into_iter().map(|it| it.finding).collect();
        if !is_complete {
            findings.push(self.unsettled_finding(&edits, findings.is_empty()));
        } else if !reported.broken.iter().copied().any(is_reached) {
            findings.extend(self.compatible_edits(&edits, &findings, reported));
        }
        if self.covers_module {
            findings.extend(self.notes());
        }
        findings
    }

    /// Adds each break to `waived`. The result says whether it is proved that there is no other.
    fn waive_all_breaks(&mut self, edits: &[usize], waived: &mut Vec<Waived>) -> bool {
        let deadline = self.encoding.solver.spent() + TOTAL_FUEL;
        let mut unexamined = edits.iter();
        loop {
            let allowed = self.encoding.formula(self.to.site(), Form::Weakened);
            let goal = self.encoding.logic().all([self.before, !allowed]);
            let fuel = deadline.saturating_sub(self.encoding.solver.spent());
            let witness = match self.encoding.solver.ask(goal, fuel.min(FUEL)) {
                Ok(witness) => Some(witness),
                Err(Unsolved::Conflict(_)) => return true,
                Err(Unsolved::Unknown) if fuel == 0 => return false,
                Err(Unsolved::Unknown) => self.random_witness(goal),
            };
            if waived.iter().filter(|it| !it.finding.strict_only).count() >= MOST_BREAKS {
                return false;
            }
            let known = waived.len();
            match witness {
                Some(witness) => waived.extend(self.waive_break(goal, witness)),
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
    fn waive_break(&mut self, goal: Formula, found: Value) -> Option<Waived> {
        let witness = self.small_witness(goal, found);
        let blame = self.blame(&witness)?;
        self.waive(&blame);
        let site = blame.failure.site;
        let mut finding = self.break_finding(&blame);
        if self.confirms_break(&witness) {
            finding.witness = Some(witness);
        } else {
            finding.verdict = Verdict::Undecided;
            finding.strict_only = false;
            finding.message += ", but the jsonschema crate does not confirm the witness";
        }
        Some(Waived { finding, site })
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
        Some(Waived { finding, site })
    }

    /// The findings for those `edits` that neither `findings` nor an earlier question tell of.
    fn compatible_edits(
        &self,
        edits: &[usize],
        findings: &[Finding],
        reported: &mut Reported,
    ) -> Vec<Finding> {
        let told: HashSet<_> = findings.iter().map(|it| &it.pointer).collect();
        (edits.iter())
            .filter(|at| reported.listed.insert((**at, self.to.side, self.direction)))
            .map(|at| self.edit_finding(Verdict::Compatible, &self.alignment.edits[*at]))
            .filter(|finding| !told.contains(&finding.pointer))
            .collect()
    }
}
