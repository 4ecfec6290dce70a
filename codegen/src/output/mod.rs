//! Compares generated files with those on disk. Only a file that starts with the generator's mark
//! is ever replaced or removed.

mod write;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub use write::write;

use crate::{GENERATED_MARK, OutputFile};
use schemabind_model::report::Diagnostic;

/// A file on disk that is not what the generator would write.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// The file.
    pub path: PathBuf,
    /// What it holds; `None` if it is missing.
    pub old: Option<String>,
    /// What it should hold; `None` if no schema accounts for it.
    pub new: Option<String>,
}

/// What must change for `folder` to hold `files` and no other generated file.
pub fn folder_changes(folder: &Path, files: &[OutputFile]) -> Result<Vec<Change>, Diagnostic> {
    let mut changes = Vec::new();
    for file in files {
        changes.extend(file_change(&folder.join(&file.name), &file.text)?);
    }
    for path in rust_files(folder).map_err(failed("read", folder))? {
        if !files.iter().any(|file| path.ends_with(&file.name)) {
            let old = text_of(&path)?.filter(|text| is_generated(text));
            changes.extend(old.map(|old| Change {
                path,
                old: Some(old),
                new: None,
            }));
        }
    }
    changes.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(changes)
}

/// What must change for the file at `path` to hold `text`.
pub fn file_change(path: &Path, text: &str) -> Result<Option<Change>, Diagnostic> {
    match text_of(path)? {
        Some(old) if old == text => Ok(None),
        Some(old) if !old.trim().is_empty() && !is_generated(&old) => {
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

fn is_generated(text: &str) -> bool {
    text.starts_with(GENERATED_MARK.trim_end())
}

/// Without what git and editors add on Windows. `None` if there is no such file.
fn text_of(path: &Path) -> Result<Option<String>, Diagnostic> {
    // Opening a pipe would wait for a writer.
    let bytes = fs::metadata(path).and_then(|found| match found.is_file() {
        true => fs::read(path),
        false => Err(io::Error::other("it is not a regular file")),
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

fn rust_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|end| end == "rs") && path.is_file());
    Ok(paths)
}

pub(crate) fn failed(doing: &str, path: &Path) -> impl FnOnce(io::Error) -> Diagnostic {
    move |error| Diagnostic::error(None, format!("cannot {doing} {}: {error}", path.display()))
}
