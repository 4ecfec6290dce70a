//! Options that several commands share.

use std::path::{Path, PathBuf};

use schemabind_codegen::internal::find_settings_file;
use schemabind_codegen::{Draft, Formats, Generator};
use schemabind_model::load::Disk;
use schemabind_testkit::Schema;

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
}

impl SchemaOptions {
    /// The schema in a file, or its subschema `at` a pointer.
    pub fn load(&self, schema: &Path, at: Option<&str>) -> Result<Schema, Failure> {
        let whole = Schema::load(&self.generator(schema), &Disk)?;
        Ok(at
            .map(|pointer| whole.at(pointer))
            .transpose()?
            .unwrap_or(whole))
    }

    /// The generator for `schema` alone.
    pub fn generator(&self, schema: &Path) -> Generator {
        let mut generator = Generator::for_schema(schema);
        if let Some(draft) = self.draft {
            generator = generator.draft(draft);
        }
        if let Some(formats) = self.formats {
            generator = generator.formats(formats);
        }
        for (prefix, folder) in &self.map {
            generator = generator.map(prefix, folder);
        }
        generator
    }
}

/// Where the project's settings are.
#[derive(clap::Args)]
pub struct ProjectOptions {
    /// The settings file [default: schemabind.toml in this folder or the nearest above it]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ProjectOptions {
    pub fn at(file: PathBuf) -> Self {
        Self { config: Some(file) }
    }

    /// `command`, as it is typed for the same project.
    pub fn in_command(&self, command: &str) -> String {
        match self.config.as_deref().map(Path::to_string_lossy) {
            Some(file) if file.contains(' ') => format!("{command} --config \"{file}\""),
            Some(file) => format!("{command} --config {file}"),
            None => command.to_owned(),
        }
    }

    /// The path of the settings file.
    pub fn file(&self) -> Result<PathBuf, Failure> {
        Ok(self.config.clone().map_or_else(find_settings_file, Ok)?)
    }

    /// The generator for the project.
    pub fn load(&self) -> Result<Generator, Failure> {
        Ok(Generator::for_project(self.file()?)?)
    }
}

/// Reads `KEY=VALUE`.
pub fn pair(text: &str) -> Result<(String, String), String> {
    let (key, value) = text
        .split_once('=')
        .ok_or("expected two parts with `=` between them")?;
    Ok((key.to_owned(), value.to_owned()))
}
