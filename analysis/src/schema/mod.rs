//! A loaded schema, with all that it refers to and its rules.

mod lines;
mod loaded;
mod module;
mod open;

use std::sync::{Arc, OnceLock};

use schemabind::Value;
use schemabind::documents::YamlVersion;
use schemabind_codegen::{Error, Formats, Generator};
use schemabind_model::graph::{Graph, NodeId, Root};
use schemabind_model::input::{Defaults, Input, Reading};
use schemabind_model::load::Files;
use schemabind_model::report::{Diagnostic, Report, Span};
use serde::Serialize;

use self::lines::Lines;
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
    /// The graph for interpreters, from [`with_numbered_rules`].
    numbered: Arc<OnceLock<Graph>>,
    pub(crate) report: Arc<Report>,
    pub(crate) generator: Generator,
    /// What the graph was read with.
    input: Input,
    /// The start of the first schema file, for findings that have no better place.
    pub(crate) start: Span,
    /// Never empty.
    pub(crate) modules: Vec<Module>,
    /// Whether any node has a rule.
    pub(crate) has_rules: bool,
    /// Whether checks see defaults in place of missing properties, as in a Kubernetes resource.
    pub(crate) fills_defaults: bool,
    lines: Arc<Lines>,
}

impl Schema {
    /// Reads a schema that refers to no file, from a value of `serde_json` or of `schemabind`.
    ///
    /// # Errors
    ///
    /// The schema is malformed.
    pub fn from_value(schema: &impl Serialize) -> Result<Self, Error> {
        Self::in_memory(schema, None)
    }

    /// Reads another schema that refers to no file, checking formats if and only if this one does.
    #[doc(hidden)]
    pub fn with_same_formats(&self, schema: &impl Serialize) -> Result<Self, Error> {
        let asserts = self.graph.nodes.iter().any(|node| node.format.is_some());
        let formats = if asserts {
            Formats::Assert
        } else {
            Formats::Annotate
        };
        Self::in_memory(schema, Some(formats))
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
        Self::of(Loaded::new(generator, files)?, generator)
    }

    /// The same, without the parts of operations that get no types. A fault in those stops no generator.
    pub(crate) fn as_generated(generator: &Generator, files: &dyn Files) -> Result<Self, Error> {
        Self::of(
            Loaded::read(generator, generator.input(), files)?,
            generator,
        )
    }

    fn of(loaded: Loaded, generator: &Generator) -> Result<Self, Error> {
        let modules = loaded.modules(generator);
        let Loaded {
            graph,
            report,
            input,
            ..
        } = loaded;
        let first = graph.roots.iter().find_map(|root| {
            let node = root.entries().next().map(|id| graph[id].source.span);
            node.or(root.operations.first().map(|it| it.origin.span))
        });
        let first =
            first.ok_or_else(|| Diagnostic::error(None, "there is no schema in these files"))?;
        Ok(Self {
            start: first.source.span(0..0),
            has_rules: graph.nodes.iter().any(|node| !node.rules.is_empty()),
            fills_defaults: graph
                .nodes
                .iter()
                .any(|node| !node.filled_defaults.is_empty()),
            lines: Arc::default(),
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
            let node = node.or_else(|| module.definition_at(pointer))?;
            Some(module.narrowed(&self.graph, node))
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

    /// The subschema `node` of `module`, in a graph of its own. Questions about it then cost nothing for the rest.
    pub(crate) fn narrowed(&self, module: &Module, node: NodeId) -> Self {
        let graph = self.graph.narrowed(&self.graph.roots[module.root], node);
        Self {
            modules: vec![Module::new(&graph, 0, &module.name, true, |_| 0)],
            graph: Arc::new(graph),
            numbered: Arc::default(),
            report: self.report.clone(),
            generator: self.generator.clone(),
            input: self.input.clone(),
            lines: self.lines.clone(),
            ..*self
        }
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

    /// The line on which `span` starts, from 1.
    pub(crate) fn line(&self, span: Span) -> usize {
        self.lines.of(&self.report, span)
    }

    /// The entry of its own documents, if it [has any](Self::has_root).
    pub(crate) fn root_entry(&self) -> Option<&Entry> {
        self.entry().filter(|_| self.has_root())
    }

    /// The first entry, which is a definition if there is no root.
    pub(crate) fn entry(&self) -> Option<&Entry> {
        self.modules[0].entries().next()
    }

    /// The schema of the context in which the documents of an entry are checked.
    pub(crate) fn context(&self, entry: &Entry) -> Option<&Entry> {
        let module = self.modules.iter().find(|it| it.root == entry.root)?;
        module.context.as_ref()
    }

    /// The version in which its documents are read, if they are YAML.
    #[doc(hidden)]
    pub fn yaml_version(&self) -> YamlVersion {
        let first = self
            .modules
            .first()
            .map(|module| &self.graph.roots[module.root]);
        first.map(|root| root.yaml()).unwrap_or_default()
    }

    pub(crate) fn root(&self, entry: &Entry) -> &Root {
        &self.graph.roots[entry.root]
    }

    /// The settings under which a root was read.
    pub(crate) fn reading(&self, root: &Root) -> &Reading {
        &self.input.schemas[root.schema].reading
    }

    /// The independent validator of an entry, or why there is none.
    pub(crate) fn judge<'e>(&self, entry: &'e Entry) -> Result<&'e Judge, &'e String> {
        let build = || {
            let reading = self.reading(self.root(entry));
            // A pass changes what the text means, and a warning may tell of a lenient reading of it.
            let is_literal = reading.implied_types != Some(true)
                && reading.direction.is_none()
                && reading.defaults == Defaults::Keep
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

    /// Whether the judge, if it has a verdict on `document`, has the verdict `valid`.
    pub(crate) fn judge_agrees(&self, entry: &Entry, document: &Value, valid: bool) -> bool {
        let judge = self.judge(entry).ok();
        let verdict = judge.and_then(|judge| judge.accepts(document));
        verdict.is_none_or(|verdict| verdict == valid)
    }
}
