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
use schemabind_codegen::Generator;
use schemabind_codegen::internal::SETTINGS_FILE;
use schemabind_model::report::Diagnostic;

use crate::document_schema::{DocumentSchema, Listed, describes_documents};
use crate::documents::{self, Inputs};
use crate::options::only_definitions;
use crate::outcome::{Failure, Outcome};
use crate::projects::ProjectOptions;
use crate::terminal::{self, Progress};
use jobs::Jobs;
use output::{Printer, ReportFormat};
use summary::Summary;

const EXAMPLES: &str = "\
Examples:
  schemabind validate
  schemabind validate order.schema.json orders/ extra.yaml
  schemabind validate openapi.yaml pet.json --at /components/schemas/Pet
  schemabind validate openapi.yaml --examples
  schemabind validate crds.yaml manifests/ --format github
  helm template . | schemabind validate crds/ -
  schemabind validate order.schema.json order.json --context catalog.json --old before.json";

/// Check JSON, JSON Lines, YAML and TOML files against a schema and its rules
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("at", |arg| arg.requires("schema")),
    mut_arg("module", |arg| arg.requires("schema")),
    mut_group("SchemaOptions", |group| group.requires("schema")),
    mut_group("ProjectOptions", |group| group.conflicts_with("schema"))
)]
pub struct Validate {
    /// A JSON Schema, an OpenAPI description, or Kubernetes CustomResourceDefinitions [default: each schema with `documents` in schemabind.toml]
    #[arg(requires = "subject")]
    schema: Option<PathBuf>,
    /// Files, folders to search for them, and `-` for JSON or YAML on standard input
    #[arg(value_name = "PATH", group = "subject")]
    paths: Vec<PathBuf>,
    /// Check the examples in the schema itself, in place of files
    #[arg(long, group = "subject", requires = "schema", conflicts_with_all = ["context", "old"])]
    examples: bool,
    /// The document for the rules that need a context
    #[arg(long, value_name = "FILE", requires = "schema")]
    context: Option<PathBuf>,
    /// The document that is being replaced, for the rules with `oldSelf`
    #[arg(long, value_name = "FILE", requires = "schema")]
    old: Option<PathBuf>,
    /// How to print the violations
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    /// Exit with 0 if there is no document to judge, as when all manifests are of other kinds
    #[arg(long)]
    allow_empty: bool,
    #[command(flatten)]
    options: DocumentSchema,
    #[command(flatten)]
    project: ProjectOptions,
}

/// A schema, and the files to judge by it.
struct Batch {
    /// What the settings call the schema, unless it is named on the command line.
    module: Option<String>,
    validator: Validator,
    files: Vec<PathBuf>,
}

impl Validate {
    pub fn run(self) -> Result<Outcome, Failure> {
        let batches = match &self.schema {
            Some(file) => {
                let schema = self.options.load(file)?;
                terminal::tell(schema.report().render_without_style(true));
                if self.examples {
                    return examples::run(&schema, self.format);
                }
                vec![self.named_batch(file, &schema)?]
            }
            None => self.listed_batches()?,
        };
        let mut printer = Printer::new(self.format);
        let mut summaries = Vec::new();
        for batch in &batches {
            summaries.push(self.judge(batch, &mut printer)?);
        }
        printer.finish()?;
        // Every summary is told before one of them ends the run.
        let conclude = |(batch, summary): (&Batch, Summary)| {
            summary.conclude(batch.module.as_deref(), self.allow_empty)
        };
        let outcomes = Vec::from_iter(batches.iter().zip(summaries).map(conclude));
        let mut worst = Outcome::Fine;
        for outcome in outcomes {
            if outcome? == Outcome::Findings {
                worst = Outcome::Findings;
            }
        }
        Ok(worst)
    }

    fn named_batch(&self, file: &Path, schema: &Schema) -> Result<Batch, Failure> {
        if !describes_documents(schema) {
            return Err(only_definitions(file));
        }
        Ok(Batch {
            module: None,
            validator: self.validator(schema)?,
            files: self.files(schema),
        })
    }

    /// A batch for each schema that has `documents` in its settings.
    fn listed_batches(&self) -> Result<Vec<Batch>, Failure> {
        let mut batches = Vec::new();
        for settings in self.project.all()?.files {
            for Listed {
                module,
                schema,
                files,
                ..
            } in Listed::in_project(&Generator::for_project(settings)?)?
            {
                terminal::tell(schema.report().render_without_style(true));
                batches.push(Batch {
                    module: Some(module),
                    validator: self.validator(&schema)?,
                    files,
                });
            }
        }
        if batches.is_empty() {
            let help = "name a schema and its files, or add `documents = [\"data/*.yaml\"]` under a schema";
            let message = format!("no schema in {SETTINGS_FILE} has `documents`");
            return Err(Diagnostic::error(None, message).help(help).into());
        }
        Ok(batches)
    }

    fn judge(&self, batch: &Batch, printer: &mut Printer) -> Result<Summary, Failure> {
        let Batch {
            validator, files, ..
        } = batch;
        name_skipped_rules(validator);
        let progress = Progress::new("Validating", files.len());
        let mut summary = Summary::default();
        parallel::in_order(
            Jobs::new(files, validator.limits()),
            |queue| {
                validator.with_session(|session| queue.drain(|job| job.run(session, self.format)))
            },
            |(text, part): (_, Summary)| {
                summary.add(part);
                progress.show(summary.files, summary.documents);
                printer.print(text, &progress)
            },
        )?;
        Ok(summary)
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
        let inputs = Inputs::new(inputs);
        let mut files = Vec::new();
        for path in &self.paths {
            let before = files.len();
            files.extend(
                documents::find(path)
                    .into_iter()
                    .filter(|file| file == path || !inputs.has(file)),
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
