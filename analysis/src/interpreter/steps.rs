//! Makes each step a closure around the call of the runtime that generated code would make.

use foldhash::{HashMap, HashSet};
use schemabind::private::{Literal, Node, Num, Word};
use schemabind_model::Value;
use schemabind_model::checks::{Bound, Members, Size, Step, Test};
use schemabind_model::graph::{NodeId, PatternId};

use super::program::{Compiler, Program, RunStep};
use crate::logic::formats::{FORMATS, position};

/// A step that needs no subschema.
fn leaf(run: impl Fn(Node) -> bool + Send + Sync + 'static) -> RunStep {
    Box::new(move |_, node| run(node))
}

impl Compiler<'_> {
    /// `owner` is the node whose step it is.
    fn step(&mut self, step: Step, owner: NodeId) -> RunStep {
        let at = self.location(owner);
        match step {
            Step::All(steps) => self.all(steps, owner),
            Step::Apply(schema) => {
                let schema = self.subschema(schema);
                Box::new(move |program, node| program.check(schema)(node))
            }
            Step::If {
                test,
                then,
                otherwise,
            } => {
                let test = self.test(test, owner);
                let then = self.step(*then, owner);
                let otherwise = self.step(*otherwise, owner);
                Box::new(move |program, node| {
                    if test(program, node) {
                        then(program, node)
                    } else {
                        otherwise(program, node)
                    }
                })
            }

            Step::Never => leaf(move |node| node.never(at)),
            Step::Kind(kinds) => leaf(move |node| node.is(kinds.bits(), at)),
            Step::Strings(strings) => {
                let words = self.words(&strings);
                leaf(move |node| node.among(&words, at))
            }
            Step::Values(values) => {
                let literals: Vec<_> = values
                    .into_iter()
                    .map(|value| self.literal(value))
                    .collect();
                leaf(move |node| node.among_values(&literals, at))
            }
            Step::Bound(bound, limit) => {
                let limit = Num::from(*limit);
                leaf(move |node| match bound {
                    Bound::Minimum => node.minimum(limit, at),
                    Bound::ExclusiveMinimum => node.above(limit, at),
                    Bound::Maximum => node.maximum(limit, at),
                    Bound::ExclusiveMaximum => node.below(limit, at),
                    Bound::MultipleOf => node.multiple_of(limit, at),
                })
            }
            Step::Size(size, limit) => leaf(move |node| match size {
                Size::MinLength => node.min_length(limit, at),
                Size::MaxLength => node.max_length(limit, at),
                Size::MinItems => node.min_items(limit, at),
                Size::MaxItems => node.max_items(limit, at),
                Size::MinProperties => node.min_properties(limit, at),
                Size::MaxProperties => node.max_properties(limit, at),
            }),
            Step::Pattern(pattern) => {
                let pattern = self.graph[pattern].clone();
                leaf(move |node| node.pattern(|text| pattern.is_match(text), pattern.source(), at))
            }
            Step::Format(format) => {
                let known =
                    position(&self.graph[owner]).expect("the graph asserts only known formats");
                let holds = FORMATS[known].check;
                let name = format.name.clone();
                leaf(move |node| node.format(holds, &name, at))
            }

            Step::PrefixItems(schemas) => {
                let schemas = self.subschemas(schemas);
                Box::new(move |program, node| node.prefix_items(&program.checks(&schemas)))
            }
            Step::ItemKinds { kinds, schema } => {
                let at = self.location(schema);
                leaf(move |node| node.items_are(kinds.bits(), at))
            }
            Step::Items { skip, schema } => {
                let schema = self.subschema(schema);
                Box::new(move |program, node| node.items().skip(skip).all(program.check(schema)))
            }
            Step::UniqueItems => leaf(move |node| node.unique_items(at)),
            Step::Contains {
                schema,
                least,
                most,
                has_rules,
            } => {
                let schema = self.subschema(schema);
                Box::new(move |program, node| {
                    node.contains(program.check(schema), least, most, has_rules, at)
                })
            }

            Step::Defaults(defaults) => {
                let defaults = defaults
                    .iter()
                    .map(|(name, value)| (self.word(name), self.literal(value)));
                let defaults = &*Vec::leak(defaults.collect());
                leaf(move |node| node.defaults(defaults))
            }
            Step::DropsNulls(names) => {
                let names = names.map(|names| self.words(&names));
                leaf(move |node| node.drops_nulls(names.as_deref()))
            }
            Step::Required(names) => {
                let names = self.words(&names);
                leaf(move |node| node.required(&names, at))
            }
            Step::Property {
                name,
                is_required,
                step,
            } => {
                let name = self.word(name);
                let step = self.step(*step, owner);
                Box::new(move |program, node| {
                    let member = node.get(name);
                    if member.exists() {
                        step(program, member)
                    } else {
                        !is_required || node.lacks(&[name], at)
                    }
                })
            }
            Step::Members(members) => self.members(*members, owner),
            Step::Unexpected { keyword, declared } => {
                let declared = self.words(&declared);
                leaf(move |node| node.unexpected(keyword, &declared, at))
            }
            Step::DependentRequired { trigger, names } => {
                let trigger = self.word(trigger);
                let names = self.words(&names);
                leaf(move |node| node.dependent_required(trigger, &names, at))
            }
            Step::PropertyNames(schema) => {
                let schema = self.subschema(schema);
                Box::new(move |program, node| node.property_names(program.check(schema)))
            }

            Step::ByKind { cases, otherwise } => {
                let cases: Vec<_> = cases
                    .into_iter()
                    .map(|(kinds, step)| (kinds.bits(), self.step(step, owner)))
                    .collect();
                let otherwise = self.step(*otherwise, owner);
                Box::new(move |program, node| {
                    let case = cases.iter().find(|(kinds, _)| node.has(*kinds));
                    case.map_or(&otherwise, |(_, step)| step)(program, node)
                })
            }
            Step::ByTag {
                tag,
                cases,
                otherwise,
            } => self.by_tag(tag, cases, *otherwise, owner),
            Step::WrongTag { tag, known } => {
                let tag = self.word(tag);
                let known = self.words(&known);
                leaf(move |node| node.wrong_tag(tag, &known, at))
            }
            Step::Union {
                branches,
                exclusive,
                has_rules,
            } => {
                let branches = self.subschemas(branches);
                Box::new(move |program, node| {
                    let checks = program.checks(&branches);
                    match (exclusive, has_rules) {
                        (true, _) => node.one_of(&checks, has_rules, at),
                        (false, true) => node.any_of_with_rules(&checks, at),
                        (false, false) => node.any_of(&checks, at),
                    }
                })
            }
            Step::RequiredLists { lists, exclusive } => {
                let lists: Vec<&[Word]> = lists
                    .iter()
                    .map(|names| &*self.words(names).leak())
                    .collect();
                leaf(move |node| node.required_lists(&lists, exclusive, at))
            }
            Step::EndsRatchet => leaf(|node| node.ends_ratchet()),
            Step::Not { schema, what } => {
                let schema = self.subschema(schema);
                Box::new(move |program, node| node.not(program.check(schema), &what, at))
            }

            Step::Unevaluated { kind, schema } => self.unevaluated(owner, kind, schema),
            // There are no Rust types here.
            Step::Convert => leaf(|_| true),
            Step::Rules => self.rules(owner),
        }
    }

    pub(super) fn all(&mut self, steps: Vec<Step>, owner: NodeId) -> RunStep {
        let mut steps: Vec<_> = steps
            .into_iter()
            .map(|step| self.step(step, owner))
            .collect();
        if steps.len() == 1 {
            return steps.remove(0);
        }
        Box::new(move |program, node| steps.iter().all(|step| step(program, node)))
    }

    pub(super) fn test(&mut self, test: Test, owner: NodeId) -> RunStep {
        match test {
            Test::Fits(schema) => {
                let schema = self.subschema(schema);
                Box::new(move |program, node| node.passes(&program.check(schema)))
            }
            Test::Has(name) => {
                let name = self.word(name);
                leaf(move |node| node.get(name).exists())
            }
            Test::KeyMatches(pattern) => {
                let matcher = self.matcher(pattern);
                let at = self.location(owner);
                leaf(move |member| member.key_matches(&matcher, at))
            }
        }
    }

    pub(super) fn matcher(&self, pattern: PatternId) -> impl Fn(&str) -> Option<bool> + use<> {
        let pattern = self.graph[pattern].clone();
        move |text| pattern.is_match(text)
    }

    fn members(&mut self, members: Members, owner: NodeId) -> RunStep {
        let at = self.location(owner);
        let counted = self.words(&members.counted);
        let is_counted: HashSet<_> = members.counted.into_iter().collect();
        let named = members.named.into_iter().map(|(name, step)| {
            (
                self.word(name),
                (is_counted.contains(name), self.step(step, owner)),
            )
        });
        let named: HashMap<_, _> = named.collect();
        let patterns = members.patterns.into_iter().map(|(pattern, step)| {
            (
                self.test(Test::KeyMatches(pattern), owner),
                self.step(step, owner),
            )
        });
        let patterns: Vec<_> = patterns.collect();
        let additional = self.step(members.additional, owner);
        let other = move |program: &Program, member: Node| {
            let mut matching = patterns
                .iter()
                .filter(|(matches, _)| matches(program, member))
                .peekable();
            if matching.peek().is_none() {
                return additional(program, member);
            }
            matching.all(|(_, step)| step(program, member))
        };
        Box::new(move |program, node| {
            let mut found = 0;
            let all_valid = node
                .members()
                .all(|member| match named.get(&member.key_word()) {
                    Some((is_counted, step)) => {
                        found += usize::from(*is_counted);
                        step(program, member)
                    }
                    None => other(program, member),
                });
            all_valid && (found == counted.len() || node.lacks(&counted, at))
        })
    }

    fn by_tag(
        &mut self,
        tag: &str,
        cases: Vec<(Vec<&str>, Step)>,
        otherwise: Step,
        owner: NodeId,
    ) -> RunStep {
        let tag = self.word(tag);
        let mut case_of = HashMap::default();
        let mut steps = Vec::new();
        for (tags, step) in cases {
            case_of.extend(
                self.words(&tags)
                    .into_iter()
                    .map(|word| (word, steps.len())),
            );
            steps.push(self.step(step, owner));
        }
        let otherwise = self.step(otherwise, owner);
        Box::new(move |program, node| {
            let case = case_of.get(&node.get(tag).word());
            case.map_or(&otherwise, |case| &steps[*case])(program, node)
        })
    }

    fn rules(&mut self, owner: NodeId) -> RunStep {
        let graph = self.graph;
        let Some(rules) = super::rules::compile(graph, owner, &mut |text| self.word(text)) else {
            return leaf(|_| true);
        };
        let rules = &*Box::leak(rules);
        leaf(move |node| node.interpreted_rules(rules))
    }

    fn literal(&mut self, value: &Value) -> Literal {
        match value {
            Value::Null => Literal::Null,
            Value::Bool(value) => Literal::Bool(*value),
            Value::Number(number) => Literal::Number((*number).into()),
            Value::String(text) => Literal::Word(self.word(text)),
            Value::Array(items) => Literal::Array(Vec::leak(
                items.iter().map(|item| self.literal(item)).collect(),
            )),
            Value::Object(members) => {
                let members = members
                    .iter()
                    .map(|(key, member)| (self.word(key), self.literal(member)));
                Literal::Object(Vec::leak(members.collect()))
            }
        }
    }
}
