//! Judges the examples that a schema gives for itself and for its parts.

use std::path::PathBuf;

use foldhash::HashSet;
use schemabind::Violation;
use schemabind_core::position::Lines;
use schemabind_model::report::Span;

use super::Interpreter;
use crate::document::as_document;
use crate::{Schema, on_large_stack};

/// The verdicts on a schema's examples.
#[derive(Default)]
pub struct Examples {
    /// How many there are.
    pub count: usize,
    /// Those that their own subschemas refuse, in the order of their files.
    pub refused: Vec<RefusedExample>,
}

/// An example that its own subschema refuses.
pub struct RefusedExample {
    /// Where it was written.
    pub span: Span,
    /// The file of that place.
    pub file: PathBuf,
    /// What is wrong with it. The positions are in that file.
    pub violations: Vec<Violation>,
}

impl Examples {
    /// Judges every example in `schema`.
    ///
    /// # Errors
    ///
    /// The schema is past a limit.
    pub fn of(schema: &Schema) -> Result<Self, String> {
        on_large_stack(|| {
            let graph = &*schema.graph;
            let nodes = Vec::from_iter(graph.ids().filter(|id| !graph[*id].examples.is_empty()));
            if nodes.is_empty() {
                return Ok(Self::default());
            }
            let interpreter = Interpreter::new(graph, &nodes)?;
            let examples = nodes
                .iter()
                .flat_map(|id| graph[*id].examples.iter().map(move |it| (*id, it)));
            // A subschema has several nodes if it is read in several ways. The first is the plainest.
            let mut seen = HashSet::default();
            let mut examples = Vec::from_iter(examples.filter(|(_, it)| seen.insert(it.span)));
            examples.sort_by_key(|(_, example)| example.span);
            let mut lines = foldhash::HashMap::default();
            let mut refused = Vec::new();
            for (id, example) in &examples {
                let Err(error) = interpreter.check_value(*id, &as_document(&example.to_value()))
                else {
                    continue;
                };
                let source = schema.report.source(example.span.source);
                let lines = lines
                    .entry(example.span.source)
                    .or_insert_with(|| Lines::new(&source.text, 1));
                let mut violations = error.into_violations();
                for violation in &mut violations {
                    // An overlay may have put a part of the example there.
                    let part = example
                        .at(&violation.pointer)
                        .filter(|it| it.span.source == example.span.source);
                    violation.position = Some(lines.at(part.unwrap_or(example).span.start));
                }
                refused.push(RefusedExample {
                    span: example.span,
                    file: source.label.clone().into(),
                    violations,
                });
            }
            Ok(Self {
                count: examples.len(),
                refused,
            })
        })
    }
}
