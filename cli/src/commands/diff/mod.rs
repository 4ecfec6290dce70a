//! `schemabind diff`

mod accepted;
mod history;
mod output;
mod revision;
mod versions;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemabind_model::report::Diagnostic;
use schemabind_testkit::{Axis, Comparison, Direction, Finding, Verdict};

use self::accepted::Accepted;
use self::output::{Format, Judged, Results, Stale, Weight};
use self::versions::Versions;
use crate::options::{ProjectOptions, SchemaOptions};
use crate::outcome::{Failure, Outcome};
use crate::{documents, terminal};

const EXAMPLES: &str = "\
Examples:
  schemabind diff old.schema.json new.schema.json
  schemabind diff --against origin/main --format github --fail-on api
  schemabind diff openapi.yaml --against main
  schemabind diff --against v1.2.0 --direction both --documents tests/data
  schemabind diff --against main --accept \"Nobody stores longer names.\"

Exit codes: 0 nothing breaks, 1 something breaks, 2 could not run, 3 only undecided findings.";

/// Show what an edit to a schema breaks, with a document that proves it
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_group("SchemaOptions", |group| group.requires("files")),
    mut_group("ProjectOptions", |group| group.conflicts_with("files"))
)]
pub struct Diff {
    /// The earlier and the later version of a schema, or with --against only the later
    #[arg(value_name = "SCHEMA", required_unless_present = "against")]
    files: Vec<PathBuf>,
    /// Compare with the state in git where this branch left GIT_REF [default: of the whole project]
    #[arg(long, value_name = "GIT_REF")]
    against: Option<String>,
    /// Compare only the subschema at this JSON Pointer, such as /$defs/item
    #[arg(long, value_name = "POINTER", requires = "files")]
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
    /// Also try the documents in this file or folder against both versions
    #[arg(long, value_name = "PATH")]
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
    /// With --accept, add only the finding with this id; may be repeated
    #[arg(long, value_name = "ID", requires = "accept")]
    id: Vec<String>,
    #[command(flatten)]
    schema: SchemaOptions,
    #[command(flatten)]
    project: ProjectOptions,
}

impl Diff {
    pub fn run(self) -> Result<Outcome, Failure> {
        let all = self.versions()?;
        let stored = documents::read_all(&self.documents)?;
        let mut results = Results {
            lists_api: self.fail_on.contains(&Axis::Api) || self.axis.contains(&Axis::Api),
            ..Results::default()
        };
        let by_file = self.findings(&all, &stored)?;
        self.check_ids(by_file.values().flatten())?;
        for (file, findings) in by_file {
            self.judge(file, findings, &mut results)?;
        }
        terminal::print(self.format.render(&results))?;
        Ok(match results.failing().map(|it| it.verdict).min() {
            Some(Verdict::Breaking) => Outcome::Findings,
            Some(_) => Outcome::OnlyUndecided,
            None => Outcome::Fine,
        })
    }

    /// The findings, by the file that may accept them. It is an error if nothing was compared.
    fn findings<'a>(
        &'a self,
        all: &'a [Versions],
        stored: &[documents::Named],
    ) -> Result<BTreeMap<Option<&'a Path>, Vec<Finding>>, Failure> {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        let mut has_compared = false;
        let mut invalid = stored.len();
        for Versions { old, new, accepted } in all {
            let file = self.accepted.as_deref().or(accepted.as_deref());
            let findings = by_file.entry(file).or_default();
            let Some(new) = new else {
                findings.extend(old.removal());
                continue;
            };
            terminal::show(new.report());
            let mut comparison = Comparison::new(old, new).direction(self.direction);
            if self.against.is_none() {
                comparison = comparison.one_root_name();
            }
            has_compared |= !comparison.is_empty();
            findings.extend(terminal::with_progress("Comparing", || {
                self.compare(comparison)
            }));
            if !stored.is_empty() {
                let (breaks, refused) =
                    terminal::with_progress("Replaying", || comparison.replay(stored));
                findings.extend(breaks);
                invalid = invalid.min(refused);
            }
        }
        if !has_compared && !by_file.values().flatten().any(|it| self.counts(it)) {
            let cause = match &self.against {
                Some(name) if all.is_empty() => format!("none of the schemas existed at `{name}`"),
                _ => "the two versions share no schema that demands anything".to_owned(),
            };
            return Err(Failure::new(format!("nothing was compared: {cause}")));
        }
        tell_of_replay(stored.len(), invalid)?;
        Ok(by_file)
    }

    /// Each `--id` must be that of a finding which can fail the run.
    fn check_ids<'f>(&self, findings: impl Iterator<Item = &'f Finding>) -> Result<(), Failure> {
        let known: Vec<_> = findings
            .filter(|it| self.counts(it))
            .map(|it| it.id.as_str())
            .collect();
        match self.id.iter().find(|id| !known.contains(&id.as_str())) {
            Some(id) => {
                let message = format!("no finding that fails this run has the id `{id}`");
                Err(Diagnostic::error(None, message).suggest(id, known).into())
            }
            None => Ok(()),
        }
    }

    /// Weighs `findings` with those that `file` accepts, after adding to it as `--accept` says.
    fn judge(
        &self,
        file: Option<&Path>,
        findings: Vec<Finding>,
        results: &mut Results,
    ) -> Result<(), Failure> {
        let may_be_missing = self.accepted.is_none() || self.accept.is_some();
        let mut accepted = file
            .map(|file| Accepted::open(file, may_be_missing))
            .transpose()?;
        if let Some(reason) = &self.accept {
            let no_file = || Failure::new("with two files, `--accept` needs `--accepted FILE`");
            let is_chosen =
                |it: &&Finding| self.counts(it) && (self.id.is_empty() || self.id.contains(&it.id));
            (accepted.as_mut().ok_or_else(no_file)?)
                .add(findings.iter().filter(is_chosen), reason)?;
        }
        if let Some(accepted) = &accepted {
            // An id starts with its axis. One whose axis was left out may well still be needed.
            let was_sought = |id: &&str| self.axes().any(|axis| id.starts_with(&axis.to_string()));
            let stale = accepted.stale(&findings).filter(was_sought);
            results.stale.extend(stale.map(|id| Stale {
                file: accepted.path.clone(),
                id: id.to_owned(),
            }));
        }
        for finding in findings {
            let weight = match accepted.as_ref().and_then(|all| all.reason(&finding)) {
                _ if !self.counts(&finding) => Weight::Noted,
                Some(reason) => Weight::Accepted(reason.to_owned()),
                None => Weight::Fails,
            };
            results.judged.push(Judged { finding, weight });
        }
        Ok(())
    }

    fn axes(&self) -> impl Iterator<Item = Axis> {
        let all = [Axis::Documents, Axis::Rules, Axis::Api].into_iter();
        all.filter(|axis| self.axis.is_empty() || self.axis.contains(axis))
    }

    fn compare(&self, comparison: Comparison) -> Vec<Finding> {
        let findings = self.axes().flat_map(|axis| match axis {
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

fn tell_of_replay(count: usize, invalid: usize) -> Result<(), Failure> {
    if count == 0 {
        return Ok(());
    }
    if invalid == count {
        let message = format!("no stored document was compared: all {count} were invalid already");
        let help = "`schemabind validate` says why";
        return Err(Diagnostic::error(None, message).help(help).into());
    }
    let what = format!("{count} stored documents, of which {invalid} were invalid already");
    terminal::status("Replayed", what);
    Ok(())
}
