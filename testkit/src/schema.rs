//! A loaded schema, with all that it refers to and its rules.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use schemabind_codegen::project::{Project, SETTINGS_FILE};
use schemabind_codegen::settings::{Formats, SchemaSettings, Settings};
use schemabind_model::graph::{Graph, NodeId, Root};
use schemabind_model::load::{Disk, Files};
use schemabind_model::report::{Diagnostic, Report};
use schemabind_model::resolve::resolve;
use serde_json::Value;

use crate::judge::Judge;
use crate::on_large_stack;

/// Decisions a schema cannot be used. It shows each cause with its source line.
pub struct Error(Box<Report>);

impl Error {
    pub(crate) fn new(message: String) -> Self {
        let mut report = Report::default();
        report.push(Diagnostic::error(None, message));
        Self(Box::new(report))
    }

    /// The causes, with the sources that they point into.
    pub fn into_report(self) -> Report {
        *self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.render(false).trim_end())
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

/// A schema with its rules, or all the schemas of a project.
///
/// A [`Comparison`](crate::Comparison) covers all of them; everything else uses the first.
#[derive(Clone)]
pub struct Schema {
    pub(crate) graph: Arc<Graph>,
    pub(crate) report: Arc<Report>,
    pub(crate) settings: Settings,
    /// Never empty.
    pub(crate) entries: Vec<Entry>,
    /// For each root of the graph, its context.
    pub(crate) contexts: Vec<Option<Entry>>,
}

/// A subschema that whole documents are checked against.
#[derive(Clone)]
pub(crate) struct Entry {
    /// What it is called in every version: its module, and its place if it is a definition.
    pub name: String,
    pub root: usize,
    pub node: NodeId,
    judge: Arc<OnceLock<Result<Judge, String>>>,
}

impl Entry {
    fn new(name: String, root: usize, node: NodeId) -> Self {
        Self {
            name,
            root,
            node,
            judge: Arc::default(),
        }
    }
}

impl Schema {
    /// Reads a schema file and its rules file. If a `schemabind.toml` in a folder above lists the
    /// file, its settings apply.
    ///
    /// # Errors
    ///
    /// The schema, a file that it refers to, or the settings cannot be read or are malformed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if let Some((project, root)) = listing(path)? {
            let mut schema = Self::load(&project.settings, &Disk)?;
            schema.entries.retain(|entry| entry.root == root);
            return schema.inhabited();
        }
        Self::load(&Settings::of_schema(path), &Disk)
    }

    /// Reads a schema that refers to no file.
    ///
    /// # Errors
    ///
    /// The schema is malformed.
    pub fn from_value(schema: &Value) -> Result<Self, Error> {
        Self::in_memory(schema, None)
    }

    /// Reads another schema that refers to no file, checking formats if and only if this one does.
    pub(crate) fn alike(&self, schema: &Value) -> Result<Self, Error> {
        let asserts = self.graph.nodes.iter().any(|node| node.format.is_some());
        Self::in_memory(
            schema,
            Some(if asserts {
                Formats::Assert
            } else {
                Formats::Annotate
            }),
        )
    }

    fn in_memory(schema: &Value, formats: Option<Formats>) -> Result<Self, Error> {
        const NAME: &str = "schema.json";
        let settings = Settings {
            formats,
            ..Settings::of_schema(NAME)
        };
        Self::load(&settings, &[(NAME, &*format!("{schema:#}"))])
    }

    /// Reads all the schemas of `settings`.
    ///
    /// # Errors
    ///
    /// One of them, or a file that it refers to, cannot be read or is malformed.
    pub fn load(settings: &Settings, files: &dyn Files) -> Result<Self, Error> {
        let mut report = Report::default();
        let Some(graph) = on_large_stack(|| resolve(&settings.input(), files, &mut report)) else {
            return Err(Error(Box::new(report)));
        };
        let mut entries = Vec::new();
        for (root, (found, named)) in graph.roots.iter().zip(&settings.schemas).enumerate() {
            let nodes = found.node.as_ref().map(std::slice::from_ref);
            entries.extend(nodes.unwrap_or(&found.definitions).iter().map(|&node| {
                let name = format!("{}{}", named.module, graph[node].place.pointer);
                Entry::new(name, root, node)
            }));
        }
        let context =
            |(root, found): (_, &Root)| Some(Entry::new(String::new(), root, found.context?));
        let schema = Self {
            contexts: graph.roots.iter().enumerate().map(context).collect(),
            graph: Arc::new(graph),
            report: Arc::new(report),
            settings: settings.clone(),
            entries,
        };
        schema.inhabited()
    }

    /// The subschema at a JSON Pointer, such as `/$defs/item`, for documents of that part alone.
    ///
    /// # Errors
    ///
    /// There is no subschema at that place.
    pub fn at(&self, pointer: &str) -> Result<Self, Error> {
        let entry = self.entry();
        let pointer = pointer.trim_start_matches('#');
        let document = self.root(entry).document;
        let found = self.graph.ids().find(|id| {
            let place = &self.graph[*id].place;
            place.document == document && place.pointer == pointer
        });
        let file = &self.graph.documents[document.0];
        let node =
            found.ok_or_else(|| Error::new(format!("{file} has no subschema at `#{pointer}`")))?;
        Ok(Self {
            entries: vec![Entry::new(pointer.to_owned(), entry.root, node)],
            ..self.clone()
        })
    }

    fn inhabited(self) -> Result<Self, Error> {
        if self.entries.is_empty() {
            Err(Error::new("there is no schema in these files".to_owned()))
        } else {
            Ok(self)
        }
    }

    pub(crate) fn entry(&self) -> &Entry {
        &self.entries[0]
    }

    pub(crate) fn root(&self, entry: &Entry) -> &Root {
        &self.graph.roots[entry.root]
    }

    /// The independent validator of an entry, or why there is none.
    pub(crate) fn judge<'e>(&self, entry: &'e Entry) -> Result<&'e Judge, &'e String> {
        let build = || Judge::new(&self.graph, entry.node, &self.settings);
        entry.judge.get_or_init(build).as_ref()
    }

    /// Whether the judge, if it can read the schema, calls `document` what we do.
    pub(crate) fn confirms(&self, entry: &Entry, document: &Value, valid: bool) -> bool {
        let judge = self.judge(entry).ok();
        judge.is_none_or(|judge| judge.accepts(document) == valid)
    }
}

/// The project that lists the schema at `path`, and its position there.
fn listing(path: &Path) -> Result<Option<(Project, usize)>, Error> {
    let Ok(path) = path.canonicalize() else {
        return Ok(None);
    };
    let mut files = path.ancestors().map(|folder| folder.join(SETTINGS_FILE));
    let Some(file) = files.find(|file| file.is_file()) else {
        return Ok(None);
    };
    let mut report = Report::default();
    let project = Project::load(&file, &Disk, &mut report).ok_or_else(|| Error(report.into()))?;
    let is_it = |schema: &SchemaSettings| schema.path.canonicalize().is_ok_and(|it| it == path);
    let position = project.settings.schemas.iter().position(is_it);
    Ok(position.map(|position| (project, position)))
}
