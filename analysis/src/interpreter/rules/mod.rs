//! Runs the rules that the model has checked, through the same calls as generated code makes.

mod evaluate;
mod operations;

use std::sync::Arc;

use foldhash::HashMap;
use schemabind::private::{InterpretedRules, Node, RuleInput, Word};
use schemabind::rules::{self as runtime, Phase};
use schemabind_model::graph::{Graph, NodeId};
use schemabind_model::rules::{Expression, Path, Rule, RuleKind, Segment, Target};

use evaluate::Evaluator;

/// The number of each string that a rule compares by number.
type Words = HashMap<String, Word>;

/// One rule, ready to run on a value.
type Runner = Box<InterpretedRules>;

/// The rules of a node as one function, if it has any. `word` numbers a string in the vocabulary.
///
/// A `function` rule calls Rust code, so it is left out; see [`is_skipped`]. The runtime takes names
/// and paths as `'static`, as they are in generated code, so they are leaked.
pub(super) fn compile(
    graph: &Graph,
    node: NodeId,
    word: &mut dyn FnMut(&str) -> Word,
) -> Option<Box<InterpretedRules>> {
    let rules: Vec<&'static Rule> = graph[node]
        .rules
        .iter()
        .map(|rule| &**leak(Arc::clone(rule)))
        .collect();
    if rules.is_empty() {
        return None;
    }
    let numbered = rules
        .iter()
        .flat_map(|rule| rule.words())
        .map(|text| (text.clone(), word(&text)));
    let compiler = RuleCompiler {
        at: graph.location(node).leak(),
        words: leak(numbered.collect()),
    };
    let list_keys = rules
        .iter()
        .find_map(|rule| rule.list_keys())
        .map(|keys| compiler.paths(keys));
    let runners: Vec<_> = rules
        .into_iter()
        .filter_map(|rule| Some((rule, compiler.runner(rule)?)))
        .collect();
    Some(Box::new(move |place, input| {
        if let (Phase::ListKeys, Some(keys)) = (input.phase(), list_keys) {
            input.key_list(place, keys);
        }
        for (_, run) in runners
            .iter()
            .filter(|(rule, _)| is_due(rule, place, input))
        {
            run(place, input);
        }
    }))
}

/// Whether the interpreter cannot run a rule.
pub(super) fn is_skipped(rule: &Rule) -> bool {
    matches!(rule.kind, RuleKind::Function { .. })
}

fn is_due<'a>(rule: &Rule, place: Node<'a>, input: &'a RuleInput) -> bool {
    input.phase()
        == if rule.is_warning {
            Phase::Warnings
        } else {
            Phase::Errors
        }
        && (!rule.needs_context || input.context.is_some())
        && (!rule.needs_old || input.old(place).exists())
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

struct RuleCompiler {
    at: &'static str,
    words: &'static Words,
}

impl RuleCompiler {
    fn runner(&self, rule: &'static Rule) -> Option<Runner> {
        let reporter = runtime::Rule {
            id: &rule.id,
            at: self.at,
            message: rule.message.as_deref(),
            ratchets: rule.ratchets(),
        };
        Some(match &rule.kind {
            RuleKind::Sorted(sorted) => {
                let items = self.path(&sorted.items);
                let by = self.paths(&sorted.by);
                Box::new(move |place, _| {
                    let direction = if sorted.descending {
                        runtime::Descending
                    } else {
                        runtime::Ascending
                    };
                    reporter.sorted(place, items, by, direction, sorted.strict)
                })
            }
            RuleKind::Unique { items, by } => {
                let items = self.path(items);
                let by = self.paths(by);
                Box::new(move |place, _| reporter.unique(place, items, by))
            }
            RuleKind::References { from, to, .. } if rule.shares_targets() => {
                let [from, to] = [from, &to.path].map(|path| self.path(path));
                Box::new(move |place, input| reporter.references_in_context(place, from, input, to))
            }
            RuleKind::References { from, to, exact } => {
                let [from, path] = [from, &to.path].map(|path| self.path(path));
                Box::new(move |place, input| {
                    reporter.references(place, from, start(to, place, input), path, *exact)
                })
            }
            RuleKind::Equals {
                at,
                to,
                strict_numbers,
            } => {
                let [at, path] = [at, &to.path].map(|path| self.path(path));
                Box::new(move |place, input| {
                    reporter.equals(place, at, start(to, place, input), path, *strict_numbers)
                })
            }
            RuleKind::MaxBytes { at, limit } => {
                let at = self.path(at);
                Box::new(move |place, _| reporter.max_bytes(place, at, *limit))
            }
            RuleKind::Expr(expression) => self.expression(reporter, expression),
            RuleKind::Function { .. } => return None,
        })
    }

    fn expression(&self, reporter: runtime::Rule, expression: &'static Expression) -> Runner {
        let at = self.path(&expression.at);
        let words = self.words;
        Box::new(move |place, input| {
            let run = |program| Evaluator::run(program, words, place, input);
            let test = || run(&expression.test)?.to_bool();
            match &expression.message {
                Some(message) => {
                    reporter.expr_with_message(place, at, &expression.source, test, || run(message))
                }
                None => reporter.expr(place, at, &expression.source, test),
            }
        })
    }

    fn paths(&self, paths: &[Path]) -> &'static [runtime::Path] {
        paths
            .iter()
            .map(|path| self.path(path))
            .collect::<Vec<_>>()
            .leak()
    }

    fn path(&self, path: &Path) -> runtime::Path {
        let segment = |segment: &Segment| match segment {
            Segment::Key(key) => runtime::Key(self.words[key]),
            Segment::Index(position) => {
                runtime::Index(*position as usize, self.words[&position.to_string()])
            }
            Segment::Each => runtime::Each,
        };
        path.0.iter().map(segment).collect::<Vec<_>>().leak()
    }
}

/// The value that the path of `target` starts at.
fn start<'a>(target: &Target, place: Node<'a>, input: &'a RuleInput) -> Node<'a> {
    input.context.filter(|_| target.in_context).unwrap_or(place)
}
