//! The builder that is the generator's public face.

use std::path::{Path, PathBuf};

use schemabind_model::graph::Draft;
use schemabind_model::graph::Graph;
use schemabind_model::input::{Formats, Input, Reading};
use schemabind_model::load::{Disk, Files};
use schemabind_model::report::{Diagnostic, Report};

use crate::compile;
use crate::emit::Api;
use crate::error::Error;
use crate::features::{self, Features};
use crate::names::{check_identifier, check_path};
use crate::output::Output;
use crate::settings::{self, DocumentPatterns, SETTINGS_FILE, Settings};

/// Generates the types of one schema, or of all that a `schemabind.toml` names.
///
/// ```no_run
/// use schemabind_codegen::{Draft, Generator};
///
/// let output = Generator::for_schema("order.schema.json")
///     .name("Order")
///     .draft(Draft::V7)
///     .generate()?;
/// std::fs::write("src/order.rs", output.text())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A setter takes the place of the setting of the same name, for every schema. A bad argument is
/// an error of [`generate`](Self::generate). Settings without a setter need a settings file.
#[derive(Debug, Clone)]
#[must_use]
pub struct Generator {
    pub(crate) settings: Settings,
    /// The settings file, which spans in `settings` point into, and the errors of the setters.
    report: Report,
}

impl Generator {
    /// A generator for the schema at `path`. Its output is one file.
    pub fn for_schema(path: impl Into<PathBuf>) -> Self {
        Self {
            settings: Settings::of_schema(path),
            report: Report::default(),
        }
    }

    /// A generator for the settings file at `path`. Its output is `mod.rs` and the files that it includes.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or a setting in it is wrong.
    pub fn for_project(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::for_project_in(path, &Disk)
    }

    /// As [`Self::for_project`], with the settings file among `files`.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or a setting in it is wrong.
    pub fn for_project_in(path: impl AsRef<Path>, files: &dyn Files) -> Result<Self, Error> {
        let mut report = Report::default();
        match settings::load(path.as_ref(), files, &mut report) {
            Some(settings) => Ok(Self { settings, report }),
            None => Err(report.into()),
        }
    }

    /// Names the root type. The default is the schema's title, or else its file name.
    pub fn name(mut self, name: &str) -> Self {
        let name = self.accept(check_identifier(name));
        for schema in &mut self.settings.schemas {
            schema.name.clone_from(&name);
        }
        self
    }

    /// Sets the draft of a schema without `$schema`. The default is 2020-12.
    pub fn draft(mut self, draft: Draft) -> Self {
        self.readings().for_each(|it| it.draft = Some(draft));
        self
    }

    /// Says whether `format` is checked. By default it is checked up to draft 7.
    pub fn formats(mut self, formats: Formats) -> Self {
        self.readings().for_each(|it| it.formats = Some(formats));
        self
    }

    /// Finds the references that start with `uri_prefix` in `folder`. The network is never used.
    pub fn map(mut self, uri_prefix: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        let entry = (uri_prefix.into(), folder.into());
        self.readings()
            .for_each(|it| it.map.extend([entry.clone()]));
        self
    }

    /// Adds a subschema, such as `#/$defs/order`, to the only ones that get types, with all that they refer to.
    /// In an API description, an `operationId` or `tag:NAME` adds those of some operations.
    pub fn only(mut self, place: &str) -> Self {
        let pointer = self.accept(settings::check_choice(place));
        for schema in &mut self.settings.schemas {
            schema
                .only
                .extend(pointer.clone().map(|pointer| (pointer, None)));
        }
        self
    }

    /// Changes the schema by the OpenAPI Overlay file at `path`, after those that were added before.
    pub fn overlay(mut self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        self.readings()
            .for_each(|it| it.overlays.push(path.clone()));
        self
    }

    /// Binds the `function` rule `name` to the Rust function at `path`.
    pub fn function(mut self, name: impl Into<String>, path: &str) -> Self {
        if let Some(path) = self.accept(check_path(path)) {
            self.settings.functions.insert(name.into(), path);
        }
        self
    }

    /// Reads the schemas from disk and generates their code. It writes nothing.
    ///
    /// # Errors
    ///
    /// A schema, a file that it refers to or a setting is wrong. The error lists every such fault.
    pub fn generate(&self) -> Result<Output, Error> {
        self.generate_from(&Disk)
    }

    /// As [`Self::generate`], with the schemas among `files`.
    ///
    /// # Errors
    ///
    /// A schema, a file that it refers to or a setting is wrong. The error lists every such fault.
    pub fn generate_from(&self, files: &dyn Files) -> Result<Output, Error> {
        let mut report = self.report.clone();
        match compile::files(&self.settings, files, &mut report) {
            Some(files) => Ok(Output::new(files, report)),
            None => Err(report.into()),
        }
    }

    /// The folder that the settings file names for committed output.
    pub fn out(&self) -> &Path {
        &self.settings.out
    }

