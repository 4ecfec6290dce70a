//! Decides what is compared with what, and reports what only one version has.

use schemabind_model::graph::{self, Message, Operation, Root};

use super::finding::id;
use super::pair::Version;
use super::{Axis, Comparison, Direction, Finding, Verdict};
use crate::Schema;
use crate::encoding::Site;
use crate::schema::{Entry, Module};

/// Does `to` accept all that `from` does?
#[derive(Clone, Copy)]
pub struct Question<'s> {
    pub from: Version<'s>,
    pub to: Version<'s>,
    /// The direction that was asked for. For a response, `from` is the version that it does not name.
    pub direction: Direction,
    /// Whether it is the first about its module, which answers for the limits and the context too.
    pub is_first: bool,
}

impl Question<'_> {
    /// The old node and the new.
    pub fn sites(&self) -> [Site; 2] {
        let mut sites = [self.from.site(), self.to.site()];
        sites.sort_by_key(|site| site.side);
        sites
    }
}

#[derive(Default)]
pub struct Plan<'s> {
    pub questions: Vec<Question<'s>>,
    /// The findings about schemas, operations and messages without a partner.
    pub unpaired: Vec<Finding>,
    /// How many operations both versions have.
    pub operations: usize,
}

/// One module in one version.
#[derive(Clone, Copy)]
struct Side<'s> {
    side: usize,
    schema: &'s Schema,
    module: &'s Module,
}

impl<'s> Side<'s> {
    fn root(self) -> &'s Root {
        &self.schema.graph.roots[self.module.root]
    }

    fn version(self, entry: &'s Entry) -> Version<'s> {
        Version {
            side: self.side,
            schema: self.schema,
            entry,
        }
    }

    fn name(self) -> &'static str {
        ["old", "new"][self.side]
    }

    fn operations(self) -> impl Iterator<Item = (&'s Operation, &'s Vec<Entry>)> {
        self.root().operations.iter().zip(&self.module.messages)
    }

    /// A finding about an operation. `subject` tells it from others about the same one.
    fn finding(
        self,
        operation: &Operation,
        verdict: Verdict,
        subject: &str,
        message: String,
    ) -> Finding {
        let identity = [
            "operation",
            self.name(),
            &self.module.name,
            &operation.key,
            subject,
        ];
        let place = (String::new(), operation.span);
        let id = id(Axis::Documents, &identity);
        Finding::new(
            id,
            (Axis::Documents, verdict),
            (self.side, self.schema),
            place,
            message,
        )
    }
}

impl<'s> Comparison<'s> {
    pub(super) fn plan(&self) -> Plan<'s> {
        let mut plan = Plan::default();
        for (side, direction) in [(0, Direction::Backward), (1, Direction::Forward)] {
            if self.direction != direction && self.direction != Direction::Both {
                continue;
            }
            let schema = self.versions()[side].1;
            let mut part = Plan::default();
            for module in &schema.modules {
                let source = Side {
                    side,
                    schema,
                    module,
                };
                let first = part.questions.len();
                part.add_module(source, self.partner(source));
                if let Some(question) = part.questions.get_mut(first) {
                    question.is_first = true;
                }
            }
            plan.operations += part.operations;
            (plan.questions).extend(
                part.questions
                    .into_iter()
                    .map(|it| Question { direction, ..it }),
            );
            (plan.unpaired).extend(
                part.unpaired
                    .into_iter()
                    .map(|it| Finding { direction, ..it }),
            );
        }
        plan
    }

    /// The same module in the other version.
    fn partner(&self, source: Side<'s>) -> Option<Side<'s>> {
        let (side, schema) = self.versions()[1 - source.side];
        // The name of a lone schema says nothing, so renaming its module loses no schema.
        let are_lone = self.versions().iter().all(|(_, it)| it.is_lone());
        let namesakes = (schema.modules.iter())
            .filter(|module| are_lone || module.name == source.module.name)
            .map(|module| Side {
                side,
                schema,
                module,
            });
        // The id comes first, since the versions of a resource take turns in the top module.
        let root = source.root();
        let same_id = (namesakes.clone()).filter(|it| root.id.is_some() && it.root().id == root.id);
        let same_path = |it: &Side| it.root().module == root.module;
        (same_id.clone().find(same_path))
            .or_else(|| same_id.clone().next())
            .or_else(|| namesakes.clone().find(same_path))
    }
}

