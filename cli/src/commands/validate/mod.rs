//! `schemabind validate`

mod examples;
mod excerpt;
mod jobs;
mod output;
mod parallel;
mod summary;

use std::path::{Path, PathBuf};

use schemabind_analysis::Schema;
use schemabind_analysis::interpreter::{Skipped, Validator};
use schemabind_model::report::Diagnostic;

use crate::document_schema::DocumentSchema;
use crate::documents;
use crate::options::only_definitions;
use crate::outcome::{Failure, Outcome};
use crate::terminal::{self, Progress};
use jobs::Jobs;
use output::{Printer, ReportFormat};
use summary::Summary;

const EXAMPLES: &str = "\
Examples:
  schemabind validate order.schema.json orders/ extra.yaml
  schemabind validate openapi.yaml pet.json --at /components/schemas/Pet
  schemabind validate openapi.yaml --examples
  schemabind validate crds.yaml manifests/ --format github
  schemabind validate order.schema.json order.json --context catalog.json --old before.json";

/// Check JSON, JSON Lines, YAML and TOML files against a schema and its rules
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Validate {
    /// A JSON Schema, an OpenAPI description, or Kubernetes CustomResourceDefinitions
    schema: PathBuf,
    /// Files, and folders to search for .json, .jsonl, .ndjson, .yaml, .yml and .toml files
    #[arg(required_unless_present = "examples", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check the examples in the schema itself, in place of files
    #[arg(long, conflicts_with_all = ["paths", "context", "old"])]
    examples: bool,
    /// The document for the rules that need a context
    #[arg(long, value_name = "FILE")]
    context: Option<PathBuf>,
    /// The document that is being replaced, for the rules with `oldSelf`
    #[arg(long, value_name = "FILE")]
    old: Option<PathBuf>,
    /// How to print the violations
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    #[command(flatten)]
    options: DocumentSchema,
}

impl Validate {
    pub fn run(self) -> Result<Outcome, Failure> {
        let schema = self.options.load(&self.schema)?;
        terminal::show(schema.report());
        if self.examples {
            return examples::run(&schema, self.format);
        }
        if !schema.has_root() && !Validator::judges_by_kind(&schema) {
            return Err(only_definitions(&self.schema));
        }
        let validator = self.validator(&schema)?;
        name_skipped_rules(&validator);
        let files = self.files(&schema);

        let progress = Progress::new("Validating", files.len());
        let mut printer = Printer::new(self.format);
        let mut summary = Summary::default();
        parallel::in_order(
            Jobs::new(&files, validator.limits()),
            |queue| {
                validator.with_session(|session| queue.drain(|job| job.run(session, self.format)))
            },
            |(text, part): (_, Summary)| {
                summary.add(part);
                progress.show(summary.files, summary.documents);
                printer.print(text, &progress)
            },
        )?;
        drop(progress);
        printer.finish()?;
        summary.conclude()
    }

    fn validator(&self, schema: &Schema) -> Result<Validator, Failure> {
        let mut validator = Validator::new(schema).map_err(Failure::new)?;
        let yaml = schema.yaml_version();
        if let Some(file) = &self.context {
            let context = documents::read_one(file, yaml)?;
            let failed =
                |cause| Failure::new(format!("{} cannot be the context: {cause}", file.display()));
            validator.set_context(context).map_err(failed)?;
        }
        if let Some(file) = &self.old {
            validator.set_old(if Validator::judges_by_kind(schema) {
                documents::read(file, yaml)?
                    .into_iter()
                    .map(|(_, manifest)| manifest)
                    .collect()
            } else {
                vec![documents::read_one(file, yaml)?]
            });
        }
        Ok(validator)
    }

    /// The files to judge. A folder may hold the command's other inputs too, which are left out.
    fn files(&self, schema: &Schema) -> Vec<PathBuf> {
        let inputs = schema
            .report()
            .files_read()
            .chain(self.context.as_deref())
            .chain(self.old.as_deref());
        let inputs: Vec<_> = inputs.filter_map(|file| file.canonicalize().ok()).collect();
        let is_input = |file: &Path| {
            // Comparing the names first spares a system call for nearly every file.
            inputs.iter().any(|input| {
                input.file_name() == file.file_name()
                    && file.canonicalize().is_ok_and(|file| file == *input)
            })
        };
        let mut files = Vec::new();
        for path in &self.paths {
            let before = files.len();
            files.extend(
                documents::find(path)
                    .into_iter()
                    .filter(|file| file == path || !is_input(file)),
            );
            if files.len() == before && self.paths.len() > 1 {
                terminal::warn(Diagnostic::warning(
                    None,
                    format!("there is no document in {}", path.display()),
                ));
            }
        }
        files
    }
}

fn name_skipped_rules(validator: &Validator) {
    let reasons = [
        (
            Skipped::Function,
            "they call Rust functions, which only generated code can run",
        ),
        (Skipped::NeedsContext, "they need `--context FILE`"),
        (Skipped::NeedsOld, "they need `--old FILE`"),
    ];
    for (reason, why) in reasons {
        let ids = validator.skipped_rules(reason);
        if !ids.is_empty() {
            terminal::status(
                "Skipping",
                format_args!("the rules `{}`: {why}", ids.join("`, `")),
            );
        }
    }
}
