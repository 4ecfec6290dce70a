//! Findings as text, as JSON, and as GitHub annotations. Markdown has a module of its own.

use schemabind::{Value, json};
use schemabind_analysis::{Axis, Finding, Verdict, printable_json};
use schemabind_model::report::printable;

use super::markdown::changelog;
use super::results::{Results, Stale, Weighed, Weight};
use crate::github::Annotation;
use crate::terminal::{BAD, GOOD, NOTABLE};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Github,
    Markdown,
}

impl Format {
    pub fn render(self, results: &Results) -> String {
        let listed = results.listed();
        match self {
            Self::Text => listed.map(as_text).chain(ending(results)).collect(),
            Self::Github => listed
                .filter_map(as_annotation)
                .chain(ending(results))
                .collect(),
            Self::Markdown => changelog(results),
            Self::Json => printable_json(&format!("{:#}\n", all_as_json(results))),
        }
    }
}

/// The lines after the findings.
fn ending(results: &Results) -> impl Iterator<Item = String> {
    let stale = results.stale.iter().map(|Stale { file, id }| {
        let line = format!(
            "[{id}] in {} excuses nothing any more; remove it",
            file.display()
        );
        format!("{NOTABLE}stale{NOTABLE:#} {}\n", printable(&line))
    });
    stale
        .chain(results.api_summary())
        .chain([results.summary()])
}

/// What follows the label of a finding: its own lines, and why it does not fail the run.
fn after_label(finding: &Finding, weight: &Weight) -> String {
    let remark = match weight {
        Weight::Accepted(reason) => format!("\n  accepted: {}", printable(reason)),
        Weight::Fails => String::new(),
        Weight::Noted if finding.verdict == Verdict::Compatible => String::new(),
        Weight::Noted if finding.axis == Axis::Api => {
            "\n  fails only with --fail-on api".to_owned()
        }
        Weight::Noted => "\n  fails only with --strict".to_owned(),
    };
    // The label takes the place of the first word, which is the verdict.
    let lines = finding.to_string();
    format!("{}{remark}", lines.split_once(' ').unwrap_or_default().1)
}

fn as_text(
    weighed @ Weighed {
        finding, weight, ..
    }: &Weighed,
) -> String {
    let style = match (finding.verdict, weight) {
        (Verdict::Compatible, _) => GOOD,
        (Verdict::Breaking, Weight::Fails) => BAD,
        _ => NOTABLE,
    };
    format!(
        "{style}{}{style:#} {}\n\n",
        weighed.label(),
        after_label(finding, weight)
    )
}

fn all_as_json(results: &Results) -> Value {
    let findings: Vec<_> = results.findings.iter().map(as_json).collect();
    let entry = |it: &Stale| json!({"file": it.file.to_string_lossy(), "id": it.id});
    let stale: Vec<_> = results.stale.iter().map(entry).collect();
    json!({"findings": findings, "stale": stale})
}

fn as_json(
    Weighed {
        finding,
        weight,
        repeats,
    }: &Weighed,
) -> Value {
    let mut json = finding.to_json();
    json["fails"] = (*weight == Weight::Fails).into();
    if !repeats.is_empty() {
        json["repeats"] = repeats.iter().map(|id| json!(id)).collect();
    }
    if let Weight::Accepted(reason) = weight {
        json["accepted"] = reason.as_str().into();
    }
    json
}

/// A workflow command. Compatible changes get none: GitHub shows only a few for each step.
fn as_annotation(weighed: &Weighed) -> Option<String> {
    let mut finding = weighed.finding.clone();
    let level = match (finding.verdict, &weighed.weight) {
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
        message: &format!(
            "{} {}",
            weighed.label(),
            after_label(&finding, &weighed.weight)
        ),
    };
    Some(annotation.to_string())
}
