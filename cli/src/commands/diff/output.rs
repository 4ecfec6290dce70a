//! Findings as text, as JSON, and as GitHub annotations.

use schemabind_model::report::printable;
use schemabind_testkit::{Axis, Direction, Finding, Verdict, printable_json};
use serde_json::json;

use crate::terminal::{BAD, GOOD, NOTABLE};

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

impl Format {
    pub fn render(self, all: &[Judged]) -> String {
        match self {
            Self::Text => all.iter().map(text).chain([summary(all)]).collect(),
            Self::Github => all
                .iter()
                .filter_map(annotation)
                .chain([summary(all)])
                .collect(),
            Self::Json => {
                let findings: Vec<_> = all.iter().map(as_json).collect();
                printable_json(&format!("{:#}\n", json!({"findings": findings})))
            }
        }
    }
}

impl Judged {
    /// Why a finding that is not compatible does not fail the run.
    fn remark(&self) -> Option<String> {
        match &self.weight {
            Weight::Accepted(reason) => Some(format!("accepted: {}", printable(reason))),
            Weight::Noted if self.finding.verdict == Verdict::Compatible => None,
            Weight::Noted if self.finding.axis == Axis::Api => {
                Some("fails only with --fail-on api".to_owned())
            }
            Weight::Noted => Some("fails only with --strict".to_owned()),
            Weight::Fails => None,
        }
    }
}

fn text(judged: &Judged) -> String {
    let style = match (judged.finding.verdict, &judged.weight) {
        (Verdict::Compatible, _) => GOOD,
        (Verdict::Breaking, Weight::Fails) => BAD,
        _ => NOTABLE,
    };
    let lines = judged.finding.to_string();
    let (verdict, rest) = lines.split_once(' ').unwrap_or_default();
    let remark = judged.remark().map(|remark| format!("\n  {remark}"));
    format!(
        "{style}{verdict}{style:#} {rest}{}\n\n",
        remark.unwrap_or_default()
    )
}

fn as_json(judged: &Judged) -> serde_json::Value {
    let mut json = judged.finding.to_json();
    json["fails"] = (judged.weight == Weight::Fails).into();
    if let Weight::Accepted(reason) = &judged.weight {
        json["accepted"] = reason.as_str().into();
    }
    json
}

/// A workflow command. Compatible changes get none: GitHub shows only a few for each step.
fn annotation(judged: &Judged) -> Option<String> {
    let finding = &judged.finding;
    let level = match (finding.verdict, &judged.weight) {
        (Verdict::Compatible, _) => return None,
        (_, Weight::Fails) => "error",
        (_, Weight::Noted) => "warning",
        (_, Weight::Accepted(_)) => "notice",
    };
    let data = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| {
        data(&printable(text))
            .replace(':', "%3A")
            .replace(',', "%2C")
    };
    // A forward finding points into the old version, whose lines are not the ones on show.
    let line = finding
        .line
        .filter(|_| finding.direction != Direction::Forward);
    let line = line.map(|line| format!(",line={line}")).unwrap_or_default();
    let remark = judged.remark().map(|remark| format!("\n  {remark}"));
    Some(format!(
        "::{level} file={}{line},title={}::{}\n",
        property(&from_workspace(&finding.file)),
        property(&format!("schemabind diff: {}", finding.axis)),
        data(&format!("{finding}{}", remark.unwrap_or_default())),
    ))
}

/// GitHub finds a file by its path from the root of the checkout.
fn from_workspace(file: &str) -> String {
    let relative = || {
        let workspace = std::fs::canonicalize(std::env::var_os("GITHUB_WORKSPACE")?).ok()?;
        let file = std::fs::canonicalize(file).ok()?;
        Some(
            file.strip_prefix(workspace)
                .ok()?
                .to_string_lossy()
                .replace('\\', "/"),
        )
    };
    relative().unwrap_or_else(|| file.to_owned())
}

fn summary(all: &[Judged]) -> String {
    let count = |verdict| {
        all.iter()
            .filter(|it| it.finding.verdict == verdict)
            .count()
    };
    let counts = [Verdict::Breaking, Verdict::Undecided, Verdict::Compatible];
    let counts = counts.map(|verdict| format!("{} {verdict}", count(verdict)));
    let failing = all.iter().filter(|it| it.weight == Weight::Fails).count();
    let outcome = match failing {
        0 => "none fails the run".to_owned(),
        1 => "1 fails the run".to_owned(),
        _ => format!("{failing} fail the run"),
    };
    match all {
        [] => "No findings.\n".to_owned(),
        _ => format!("{}; {outcome}.\n", counts.join(", ")),
    }
}
