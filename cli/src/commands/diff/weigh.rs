//! Decides which findings fail the run, and accepts those that `--accept` names.

use std::path::Path;

use schemabind_analysis::{Axis, Finding, Verdict};
use schemabind_model::report::Diagnostic;

use super::accepted::Accepted;
use super::repeats::{Change, folded};
use super::results::{Results, Stale, Weighed, Weight};
use super::{Diff, Findings};
use crate::outcome::Failure;

impl Diff {
    /// `is_whole` says that all schemas were compared that the files of accepted findings are for.
    /// Otherwise an entry that excuses nothing may well be about another.
    pub(super) fn weigh(&self, by_file: Findings, is_whole: bool) -> Result<Results, Failure> {
        self.check_ids(by_file.values().flatten())?;
        // An id stands for the repeats of its finding too.
        let named = by_file
            .values()
            .flatten()
            .filter(|it| self.id.contains(&it.id));
        let named: Vec<_> = named.map(Change::of).collect();
        let mut results = Results {
            lists_api: self.fail_on.contains(&Axis::Api) || self.axis.contains(&Axis::Api),
            ..Results::default()
        };
        for (file, findings) in by_file {
            let accepted = self.open_accepted(file, &findings, &named)?;
            if let Some(accepted) = accepted.as_ref().filter(|_| is_whole) {
                results.stale.extend(self.stale(accepted, &findings));
            }
            for finding in findings {
                let weight = self.weight(&finding, accepted.as_ref());
                results.findings.push(Weighed {
                    finding,
                    weight,
                    repeats: Vec::new(),
                });
            }
        }
        results.findings = folded(results.findings);
        Ok(results)
    }

    /// Whether a finding fails the run, unless it is accepted.
    pub(super) fn can_fail(&self, finding: &Finding) -> bool {
        finding.verdict != Verdict::Compatible
            && (self.strict || !finding.strict_only)
            && (finding.axis != Axis::Api || self.fail_on.contains(&Axis::Api))
    }

    fn weight(&self, finding: &Finding, accepted: Option<&Accepted>) -> Weight {
        if !self.can_fail(finding) {
            return Weight::Noted;
        }
        match accepted.and_then(|accepted| accepted.reason(finding)) {
            Some(reason) => Weight::Accepted(reason.to_owned()),
            None => Weight::Fails,
        }
    }

    /// Each `--id` must be that of a finding which can fail the run.
    fn check_ids<'f>(&self, findings: impl Iterator<Item = &'f Finding>) -> Result<(), Failure> {
        let failing = findings.filter(|it| self.can_fail(it));
        let known: Vec<_> = failing.map(|it| it.id.as_str()).collect();
        match self.id.iter().find(|id| !known.contains(&id.as_str())) {
            Some(id) => {
                let message = format!("no finding that fails this run has the id `{id}`");
                Err(Diagnostic::error(None, message).suggest(id, known).into())
            }
            None => Ok(()),
        }
    }

    /// The accepted findings in `file`, after adding those of `findings` that `--accept` names.
    fn open_accepted(
        &self,
        file: Option<&Path>,
        findings: &[Finding],
        named: &[Change],
    ) -> Result<Option<Accepted>, Failure> {
        let Some(file) = file else {
            return match self.accept {
                Some(_) => Err(Failure::new(
                    "with two files, `--accept` needs `--accepted FILE`",
                )),
                None => Ok(None),
            };
        };
        // A file that the user names only to have it read must be there.
        let may_be_missing = self.accepted.is_none() || self.accept.is_some();
        let mut accepted = Accepted::open(file, may_be_missing)?;
        if let Some(reason) = &self.accept {
            let is_chosen = |it: &&Finding| {
                self.can_fail(it) && (self.id.is_empty() || named.contains(&Change::of(it)))
            };
            accepted.add(findings.iter().filter(is_chosen), reason)?;
        }
        Ok(Some(accepted))
    }

    fn stale(&self, accepted: &Accepted, findings: &[Finding]) -> Vec<Stale> {
        // An id starts with its axis. One whose axis was left out may well still be needed.
        let was_sought = |id: &&str| self.axes().any(|axis| id.starts_with(&axis.to_string()));
        let stale = |id: &str| Stale {
            file: accepted.path.clone(),
            id: id.to_owned(),
        };
        accepted
            .stale(findings)
            .filter(was_sought)
            .map(stale)
            .collect()
    }
}
