//! Reads the graph as the test kit needs it.

use foldhash::HashMap;
use schemabind_codegen::{Error, Generator};
use schemabind_model::graph::{Direction, Graph, Node};
use schemabind_model::input::Input;
use schemabind_model::load::Files;
use schemabind_model::report::Report;
use schemabind_model::resolve::resolve;

use crate::on_large_stack;

pub struct Loaded {
    pub graph: Graph,
    pub report: Report,
    pub input: Input,
    /// For a root with operations and a direction, the root that is its copy for that direction.
    pub copies: HashMap<(usize, Direction), usize>,
}

impl Loaded {
    pub fn new(generator: &Generator, files: &dyn Files) -> Result<Self, Error> {
        let mut input = generator.input();
        input.all_parameters = true;
        // The contract is the schema as it is written, however much its types tolerate.
        for schema in &mut input.schemas {
            schema.reading.tolerant = false;
        }
        let mut loaded = Self::read(generator, input.clone(), files)?;
        let is_one_way = |node: &Node| node.annotations.read_only || node.annotations.write_only;
        if !loaded.graph.nodes.iter().any(is_one_way) {
            return Ok(loaded);
        }

        // A required `readOnly` property is required in responses alone. So a description with
        // such properties is read twice more, and each message comes from the copy for its direction.
        let mut origins = Vec::new();
        for (at, schema) in loaded.input.schemas.iter().enumerate() {
            let mut roots = loaded.graph.roots.iter();
            if schema.reading.direction.is_none()
                && roots.any(|it| it.schema == at && !it.operations.is_empty())
            {
                for direction in [Direction::Request, Direction::Response] {
                    let mut copy = schema.clone();
                    copy.reading.direction = Some(direction);
                    origins.push((input.schemas.len(), at, direction));
                    input.schemas.push(copy);
                }
            }
        }
        if !origins.is_empty() {
            loaded = Self::read(generator, input, files)?;
        }
        let roots = &loaded.graph.roots;
        let roots_of = |schema| (0..roots.len()).filter(move |at| roots[*at].schema == schema);
        for (copy, original, direction) in origins {
            let pairs = roots_of(original).zip(roots_of(copy));
            loaded
                .copies
                .extend(pairs.map(|(original, copy)| ((original, direction), copy)));
        }
        Ok(loaded)
    }

    fn read(generator: &Generator, input: Input, files: &dyn Files) -> Result<Self, Error> {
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
