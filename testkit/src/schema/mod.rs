//! A loaded schema, with all that it refers to and its rules.

mod loaded;
mod module;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use schemabind::Value;
use schemabind_codegen::{Error, Formats, Generator};
use schemabind_model::graph::{Graph, Root};
use schemabind_model::input::Input;
use schemabind_model::load::{Disk, Files};
use schemabind_model::report::{Diagnostic, Report, Span};
use serde::Serialize;

use self::loaded::Loaded;
pub(crate) use self::module::{Entry, Module};
use crate::interpreter::Interpreter;
use crate::judge::Judge;
use crate::rules::with_numbered_rules;

/// A schema with its rules, or all the schemas of a project.
///
/// A [`Comparison`](crate::Comparison) covers all of them; everything else uses the first.
#[derive(Clone)]
pub struct Schema {
    pub(crate) graph: Arc<Graph>,
    /// The graph for interpreters.
    numbered: Arc<OnceLock<Graph>>,
    pub(crate) report: Arc<Report>,
    pub(crate) generator: Generator,
    /// What the graph was read with.
    input: Input,
    /// The start of the first schema file, for findings that have no better place.
    pub(crate) start: Span,
    /// Never empty.
    pub(crate) modules: Vec<Module>,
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
        let project = Generator::settings_above(path).map(Generator::for_project);
        if let Some(project) = project.transpose()?
            && let Some(&(name, listed, _)) = project.listings(path).first()
        {
            let mut schema = Self::load(&project, &Disk)?;
            let is_it = |module: &Module| {
                let root = &schema.graph.roots[module.root];
                let source = root
                    .entries()
                    .next()
                    .map(|id| schema.graph[id].source.span.source);
                let file = source.and_then(|id| schema.report.source(id).path.as_deref());
                // Only a folder needs the file to tell its modules apart.
                module.name == name
                    && (listed.is_file() || file.is_some_and(|it| is_same_file(it, path)))
            };
            let modules: Vec<_> = schema
                .modules
                .iter()
                .filter(|it| is_it(it))
                .cloned()
                .collect();
            if !modules.is_empty() {
                schema.modules = modules;
                return Ok(schema);
            }
        }
        Self::load(&Generator::for_schema(path), &Disk)
    }

    /// Reads a schema that refers to no file, from a value of `serde_json` or of `schemabind`.
    ///
    /// # Errors
    ///
    /// The schema is malformed.
    pub fn from_value(schema: &impl Serialize) -> Result<Self, Error> {
        Self::in_memory(schema, None)
    }

    /// Reads another schema that refers to no file, checking formats if and only if this one does.
    pub(crate) fn alike(&self, schema: &impl Serialize) -> Result<Self, Error> {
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

    fn in_memory(schema: &impl Serialize, formats: Option<Formats>) -> Result<Self, Error> {
        const NAME: &str = "schema.json";
        let mut generator = Generator::for_schema(NAME);
        if let Some(formats) = formats {
            generator = generator.formats(formats);
        }
        let text = serde_json::to_string_pretty(schema)
            .map_err(|error| Diagnostic::error(None, format!("the schema is not JSON: {error}")))?;
        Self::load(&generator, &[(NAME, &*text)])
    }

    /// Reads all the schemas of `generator`.
    ///
    /// # Errors
    ///
    /// One of them, or a file that it refers to, cannot be read or is malformed.
    pub fn load(generator: &Generator, files: &dyn Files) -> Result<Self, Error> {
        let Loaded {
            graph,
            report,
            input,
            copies,
        } = Loaded::new(generator, files)?;
        let names: Vec<_> = generator.modules().map(|(name, _)| name).collect();
        let own: Vec<_> = (0..graph.roots.len())
            .filter(|at| graph.roots[*at].schema < names.len())
            .collect();
        let module = |&at: &usize| {
            let travelling = |direction| copies.get(&(at, direction)).copied().unwrap_or(at);
            Module::new(
                &graph,
                at,
                names[graph.roots[at].schema],
                own.len() == 1,
                travelling,
            )
        };
        let modules: Vec<_> = own.iter().map(module).collect();
        let first = graph.roots.iter().find_map(|root| {
            let node = root.entries().next().map(|id| graph[id].source.span);
            node.or(root.operations.first().map(|operation| operation.span))
        });
        let first =
            first.ok_or_else(|| Diagnostic::error(None, "there is no schema in these files"))?;
        Ok(Self {
            start: first.source.span(0..0),
            graph: Arc::new(graph),
            numbered: Arc::default(),
            report: Arc::new(report),
            generator: generator.clone(),
            input,
            modules,
        })
    }

    /// The subschema at a JSON Pointer, such as `/$defs/item`, for documents of that part alone.
    ///
    /// # Errors
    ///
    /// There is no subschema at that place.
    pub fn at(&self, pointer: &str) -> Result<Self, Error> {
        let pointer = pointer.trim_start_matches('#');
        let document = |module: &Module| self.graph.roots[module.root].document;
        let found = self.modules.iter().find_map(|module| {
            let node = self.graph.ids().find(|id| {
                let place = &self.graph[*id].place;
                place.document == document(module) && place.pointer == pointer
            });
            Some(module.narrowed(&self.graph, node?))
        });
        let file = &self.graph.documents[document(&self.modules[0]).0];
        let module = found.ok_or_else(|| {
            Diagnostic::error(None, format!("{file} has no subschema at `#{pointer}`"))
        })?;
        Ok(Self {
            modules: vec![module],
            ..self.clone()
        })
    }

    /// Whether it describes documents of its own. A file of definitions does not, and neither does
    /// an API description: [`Self::at`] chooses one of their schemas.
    pub fn has_root(&self) -> bool {
        self.modules[0]
            .compared
            .first()
            .is_some_and(String::is_empty)
    }

    /// The warnings about its files.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Whether it comes from one entry of the settings, or from no settings file.
    pub(crate) fn is_lone(&self) -> bool {
        self.modules
            .iter()
            .all(|it| it.name == self.modules[0].name)
    }

    /// The entry for everything but comparisons.
    pub(crate) fn entry(&self) -> Option<&Entry> {
        self.modules[0].entries().next()
    }

    /// The schema of the context in which the documents of an entry are checked.
    pub(crate) fn context(&self, entry: &Entry) -> Option<&Entry> {
        let module = self.modules.iter().find(|it| it.root == entry.root)?;
        module.context.as_ref()
    }

    pub(crate) fn root(&self, entry: &Entry) -> &Root {
        &self.graph.roots[entry.root]
    }

    /// The independent validator of an entry, or why there is none.
    pub(crate) fn judge<'e>(&self, entry: &'e Entry) -> Result<&'e Judge, &'e String> {
        let build = || {
            let reading = &self.input.schemas[self.root(entry).schema].reading;
            // A pass changes what the text means, and a warning may tell of a lenient reading of it.
            let is_literal = reading.implied_types != Some(true)
                && reading.direction.is_none()
                && self.report.diagnostics().is_empty();
            Judge::new(&self.graph, entry.node, is_literal.then_some(reading))
        };
        entry.validators.judge.get_or_init(build).as_ref()
    }

    /// The interpreter of an entry. Its violations name rules as [`with_numbered_rules`] does.
    pub(crate) fn interpreter<'e>(&self, entry: &'e Entry) -> Result<&'e Interpreter, &'e String> {
        let numbered = || {
            self.numbered
                .get_or_init(|| with_numbered_rules(&self.graph))
        };
        let build = || Interpreter::new(numbered(), &[entry.node]);
        entry.validators.interpreter.get_or_init(build).as_ref()
    }

    /// Whether the judge, if it has a verdict, calls `document` what we do.
    pub(crate) fn confirms(&self, entry: &Entry, document: &Value, valid: bool) -> bool {
        let judge = self.judge(entry).ok();
        let verdict = judge.and_then(|judge| judge.accepts(document));
        verdict.is_none_or(|verdict| verdict == valid)
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().ok() == other.canonicalize().ok()
}
