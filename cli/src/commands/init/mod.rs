//! `schemabind init`

mod manifest;
mod settings_file;
mod sources;

use std::path::{Path, PathBuf};
use std::{fs, io};

use schemabind_codegen::internal::{SETTINGS_FILE, nearest};

use super::generate::whole_project;
use crate::options::{ProjectOptions, SchemaOptions};
use crate::outcome::{Failure, Outcome};
use crate::terminal;
use manifest::{Manifest, Origin};

const EXAMPLES: &str = "\
Examples:
  schemabind init schemas/order.schema.json
  schemabind init schemas/*.schema.json --committed

The types are then in `crate::schemas`, one module for each schema.";

/// Wire up an existing crate: schemabind.toml, dependencies, build.rs and a module
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    /// The schemas, in JSON or YAML
    #[arg(required = true, value_name = "SCHEMA")]
    schemas: Vec<PathBuf>,
    /// Compile the committed output, with no build script and no generator among the dependencies
    #[arg(long)]
    committed: bool,
    #[command(flatten)]
    origin: Origin,
    #[command(flatten)]
    reading: SchemaOptions,
}

/// A file to write, or what the user is left to do.
enum Action {
    Write(PathBuf, String),
    Ask(String),
}

impl Init {
    pub fn run(self) -> Result<Outcome, Failure> {
        let manifest_file = nearest("Cargo.toml")?;
        let folder = manifest_file.parent().unwrap_or(Path::new(""));
        let settings = folder.join(SETTINGS_FILE);
        if settings.exists() {
            let message = format!(
                "{} is already there; add further schemas to it",
                settings.display()
            );
            return Err(Failure::new(message));
        }
        let mut manifest = Manifest::read(&manifest_file)?;
        manifest.depend(&self.origin, !self.committed)?;
        let mut actions = vec![Action::Write(manifest_file.clone(), manifest.text())];
        if !self.committed {
            actions.extend(sources::build_script(folder, &manifest)?);
        }
        actions.extend(sources::module(folder, &manifest, self.committed)?);
        actions.push(Action::Write(
            settings.clone(),
            settings_file::text(&self.schemas, &self.reading, folder)?,
        ));

        for action in actions {
            match action {
                Action::Write(path, text) => {
                    fs::write(&path, text).map_err(failed("write", &path))?;
                    terminal::status("Wrote", path.display());
                }
                Action::Ask(request) => terminal::status("To do", request),
            }
        }
        whole_project(&ProjectOptions::at(settings)).inspect_err(|_| {
            terminal::status("To do", "mend what follows, then run `schemabind generate`");
        })?;
        Ok(Outcome::Fine)
    }
}

fn failed(doing: &str, path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |error| Failure::new(format!("cannot {doing} {}: {error}", path.display()))
}

/// `path` as a file in `folder` names it, on every platform.
fn seen_from(folder: &Path, path: &Path) -> Result<String, Failure> {
    let folder = folder
        .join(".")
        .canonicalize()
        .map_err(failed("read", folder))?;
    let found = path.canonicalize().map_err(failed("read", path))?;
    let relative = pathdiff::diff_paths(&found, folder).unwrap_or(found);
    let text = relative
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    Ok(if text.is_empty() {
        ".".to_owned()
    } else {
        text
    })
}
