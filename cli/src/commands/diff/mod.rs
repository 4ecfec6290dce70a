//! `schemabind diff`

mod accepted;
mod history;
mod markdown;
mod output;
mod repeats;
mod results;
mod revision;
mod versions;
mod weigh;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use schemabind_analysis::{Axis, Comparison, Direction, Finding, Schema, Verdict};
use schemabind_model::report::Diagnostic;

pub use self::accepted::FILE as ACCEPTED_FILE;
use self::output::Format;
use self::versions::Versions;
use crate::document_schema::Listed;
use crate::options::SchemaOptions;
use crate::outcome::{Failure, Outcome};
use crate::projects::ProjectOptions;
use crate::{documents, terminal};

/// The findings, by the file of accepted findings that may excuse them.
type Findings<'a> = BTreeMap<Option<&'a Path>, Vec<Finding>>;

const EXAMPLES: &str = "\
Examples:
  schemabind diff old.schema.json new.schema.json
  schemabind diff --against origin/main --format github --fail-on api
  schemabind diff openapi.yaml --against main --format markdown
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
    #[arg(long, value_name = "REASON", value_parser = NonEmptyStringValueParser::new())]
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
        if let Some(axis) = self.fail_on.iter().find(|axis| !self.compares(**axis)) {
            let message = format!("`--fail-on {axis}` cannot fail, since `--axis` leaves it out");
            let help = format!("add `--axis {axis}`");
            return Err(Diagnostic::error(None, message).help(help).into());
        }
        let all = self.versions()?;
        let findings = self.findings(&all)?;
        let results = self.weigh(findings, all.iter().all(|it| it.is_whole))?;
        terminal::print(self.format.render(&results))?;
        Ok(results.outcome())
    }

    /// It is an error if nothing was compared.
    fn findings<'a>(&'a self, all: &'a [Versions]) -> Result<Findings<'a>, Failure> {
        // The documents are read once for all schemas, so the first says which YAML they are in.
        let first = all.iter().find_map(|versions| versions.new.as_ref());
        let yaml = first.map(Schema::yaml_version).unwrap_or_default();
        let stored = documents::read_all(&self.documents, yaml)?;
        let mut by_file = Findings::new();
        let mut has_compared = false;
        // The stored documents belong to the project that accepts most of them.
        let mut invalid = stored.len();
        for versions in all {
            let file = self.accepted.as_deref().or(versions.accepted.as_deref());
            let findings = by_file.entry(file).or_default();
            let Some(new) = &versions.new else {
                findings.extend(versions.old.removal());
                continue;
            };
            terminal::show(new.report());
            let comparison = self.comparison(&versions.old, new);
            has_compared |= !comparison.is_empty();
            findings.extend(terminal::with_progress("Comparing", || {
                self.compare(comparison)
            }));
            for listed in &versions.listed {
                findings.extend(replay_listed(comparison, listed)?);
            }
            if !stored.is_empty() {
                let (breaks, refused) =
                    terminal::with_progress("Replaying", || comparison.replay(&stored));
                findings.extend(breaks);
                invalid = invalid.min(refused);
            }
        }
        // A schema that is gone is a finding, although nothing was compared with it.
        let is_break = |it: &Finding| it.verdict == Verdict::Breaking && self.can_fail(it);
        if !has_compared && !by_file.values().flatten().any(is_break) {
            return Err(self.nothing_compared(all));
        }
        tell_of_replay(stored.len(), invalid)?;
        Ok(by_file)
    }

    fn comparison<'s>(&self, old: &'s Schema, new: &'s Schema) -> Comparison<'s> {
        let comparison = Comparison::new(old, new).direction(self.direction);
        if self.against.is_none() {
            comparison.one_root_name()
        } else {
            comparison
        }
    }

    fn compare(&self, comparison: Comparison) -> Vec<Finding> {
        let findings = self.axes().flat_map(|axis| match axis {
            Axis::Documents => comparison.documents(),
            Axis::Rules => comparison.rules(),
            Axis::Api => comparison.api(),
        });
        findings.collect()
    }

    fn axes(&self) -> impl Iterator<Item = Axis> {
        let all = [Axis::Documents, Axis::Rules, Axis::Api].into_iter();
        all.filter(|axis| self.compares(*axis))
    }

    fn compares(&self, axis: Axis) -> bool {
        self.axis.is_empty() || self.axis.contains(&axis)
    }

    fn nothing_compared(&self, all: &[Versions]) -> Failure {
        let cause = match &self.against {
            Some(name) if all.is_empty() => format!("none of the schemas existed at `{name}`"),
            _ => "the two versions share no schema that demands anything".to_owned(),
        };
        Failure::new(format!("nothing was compared: {cause}"))
    }
}

/// The breaks in the data files that the settings name. All of them may be newer than the old version.
fn replay_listed(comparison: Comparison, listed: &Listed) -> Result<Vec<Finding>, Failure> {
    let mut stored = Vec::new();
    for file in &listed.files {
        stored.extend(documents::read(file, listed.schema.yaml_version())?);
    }
    let (module, at) = (&listed.module, listed.at.as_deref());
    let (breaks, refused) =
        terminal::with_progress("Replaying", || comparison.replay_in(module, at, &stored));
    let (count, valid) = (stored.len(), stored.len() - refused);
    terminal::status(
        "Replayed",
        format!("the documents of `{module}`: {valid} of {count} were valid before"),
    );
    Ok(breaks)
}

/// Says how many stored documents were tried. It is an error if the old version refuses them all.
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
