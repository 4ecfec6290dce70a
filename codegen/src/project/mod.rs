//! A crate's `schemabind.toml`: the one source of settings for `build.rs` and the command.

mod rust_syntax;
mod settings_file;
mod table;
#[cfg(test)]
mod tests;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub(crate) use rust_syntax::{check_attribute, check_type};
pub use rust_syntax::{check_identifier, check_module_name, check_path};

use crate::settings::Settings;
use crate::{Compiled, Layout, compile};
use schemabind_model::load::{self, Files};
use schemabind_model::report::{Diagnostic, Report};

/// The name of the settings file.
pub const SETTINGS_FILE: &str = "schemabind.toml";
const INIT_HELP: &str = "`schemabind init SCHEMA` writes one";

/// What a settings file says. Its paths are joined to the folder of that file.
#[derive(Debug, Clone)]
pub struct Project {
    /// The settings file.
    pub file: PathBuf,
    /// The folder of the committed output.
    pub out: PathBuf,
    /// What to generate.
    pub settings: Settings,
}

impl Project {
    /// The settings file in the current folder or the nearest one above it, as a relative path.
    pub fn find() -> Result<PathBuf, Diagnostic> {
        nearest(SETTINGS_FILE).map_err(|diagnostic| diagnostic.help(INIT_HELP))
    }

    /// Reads the settings file at `file`, and generates what it names.
    pub fn compile_file(file: &Path, files: &dyn Files) -> Compiled {
        let mut report = Report::default();
        match Self::load(file, files, &mut report) {
            Some(project) => compile(&project.settings, Layout::Project, files, report),
            None => Compiled {
                files: Vec::new(),
                report,
            },
        }
    }

    /// Reads the settings file at `file`. `None` if `report` has errors.
    pub fn load(file: &Path, files: &dyn Files, report: &mut Report) -> Option<Self> {
        let bytes = files.read(file).map_err(|error| {
            let diagnostic =
                Diagnostic::error(None, format!("cannot read {}: {error}", file.display()));
            match error.kind() {
                ErrorKind::NotFound => diagnostic.help(INIT_HELP),
                _ => diagnostic,
            }
        });
        let root = bytes.and_then(|bytes| load::parse_file(file, bytes, None, report));
        let root = root.map_err(|diagnostic| report.push(diagnostic)).ok()?;
        let project = settings_file::read(file, &root, report);
        (!report.has_errors()).then_some(project)
    }
}

/// The file `name` in the current folder or the nearest one above it, as a relative path.
pub fn nearest(name: &str) -> Result<PathBuf, Diagnostic> {
    let here = std::env::current_dir().map_err(|error| {
        Diagnostic::error(None, format!("cannot tell the current folder: {error}"))
    })?;
    let levels = here
        .ancestors()
        .position(|folder| folder.join(name).exists())
        .ok_or_else(|| {
            Diagnostic::error(
                None,
                format!("there is no {name} in this folder or above it"),
            )
        })?;
    Ok(std::iter::repeat_n("..", levels).chain([name]).collect())
}
