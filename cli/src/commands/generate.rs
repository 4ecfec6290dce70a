//! `schemabind generate`

use std::path::{Path, PathBuf};

use schemabind_codegen::output::{self, Change};
use schemabind_codegen::project::{Project, check_identifier, check_path};
use schemabind_codegen::{Compiled, Layout, OutputFile, compile};
use schemabind_model::load::Disk;
use schemabind_model::report::Report;

use crate::options::{ProjectOptions, SchemaOptions, pair};
use crate::outcome::{Failure, Outcome};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  schemabind generate
  schemabind generate order.schema.json --out src/order.rs --name Order
  schemabind generate openapi.yaml --map https://example.com/schemas/=vendor --out src/api.rs";

/// Write Rust types for everything in schemabind.toml, or for one schema
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_group("SchemaOptions", |group| group.requires("schema")),
    mut_group("ProjectOptions", |group| group.conflicts_with("schema"))
)]
pub struct Generate {
    /// One schema in JSON or YAML, to be generated without schemabind.toml
    schema: Option<PathBuf>,
    /// The file for the schema's types and all that it refers to [default: standard output]
    #[arg(long, short, value_name = "FILE", requires = "schema")]
    out: Option<PathBuf>,
    /// The name of the root type [default: the schema's title, or its file name]
    #[arg(long, value_name = "TYPE", requires = "schema", value_parser = check_identifier)]
    name: Option<String>,
    /// Bind the `function` rule NAME to the Rust function at PATH
    #[arg(long, value_name = "NAME=PATH", requires = "schema", value_parser = binding)]
    function: Vec<(String, String)>,
    #[command(flatten)]
    reading: SchemaOptions,
    #[command(flatten)]
    project: ProjectOptions,
}

impl Generate {
    pub fn run(self) -> Result<Outcome, Failure> {
        match &self.schema {
            Some(schema) => self.single_file(schema)?,
            None => whole_project(&self.project)?,
        }
        Ok(Outcome::Fine)
    }

    fn single_file(&self, schema: &Path) -> Result<(), Failure> {
        let mut settings = self.reading.settings(schema);
        settings.schemas[0].name = self.name.clone();
        settings.functions.extend(self.function.iter().cloned());
        let files = generated(|| compile(&settings, Layout::SingleFile, &Disk, Report::default()))?;
        let text: String = files.into_iter().map(|file| file.text).collect();
        match self.out.as_deref().filter(|out| *out != "-") {
            Some(out) => write(out, output::file_change(out, &text)?.as_slice()),
            None => terminal::print(text),
        }
    }
}

pub fn whole_project(options: &ProjectOptions) -> Result<(), Failure> {
    let (project, changes) = pending_changes(options)?;
    write(&project.out, &changes)
}

/// The project, and how its committed output differs from what its schemas give.
pub fn pending_changes(options: &ProjectOptions) -> Result<(Project, Vec<Change>), Failure> {
    let (project, report) = options.load()?;
    let files = generated(|| compile(&project.settings, Layout::Project, &Disk, report))?;
    let changes = output::folder_changes(&project.out, &files)?;
    Ok((project, changes))
}

fn generated(compile: impl FnOnce() -> Compiled) -> Result<Vec<OutputFile>, Failure> {
    let Compiled { files, report } = terminal::with_progress("generating", compile);
    if report.has_errors() {
        return Err(report.into());
    }
    terminal::show(&report);
    Ok(files)
}

fn write(place: &Path, changes: &[Change]) -> Result<(), Failure> {
    output::write(changes)?;
    for change in changes {
        let verb = if change.new.is_some() {
            "Wrote"
        } else {
            "Removed"
        };
        terminal::status(verb, change.path.display());
    }
    if changes.is_empty() {
        terminal::status("Current", place.display());
    }
    Ok(())
}

fn binding(text: &str) -> Result<(String, String), String> {
    let (name, path) = pair(text)?;
    Ok((name, check_path(&path)?))
}
