//! The files as one git commit had them.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use schemabind_model::load::{Disk, Files, entries_among};
use schemabind_model::report::Diagnostic;

use crate::git;
use crate::outcome::Failure;

/// The number of links that Linux follows for one path.
const MOST_LINKS: usize = 40;
const SHALLOW_HELP: &str =
    "a shallow checkout lacks history: fetch it, or set `fetch-depth: 0` in GitHub Actions";

/// What a commit has at a path, apart from folders.
enum Object {
    /// A file, by the id of its content.
    File(String),
    /// A symbolic link, by the id of its target's name.
    Link(String),
    Submodule,
}

/// The files of one commit. Those outside the repository come from the disk.
pub struct Revision {
    /// What the user called it.
    pub name: String,
    top: PathBuf,
    commit: String,
    /// By absolute path.
    objects: BTreeMap<PathBuf, Object>,
}

impl Revision {
    /// The commit at which `HEAD` branched off `name`, in the repository that holds `folder`.
    /// What has happened on `name` since then is not this branch's doing.
    pub fn merge_base(name: &str, folder: &Path) -> Result<Self, Failure> {
        let failed = |error| Failure::new(format!("cannot read the revision `{name}`: {error}"));
        let shallow = |message: String| Diagnostic::error(None, message).help(SHALLOW_HELP);
        let top = git::top(folder).map_err(failed)?;
        let wanted = format!("{name}^{{commit}}");
        let tip = git::line(
            &top,
            &["rev-parse", "--verify", "--end-of-options", &wanted],
        )
        .map_err(|_| {
            shallow(format!(
                "git knows no revision `{name}` in {}",
                top.display()
            ))
        })?;
        let commit = git::line(&top, &["merge-base", &tip, "HEAD"])
            .map_err(|_| shallow(format!("git finds no common ancestor of `{name}` and HEAD")))?;
        let listing = git::records(&top, &["ls-tree", "-r", "-z", &commit]).map_err(failed)?;
        let objects = listing.iter().filter_map(|record| tree_entry(record, &top));
        Ok(Self {
            name: name.to_owned(),
            objects: objects.collect(),
            top,
            commit,
        })
    }

    /// Whether the commit has a file or a folder at `path`.
    pub fn has(&self, path: &Path) -> io::Result<bool> {
        let path = self.resolved(path)?;
        if path.starts_with(&self.top) {
            Ok(self.under(&path).next().is_some())
        } else {
            path.try_exists()
        }
    }

    /// The files of the commit that are gone from the disk, as absolute paths.
    pub fn vanished_files(&self, file_name: impl AsRef<Path>) -> impl Iterator<Item = &Path> {
        let paths = self.objects.keys().map(PathBuf::as_path);
        paths.filter(move |path| path.ends_with(&file_name) && !path.exists())
    }

    /// Where the commit has the file that is now at `path`, if it has moved since.
    pub fn former_path(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        let path = dunce::canonicalize(path)?;
        let renames = [
            "diff",
            "--find-renames",
            "--diff-filter=R",
            "--name-status",
            "-z",
            &self.commit,
        ];
        let records = git::records(&self.top, &renames)?;
        // Each rename is three records: its score, the old path and the new.
        let mut renames = records.as_chunks().0.iter();
        if let Some([_, old, _]) = renames.find(|[_, _, new]| self.top.join(new) == path) {
            return Ok(Some(self.top.join(old)));
        }
        // Git does not see a move that is not staged, or one with a large edit.
        let namesakes: Vec<_> = self
            .vanished_files(path.file_name().unwrap_or_default())
            .collect();
        Ok(if let [only] = namesakes[..] {
            Some(only.to_owned())
        } else {
            None
        })
    }

    /// The paths of the commit at or below `path`.
    fn under<'r>(&'r self, path: &'r Path) -> impl Iterator<Item = &'r Path> {
        let following = self.objects.range(path.to_owned()..);
        following
            .map(|(it, _)| it.as_path())
            .take_while(move |it| it.starts_with(path))
    }

    /// The absolute path that `path` led to, with each link as the commit had it.
    fn resolved(&self, path: &Path) -> io::Result<PathBuf> {
        let mut path = std::path::absolute(path)?;
        'links: for _ in 0..MOST_LINKS {
            let mut here = PathBuf::new();
            let mut rest = path.components();
            while let Some(component) = rest.next() {
                if component == Component::ParentDir {
                    here.pop();
                    continue;
                }
                here.push(component);
                if let Some(target) = self.link_target(&here)? {
                    here.pop();
                    path = here.join(target).join(rest);
                    continue 'links;
                }
            }
            return Ok(here);
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    fn link_target(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        match self.objects.get(path) {
            Some(Object::Link(id)) => Ok(Some(
                String::from_utf8_lossy(&self.blob(id)?).into_owned().into(),
            )),
            Some(Object::Submodule) => Err(io::Error::other("it is in a git submodule")),
            _ if path.starts_with(&self.top) => Ok(None),
            // Outside the repository, the disk has the only version.
            _ => Ok(path.read_link().ok().or_else(|| other_spelling(path))),
        }
    }

    /// A blob that git cannot give is an error of another kind than a file that never existed.
    fn blob(&self, id: &str) -> io::Result<Vec<u8>> {
        git::run(&self.top, &["cat-file", "blob", id])
            .map_err(|error| io::Error::other(format!("git lacks its content: {error}")))
    }
}

/// The proper name of a folder that Windows or macOS also finds under a short name or in another case.
/// Without it, the repository would not be recognised, and its files would come from the disk.
fn other_spelling(path: &Path) -> Option<PathBuf> {
    // A drive without a folder stands for the current folder on it.
    path.file_name()?;
    dunce::canonicalize(path).ok().filter(|it| it != path)
}

/// Reads a record of `git ls-tree`: `MODE TYPE ID`, a tab, and the path from `top`.
fn tree_entry(record: &str, top: &Path) -> Option<(PathBuf, Object)> {
    let (head, path) = record.split_once('\t')?;
    let id = head.rsplit(' ').next()?.to_owned();
    let object = match head.split(' ').next()? {
        "120000" => Object::Link(id),
        "160000" => Object::Submodule,
        _ => Object::File(id),
    };
    Some((top.join(path), object))
}

/// The entries of a folder, under another path to that folder.
pub fn relisted(entries: &[PathBuf], folder: &Path) -> Vec<PathBuf> {
    let names = entries.iter().filter_map(|path| path.file_name());
    names.map(|name| folder.join(name)).collect()
}

impl Files for Revision {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = self.resolved(path)?;
        match self.objects.get(&path) {
            Some(Object::File(id)) => self.blob(id),
            _ if path.starts_with(&self.top) => Err(ErrorKind::NotFound.into()),
            _ => Disk.read(&path),
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.resolved(path).unwrap_or_else(|_| path.to_owned())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let resolved = self.resolved(folder)?;
        if !resolved.starts_with(&self.top) {
            return Disk.list(folder);
        }
        let entries = entries_among(self.under(&resolved), &resolved)?;
        Ok(relisted(&entries, folder))
    }
}
