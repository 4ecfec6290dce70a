//! The options that say how a schema on the command line is read.

use std::path::{Path, PathBuf};

use schemabind_analysis::Schema;
use schemabind_codegen::{Draft, Formats, Generator};
use schemabind_model::load::Disk;
use schemabind_model::report::Diagnostic;

use crate::outcome::Failure;

/// How to read a schema that is named on the command line.
#[derive(clap::Args)]
pub struct SchemaOptions {
    /// The draft of a schema without `$schema` [default: 2020-12]
    #[arg(long, value_name = "4|6|7|2019-09|2020-12")]
    pub draft: Option<Draft>,
    /// Find the references that start with URI_PREFIX in the folder DIR
    #[arg(long, value_name = "URI_PREFIX=DIR", value_parser = pair)]
    pub map: Vec<(String, String)>,
    /// Whether `format` is checked [default: assert up to draft 7, annotate after it]
    #[arg(long, value_name = "assert|annotate")]
    pub formats: Option<Formats>,
    /// Change the schema by this OpenAPI Overlay file; may be repeated
    #[arg(long, value_name = "FILE")]
    pub overlay: Vec<PathBuf>,
}

impl SchemaOptions {
    /// The schema in a file, or its subschema `at` a pointer.
    pub fn load(&self, schema: &Path, at: Option<&str>) -> Result<Schema, Failure> {
        load_at(self.generator(schema), at)
    }

    /// The generator for `schema` alone, which need read no more of it than the subschema `at` a pointer.
    pub fn generator_at(&self, schema: &Path, at: Option<&str>) -> Generator {
        only_at(self.generator(schema), at)
    }

    /// The generator for `schema` alone.
    pub fn generator(&self, schema: &Path) -> Generator {
        self.apply(Generator::for_schema(schema))
    }

    /// Lets the options that were given replace the generator's settings.
    pub fn apply(&self, mut generator: Generator) -> Generator {
        if let Some(draft) = self.draft {
            generator = generator.draft(draft);
        }
        if let Some(formats) = self.formats {
            generator = generator.formats(formats);
        }
        for (prefix, folder) in &self.map {
            generator = generator.map(prefix, folder);
        }
        self.overlay.iter().fold(generator, Generator::overlay)
    }
}

/// The generator's schema, or its subschema `at` a pointer.
pub fn load_at(generator: Generator, at: Option<&str>) -> Result<Schema, Failure> {
    let whole = Schema::load(&only_at(generator, at), &Disk)?;
    let part = at.map(|pointer| whole.at(pointer)).transpose()?;
    Ok(part.unwrap_or(whole))
}

/// Narrows a generator to the subschema `at` a pointer, if there is one.
fn only_at(generator: Generator, at: Option<&str>) -> Generator {
    match at {
        Some(pointer) => generator.only(&format!("#{}", pointer.trim_start_matches('#'))),
        None => generator,
    }
}

/// The failure of a command that needs whole documents, on a schema that describes none.
pub fn only_definitions(file: &Path) -> Failure {
    let message = format!("{} only holds definitions", file.display());
    Diagnostic::error(None, message)
        .help("choose one with `--at POINTER`")
        .into()
}

/// Reads `KEY=VALUE`.
pub fn pair(text: &str) -> Result<(String, String), String> {
    let (key, value) = text
        .split_once('=')
        .ok_or("expected two parts with `=` between them")?;
    Ok((key.to_owned(), value.to_owned()))
}
