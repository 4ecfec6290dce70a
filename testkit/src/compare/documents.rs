//! The documents axis: asks for a document that one version accepts and the other refuses, waives
//! the keyword at fault, and asks again, until there provably is none.

use foldhash::HashSet;
use schemabind::Value;

use super::pair::{End, Pair};
use super::{Axis, Direction, Finding, Verdict};
use crate::encoding::{Form, Mutation, Site};
use crate::logic::Formula;
use crate::shrink::shrink;
use crate::solve::Unsolved;

/// The steps for one question, and for all about one pair of schemas.
pub const FUEL: usize = 20_000_000;
const TOTAL_FUEL: usize = 3 * FUEL;
/// Each break costs a pass over the schema, and the run fails on the first.
const MOST_BREAKS: usize = 200;
const RANDOM_DOCUMENTS: usize = 100;

/// What the earlier questions of a comparison have settled. Their waivers stay in force, so a
/// break in a definition is found once, however many schemas use it.
#[derive(Default)]
pub struct Progress {
    /// The nodes in which something has been waived that fails a run.
    broken: Vec<Site>,
    /// The changes that have been listed as compatible, each with the side and direction that asked.
    listed: HashSet<(usize, usize, Direction)>,
}

impl Pair<'_, '_> {
    pub fn documents(&mut self, progress: &mut Progress) -> Vec<Finding> {
        let reached = self
            .encoding
            .graph(self.to.site())
            .reachable([self.to.site().id]);
        let is_reached = |site: Site| reached[site.id.0];
        let side = self.to.side;
        let changes = &self.alignment.changes;
        let ours: Vec<_> = (0..changes.len())
            .filter(|at| is_reached(changes[*at].sites[side]))
            .collect();
        let deadline = self.encoding.solver.spent() + TOTAL_FUEL;
        let mut findings = Vec::new();
        let mut unexamined = ours.iter();
        let is_complete = loop {
            let allowed = self.encoding.formula(self.to.site(), Form::Weakened);
            let goal = self.encoding.logic().all([self.before, !allowed]);
            let fuel = deadline
                .saturating_sub(self.encoding.solver.spent())
                .min(FUEL);
            let witness = match self.encoding.solver.ask(goal, fuel) {
                Ok(witness) => Some(witness),
                Err(Unsolved::Conflict(_)) => break true,
                Err(Unsolved::Unknown) if fuel == 0 => break false,
                Err(Unsolved::Unknown) => self.random_witness(goal),
            };
            let is_hard = |finding: &&Finding| !finding.strict_only;
            if findings.iter().filter(is_hard).count() >= MOST_BREAKS {
                break false;
            }
            let found: Vec<_> = match witness {
                Some(witness) => self.explain(goal, witness).into_iter().collect(),
                None => unexamined
                    .by_ref()
                    .filter_map(|it| self.too_hard(*it, deadline))
                    .collect(),
            };
            if found.is_empty() {
                break false;
            }
            for (finding, site) in found {
                progress
                    .broken
                    .extend((!finding.strict_only).then_some(site));
                findings.push(finding);
            }
        };
        if !is_complete {
            findings.push(self.gave_up(findings.is_empty(), &ours));
        } else if !progress
            .broken
            .iter()
            .any(|site| site.side == side && is_reached(*site))
        {
            let fresh = ours
                .iter()
                .filter(|at| progress.listed.insert((**at, side, self.direction)));
            let fresh = fresh.map(|at| self.changed(Verdict::Compatible, &changes[*at]));
            let told: HashSet<_> = findings.iter().map(|it| it.pointer.clone()).collect();
            findings.extend(fresh.filter(|change| !told.contains(&change.pointer)));
        }
        if self.is_first {
            findings.extend(self.notes());
        }
        findings
    }

    fn random_witness(&mut self, goal: Formula) -> Option<Value> {
        let deadline = self.encoding.solver.spent() + FUEL / 8;
        (0..RANDOM_DOCUMENTS).find_map(|room| {
            let solver = &mut self.encoding.solver;
            let document =
                (solver.spent() < deadline).then(|| solver.vary(self.before, room))??;
            self.holds(goal, &document).then_some(document)
        })
    }

    /// The finding that a witness gives, and the node in which its fault is now waived.
    fn explain(&mut self, goal: Formula, found: Value) -> Option<(Finding, Site)> {
        let witness = self.presentable(goal, found);
        let blame = self.blame(&witness)?;
        self.waive(&blame);
        let site = blame.link.site;
        let mut finding = self.breaking(&blame);
        if self.confirms(&witness, false) {
            finding.witness = Some(witness);
        } else {
            (finding.verdict, finding.strict_only) = (Verdict::Undecided, false);
            finding.message += ", but the jsonschema crate does not confirm the witness";
        }
        Some((finding, site))
    }

    /// A small witness for `goal`. If it can be had, it keeps the rules and both validators agree on it.
    pub fn presentable(&mut self, goal: Formula, found: Value) -> Value {
        let rules = self.rules(End::From).clone();
        let is_good = |pair: &mut Self, document: &Value| {
            pair.holds(goal, document) && rules.breaches(document).is_empty()
        };
        for room in 0..8 {
            let start = if room == 0 {
                Some(found.clone())
            } else {
                self.encoding.solver.vary(goal, room)
            };
            let repaired = start.map(|start| rules.repaired(self.encoding, Form::Original, start));
            if let Some(good) = repaired.filter(|it| is_good(self, it) && self.confirms(it, false))
            {
                return shrink(good, |it| is_good(self, it) && self.confirms(it, false));
            }
        }
        shrink(found, |it| self.holds(goal, it))
    }

    /// If the solver cannot decide an edit even on its own, reports it and waives it.
    fn too_hard(&mut self, change: usize, deadline: usize) -> Option<(Finding, Site)> {
        let change = &self.alignment.changes[change];
        let from = change.sites[self.from.side];
        let to = change.sites[self.to.side];
        let clauses = self.encoding.clauses(to, Form::Original);
        let clause = clauses.iter().find(|clause| clause.part == change.part)?;
        let before = self.encoding.formula(from, Form::Original);
        let goal = self.encoding.logic().all([before, !clause.formula]);
        let has_fuel = self.encoding.solver.spent() < deadline;
        if !has_fuel || self.encoding.solver.ask(goal, FUEL / 8) != Err(Unsolved::Unknown) {
            return None;
        }
        self.encoding.mutate(Mutation {
            site: to,
            part: Some(change.part.clone()),
            gain: Formula::TRUE,
            loss: Formula::FALSE,
        });
        Some((self.changed(Verdict::Undecided, change), to))
    }

    /// Its id covers all the edits, so that accepting it never accepts a later one.
    fn gave_up(&self, is_first: bool, changes: &[usize]) -> Finding {
        let from = self.from.name();
        let to = self.to.name();
        let which = if is_first {
            "a document"
        } else {
            "yet another kind of document"
        };
        let message = format!(
            "it could not be settled, within the bound on work, whether the {to} schema refuses {which} that the {from} one accepts"
        );
        let changes = changes.iter().map(|at| &self.alignment.changes[*at]);
        let mut ids: Vec<_> = changes
            .map(|it| self.changed(Verdict::Undecided, it).id)
            .collect();
        ids.sort_unstable();
        let kind = (Axis::Documents, Verdict::Undecided);
        self.finding(
            kind,
            self.location(self.to.site(), &[]),
            &[&ids.concat()],
            message,
        )
    }
}
