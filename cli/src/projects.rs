//! Finds the settings files of the projects that a command is about.

use std::io;
use std::path::{Path, PathBuf};

use schemabind_codegen::internal::{SETTINGS_FILE, find_settings_file};

use crate::git;
use crate::outcome::Failure;

/// Where the project's settings are.
#[derive(clap::Args)]
pub struct ProjectOptions {
    /// The settings file [default: schemabind.toml in this folder or the nearest above it]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

/// The projects that a command covers.
pub struct Projects {
    /// Their settings files. Never empty.
    pub files: Vec<PathBuf>,
    /// Whether they are all that stand below the current folder.
    pub is_search: bool,
}

impl ProjectOptions {
    /// The settings file that is named, or else that of the project that holds the current folder.
    pub fn file(&self) -> Result<PathBuf, Failure> {
        Ok(self.config.clone().map_or_else(find_settings_file, Ok)?)
    }

    /// The one project of [`Self::file`]. At the top of a repository, or in a folder that belongs
    /// to no project, every project below.
    pub fn all(&self) -> Result<Projects, Failure> {
        let nearest = self.file();
        let is_search = self.config.is_none() && (nearest.is_err() || Path::new(".git").exists());
        let mut files = match is_search.then(settings_files_below) {
            Some(Ok(files)) => files,
            // Without git's list, the nearest project alone would pass for all of them.
            Some(Err(error)) if nearest.is_ok() => {
                return Err(Failure::new(format!("cannot list the projects: {error}")));
            }
            _ => Vec::new(),
        };
        if files.is_empty() {
            files.push(nearest?);
        }
        Ok(Projects { files, is_search })
    }

    /// `command`, as it is typed for the project in `file`.
    pub fn in_command(&self, command: &str, file: &Path) -> String {
        let name = file.to_string_lossy();
        if self.config.is_none() && self.file().is_ok_and(|nearest| nearest == file) {
            command.to_owned()
        } else if name.contains(' ') {
            format!("{command} --config \"{name}\"")
        } else {
            format!("{command} --config {name}")
        }
    }
}

/// The settings files below the current folder that git does not ignore, in order.
fn settings_files_below() -> io::Result<Vec<PathBuf>> {
    let pattern = format!(":(glob)**/{SETTINGS_FILE}");
    let arguments = [
        "ls-files",
        "-z",
        "--cached",
        "--others",
        "--exclude-standard",
        "--deduplicate",
        &pattern,
    ];
    let listed = git::records(Path::new("."), &arguments)?.into_iter();
    // Git also lists a file whose deletion is not staged.
    let mut files: Vec<_> = listed.map(PathBuf::from).filter(|it| it.exists()).collect();
    files.sort();
    Ok(files)
}
