//! `schemabind diff`

mod accepted;
mod output;
mod revision;

use std::path::PathBuf;

use schemabind_model::load::Disk;
use schemabind_testkit::{Axis, Comparison, Direction, Finding, Schema, Verdict};

use self::accepted::Accepted;
use self::output::{Format, Judged, Weight};
use crate::options::{ProjectOptions, SchemaOptions};
use crate::outcome::{Failure, Outcome};
use crate::{documents, terminal};

const EXAMPLES: &str = "\
Examples:
  schemabind diff old.schema.json new.schema.json
  schemabind diff --against origin/main --format github --fail-on api
  schemabind diff --against v1.2.0 --direction both --documents tests/data
  schemabind diff --against main --accept \"Nobody stores longer names.\"

Exit codes: 0 nothing breaks, 1 something breaks, 2 could not run, 3 only undecided findings.";

/// Show what an edit to a schema breaks, with a document that proves it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Diff {
    /// The earlier version of a schema
    #[arg(
        required_unless_present = "against",
        requires = "new",
        conflicts_with = "config"
    )]
    old: Option<PathBuf>,
    /// The later version
    new: Option<PathBuf>,
    /// Compare the whole project with its state at a git revision
    #[arg(long, value_name = "GIT_REF", conflicts_with_all = ["old", "draft", "map", "formats"])]
    against: Option<String>,
    /// Compare only the subschema at this JSON Pointer, such as /$defs/item
    #[arg(long, value_name = "POINTER", conflicts_with = "against")]
    at: Option<String>,
    /// What to compare; may be repeated [default: all three]
    #[arg(long, value_name = "documents|rules|api")]
    axis: Vec<Axis>,
    /// Whose documents must stay valid: the old version's, the new one's, or both
    #[arg(long, value_name = "backward|forward|both", default_value = "backward")]
    direction: Direction,
    /// Fail on this axis too; documents and rules always fail
    #[arg(long, value_name = "api")]
    fail_on: Vec<Axis>,
    /// Fail too when a new optional property breaks only documents that already use its name
    #[arg(long)]
    strict: bool,
    /// Also try the .json and .jsonl files under this folder against both versions
    #[arg(long, value_name = "DIR")]
    documents: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The file of accepted findings [default with --against: schemabind-accepted.json beside the settings]
    #[arg(long, value_name = "FILE")]
    accepted: Option<PathBuf>,
    /// Add the findings that fail this run to that file, with a reason
    #[arg(long, value_name = "REASON")]
    accept: Option<String>,
    #[command(flatten)]
    schema: SchemaOptions,
    #[command(flatten)]
    project: ProjectOptions,
}

impl Diff {
    pub fn run(self) -> Result<Outcome, Failure> {
        let mut accepted = self.accepted_file()?;
        let stored = documents::read_all(&self.documents)?;
        let findings = match self.versions()? {
            (Some(old), new) => {
                let comparison = Comparison::new(&old, &new).direction(self.direction);
                let mut findings =
                    terminal::with_progress("Comparing", || self.compare(comparison));
                findings.extend(replay(comparison, &stored));
                findings
            }
            (None, _) => Vec::new(),
        };
        if let (Some(reason), Some(accepted)) = (&self.accept, &mut accepted) {
            accepted.add(findings.iter().filter(|it| self.counts(it)), reason)?;
        }
        let judge = |finding: Finding| Judged {
            weight: match accepted.as_ref().and_then(|all| all.reason(&finding.id)) {
                _ if !self.counts(&finding) => Weight::Noted,
                Some(reason) => Weight::Accepted(reason.to_owned()),
                None => Weight::Fails,
            },
            finding,
        };
        let judged: Vec<_> = findings.into_iter().map(judge).collect();
        terminal::print(self.format.render(&judged))?;
        let failing = judged.iter().filter(|it| it.weight == Weight::Fails);
        Ok(match failing.map(|it| it.finding.verdict).min() {
            Some(Verdict::Breaking) => Outcome::Findings,
            Some(_) => Outcome::OnlyUndecided,
            None => Outcome::Fine,
        })
    }

    /// The old version, if there was one, and the new.
    fn versions(&self) -> Result<(Option<Schema>, Schema), Failure> {
        if let (Some(old), Some(new)) = (&self.old, &self.new) {
            let load = |path| self.schema.load(path, self.at.as_deref());
            return Ok((Some(load(old)?), load(new)?));
        }
        let project = self.project.load()?;
        let new = Schema::load(&project, &Disk)?;
        let name = self.against.as_deref().unwrap_or_default();
        Ok((
            revision::schemas_at(name, &self.project.file()?, project)?,
            new,
        ))
    }

    fn accepted_file(&self) -> Result<Option<Accepted>, Failure> {
        let (file, may_be_missing) = match (&self.accepted, &self.against, &self.accept) {
            (Some(file), _, accept) => (file.clone(), accept.is_some()),
            (None, Some(_), _) => (self.project.file()?.with_file_name(accepted::FILE), true),
            (None, None, Some(_)) => {
                return Err(Failure::new(
                    "with two files, `--accept` needs `--accepted FILE`",
                ));
            }
            (None, None, None) => return Ok(None),
        };
        Accepted::open(file, may_be_missing).map(Some)
    }

    fn compare(&self, comparison: Comparison) -> Vec<Finding> {
        let axes = [Axis::Documents, Axis::Rules, Axis::Api].into_iter();
        let axes = axes.filter(|axis| self.axis.is_empty() || self.axis.contains(axis));
        let findings = axes.flat_map(|axis| match axis {
            Axis::Documents => comparison.documents(),
            Axis::Rules => comparison.rules(),
            Axis::Api => comparison.api(),
        });
        findings.collect()
    }

    /// Whether a finding fails the run, unless it is accepted.
    fn counts(&self, finding: &Finding) -> bool {
        finding.verdict != Verdict::Compatible
            && (self.strict || !finding.strict_only)
            && (finding.axis != Axis::Api || self.fail_on.contains(&Axis::Api))
    }
}

fn replay(comparison: Comparison, stored: &[documents::Named]) -> Vec<Finding> {
    if stored.is_empty() {
        return Vec::new();
    }
    let (findings, invalid) = terminal::with_progress("Replaying", || comparison.replay(stored));
    let count = stored.len();
    terminal::status(
        "Replayed",
        format!("{count} stored documents, of which {invalid} were invalid already"),
    );
    findings
}
