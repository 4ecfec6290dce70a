//! The schema whose documents `validate` judges, `diff` replays and `sample` makes.

use std::path::{Path, PathBuf};

use schemabind_analysis::Schema;
use schemabind_analysis::interpreter::Validator;
use schemabind_codegen::Generator;
use schemabind_codegen::internal::SETTINGS_FILE;
use schemabind_model::input::Reading;
use schemabind_model::load::Disk;
use schemabind_model::report::Diagnostic;

use crate::documents::{Inputs, find_listed};
use crate::options::{SchemaOptions, load_at};
use crate::outcome::Failure;
use crate::terminal;

/// Which part of a schema file describes the documents, and how the file is read.
#[derive(clap::Args)]
pub struct DocumentSchema {
    /// Use the subschema at this JSON Pointer, such as /$defs/item
    #[arg(long, value_name = "POINTER")]
    at: Option<String>,
    /// Use the settings of this module, where schemabind.toml lists the schema more than once
    #[arg(long, value_name = "NAME")]
    module: Option<String>,
    #[command(flatten)]
    options: SchemaOptions,
}

impl DocumentSchema {
    /// Reads `file` as the project that lists it does, so that the verdicts are those of its types.
    pub fn load(&self, file: &Path) -> Result<Schema, Failure> {
        let listed = Generator::for_schema(file).reading(&self.project_reading(file)?);
        load_at(self.options.apply(listed), self.at.as_deref())
    }

    /// The settings for `file` in the nearest project above it, or else the defaults.
    fn project_reading(&self, file: &Path) -> Result<Reading, Failure> {
        let project = Generator::settings_above(file).map(Generator::for_project);
        let project = project.transpose()?;
        let listings = project.iter().flat_map(|project| project.listings(file));
        let mut readings = listings
            .filter(|(module, ..)| self.module.as_ref().is_none_or(|chosen| chosen == module))
            .map(|(module, _, reading)| {
                // Tolerance changes what types can hold, and never what is valid.
                let strict = Reading {
                    tolerant: false,
                    ..reading.clone()
                };
                (module, strict)
            });
        let file = file.display();
        let Some((module, reading)) = readings.next() else {
            return match &self.module {
                Some(module) => Err(Failure::new(format!(
                    "no {SETTINGS_FILE} above {file} lists it as `{module}`"
                ))),
                None => Ok(Reading::default()),
            };
        };
        if let Some((other, _)) = readings.find(|(_, other)| *other != reading) {
            let message = format!(
                "{SETTINGS_FILE} lists {file} as `{module}` and as `{other}`, with different settings"
            );
            let error = Diagnostic::error(None, message).help("choose one with `--module NAME`");
            return Err(error.into());
        }
        if reading != Reading::default() {
            terminal::status(
                "Using",
                format_args!("the settings of `{module}` in {SETTINGS_FILE}"),
            );
        }
        Ok(reading)
    }
}

/// A schema that has `documents` in the settings, and their files.
pub struct Listed {
    pub module: String,
    /// The subschema that describes the files, unless that is the root.
    pub at: Option<String>,
    pub schema: Schema,
    pub files: Vec<PathBuf>,
}

impl Listed {
    pub fn in_project(project: &Generator) -> Result<Vec<Self>, Failure> {
        let mut all = Vec::new();
        for (listed, generator) in project.documents() {
            let module = listed.module.to_owned();
            let whole = Schema::load(&generator, &Disk)?;
            let part = listed.at.map(|pointer| whole.at(pointer)).transpose()?;
            let schema = part.unwrap_or(whole);
            if !describes_documents(&schema) {
                let message = format!("`{module}` has `documents`, but only holds definitions");
                let help = "choose the one that describes them with `only = [\"#/POINTER\"]`";
                return Err(Diagnostic::error(None, message).help(help).into());
            }
            let schemas = project.modules().map(|(_, path)| path);
            let inputs = Inputs::new(schema.report().files_read().chain(schemas));
            let files = find_listed(&listed, &inputs)?;
            all.push(Self {
                module,
                at: listed.at.map(str::to_owned),
                schema,
                files,
            });
        }
        Ok(all)
    }
}

/// Whether whole documents can be judged by `schema`, which a file of definitions does not allow.
pub fn describes_documents(schema: &Schema) -> bool {
    schema.has_root() || Validator::judges_by_kind(schema)
}
