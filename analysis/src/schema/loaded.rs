//! Reads the graph as the test kit needs it.

use foldhash::HashMap;
use schemabind_codegen::{Error, Generator};
use schemabind_model::graph::{Direction, Graph, Node, Root};
use schemabind_model::input::Input;
use schemabind_model::load::Files;
use schemabind_model::report::Report;
use schemabind_model::resolve::resolve;

use super::Module;
use crate::on_large_stack;

pub struct Loaded {
    pub graph: Graph,
    pub report: Report,
    pub input: Input,
    /// For a root with operations and a direction, the root that is its copy for that direction.
    copies: HashMap<(usize, Direction), usize>,
}

impl Loaded {
    pub fn new(generator: &Generator, files: &dyn Files) -> Result<Self, Error> {
        let mut input = generator.input();
        input.all_parameters = true;
        // The contract is the schema as it is written, however much its types tolerate.
        for schema in &mut input.schemas {
            schema.reading.tolerant = false;
        }
        let loaded = Self::read(generator, input, files)?;
        let is_one_way = |node: &Node| node.annotations.read_only || node.annotations.write_only;
        if loaded.graph.nodes.iter().any(is_one_way) {
            loaded.with_copies(generator, files)
        } else {
            Ok(loaded)
        }
    }

    /// A required `readOnly` property is required in responses alone. So a description with such
    /// properties is read twice more, and each message comes from the copy for its direction.
    fn with_copies(self, generator: &Generator, files: &dyn Files) -> Result<Self, Error> {
        let mut input = self.input.clone();
        // The position of each copy among the schemas, that of its original, and its direction.
        let mut origins = Vec::new();
        for (original, schema) in self.input.schemas.iter().enumerate() {
            let mut roots = self.graph.roots.iter().filter(|it| it.schema == original);
            if schema.reading.direction.is_none() && roots.any(|it| !it.operations.is_empty()) {
                for direction in [Direction::Request, Direction::Response] {
                    let mut copy = schema.clone();
                    copy.reading.direction = Some(direction);
                    origins.push((input.schemas.len(), original, direction));
                    input.schemas.push(copy);
                }
            }
        }
        if origins.is_empty() {
            return Ok(self);
        }
        let mut loaded = Self::read(generator, input, files)?;
        let roots = &loaded.graph.roots;
        let roots_of = |schema| (0..roots.len()).filter(move |at| roots[*at].schema == schema);
        for (copy, original, direction) in origins {
            for (original, copy) in roots_of(original).zip(roots_of(copy)) {
                loaded.copies.insert((original, direction), copy);
            }
        }
        Ok(loaded)
    }

    /// A module for each root that is no copy.
    pub fn modules(&self, generator: &Generator) -> Vec<Module> {
        let names: Vec<_> = generator.modules().map(|(name, _)| name).collect();
        // The copies come after the schemas of the settings, and so have no name.
        let named = |(at, root): (usize, &Root)| Some((at, *names.get(root.schema)?));
        let roots: Vec<_> = self
            .graph
            .roots
            .iter()
            .enumerate()
            .filter_map(named)
            .collect();
        let module = |&(at, name): &(usize, &str)| {
            let for_direction = |direction| *self.copies.get(&(at, direction)).unwrap_or(&at);
            Module::new(&self.graph, at, name, roots.len() == 1, for_direction)
        };
        roots.iter().map(module).collect()
    }

    pub fn read(generator: &Generator, input: Input, files: &dyn Files) -> Result<Self, Error> {
        let mut report = generator.report();
        match on_large_stack(|| resolve(&input, files, &mut report)) {
            Some(graph) => Ok(Self {
                graph,
                report,
                input,
                copies: HashMap::default(),
            }),
            None => Err(report.into()),
        }
    }
}
