//! The check of each subschema, as a list of steps.
//!
//! The generator prints the steps as Rust, and the interpreter runs them. All that decides which
//! violations a document gets, and in what order, is here or in the runtime, so the two agree.

mod arrays;
mod evaluated;
mod negation;
mod objects;
mod scalars;
mod secrets;
mod step;
mod tags;
mod unions;
mod usage;

pub use secrets::{SecretLink, Secrets};
pub use step::{Bound, Mark, Marker, Members, Size, Step, Test};
pub use usage::Usage;

use crate::facts::Facts;
use crate::graph::{Graph, NodeId};

/// What a node has besides the keywords of JSON Schema.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extras {
    /// It has rules of its own.
    pub has_rules: bool,
    /// Its values are converted to a Rust type of the user's, which may refuse them.
    pub converts: bool,
}

/// Makes the steps of the nodes of one graph.
pub struct Planner<'g> {
    graph: &'g Graph,
    facts: &'g Facts<'g>,
    /// How each node is used.
    pub usage: Usage,
}

impl<'g> Planner<'g> {
    /// A node that `extras` says converts must be opaque to `facts`.
    pub fn new(facts: &'g Facts<'g>, extras: impl Fn(NodeId) -> Extras) -> Self {
        Self {
            graph: facts.graph,
            facts,
            usage: Usage::new(facts, extras),
        }
    }

    /// The steps of a node. Those that look only at the value itself come first, so that a trial
    /// fails before it goes deep.
    pub fn steps(&self, id: NodeId) -> Vec<Step<'g>> {
        let mut steps = self.scalar_steps(id);
        steps.extend(self.array_steps(id));
        let defaults = &self.graph[id].filled_defaults;
        steps.extend((!defaults.is_empty()).then(|| Step::Defaults(defaults.iter().collect())));
        steps.extend(self.object_steps(id));
        steps.extend(
            self.graph[id]
                .ratchets_as_whole
                .then_some(Step::EndsRatchet),
        );
        steps.extend(self.in_place_steps(id));
        steps.extend(self.unevaluated_steps(id));
        let extras = self.usage.extras(id);
        steps.extend(extras.converts.then_some(Step::Convert));
        steps.extend(extras.has_rules.then_some(Step::Rules));
        steps.retain(|step| !step.is_pass());
        steps
    }

    /// The step that checks a value against a subschema.
    fn apply(&self, id: NodeId) -> Step<'g> {
        if self.usage.is_trivial(id) {
            Step::PASS
        } else {
            Step::Apply(self.usage.target(id))
        }
    }

    fn in_place_steps(&self, id: NodeId) -> Vec<Step<'g>> {
        let node = &self.graph[id];
        let mut steps: Vec<_> = node.conjuncts().map(|id| self.apply(id)).collect();
        steps.push(self.union(id, &node.any_of, false));
        steps.push(self.union(id, &node.one_of, true));
        steps.extend(node.not.map(|schema| Step::Not {
            schema,
            what: negation::describe(self.graph, schema),
        }));
        if let Some(condition) = node.condition {
            let arm = |arm: Option<NodeId>| arm.map_or(Step::PASS, |id| self.apply(id));
            steps.push(Test::Fits(condition).choose(arm(node.then), arm(node.otherwise)));
        }
        steps
    }
}

/// The steps for a lower and an upper limit on a size.
fn sizes<'g>(least: (Size, u64), most: (Size, Option<u64>)) -> Vec<Step<'g>> {
    let least = (least.1 > 0).then_some(Step::Size(least.0, least.1));
    least
        .into_iter()
        .chain(most.1.map(|limit| Step::Size(most.0, limit)))
        .collect()
}

fn borrowed(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}
