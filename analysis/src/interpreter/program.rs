//! The checks of a graph as closures, and the queue that makes them.

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use schemabind::private::{At, Evaluated, MarkEvaluated, Node, Word};
use schemabind_model::checks::{Extras, Marker, Planner};
use schemabind_model::facts::Facts;
use schemabind_model::graph::{Graph, Kinds, NodeId};

/// A step, ready to run. It finds the checks of its subschemas in the program.
pub(super) type RunStep = Box<dyn Fn(&Program, Node) -> bool + Send + Sync>;

/// A mark, ready to run.
pub(super) type RunMark = Box<dyn Fn(&Program, Node, &mut Evaluated) + Send + Sync>;

/// What generated code has as functions.
pub(super) struct Program {
    /// By node. One that checks nothing, or that nothing reaches, has none.
    checks: Vec<Option<RunStep>>,
    markers: HashMap<(NodeId, Kinds), Vec<RunMark>>,
}

impl Program {
    /// The check of a node that [`Compiler::subschema`] has given.
    pub fn check(&self, id: NodeId) -> impl Fn(Node) -> bool {
        move |node| {
            #[cfg(test)]
            super::growth_tests::CHECKS_RUN.with(|count| count.set(count.get() + 1));
            self.checks[id.0]
                .as_ref()
                .is_none_or(|check| check(self, node))
        }
    }

    pub fn checks(&self, ids: &[NodeId]) -> Vec<impl Fn(Node) -> bool> {
        ids.iter().map(|id| self.check(*id)).collect()
    }

    /// A marker that [`Compiler::marker`] has given.
    pub fn marker(&self, marker: Marker, kind: Kinds) -> BoundMarker<'_> {
        BoundMarker {
            program: self,
            marker,
            kind,
        }
    }
}

/// A marker with the program that it runs in.
#[derive(Clone, Copy)]
pub(super) struct BoundMarker<'p> {
    program: &'p Program,
    marker: Marker,
    kind: Kinds,
}

impl MarkEvaluated for BoundMarker<'_> {
    fn id(&self) -> usize {
        self.marker.map_or(usize::MAX, |id| id.0)
    }

    fn mark(&self, node: Node, evaluated: &mut Evaluated) {
        let Some(id) = self.marker else {
            return Evaluated::everything(node, evaluated);
        };
        for mark in &self.program.markers[&(id, self.kind)] {
            mark(self.program, node, evaluated);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Function {
    Check(NodeId),
    Marker(NodeId, Kinds),
}

/// Makes the closures that some entry points need.
pub(super) struct Compiler<'g> {
    pub graph: &'g Graph,
    pub planner: Planner<'g>,
    /// The strings that the closures compare by number, in the order of their numbers.
    pub words: IndexSet<String>,
    locations: HashMap<NodeId, At>,
    known: HashSet<Function>,
    pending: Vec<Function>,
}

impl<'g> Compiler<'g> {
    pub fn new(facts: &'g Facts<'g>) -> Self {
        let graph = facts.graph;
        let extras = |id: NodeId| Extras {
            has_rules: !graph[id].rules.is_empty(),
            converts: false,
        };
        Self {
            graph,
            planner: Planner::new(facts, extras),
            words: IndexSet::new(),
            locations: HashMap::default(),
            known: HashSet::default(),
            pending: Vec::new(),
        }
    }

    /// Every function that has been asked for, and those that they call.
    pub fn finish(&mut self) -> Program {
        let mut program = Program {
            checks: self.graph.ids().map(|_| None).collect(),
            markers: HashMap::default(),
        };
        while let Some(function) = self.pending.pop() {
            match function {
                Function::Check(id) => program.checks[id.0] = Some(self.check(id)),
                Function::Marker(id, kind) => {
                    let marks = self.planner.marks(id, kind);
                    let marks = marks.into_iter().map(|mark| self.mark(mark, id, kind));
                    program.markers.insert((id, kind), marks.collect());
                }
            }
        }
        program
    }

    fn check(&mut self, id: NodeId) -> RunStep {
        let steps = self.all(self.planner.steps(id), id);
        if self.planner.usage.is_shared(id) {
            Box::new(move |program, node| node.shared_as(id.0, |node| steps(program, node)))
        } else {
            steps
        }
    }

    /// Asks for the check of a node, and gives the node under which the program has it.
    pub fn subschema(&mut self, id: NodeId) -> NodeId {
        if self.planner.usage.is_trivial(id) {
            return id;
        }
        let target = self.planner.usage.target(id);
        self.ask_for(Function::Check(target));
        target
    }

    pub fn subschemas(&mut self, ids: Vec<NodeId>) -> Vec<NodeId> {
        ids.into_iter().map(|id| self.subschema(id)).collect()
    }

    /// Asks for a marker, and gives it back.
    pub fn marker(&mut self, marker: Marker, kind: Kinds) -> Marker {
        marker.inspect(|id| self.ask_for(Function::Marker(*id, kind)))
    }

    fn ask_for(&mut self, function: Function) {
        if self.known.insert(function) {
            self.pending.push(function);
        }
    }

    /// The number of `text`. Past the limit it is wrong, and the interpreter is not handed out.
    pub fn word(&mut self, text: &str) -> Word {
        let index = self
            .words
            .get_index_of(text)
            .unwrap_or_else(|| self.words.insert_full(text.to_owned()).0);
        (index + 1) as Word
    }

    pub fn words(&mut self, texts: &[&str]) -> Vec<Word> {
        texts.iter().map(|text| self.word(text)).collect()
    }

    pub fn location(&mut self, id: NodeId) -> At {
        self.locations
            .entry(id)
            .or_insert_with(|| self.graph.location(id).leak())
    }
}
