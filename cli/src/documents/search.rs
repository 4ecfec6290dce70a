//! Finds the files of documents in a folder, or by the patterns in the settings.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern, PatternError};
use schemabind_codegen::internal::{DocumentPatterns, SETTINGS_FILE};
use schemabind_model::report::Diagnostic;
use walkdir::WalkDir;

use super::contents::has_known_extension;
use crate::commands::ACCEPTED_FILE;
use crate::outcome::Failure;
use crate::terminal;

/// What [`find`] looks for, as messages say it.
pub const EXTENSIONS: &str = ".json, .jsonc, .jsonl, .ndjson, .yaml, .yml and .toml files";

/// As in a shell, a wildcard matches neither a `/` nor the dot of a hidden file.
const AS_IN_A_SHELL: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// The files of documents at any depth in a folder, in order. Any other path is itself such a file.
///
/// What cannot be read is listed too, so that reading it reports the cause and hides no other file.
pub fn find(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        Search::run(path, &has_known_extension)
    } else {
        vec![path.to_owned()]
    }
}

/// The files that the `documents` of a schema name, in order. Each pattern must name one.
pub fn find_listed(listed: &DocumentPatterns, inputs: &Inputs) -> Result<Vec<PathBuf>, Failure> {
    let mut files = BTreeSet::new();
    for pattern in listed.patterns {
        let fault = |cause: &str| {
            let settings = listed.folder.join(SETTINGS_FILE);
            let (settings, module) = (settings.display(), listed.module);
            Failure::new(format!(
                "{settings}: `{pattern}` in the `documents` of `{module}` {cause}"
            ))
        };
        let mut found = matching(listed.folder, pattern)
            .map_err(|error| fault(&format!("is no pattern: {}", error.msg)))?;
        found.retain(|file| !inputs.has(file));
        if found.is_empty() {
            return Err(fault("matches no file of documents"));
        }
        files.extend(found);
    }
    Ok(Vec::from_iter(files))
}

/// The files that `pattern` matches from `folder`, and those in the folders that it matches.
fn matching(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, PatternError> {
    let is_step = |part: &Component| *part != Component::CurDir;
    let folder = PathBuf::from_iter(folder.components().filter(is_step));
    let folder = Pattern::escape(&folder.to_string_lossy());
    let mut whole = PathBuf::from_iter(
        Path::new(&folder)
            .join(pattern)
            .components()
            .filter(is_step),
    );
    if whole.as_os_str().is_empty() || whole.ends_with("**") {
        whole.push("*");
    }
    // `*.conf` asks for its files, while `*` also matches a README.
    let takes_any_extension = !pattern.ends_with('*');
    let compiled = Pattern::new(&whole.to_string_lossy())?;
    let is_match = |path: &Path| {
        compiled.matches_path_with(path.strip_prefix(".").unwrap_or(path), AS_IN_A_SHELL)
    };
    let is_wanted = |file: &Path| {
        (takes_any_extension && is_match(file))
            || (has_known_extension(file) && file.ancestors().any(is_match))
    };
    // `glob` would follow links in circles, so all from the first `**` on is left to our search.
    let start = PathBuf::from_iter(whole.iter().take_while(|part| *part != "**"));
    let start = if start.as_os_str().is_empty() {
        ".".into()
    } else {
        start
    };
    let mut files = Vec::new();
    // The folder's own name may start with a dot, so hidden files are only left out by `is_match`.
    for path in glob::glob(&start.to_string_lossy())? {
        match path {
            Ok(path) => files.extend(Search::run(&path, &is_wanted)),
            Err(unreadable) => files.push(unreadable.path().to_owned()),
        }
    }
    let plain = |file: PathBuf| file.strip_prefix(".").map_or(file.clone(), Path::to_owned);
    Ok(files.into_iter().map(plain).collect())
}

/// The files that a command reads for other purposes. A search does not take them for documents.
pub struct Inputs(Vec<PathBuf>);

impl Inputs {
    pub fn new<'p>(files: impl Iterator<Item = &'p Path>) -> Self {
        Self(
            files
                .filter_map(|it| dunce::canonicalize(it).ok())
                .collect(),
        )
    }

    pub fn has(&self, file: &Path) -> bool {
        // Comparing the names first spares a system call for nearly every file.
        let is_same = |input: &PathBuf| {
            input.file_name() == file.file_name()
                && dunce::canonicalize(file).is_ok_and(|file| file == *input)
        };
        file.ends_with(SETTINGS_FILE) || file.ends_with(ACCEPTED_FILE) || self.0.iter().any(is_same)
    }
}

struct Search<'w> {
    is_wanted: &'w dyn Fn(&Path) -> bool,
    files: Vec<PathBuf>,
    /// The links that are still to be followed.
    links: VecDeque<PathBuf>,
    /// The files and folders so far, by their paths without links.
    seen: HashSet<PathBuf>,
}

impl Search<'_> {
    /// The files at any depth in a folder that are wanted, in order.
    fn run(folder: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
        let mut search = Search {
            is_wanted,
            files: Vec::new(),
            links: VecDeque::new(),
            seen: HashSet::new(),
        };
        search.walk(folder);
        // Links come last, so that a file is called by its own name if the folder has that.
        while let Some(link) = search.links.pop_front() {
            search.walk(&link);
        }
        search.files.sort();
        search.files
    }

    /// Goes through what `start` leads to. The links in there are put aside.
    fn walk(&mut self, start: &Path) {
        let real_start = match dunce::canonicalize(start) {
            Ok(real) => real,
            // A link to nothing hides a document only if it is named as one.
            Err(cause)
                if cause.kind() != ErrorKind::PermissionDenied && !(self.is_wanted)(start) =>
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
            } else if (self.is_wanted)(&path) && self.seen.insert(entry.into_path()) {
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
