//! A loaded schema, with all that it refers to and its rules.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use schemabind_codegen::internal::SETTINGS_FILE;
use schemabind_codegen::{Error, Formats, Generator};
use schemabind_model::graph::{Graph, NodeId, Root};
use schemabind_model::load::{Disk, Files};
use schemabind_model::report::{Diagnostic, Report};
use schemabind_model::resolve::resolve;
use serde_json::Value;

use crate::judge::Judge;
use crate::on_large_stack;

/// A schema with its rules, or all the schemas of a project.
///
/// A [`Comparison`](crate::Comparison) covers all of them; everything else uses the first.
#[derive(Clone)]
pub struct Schema {
    pub(crate) graph: Arc<Graph>,
    pub(crate) report: Arc<Report>,
    pub(crate) generator: Generator,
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
            let mut schema = Self::load(&project, &Disk)?;
            schema.entries.retain(|entry| entry.root == root);
            return schema.inhabited();
        }
        Self::load(&Generator::for_schema(path), &Disk)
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
        let mut generator = Generator::for_schema(NAME);
        if let Some(formats) = formats {
            generator = generator.formats(formats);
        }
        Self::load(&generator, &[(NAME, &*format!("{schema:#}"))])
    }

    /// Reads all the schemas of `generator`.
    ///
    /// # Errors
    ///
    /// One of them, or a file that it refers to, cannot be read or is malformed.
    pub fn load(generator: &Generator, files: &dyn Files) -> Result<Self, Error> {
        let mut report = generator.report();
        let Some(graph) = on_large_stack(|| resolve(&generator.input(), files, &mut report)) else {
            return Err(report.into());
        };
        let mut entries = Vec::new();
        for (root, (found, (module, _))) in graph.roots.iter().zip(generator.modules()).enumerate()
        {
            let nodes = found.node.as_ref().map(std::slice::from_ref);
            entries.extend(nodes.unwrap_or(&found.definitions).iter().map(|&node| {
                let name = format!("{module}{}", graph[node].place.pointer);
                Entry::new(name, root, node)
            }));
        }
        let context =
            |(root, found): (_, &Root)| Some(Entry::new(String::new(), root, found.context?));
        let schema = Self {
            contexts: graph.roots.iter().enumerate().map(context).collect(),
            graph: Arc::new(graph),
            report: Arc::new(report),
            generator: generator.clone(),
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
        let node = found.ok_or_else(|| {
            Diagnostic::error(None, format!("{file} has no subschema at `#{pointer}`"))
        })?;
        Ok(Self {
            entries: vec![Entry::new(pointer.to_owned(), entry.root, node)],
            ..self.clone()
        })
    }

    fn inhabited(self) -> Result<Self, Error> {
        if self.entries.is_empty() {
            Err(Diagnostic::error(None, "there is no schema in these files").into())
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
        let build = || Judge::new(&self.graph, entry.node, self.generator.input().formats);
        entry.judge.get_or_init(build).as_ref()
    }

    /// Whether the judge, if it can read the schema, calls `document` what we do.
    pub(crate) fn confirms(&self, entry: &Entry, document: &Value, valid: bool) -> bool {
        let judge = self.judge(entry).ok();
        judge.is_none_or(|judge| judge.accepts(document) == valid)
    }
}

/// The project that lists the schema at `path`, and its position there.
fn listing(path: &Path) -> Result<Option<(Generator, usize)>, Error> {
    let Ok(path) = path.canonicalize() else {
        return Ok(None);
    };
    let mut files = path.ancestors().map(|folder| folder.join(SETTINGS_FILE));
    let Some(file) = files.find(|file| file.is_file()) else {
        return Ok(None);
    };
    let project = Generator::for_project(file)?;
    let is_it = |(_, listed): (_, &Path)| listed.canonicalize().is_ok_and(|it| it == path);
    let position = project.modules().position(is_it);
    Ok(position.map(|position| (project, position)))
}
