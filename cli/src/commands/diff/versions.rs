//! What a run compares: two files, or a file or some projects with their history.

use std::path::{Path, PathBuf};

use schemabind_analysis::Schema;
use schemabind_codegen::Generator;
use schemabind_model::load::Disk;

use super::history::History;
use super::{Diff, accepted};
use crate::document_schema::Listed;
use crate::outcome::Failure;
use crate::terminal;

/// A schema or a project, in both versions.
pub struct Versions {
    pub old: Schema,
    /// `None` if it has been deleted.
    pub new: Option<Schema>,
    /// The file of its accepted findings, unless the user names another.
    pub accepted: Option<PathBuf>,
    /// Whether this is all that the file of accepted findings is about.
    pub is_whole: bool,
    /// The data files that today's settings name.
    pub listed: Vec<Listed>,
}

impl Diff {
    pub(super) fn versions(&self) -> Result<Vec<Versions>, Failure> {
        let at = self.at.as_deref();
        match (&self.against, &self.files[..]) {
            (None, [old, new]) => Ok(vec![Versions {
                old: self.schema.load(old, at)?,
                new: Some(self.schema.load(new, at)?),
                accepted: None,
                is_whole: at.is_none(),
                listed: Vec::new(),
            }]),
            (None, _) => Err(Failure::new(
                "name two schema files, or a git revision with `--against`",
            )),
            (Some(name), []) => self.projects_against(name),
            (Some(name), [file]) => self.file_against(name, file),
            (Some(_), _) => Err(Failure::new("`--against` takes at most one schema file")),
        }
    }

    fn file_against(&self, name: &str, file: &Path) -> Result<Vec<Versions>, Failure> {
        let at = self.at.as_deref();
        let new = self.schema.load(file, at)?;
        let history = History::new(name, &folder_of(file))?;
        let Some(old) = history.schemas(self.schema.generator_at(file, at))? else {
            return Ok(Vec::new());
        };
        let part = at.map(|pointer| old.at(pointer)).transpose()?;
        // Outside a project, the accepted findings stand in the current folder.
        let settings = self.project.file().unwrap_or_default();
        let has_neighbours = self.accepted.is_none()
            && Generator::for_project(&settings).is_ok_and(|project| {
                project.modules().len() > 1 || project.modules().any(|(_, path)| path.is_dir())
            });
        Ok(vec![Versions {
            old: part.unwrap_or(old),
            new: Some(new),
            accepted: Some(beside(&settings)),
            is_whole: at.is_none() && !has_neighbours,
            listed: Vec::new(),
        }])
    }

    fn projects_against(&self, name: &str) -> Result<Vec<Versions>, Failure> {
        let projects = self.project.all()?;
        let inside = if projects.is_search {
            PathBuf::from(".")
        } else {
            folder_of(&projects.files[0])
        };
        let mut history = History::new(name, &inside)?;
        let mut all = Vec::new();
        for file in &projects.files {
            let today = Generator::for_project(file)?;
            let new = Some(Schema::load(&today, &Disk)?);
            match history.project(file, &today)? {
                Some(old) => all.push(Versions {
                    old,
                    new,
                    accepted: Some(beside(file)),
                    is_whole: true,
                    listed: Listed::in_project(&today)?,
                }),
                None => terminal::status(
                    "Skipped",
                    format!("{}, which is new since `{name}`", file.display()),
                ),
            }
        }
        // Only a run that covers all projects can miss one.
        if projects.is_search {
            let deleted = history.deleted_projects()?.into_iter();
            all.extend(deleted.map(|old| Versions {
                old,
                new: None,
                accepted: Some(accepted::FILE.into()),
                is_whole: true,
                listed: Vec::new(),
            }));
        }
        Ok(all)
    }
}

/// Unlike `Path::parent`, it is never empty, so that git can be run in it.
fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file).with_file_name("")
}

/// The file of accepted findings that belongs to a settings file.
fn beside(settings: &Path) -> PathBuf {
    settings.with_file_name(accepted::FILE)
}
