//! Compares generated files with those on disk. Only what the generator wrote is ever replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use schemabind_model::report::Diagnostic;

use super::write::target_of_temporary;
use super::{GENERATED_MARK, OutputFile, failed};

/// A file on disk that is not what the generator would write.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The file.
    pub path: PathBuf,
    /// What it holds; `None` if it is missing.
    pub old: Option<String>,
    /// What it should hold; `None` if no schema accounts for it.
    pub new: Option<String>,
}

impl Change {
    /// The change that gives the file at `path` the content `text`, whoever wrote it.
    #[doc(hidden)]
    pub fn overwriting(path: PathBuf, text: String) -> Self {
        Self {
            path,
            old: None,
            new: Some(text),
        }
    }
}

/// What must change for `folder` to hold `files` and no other generated file.
pub(super) fn folder_changes(
    folder: &Path,
    files: &[OutputFile],
) -> Result<Vec<Change>, Diagnostic> {
    let wanted: BTreeSet<_> = files.iter().map(|file| folder.join(&file.name)).collect();
    let mut changes = Vec::new();
    for file in files {
        changes.extend(update(&folder.join(&file.name), &file.text)?);
    }
    // Other subfolders may hold the output of another project.
    let folders: BTreeSet<_> = wanted.iter().filter_map(|path| path.parent()).collect();
    for folder in folders {
        changes.extend(removals(folder, |path| {
            let target = target_of_temporary(path);
            let is_rust = target.as_deref().unwrap_or(path).extension() == Some("rs".as_ref());
            is_rust && !wanted.contains(path)
        })?);
    }
    changes.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(changes)
}

/// What must change for the file at `path` to hold `text`, with nothing left of an interrupted run.
pub fn file_changes(path: &Path, text: &str) -> Result<Vec<Change>, Diagnostic> {
    let mut changes = Vec::from_iter(update(path, text)?);
    let folder = path.parent().unwrap_or(Path::new(""));
    changes.extend(removals(folder, |other| {
        target_of_temporary(other).is_some_and(|target| target == path)
    })?);
    Ok(changes)
}

/// The change that gives the file at `path` the content `text`, unless it has that already.
fn update(path: &Path, text: &str) -> Result<Option<Change>, Diagnostic> {
    match text_of(path)? {
        Some(old) if old == text => Ok(None),
        Some(old) if !old.trim().is_empty() && !old.starts_with(GENERATED_MARK) => {
            let message = format!(
                "{} is in the way, and schemabind did not write it",
                path.display()
            );
            Err(Diagnostic::error(None, message)
                .help("remove it, or choose another place for the output"))
        }
        old => Ok(Some(Change {
            path: path.to_owned(),
            old,
            new: Some(text.to_owned()),
        })),
    }
}

/// The removal of each file in `folder` that `is_unwanted` picks and the generator wrote.
fn removals(folder: &Path, is_unwanted: impl Fn(&Path) -> bool) -> Result<Vec<Change>, Diagnostic> {
    // The current folder is the empty path here, which cannot be listed.
    let entries = match fs::read_dir(Path::new(".").join(folder)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(failed("read", folder))?,
    };
    let mut changes = Vec::new();
    for entry in entries {
        let path = folder.join(entry.map_err(failed("read", folder))?.file_name());
        if !(is_unwanted(&path) && path.is_file()) {
            continue;
        }
        // A temporary file may have been cut off anywhere, even inside the mark.
        let is_temporary = target_of_temporary(&path).is_some();
        let is_ours = |text: &String| {
            text.starts_with(GENERATED_MARK) || (is_temporary && GENERATED_MARK.starts_with(text))
        };
        if let Some(old) = text_of(&path)?.filter(is_ours) {
            changes.push(Change {
                path,
                old: Some(old),
                new: None,
            });
        }
    }
    Ok(changes)
}

/// The text of a file, without what git and editors add on Windows. `None` if there is no such file.
fn text_of(path: &Path) -> Result<Option<String>, Diagnostic> {
    let bytes = fs::metadata(path).and_then(|found| {
        // Opening a pipe would wait for a writer.
        if !found.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        fs::read(path)
    });
    match bytes {
        Ok(bytes) => {
            let text = String::from_utf8_lossy(&bytes);
            Ok(Some(
                text.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
            ))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(failed("write", path)(error)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::apply;

    #[test]
    fn the_next_run_removes_what_an_interrupted_one_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let text = format!("{GENERATED_MARK}\n");
        let leave = |name: &str, text: &str| fs::write(path(name), text).unwrap();
        let names = || {
            let entries = fs::read_dir(folder.path()).unwrap();
            BTreeSet::from_iter(entries.map(|entry| entry.unwrap().file_name()))
        };
        leave("a.rs", &text);
        leave("notes.rs.1.tmp", "A file of the user's.");
        let clean = names();

        leave("a.rs.4711.tmp", "// @gener");
        apply(&file_changes(&path("a.rs"), &text).unwrap()).unwrap();
        assert_eq!(names(), clean);

        leave("a.rs.4711.tmp", "");
        leave("gone.rs.12.tmp", &text);
        let name = "a.rs".to_owned();
        apply(&folder_changes(folder.path(), &[OutputFile { name, text }]).unwrap()).unwrap();
        assert_eq!(names(), clean);
    }
}
