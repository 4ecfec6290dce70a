//! Finds the earlier version of a project or a schema in a git revision, wherever it stood.

use std::io;
use std::path::{Path, PathBuf};

use schemabind_analysis::Schema;
use schemabind_codegen::Generator;
use schemabind_codegen::internal::SETTINGS_FILE;
use schemabind_model::load::{Files, rules_path};
use schemabind_model::report::Diagnostic;

use super::revision::{Revision, relisted};
use crate::outcome::Failure;

/// A revision, and the projects in it whose settings files are gone from the disk.
pub struct History {
    revision: Revision,
    /// As absolute paths. One that turns out to have moved is taken off the list.
    vanished: Vec<PathBuf>,
}

/// How much two projects are alike. The fields count in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    shared_modules: usize,
    has_same_folder_name: bool,
    unchanged_schemas: usize,
}

impl History {
    pub fn new(name: &str, inside: &Path) -> Result<Self, Failure> {
        let revision = Revision::merge_base(name, inside)?;
        let vanished = revision
            .vanished_files(SETTINGS_FILE)
            .map(Path::to_owned)
            .collect();
        Ok(Self { revision, vanished })
    }

    /// The schemas of the project whose settings are now in `file`. `None` if it is new.
    pub fn project(&mut self, file: &Path, today: &Generator) -> Result<Option<Schema>, Failure> {
        if self.revision.has(file).map_err(self.unreadable())? {
            return self.schemas_of(file).map(Some);
        }
        match self.former_settings(file, today)? {
            Some(former) => self.schemas_of(&from_here(&former)).map(Some),
            // The schemas may be older than the settings file.
            None => self.schemas(today.clone()),
        }
    }

    /// Those schemas of `today` that existed, read with today's settings. `None` if none did.
    pub fn schemas(&self, mut today: Generator) -> Result<Option<Schema>, Failure> {
        let moved = self.moved(&today).map_err(self.unreadable())?;
        // A file that cannot be looked up stays, so that reading it reports why.
        today.retain_schemas(|path| moved.revision.has(&moved.former(path)).unwrap_or(true));
        if today.modules().len() == 0 {
            return Ok(None);
        }
        Schema::load(&today, &moved)
            .map(Some)
            .map_err(|error| self.back_then(error))
    }

    /// The projects below the current folder that have been deleted, and not just moved.
    pub fn deleted_projects(&self) -> Result<Vec<Schema>, Failure> {
        let files = self.vanished.iter().map(|file| from_here(file));
        let below = files.filter(|file| !file.starts_with(".."));
        below.map(|file| self.schemas_of(&file)).collect()
    }

    fn schemas_of(&self, file: &Path) -> Result<Schema, Failure> {
        let project = Generator::for_project_in(file, &self.revision);
        let schemas = project.and_then(|project| Schema::load(&project, &self.revision));
        schemas.map_err(|error| self.back_then(error))
    }

    /// The vanished settings file that is most like today's, if any names one of its modules.
    fn former_settings(
        &mut self,
        file: &Path,
        today: &Generator,
    ) -> Result<Option<PathBuf>, Failure> {
        let file = std::path::absolute(file).map_err(self.unreadable())?;
        let mut ranked = Vec::new();
        for former in &self.vanished {
            let likeness = self.likeness(former, &file, today)?;
            ranked.extend((likeness.shared_modules > 0).then(|| (likeness, former.clone())));
        }
        ranked.sort();
        if let [.., (second, one), (first, other)] = &ranked[..]
            && first == second
        {
            let [file, one, other] =
                [&file, one, other].map(|it| from_here(it).display().to_string());
            let message = format!(
                "cannot tell whether {file} was {one} or {other} at `{}`",
                self.revision.name
            );
            let help = "commit the move apart from the edits to the schemas";
            return Err(Diagnostic::error(None, message).help(help).into());
        }
        let former = ranked.pop().map(|(_, former)| former);
        self.vanished.retain(|it| Some(it) != former.as_ref());
        Ok(former)
    }

    /// How much the project that was in `former` is like `today`, whose settings are in `file`.
    fn likeness(&self, former: &Path, file: &Path, today: &Generator) -> Result<Likeness, Failure> {
        let project = Generator::for_project_in(from_here(former), &self.revision);
        let project = project.map_err(|error| self.back_then(error))?;
        // The old and the new file of each module that both have.
        let shared: Vec<_> = (project.modules())
            .filter_map(|(name, old)| Some((old, today.modules().find(|it| it.0 == name)?.1)))
            .collect();
        let is_unchanged =
            |(old, new): &&(&Path, &Path)| self.revision.read(old).ok() == std::fs::read(new).ok();
        let [old_folder, new_folder] = [former, file].map(|it| it.parent()?.file_name());
        Ok(Likeness {
            shared_modules: shared.len(),
            has_same_folder_name: old_folder == new_folder,
            unchanged_schemas: shared.iter().filter(is_unchanged).count(),
        })
    }

    /// If no schema of `today` is where it was, they are taken to have moved with the first.
    fn moved(&self, today: &Generator) -> io::Result<Moved<'_>> {
        let mut moved = Moved {
            revision: &self.revision,
            anchor: None,
        };
        for (_, path) in today.modules() {
            if self.revision.has(path)? {
                return Ok(moved);
            }
        }
        if let Some((_, path)) = today.modules().next() {
            let former = self.revision.former_path(path)?;
            moved.anchor = former.map(|former| (path.to_owned(), former));
        }
        Ok(moved)
    }

    /// Adds to an error that it is about the revision, and not about the files on the disk.
    fn back_then(&self, error: schemabind_codegen::Error) -> Failure {
        let mut report = error.into_report();
        let message = format!(
            "the schemas cannot be read as they were at `{}`",
            self.revision.name
        );
        report.push(Diagnostic::error(None, message));
        report.into()
    }

    fn unreadable(&self) -> impl Fn(io::Error) -> Failure {
        |error| {
            Failure::new(format!(
                "cannot read the revision `{}`: {error}",
                self.revision.name
            ))
        }
    }
}

/// A revision in which files are asked for by today's paths.
struct Moved<'r> {
    revision: &'r Revision,
    /// Where a schema is today, and where it was. The files around it have moved along.
    anchor: Option<(PathBuf, PathBuf)>,
}

impl Moved<'_> {
    /// Where the file stood that is now at `path`.
    fn former(&self, path: &Path) -> PathBuf {
        let Some((today, former)) = &self.anchor else {
            return path.to_owned();
        };
        if path == today {
            former.clone()
        } else if path == rules_path(today) {
            rules_path(former)
        } else {
            let relative = today
                .parent()
                .and_then(|folder| pathdiff::diff_paths(path, folder));
            relative.map_or(path.to_owned(), |relative| {
                former.with_file_name("").join(relative)
            })
        }
    }
}

impl Files for Moved<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.revision.read(&self.former(path))
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.revision.real_path(&self.former(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = self.revision.list(&self.former(folder))?;
        Ok(relisted(&entries, folder))
    }
}

/// An absolute path as messages should show it.
fn from_here(path: &Path) -> PathBuf {
    let here = dunce::canonicalize(".");
    let relative = here.ok().and_then(|here| pathdiff::diff_paths(path, here));
    relative.unwrap_or_else(|| path.to_owned())
}
