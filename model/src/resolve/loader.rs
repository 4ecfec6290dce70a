//! Parses each file once, however many schemas refer to it.

use std::io::ErrorKind;
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::uri;
use crate::dialect;
use crate::feature::Feature;
use crate::front::{self, Outline};
use crate::load::{self, Files, Json};
use crate::maps::HashMap;
use crate::report::{Diagnostic, Report, Span};

/// Links between folders can give a few files any number of paths.
pub(super) const MAX_FILES: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct FileId(usize);

/// A parsed file, with its rules file merged in.
pub(super) struct File {
    /// Its name without its folder.
    pub name: String,
    /// The built-in metaschemas have none.
    pub path: Option<PathBuf>,
    pub tree: Arc<Json>,
    /// What a front end made of it, unless it is a plain schema.
    pub outline: Option<Outline>,
    /// The pointers that its rules file names, each with the place that names it.
    pub ruled: Vec<(String, Span)>,
}

pub(super) struct Loader<'a> {
    files: &'a dyn Files,
    pub report: &'a mut Report,
    loaded: Vec<Rc<File>>,
    /// The outcome of each load, by the file's own URI.
    outcomes: HashMap<String, Result<Option<FileId>, Diagnostic>>,
}

impl Index<FileId> for Loader<'_> {
    type Output = Rc<File>;

    fn index(&self, id: FileId) -> &Rc<File> {
        &self.loaded[id.0]
    }
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files, report: &'a mut Report) -> Self {
        Self {
            files,
            report,
            loaded: Vec::new(),
            outcomes: HashMap::default(),
        }
    }

    /// The file at `path`, or `None` if there is none. `wanted_at` is the reference to it.
    pub fn load(
        &mut self,
        path: &Path,
        wanted_at: Option<Span>,
    ) -> Result<Option<FileId>, Diagnostic> {
        self.once(uri::from_path(path), |loader| {
            loader.parse(path, &[], wanted_at)
        })
    }

    /// A file that the settings name, as `overlays` change it. To other schemas it stays as it is.
    pub fn load_listed(
        &mut self,
        path: &Path,
        overlays: &[PathBuf],
    ) -> Result<Option<FileId>, Diagnostic> {
        let paths = std::iter::once(path).chain(overlays.iter().map(PathBuf::as_path));
        let key = Vec::from_iter(paths.map(uri::from_path)).join(" ");
        self.once(key, |loader| loader.parse(path, overlays, None))
    }

    /// Whether the file whose load had `outcome` holds objects of a cluster, and no definition.
    pub fn has_only_manifests(
        &self,
        path: &Path,
        outcome: &Result<Option<FileId>, Diagnostic>,
    ) -> bool {
        let documents = match outcome {
            Ok(file) => Vec::from_iter(file.map(|file| self[file].tree.clone())),
            // No schema may have several documents, so that may be why it failed.
            Err(_) => {
                let bytes = self.read(path, None).ok().flatten().unwrap_or_default();
                let stream = load::parse_stream(path, bytes, None, &mut Report::default());
                stream.map(|it| it.documents).unwrap_or_default()
            }
        };
        !documents.is_empty() && documents.iter().all(front::is_other_manifest)
    }

    /// The official metaschema at `address`, if that is the address of one.
    pub fn metaschema(
        &mut self,
        address: &str,
        wanted_at: Span,
    ) -> Result<Option<FileId>, Diagnostic> {
        if dialect::is_official(address) {
            self.report.need(Feature::Metaschemas, wanted_at)?;
        }
        let Some(metaschema) = dialect::metaschema(address) else {
            return Ok(None);
        };
        self.once(address.to_owned(), |loader| {
            let tree = load::parse_text(address.to_owned(), None, metaschema, loader.report)?;
            Ok(Some(File {
                name: address.to_owned(),
                path: None,
                tree: tree.single()?,
                outline: None,
                ruled: Vec::new(),
            }))
        })
    }

    fn once(
        &mut self,
        uri: String,
        parse: impl FnOnce(&mut Self) -> Result<Option<File>, Diagnostic>,
    ) -> Result<Option<FileId>, Diagnostic> {
        if let Some(outcome) = self.outcomes.get(&uri) {
            return outcome.clone();
        }
        let outcome = parse(self).map(|file| {
            self.loaded.push(Rc::new(file?));
            Some(FileId(self.loaded.len() - 1))
        });
        self.outcomes.insert(uri, outcome.clone());
        outcome
    }

    fn parse(
        &mut self,
        path: &Path,
        overlays: &[PathBuf],
        wanted_at: Option<Span>,
    ) -> Result<Option<File>, Diagnostic> {
        let Some(bytes) = self.read(path, wanted_at)? else {
            return Ok(None);
        };
        let stream = load::parse_stream(path, bytes, wanted_at, self.report)?;
        for document in &stream.documents {
            if let Some(feature) = front::feature_for(document) {
                self.report.need(feature, document.span)?;
            }
        }
        let front_ends = front::all(None);
        let joined = front_ends.iter().find_map(|it| it.join(&stream.documents));
        let mut tree = joined.map_or_else(|| stream.single(), Ok)?;
        for overlay in overlays {
            self.apply_overlay(overlay, &mut tree)?;
        }
        for front_end in &front_ends {
            front_end.expand(&mut tree, &mut |address, span| {
                self.parse_beside(path, address, span)
            })?;
        }
        let rules_path = load::rules_path(path);
        let ruled = match self.read(&rules_path, wanted_at)? {
            Some(bytes) => {
                let rules = load::parse_file(&rules_path, bytes, wanted_at, self.report)?;
                load::graft_rules(&mut tree, &rules, self.report)
            }
            None => {
                self.report.absent_files.push(rules_path);
                Vec::new()
            }
        };
        let outline = front_ends
            .iter()
            .find_map(|it| it.outline(&tree, self.report));
        let outline = outline.transpose()?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Some(File {
            name: name.into_owned(),
            path: Some(path.to_owned()),
            tree: outline
                .as_ref()
                .map_or(tree, |outline| outline.tree.clone()),
            outline,
            ruled,
        }))
    }

    #[cfg_attr(not(feature = "overlays"), allow(unused_variables))]
    fn apply_overlay(&mut self, path: &Path, tree: &mut Arc<Json>) -> Result<(), Diagnostic> {
        let absent = || Diagnostic::error(None, format!("there is no overlay {}", path.display()));
        let bytes = self.read(path, None)?.ok_or_else(absent)?;
        let overlay = load::parse_file(path, bytes, None, self.report)?;
        self.report.need(Feature::Overlays, overlay.span)?;
        #[cfg(feature = "overlays")]
        load::overlay::apply(&overlay, tree, self.report)?;
        Ok(())
    }

    /// The file at `address`, relative to `path`, as it is written. Unlike [`Self::load`], this
    /// reads no further file, so two files that need each other cause no endless recursion.
    fn parse_beside(
        &mut self,
        path: &Path,
        address: &str,
        span: Span,
    ) -> Result<Arc<Json>, Diagnostic> {
        let own = uri::from_path(path);
        let other = uri::resolve(&own, address)
            .ok()
            .and_then(|(other, _)| uri::beside(&own, path, &other))
            .ok_or_else(|| Diagnostic::error(span, "a whole table must be in a local file"))?;
        let absent = || Diagnostic::error(span, format!("there is no file {}", other.display()));
        let bytes = self.read(&other, Some(span))?.ok_or_else(absent)?;
        load::parse_stream(&other, bytes, Some(span), self.report)?.single()
    }

    fn read(&self, path: &Path, wanted_at: Option<Span>) -> Result<Option<Vec<u8>>, Diagnostic> {
        // The user may name a pipe, but a schema may not.
        if wanted_at.is_some() && self.files.is_special(path) {
            let message = format!("{} is not a regular file", path.display());
            return Err(Diagnostic::error(wanted_at, message));
        }
        match self.files.read(path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(None),
                // A reference to `address` may mean `address.json`, beside a folder `address`.
                ErrorKind::IsADirectory if wanted_at.is_some() => Ok(None),
                _ => Err(Diagnostic::error(
                    wanted_at,
                    format!("cannot read {}: {error}", path.display()),
                )),
            },
        }
    }
}
