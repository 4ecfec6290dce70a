//! `schemabind generate`

use std::path::{Path, PathBuf};

use schemabind_codegen::internal::{apply, check_identifier, check_path, file_changes};
use schemabind_codegen::{Change, Generator, Output};

use crate::options::{SchemaOptions, pair};
use crate::outcome::{Failure, Outcome};
use crate::projects::ProjectOptions;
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
    /// Give types only to a pointer, an operationId or tag:NAME, and to what it refers to; may be repeated
    #[arg(long, value_name = "PLACE", requires = "schema")]
    only: Vec<String>,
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
            None => self.whole_project()?,
        }
        Ok(Outcome::Fine)
    }

    fn single_file(&self, schema: &Path) -> Result<(), Failure> {
        let mut generator = self.reading.generator(schema);
        if let Some(name) = &self.name {
            generator = generator.name(name);
        }
        for pointer in &self.only {
            generator = generator.only(pointer);
        }
        for (name, path) in &self.function {
            generator = generator.function(name, path);
        }
        let text = generated(&generator)?.text();
        match self.out.as_deref().filter(|out| *out != "-") {
            Some(out) => write(out, &file_changes(out, &text)?),
            None => terminal::print(text),
        }
    }

    fn whole_project(&self) -> Result<(), Failure> {
        let project = Generator::for_project(self.project.file()?)?;
        write(project.out(), &generated(&project)?.changes(project.out())?)
    }
}

/// The code, after showing the warnings.
pub fn generated(generator: &Generator) -> Result<Output, Failure> {
    let output = terminal::with_progress("Generating", || generator.generate())?;
    terminal::show(output.report());
    Ok(output)
}

/// Applies `changes` to the file or folder `place`, and says what was done.
fn write(place: &Path, changes: &[Change]) -> Result<(), Failure> {
    apply(changes)?;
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

/// Reads `NAME=PATH`.
fn binding(text: &str) -> Result<(String, String), String> {
    let (name, path) = pair(text)?;
    Ok((name, check_path(&path)?))
}