    /// Spares formatting the machinery, for output that only the compiler reads.
    pub(crate) fn unformatted_machinery(mut self) -> Self {
        self.settings.unformatted_machinery = true;
        self
    }

    fn readings(&mut self) -> impl Iterator<Item = &mut Reading> {
        let schemas = self.settings.schemas.iter_mut();
        schemas.map(|schema| &mut schema.options.reading)
    }

    /// The checked argument of a setter. A fault is kept for [`Self::generate`] to report.
    fn accept(&mut self, checked: Result<String, String>) -> Option<String> {
        checked
            .map_err(|message| self.report.push(Diagnostic::error(None, message)))
            .ok()
    }
}

/// What the test kit and the command need. Any release may change it.
#[doc(hidden)]
impl Generator {
    /// Tells the round-trip tests where the settings file is, which may be in another crate.
    pub fn path_in_crate(mut self, path: String) -> Self {
        self.settings.path_in_crate = path;
        self
    }

    /// The settings that decide what the schemas mean.
    pub fn input(&self) -> Input {
        self.settings.input()
    }

    /// The report to go on with, since spans in [`Self::input`] point into it.
    pub fn report(&self) -> Report {
        self.report.clone()
    }

    /// Whether the settings file has the key `out`, and so asks for committed output.
    pub fn names_out(&self) -> bool {
        self.settings.names_out
    }

    /// Whether the generated code holds round-trip tests, which need the test kit.
    pub fn has_tests(&self) -> bool {
        self.settings.schemas.iter().any(|it| it.options.tests)
    }

    /// The module and the file of each schema, in the order of the settings.
    pub fn modules(&self) -> impl ExactSizeIterator<Item = (&str, &Path)> {
        let schemas = self.settings.schemas.iter();
        schemas.map(|schema| (schema.module.as_str(), schema.path.as_path()))
    }

    /// The data files of each schema that has `documents`, with a generator for that schema alone.
    pub fn documents(&self) -> impl Iterator<Item = (DocumentPatterns<'_>, Self)> {
        let schemas = self.settings.schemas.iter();
        schemas.filter(|it| !it.documents.is_empty()).map(|schema| {
            let listed = DocumentPatterns {
                module: &schema.module,
                folder: &self.settings.folder,
                patterns: &schema.documents,
                at: match &schema.only[..] {
                    [(pointer, _)] if pointer.starts_with('/') => Some(pointer),
                    _ => None,
                },
            };
            let mut alone = self.clone();
            alone.settings.schemas = vec![schema.clone()];
            (listed, alone)
        })
    }

    /// The settings file in the nearest folder above the schema at `path` that has one.
    pub fn settings_above(path: &Path) -> Option<PathBuf> {
        let path = dunce::canonicalize(path).ok()?;
        let mut files = path.ancestors().map(|folder| folder.join(SETTINGS_FILE));
        files.find(|file| file.is_file())
    }

    /// The module, the file or folder, and the reading of each schema that is `path` or holds it.
    pub fn listings(&self, path: &Path) -> Vec<(&str, &Path, &Reading)> {
        let Ok(path) = dunce::canonicalize(path) else {
            return Vec::new();
        };
        let holds =
            |listed: &Path| dunce::canonicalize(listed).is_ok_and(|it| path.starts_with(it));
        let schemas = self.settings.schemas.iter();
        schemas
            .filter(|schema| holds(&schema.path))
            .map(|schema| (&*schema.module, &*schema.path, &schema.options.reading))
            .collect()
    }

    /// Replaces all settings that decide what the schemas mean.
    pub fn reading(mut self, reading: &Reading) -> Self {
        self.readings().for_each(|it| it.clone_from(reading));
        self
    }

    /// Leaves out each schema whose file `keep` refuses.
    pub fn retain_schemas(&mut self, keep: impl Fn(&Path) -> bool) {
        self.settings.schemas.retain(|schema| keep(&schema.path));
    }

    /// Names each root type that the settings do not name.
    pub fn default_name(mut self, name: &str) -> Self {
        for schema in &mut self.settings.schemas {
            schema.name.get_or_insert_with(|| name.to_owned());
        }
        self
    }

    /// The public interface of the code that [`Self::generate_from`] would give.
    pub fn api(&self, files: &dyn Files) -> Result<Api, Error> {
        let mut report = self.report.clone();
        compile::api(&self.settings, files, &mut report).ok_or_else(|| report.into())
    }

    /// The features of the generator that were needed for the `graph` of its [`input`](Self::input).
    #[doc(hidden)]
    pub fn own_features(&self, graph: &Graph, report: &Report) -> Features {
        features::of_generator(graph, &self.settings, report)
    }

    /// The features of the runtime that the code for that graph needs.
    #[doc(hidden)]
    pub fn runtime_features(&self, graph: &Graph) -> Features {
        features::of_runtime(graph, &self.settings)
    }
}