impl Schema {
    /// The findings for a schema or a project that the new version lacks altogether.
    pub fn removal(&self) -> Vec<Finding> {
        let mut plan = Plan::default();
        for module in &self.modules {
            plan.add_module(
                Side {
                    side: 0,
                    schema: self,
                    module,
                },
                None,
            );
        }
        plan.unpaired
    }
}

impl<'s> Plan<'s> {
    fn ask(&mut self, from: Version<'s>, to: Version<'s>) {
        self.questions.push(Question {
            from,
            to,
            direction: Direction::Backward,
            is_first: false,
        });
    }

    /// What `source` offers must keep working with `target`.
    fn add_module(&mut self, source: Side<'s>, target: Option<Side<'s>>) {
        for key in &source.module.compared {
            let from = source.version(&source.module.named[key]);
            match target.and_then(|it| Some(it.version(it.module.named.get(key)?))) {
                Some(to) => self.ask(from, to),
                None => self.unpaired.push(from.vanished()),
            }
        }
        let others = target.into_iter().flat_map(Side::operations);
        let others: foldhash::HashMap<_, _> = others.map(|it| (&it.0.key, it)).collect();
        for ours @ (operation, _) in source.operations() {
            if let Some((target, theirs)) = target.zip(others.get(&operation.key)) {
                self.add_operation(source, ours, target, *theirs);
            } else {
                let message = format!(
                    "only the {} version has the operation `{}`",
                    source.name(),
                    operation.name
                );
                (self.unpaired).push(source.finding(operation, Verdict::Breaking, "", message));
            }
        }
    }

    fn add_operation(
        &mut self,
        source: Side<'s>,
        (ours, our_entries): (&Operation, &'s Vec<Entry>),
        target: Side<'s>,
        (theirs, their_entries): (&Operation, &'s Vec<Entry>),
    ) {
        self.operations += 1;
        let mut report = |side: Side, operation: &Operation, breaks, message: &Message, verb| {
            let verdict = if breaks {
                Verdict::Breaking
            } else {
                Verdict::Compatible
            };
            let subject = format!("{verb} `{}`", message.name);
            let sentence = format!(
                "only the {} version of `{}` {subject}",
                side.name(),
                operation.name
            );
            (self.unpaired).push(side.finding(operation, verdict, &subject, sentence));
        };
        let position = |operation: &Operation, message: &Message| {
            (operation.messages.iter()).position(|other| other.name == message.name)
        };
        for message in ours
            .messages
            .iter()
            .filter(|it| position(theirs, it).is_none())
        {
            report(source, ours, is_relied_on(message), message, "has");
        }
        for message in &theirs.messages {
            let known = position(ours, message).map(|at| &ours.messages[at]);
            let is_demanded = message.direction == graph::Direction::Request && message.required;
            // Parameters that both versions have are required one by one, in their schema.
            if is_demanded && known.is_none_or(|it| !it.required && is_relied_on(it)) {
                report(target, theirs, true, message, "requires");
            } else if known.is_none() {
                report(target, theirs, false, message, "has");
            }
        }
        for (message, entry) in ours.messages.iter().zip(our_entries) {
            let Some(at) = position(theirs, message) else {
                continue;
            };
            let [from, to] = [source.version(entry), target.version(&their_entries[at])];
            // A request may accept more, and a response may send less.
            match message.direction {
                graph::Direction::Request => self.ask(from, to),
                graph::Direction::Response => self.ask(to, from),
            }
        }
    }
}

/// Whether callers notice when a message is gone: a body that they send, or the answer to a
/// success. Parameters that nobody reads do no harm, and neither does an error that never comes.
fn is_relied_on(message: &Message) -> bool {
    ["request", "response 2"]
        .iter()
        .any(|start| message.name.starts_with(start))
}
