//! Finds and reads the user's documents.

use std::collections::{HashSet, VecDeque};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use schemabind::documents::{Syntax, YamlVersion, each_document};
use schemabind::private::Binding;
use schemabind::{Contract, Value};
use schemabind_model::report::Diagnostic;
use walkdir::WalkDir;

use crate::outcome::Failure;
use crate::terminal;

/// What [`find`] looks for, as messages say it.
pub const EXTENSIONS: &str = ".json, .jsonl, .ndjson, .yaml, .yml and .toml files";

/// A document, and what messages call it.
pub type Named = (String, Value);

/// The format of a file. One without a known extension is JSON.
pub fn syntax_of(file: &Path) -> Syntax {
    Syntax::of(file).unwrap_or(Syntax::Json)
}

/// The files of documents at any depth in a folder, in order. Any other path is itself such a file.
///
/// What cannot be read is listed too, so that reading it reports the cause and hides no other file.
pub fn find(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let mut search = Search::default();
    search.walk(path);
    // Links come last, so that a file is called by its own name if the folder has that.
    while let Some(link) = search.links.pop_front() {
        search.walk(&link);
    }
    search.files.sort();
    search.files
}

#[derive(Default)]
struct Search {
    files: Vec<PathBuf>,
    /// The links that are still to be followed.
    links: VecDeque<PathBuf>,
    /// The files and folders so far, by their paths without links.
    seen: HashSet<PathBuf>,
}

impl Search {
    /// Goes through what `start` leads to. The links in there are put aside.
    fn walk(&mut self, start: &Path) {
        let real_start = match start.canonicalize() {
            Ok(real) => real,
            // A link to nothing hides a document only if it is named as one.
            Err(cause)
                if cause.kind() != ErrorKind::PermissionDenied && Syntax::of(start).is_none() =>
            {
                return;
            }
            Err(_) => return self.files.push(start.to_owned()),
        };
        // No link is followed below the start, so the real paths need no system calls.
        let named = |real: &Path| match real.strip_prefix(&real_start) {
            Ok(below) if below != "" => start.join(below),
            _ => start.to_owned(),
        };
        let mut entries = WalkDir::new(&real_start).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.files.push(named(error.path().unwrap_or(&real_start)));
                    continue;
                }
            };
            let (path, kind) = (named(entry.path()), entry.file_type());
            let is_git = entry.depth() > 0 && entry.file_name() == ".git";
            if kind.is_dir() {
                if is_git || !self.seen.insert(entry.into_path()) {
                    entries.skip_current_dir();
                }
            } else if kind.is_symlink() {
                self.links.extend((!is_git).then_some(path));
            } else if Syntax::of(&path).is_some() && self.seen.insert(entry.into_path()) {
                self.add(path, kind.is_file());
            }
        }
    }

    fn add(&mut self, path: PathBuf, is_regular: bool) {
        if is_regular {
            self.files.push(path);
        } else {
            terminal::warn(Diagnostic::skipped_special_file(&path));
        }
    }
}

/// The documents in `paths`, each of which must have one.
pub fn read_all(paths: &[PathBuf], yaml: YamlVersion) -> Result<Vec<Named>, Failure> {
    let mut documents = Vec::new();
    for path in paths {
        let before = documents.len();
        for file in find(path) {
            documents.extend(read(&file, yaml)?);
        }
        if documents.len() == before {
            let place = path.display();
            return Err(Failure::new(format!(
                "there is no document in {place}: expected {EXTENSIONS}"
            )));
        }
    }
    Ok(documents)
}

/// The documents in a file. Where it can hold several, each is named with its line.
pub fn read(file: &Path, yaml: YamlVersion) -> Result<Vec<Named>, Failure> {
    let name = file.display();
    let bytes = std::fs::read(file)
        .map_err(|cause| Failure::new(format!("cannot read {name}: {cause}")))?;
    let syntax = syntax_of(file);
    let mut documents = Vec::new();
    let binding = Binding {
        yaml,
        ..Value::BINDING
    };
    each_document(&bytes, syntax, &binding, &mut |root| {
        documents.push(root.and_then(|root| Ok((root.first_line(), root.document()?))));
    });
    let has_lines = syntax == Syntax::JsonLines || documents.len() > 1;
    let named = documents.into_iter().map(|document| match document {
        Ok((line, value)) if has_lines => Ok((format!("{name}:{line}"), value)),
        Ok((_, value)) => Ok((name.to_string(), value)),
        Err(error) => Err(Failure::new(format!("cannot read {name}: {error}"))),
    });
    named.collect()
}

/// The document in a file that must hold exactly one.
pub fn read_one(file: &Path, yaml: YamlVersion) -> Result<Value, Failure> {
    let documents = read(file, yaml)?;
    let count = documents.len();
    let too_many = |_| {
        Failure::new(format!(
            "{} must hold one document, and has {count}",
            file.display()
        ))
    };
    let [(_, only)] = documents.try_into().map_err(too_many)?;
    Ok(only)
}
