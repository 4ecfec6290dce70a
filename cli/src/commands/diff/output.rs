//! Findings as text, as JSON, and as GitHub annotations.

use std::path::PathBuf;

use schemabind::{Value, json};
use schemabind_model::report::printable;
use schemabind_testkit::{Axis, Finding, Verdict, printable_json};

use crate::github::Annotation;
use crate::terminal::{BAD, GOOD, NOTABLE};

/// The words that findings start with, gravest first.
const LABELS: [&str; 5] = ["breaking", "undecided", "accepted", "noted", "compatible"];

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Github,
}

/// What a finding does to the run.
#[derive(PartialEq, Eq)]
pub enum Weight {
    Fails,
    /// It would fail, but is accepted for this reason.
    Accepted(String),
    Noted,
}

pub struct Judged {
    pub finding: Finding,
    pub weight: Weight,
}

/// An entry in a file of accepted findings that excuses nothing.
pub struct Stale {
    pub file: PathBuf,
    pub id: String,
}

/// All that a run has found.
#[derive(Default)]
pub struct Results {
    pub judged: Vec<Judged>,
    pub stale: Vec<Stale>,
    /// Whether people see each change to the Rust API, or one line for all.
    pub lists_api: bool,
}

impl Results {
    pub fn failing(&self) -> impl Iterator<Item = &Finding> {
        let failing = self.judged.iter().filter(|it| it.weight == Weight::Fails);
        failing.map(|it| &it.finding)
    }

    fn listed(&self) -> impl Iterator<Item = &Judged> {
        (self.judged.iter()).filter(|it| self.lists_api || it.finding.axis != Axis::Api)
    }

    /// The lines after the findings.
    fn ending(&self) -> impl Iterator<Item = String> {
        let stale = self.stale.iter().map(|Stale { file, id }| {
            let line = format!(
                "[{id}] in {} excuses nothing any more; remove it",
                file.display()
            );
            format!("{NOTABLE}stale{NOTABLE:#} {}\n", printable(&line))
        });
        stale.chain(self.api_summary()).chain([self.summary()])
    }

    fn api_summary(&self) -> Option<String> {
        let all = self.judged.iter().map(|it| &it.finding);
        let api: Vec<_> = all
            .filter(|it| !self.lists_api && it.axis == Axis::Api)
            .collect();
        if let Some(unknown) = api.iter().find(|it| it.verdict == Verdict::Undecided) {
            return Some(format!(
                "The Rust API was not compared: {}\n",
                printable(&unknown.message)
            ));
        }
        let felt = api
            .iter()
            .filter(|it| it.verdict == Verdict::Breaking)
            .count();
        let count = api.len();
        let changes = if count == 1 { "change" } else { "changes" };
        (count > 0).then(|| {
            format!("The Rust API has {count} {changes}, of which {felt} can stop code from compiling; see `--axis api`.\n")
        })
    }

    fn summary(&self) -> String {
        let counts = LABELS.iter().filter_map(|label| {
            let count = self.listed().filter(|it| it.label() == *label).count();
            (count > 0).then(|| format!("{count} {label}"))
        });
        let counts = counts.collect::<Vec<_>>().join(", ");
        match self.failing().count() {
            0 if self.judged.is_empty() => "No findings.\n".to_owned(),
            0 if counts.is_empty() => "No other findings.\n".to_owned(),
            0 => format!("{counts}; none fails the run.\n"),
            1 => format!("{counts}; 1 fails the run.\n"),
            failing => format!("{counts}; {failing} fail the run.\n"),
        }
    }
}

impl Format {
    pub fn render(self, results: &Results) -> String {
        match self {
            Self::Text => results.listed().map(text).chain(results.ending()).collect(),
            Self::Github => results
                .listed()
                .filter_map(annotation)
                .chain(results.ending())
                .collect(),
            Self::Json => {
                let findings: Vec<_> = results.judged.iter().map(as_json).collect();
                let stale = results.stale.iter();
                let stale: Vec<_> = stale
                    .map(|it| json!({"file": it.file.to_string_lossy(), "id": it.id}))
                    .collect();
                printable_json(&format!(
                    "{:#}\n",
                    json!({"findings": findings, "stale": stale})
                ))
            }
        }
    }
}

impl Judged {
    /// One of [`LABELS`]. Only what fails the run is called breaking.
    fn label(&self) -> &'static str {
        match (&self.weight, self.finding.verdict) {
            (_, Verdict::Compatible) => "compatible",
            (Weight::Accepted(_), _) => "accepted",
            (Weight::Noted, _) => "noted",
            (Weight::Fails, Verdict::Breaking) => "breaking",
            (Weight::Fails, Verdict::Undecided) => "undecided",
        }
    }

    /// The lines of `finding` without their first word, and why it does not fail the run.
    fn body(&self, finding: &Finding) -> String {
        let remark = match &self.weight {
            Weight::Accepted(reason) => format!("\n  accepted: {}", printable(reason)),
            Weight::Fails => String::new(),
            Weight::Noted if finding.verdict == Verdict::Compatible => String::new(),
            Weight::Noted if finding.axis == Axis::Api => {
                "\n  fails only with --fail-on api".to_owned()
            }
            Weight::Noted => "\n  fails only with --strict".to_owned(),
        };
        let lines = finding.to_string();
        format!("{}{remark}", lines.split_once(' ').unwrap_or_default().1)
    }
}

fn text(judged: &Judged) -> String {
    let style = match (judged.finding.verdict, &judged.weight) {
        (Verdict::Compatible, _) => GOOD,
        (Verdict::Breaking, Weight::Fails) => BAD,
        _ => NOTABLE,
    };
    format!(
        "{style}{}{style:#} {}\n\n",
        judged.label(),
        judged.body(&judged.finding)
    )
}

fn as_json(judged: &Judged) -> Value {
    let mut json = judged.finding.to_json();
    json["fails"] = (judged.weight == Weight::Fails).into();
    if let Weight::Accepted(reason) = &judged.weight {
        json["accepted"] = reason.as_str().into();
    }
    json
}

/// A workflow command. Compatible changes get none: GitHub shows only a few for each step.
fn annotation(judged: &Judged) -> Option<String> {
    let mut finding = judged.finding.clone();
    let level = match (finding.verdict, &judged.weight) {
        (Verdict::Compatible, _) => return None,
        (_, Weight::Fails) => "error",
        (_, Weight::Noted | Weight::Accepted(_)) => "notice",
    };
    // The lines of the old version are not the ones on show.
    finding.line.take_if(|_| finding.is_in_old);
    let annotation = Annotation {
        level,
        file: &finding.file,
        line: finding.line,
        column: None,
        title: &format!("schemabind diff: {}", finding.axis),
        message: &format!("{} {}", judged.label(), judged.body(&finding)),
    };
    Some(annotation.to_string())
}
