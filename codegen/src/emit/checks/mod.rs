//! One function for each subschema that checks anything; a small one is written where it is used.

mod arrays;
mod evaluated;
mod objects;
mod scalars;
mod unions;
mod uses;

use std::collections::BTreeMap;

use uses::Uses;

use super::Emitter;
use super::types::plain_type;
use super::values::kinds;
use crate::code::{Code, Condition, braced, code, list};
use crate::names::{Namespace, snake};
use crate::rules::Rules;
use crate::shape::Custom;
use crate::shape::model::Subject;
use crate::words::Words;
use schemabind_model::facts::Facts;
use schemabind_model::graph::{Graph, Kinds, NodeId, PatternId};
use schemabind_model::load::pointer_segments;
use schemabind_model::maps::HashMap;

/// The pointer segments that a function is named after.
const NAMING_SEGMENTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Function {
    Check(NodeId),
    /// Marks the children of a value of one kind that the node evaluates.
    Marker(NodeId, Kinds),
    Pattern(PatternId),
}

pub(super) struct Checks<'a> {
    graph: &'a Graph,
    facts: &'a Facts<'a>,
    words: &'a Words,
    rules: &'a Rules,
    custom: &'a Custom<'a>,
    uses: Uses,
    names: HashMap<Function, Code>,
    namespace: Namespace,
    pending: Vec<Function>,
}

impl<'a> Checks<'a> {
    pub fn new(emitter: &Emitter<'a>, custom: &'a Custom<'a>) -> Self {
        let Emitter {
            facts,
            words,
            rules,
            ..
        } = *emitter;
        let (names, namespace, pending) = Default::default();
        Self {
            graph: facts.graph,
            facts,
            words,
            rules,
            custom,
            uses: Uses::new(facts, rules, &emitter.ruled, custom),
            names,
            namespace,
            pending,
        }
    }

    /// Every function that has been asked for, and those that they call, by name.
    pub fn finish(mut self) -> Vec<Code> {
        let mut done = BTreeMap::new();
        while let Some(function) = self.pending.pop() {
            let name = self.names[&function].clone();
            let code = match function {
                Function::Check(id) => self.check_function(id, &name),
                Function::Marker(id, kind) => self.marker_function(id, kind, &name),
                Function::Pattern(id) => {
                    crate::emit::patterns::function(self.graph[id].plan(), &name)
                }
            };
            done.insert(name, code);
        }
        done.into_values().collect()
    }

    /// A `Check` for a node.
    pub fn check(&mut self, id: NodeId) -> Code {
        if self.uses.is_trivial(id) {
            return code!("anything");
        }
        let target = self.uses.target(id);
        self.name(Function::Check(target), "check", target)
    }

    /// A slice of `Check`s.
    fn checks(&mut self, ids: &[NodeId]) -> Code {
        let checks: Vec<_> = ids.iter().map(|id| self.check(*id)).collect();
        code!("&[{}]", list(&checks))
    }

    /// A `Check` for a subject. `home` is where a wrong kind is reported.
    pub fn subject(&mut self, subject: &Subject, home: Option<NodeId>) -> Code {
        let at = home
            .map(|home| self.graph.location(home))
            .unwrap_or_default();
        let narrows = !self
            .facts
            .possible_in_all(&subject.all)
            .within(subject.kinds);
        if let ([only], [], false) = (&subject.all[..], &subject.any[..], narrows) {
            return self.check(*only);
        }
        let mut terms = Vec::new();
        if narrows {
            terms.push(code!("n.is({}, {})", kinds(subject.kinds), at).into());
        }
        terms.extend(
            subject
                .all
                .iter()
                .filter_map(|id| self.call(*id, &code!("n"))),
        );
        if !subject.any.is_empty() {
            terms.push(code!("n.any_of_with_rules({}, {})", self.checks(&subject.any), at).into());
        }
        code!("|n| {}", Condition::all(terms))
    }

    /// Whether `value` satisfies a node, without a report.
    pub fn fits(&mut self, id: NodeId, value: &Code) -> Condition {
        code!("{}.fits({})", value, self.check(id)).into()
    }

    /// The `Matcher` of a pattern that `user` holds.
    pub fn matcher(&mut self, pattern: PatternId, user: NodeId) -> Code {
        self.name(Function::Pattern(pattern), "pattern", user)
    }

