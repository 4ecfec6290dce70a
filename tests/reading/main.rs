//! How files become the graph: references, settings, older idioms and OpenAPI.
//!
//! Verdicts come from the interpreter, which runs the same checks as generated code.

mod discriminators;
mod idioms;
mod modules;
mod openapi;
mod operations;
mod settings;

use schemabind_analysis::interpreter::Interpreter;
use schemabind_model::graph::{Graph, NodeId};
use schemabind_model::input::{Input, SchemaFile};
use schemabind_model::load::Files;
use schemabind_model::report::Report;
use schemabind_model::resolve::resolve;

/// The outcome of reading some schemas.
struct Read {
    graph: Option<Graph>,
    /// The errors and warnings, as shown.
    said: String,
}

fn schema(path: &str) -> SchemaFile {
    SchemaFile {
        path: path.into(),
        ..SchemaFile::default()
    }
}

fn read(schemas: impl Into<Vec<SchemaFile>>, files: &dyn Files) -> Read {
    let input = Input {
        schemas: schemas.into(),
        ..Input::default()
    };
    let mut report = Report::default();
    let graph = resolve(&input, files, &mut report);
    Read {
        graph,
        said: report.render(false),
    }
}

/// Reads one YAML file, which may as well be JSON.
fn read_one(text: &str) -> Read {
    read([schema("doc.yaml")], &[("doc.yaml", text)])
}

/// A description with `schemas`, the inside of a YAML flow mapping, as its components.
fn description(version: &str, schemas: &str) -> String {
    let schemas = schemas.replace('@', "#/components/schemas/");
    format!("{{openapi: '{version}', info: {{}}, components: {{schemas: {{{schemas}}}}}}}")
}

impl Read {
    #[track_caller]
    fn graph(&self) -> &Graph {
        self.graph
            .as_ref()
            .unwrap_or_else(|| panic!("{}", self.said))
    }

    fn name(&self, id: NodeId) -> String {
        let node = &self.graph()[id];
        let key = || node.place.key().unwrap_or_default().into_owned();
        node.annotations.name.clone().unwrap_or_else(key)
    }

    /// The names of the first root's definitions.
    fn names(&self) -> Vec<String> {
        let definitions = self.graph().roots[0].definitions.iter();
        definitions.map(|id| self.name(*id)).collect()
    }

    #[track_caller]
    fn definition(&self, name: &str) -> NodeId {
        let position = self.names().iter().position(|known| known == name);
        let position = position.unwrap_or_else(|| panic!("no {name} in {:?}", self.names()));
        self.graph().roots[0].definitions[position]
    }

    #[track_caller]
    fn root(&self, position: usize) -> NodeId {
        self.graph().roots[position].node.unwrap()
    }

    #[track_caller]
    fn judges(&self, node: NodeId, valid: &[&str], invalid: &[&str]) {
        let interpreter = Interpreter::new(self.graph(), &[node]).unwrap();
        for document in valid {
            let verdict = interpreter.check_json(node, document.as_bytes());
            assert!(verdict.is_ok(), "{document}: {}", verdict.unwrap_err());
        }
        for document in invalid {
            assert!(
                interpreter.check_json(node, document.as_bytes()).is_err(),
                "accepted {document}"
            );
        }
    }

    /// The same for the definition `name`.
    #[track_caller]
    fn defines(&self, name: &str, valid: &[&str], invalid: &[&str]) {
        self.judges(self.definition(name), valid, invalid);
    }

    #[track_caller]
    fn says(&self, text: &str) {
        assert!(self.said.contains(text), "no `{text}` in:\n{}", self.said);
    }

    #[track_caller]
    fn fails_with(&self, text: &str) {
        self.says(text);
        assert!(self.graph.is_none(), "only a warning:\n{}", self.said);
    }
}
