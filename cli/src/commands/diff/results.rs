//! All that a run has found, and how that is summed up.

use std::path::PathBuf;

use schemabind_analysis::{Axis, Finding, Verdict};
use schemabind_model::report::printable;

use crate::outcome::Outcome;

/// The words that findings start with, gravest first.
pub const LABELS: [&str; 5] = ["breaking", "undecided", "accepted", "noted", "compatible"];

/// What a finding does to the run.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Fails,
    /// It would fail, but is accepted for this reason.
    Accepted(String),
    /// It is compatible, or fails only under an option that was not given.
    Noted,
}

pub struct Weighed {
    pub finding: Finding,
    pub weight: Weight,
    /// The ids of the other findings that it stands for.
    pub repeats: Vec<String>,
}

impl Weighed {
    /// One of [`LABELS`]. Only what fails the run is called breaking.
    pub fn label(&self) -> &'static str {
        match (&self.weight, self.finding.verdict) {
            (_, Verdict::Compatible) => "compatible",
            (Weight::Accepted(_), _) => "accepted",
            (Weight::Noted, _) => "noted",
            (Weight::Fails, Verdict::Breaking) => "breaking",
            (Weight::Fails, Verdict::Undecided) => "undecided",
        }
    }
}

/// An entry in a file of accepted findings that excuses nothing.
pub struct Stale {
    pub file: PathBuf,
    pub id: String,
}

#[derive(Default)]
pub struct Results {
    pub findings: Vec<Weighed>,
    pub stale: Vec<Stale>,
    /// Whether people see each change to the Rust API, or one line for all.
    pub lists_api: bool,
}

impl Results {
    pub fn outcome(&self) -> Outcome {
        match self.failing().map(|it| it.verdict).min() {
            Some(Verdict::Breaking) => Outcome::Findings,
            Some(_) => Outcome::OnlyUndecided,
            None => Outcome::Fine,
        }
    }

    fn failing(&self) -> impl Iterator<Item = &Finding> {
        let failing = self.findings.iter().filter(|it| it.weight == Weight::Fails);
        failing.map(|it| &it.finding)
    }

    /// The findings that people see one by one.
    pub fn listed(&self) -> impl Iterator<Item = &Weighed> {
        self.findings.iter().filter(|it| self.lists(&it.finding))
    }

    fn lists(&self, finding: &Finding) -> bool {
        self.lists_api || finding.axis != Axis::Api
    }

    /// One line for the changes to the Rust API that are not listed, if there are any.
    pub fn api_summary(&self) -> Option<String> {
        let all = self.findings.iter().map(|it| &it.finding);
        let changes: Vec<_> = all.filter(|it| !self.lists(it)).collect();
        if let Some(undecided) = changes.iter().find(|it| it.verdict == Verdict::Undecided) {
            let cause = printable(&undecided.message);
            return Some(format!("The Rust API was not compared: {cause}\n"));
        }
        let count = changes.len();
        let noun = if count == 1 { "change" } else { "changes" };
        let breaking = changes
            .iter()
            .filter(|it| it.verdict == Verdict::Breaking)
            .count();
        (count > 0).then(|| {
            format!("The Rust API has {count} {noun}, of which {breaking} can stop code from compiling; see `--axis api`.\n")
        })
    }

    /// The last line, which counts the listed findings.
    pub fn summary(&self) -> String {
        let counts = LABELS.iter().filter_map(|label| {
            let count = self.listed().filter(|it| it.label() == *label).count();
            (count > 0).then(|| format!("{count} {label}"))
        });
        let counts = counts.collect::<Vec<_>>().join(", ");
        match self.failing().count() {
            0 if self.findings.is_empty() => "No findings.\n".to_owned(),
            0 if counts.is_empty() => "No other findings.\n".to_owned(),
            0 => format!("{counts}; none fails the run.\n"),
            1 => format!("{counts}; 1 fails the run.\n"),
            failing => format!("{counts}; {failing} fail the run.\n"),
        }
    }
}