    fn name(&mut self, function: Function, prefix: &str, id: NodeId) -> Code {
        let name = || {
            let place = &self.graph[id].place;
            let segments = pointer_segments(&place.pointer)
                .filter(|segment| !matches!(&**segment, "properties" | "$defs" | "definitions"));
            let mut words: Vec<_> = segments.rev().take(NAMING_SEGMENTS).collect();
            if words.is_empty() {
                words.extend(
                    self.graph.documents[place.document.0]
                        .split('.')
                        .next()
                        .map(Into::into),
                );
            }
            words.push(prefix.into());
            words.reverse();
            self.pending.push(function);
            Code::verbatim(self.namespace.claim(&[snake(&words.join(" "))]))
        };
        self.names.entry(function).or_insert_with(name).clone()
    }

    fn call(&mut self, id: NodeId, value: &Code) -> Option<Condition> {
        (!self.uses.is_trivial(id)).then(|| code!("{}({})", self.check(id), value).into())
    }

    /// The check of `value` against a node; `None` if it always passes.
    fn term(&mut self, id: NodeId, value: &Code) -> Option<Condition> {
        let id = self.uses.target(id);
        if self.uses.is_trivial(id) || !self.uses.is_inlined(id) {
            return self.call(id, value);
        }
        let at = code!("{}", self.graph.location(id));
        if self.graph[id].constrained_kinds().is_empty() {
            return Some(Condition::all(self.scalar_terms(id, value, &at)));
        }
        let mut terms = self.scalar_terms(id, value, &code!("at"));
        terms.extend(self.array_terms(id, value));
        Some(Condition::loose(code!(
            "{{\nlet at = {};\n{}\n}}",
            at,
            Condition::all(terms)
        )))
    }

    /// The same, with `true` for a node that always passes.
    fn expression(&mut self, id: NodeId, value: &Code) -> Condition {
        self.term(id, value).unwrap_or_else(|| code!("true").into())
    }

    fn check_function(&mut self, id: NodeId, name: &Code) -> Code {
        let n = code!("n");
        let mut first = self.scalar_terms(id, &n, &code!("at"));
        first.extend(self.array_terms(id, &n));
        let mut last = Vec::new();
        let loops = [
            self.item_loop(id),
            self.object_terms(id, &mut first, &mut last),
        ];
        last.extend(self.in_place_terms(id));
        last.extend(self.unevaluated_terms(id));
        if let Some(ty) = self.custom.foreign_type(id, self.facts) {
            last.push(code!("n.converts::<{}>(at)", plain_type(&ty)).into());
        }
        if let Some(rules) = self.rules.by_node.get(&id) {
            last.push(code!("n.rules({})", rules.function).into());
        }

        let mut statements = vec![code!("let at = {};", self.graph.location(id))];
        if loops.iter().all(Option::is_none) {
            last.splice(..0, first);
        } else if !first.is_empty() {
            statements.push(code!(
                "if {} {{\nreturn false;\n}}",
                Condition::all(first).negated()
            ));
        }
        statements.extend(loops.into_iter().flatten());
        statements.push(Condition::all(last).into());
        match self.uses.is_shared(id) {
            true => code!(
                "fn {}(n: Node) -> bool {{\nn.shared(|n| {})\n}}",
                name,
                braced(&statements)
            ),
            false => code!("fn {}(n: Node) -> bool {}", name, braced(&statements)),
        }
    }

    fn in_place_terms(&mut self, id: NodeId) -> Vec<Condition> {
        let (node, n) = (&self.graph[id], code!("n"));
        let mut terms: Vec<_> = node
            .conjuncts()
            .filter_map(|id| self.term(id, &n))
            .collect();
        terms.extend(self.union(id, false));
        terms.extend(self.union(id, true));
        if let Some(not) = node.not {
            terms.push(
                code!(
                    "n.not({}, {}, at)",
                    self.check(not),
                    unions::describe(self.graph, not)
                )
                .into(),
            );
        }
        if let Some(condition) = node.condition {
            let [then, otherwise] =
                [node.then, node.otherwise].map(|arm| arm.and_then(|id| self.term(id, &n)));
            let mut holds = || self.fits(condition, &n);
            terms.extend(match (then, otherwise) {
                (None, None) => None,
                (Some(then), None) => Some(holds().negated().or(then)),
                (None, Some(otherwise)) => Some(holds().or(otherwise)),
                (Some(then), Some(otherwise)) => Some(holds().choose(then, otherwise)),
            });
        }
        terms
    }
}

/// A loop that leaves the check at the first of `children`, each called `v`, that is not `valid`.
fn each(children: &Code, valid: &Condition) -> Code {
    code!(
        "for v in {} {{\nlet valid = {};\nif !valid {{\nreturn false;\n}}\n}}",
        children,
        valid
    )
}
