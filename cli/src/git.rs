//! Runs git.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Git sets these for a hook. They are meant for the folder that the hook starts in, and in any
/// other they make git take that folder for the top of the repository.
const HOOK_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// What git prints for `arguments` in `folder`.
pub fn run(folder: &Path, arguments: &[impl AsRef<OsStr>]) -> io::Result<Vec<u8>> {
    let mut command = Command::new("git");
    command
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::null());
    for variable in HOOK_VARIABLES {
        command.env_remove(variable);
    }
    let output =
        (command.output()).map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(io::Error::other(
            String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        ))
    }
}

/// The one line that git prints.
pub fn line(folder: &Path, arguments: &[&str]) -> io::Result<String> {
    let output = run(folder, arguments)?;
    Ok(String::from_utf8_lossy(&output)
        .trim_end_matches('\n')
        .to_owned())
}

/// The records that git prints with `-z`.
pub fn records(folder: &Path, arguments: &[&str]) -> io::Result<Vec<String>> {
    let output = run(folder, arguments)?;
    let text = String::from_utf8_lossy(&output);
    Ok(text.split_terminator('\0').map(str::to_owned).collect())
}

/// The top of the working tree that holds `folder`, without links.
pub fn top(folder: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(line(folder, &["rev-parse", "--show-toplevel"])?)
}
