//! Decides what is compared with what, and reports what only one version has.

use foldhash::HashMap;
use schemabind_model::graph::{self, Message, Operation, Root};

use super::finding::Place;
use super::id::id;
use super::version::Version;
use super::{Axis, Comparison, Direction, Finding, Verdict};
use crate::Schema;
use crate::encoding::{Side, Site};
use crate::schema::{Entry, Module};

/// Does `to` accept all that `from` does?
#[derive(Clone, Copy)]
pub struct Question<'s> {
    pub from: Version<'s>,
    pub to: Version<'s>,
    /// The direction that was asked for. A response is compared against it.
    pub direction: Direction,
    /// Whether it answers for the limits and the context of its module too, as the first one does.
    pub covers_module: bool,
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
    pub shared_operations: usize,
    /// The direction that is being planned.
    direction: Direction,
}

/// One module in one version.
#[derive(Clone, Copy)]
struct ModuleVersion<'s> {
    side: Side,
    schema: &'s Schema,
    module: &'s Module,
}

/// One operation in one version.
#[derive(Clone, Copy)]
struct OperationVersion<'s> {
    owner: ModuleVersion<'s>,
    operation: &'s Operation,
    /// The entry of each of its messages.
    entries: &'s [Entry],
}

impl<'s> Comparison<'s> {
    pub(super) fn plan(&self) -> Plan<'s> {
        let mut plan = Plan::default();
        for side in Side::BOTH {
            plan.direction = Direction::away_from(side);
            if [plan.direction, Direction::Both].contains(&self.direction) {
                for source in modules(side, self.schema(side)) {
                    plan.add_module(source, self.partner(source));
                }
            }
        }
        plan
    }

    /// The same module in the other version.
    fn partner(&self, source: ModuleVersion<'s>) -> Option<ModuleVersion<'s>> {
        let side = source.side.other();
        let are_lone = self.are_lone();
        let namesakes = modules(side, self.schema(side))
            .filter(|it| are_lone || it.module.name == source.module.name);
        // The id comes first, since the versions of a resource take turns in the top module.
        let root = source.root();
        let same_id = (namesakes.clone()).filter(|it| root.id.is_some() && it.root().id == root.id);
        let same_path = |it: &ModuleVersion| it.root().module == root.module;
        (same_id.clone().find(same_path))
            .or_else(|| same_id.clone().next())
            .or_else(|| namesakes.clone().find(same_path))
    }
}

impl Schema {
    /// The findings for a schema or a project that the new version lacks altogether.
    pub fn removal(&self) -> Vec<Finding> {
        let mut plan = Plan::default();
        for source in modules(Side::Old, self) {
            plan.add_module(source, None);
        }
        plan.unpaired
    }
}

impl<'s> Plan<'s> {
    fn ask(&mut self, from: Version<'s>, to: Version<'s>) {
        self.questions.push(Question {
            from,
            to,
            direction: self.direction,
            covers_module: false,
        });
    }

    fn report(&mut self, mut finding: Finding) {
        finding.direction = self.direction;
        self.unpaired.push(finding);
    }

    /// What `source` offers must keep working with `target`.
    fn add_module(&mut self, source: ModuleVersion<'s>, target: Option<ModuleVersion<'s>>) {
        let first = self.questions.len();
        for key in &source.module.compared {
            let from = source.version(&source.module.named[key]);
            match target.and_then(|it| Some(it.version(it.module.named.get(key)?))) {
                Some(to) => self.ask(from, to),
                None => self.report(from.unpaired()),
            }
        }
        let partners = target.into_iter().flat_map(ModuleVersion::operations);
        let partners: HashMap<_, _> = partners.map(|it| (&it.operation.key, it)).collect();
        for ours in source.operations() {
            match partners.get(&ours.operation.key) {
                Some(theirs) => self.add_operation(ours, *theirs),
                None => self.report(ours.unpaired()),
            }
        }
        if let Some(question) = self.questions.get_mut(first) {
            question.covers_module = true;
        }
    }

    fn add_operation(&mut self, source: OperationVersion<'s>, target: OperationVersion<'s>) {
        self.shared_operations += 1;
        for (message, ours) in source.messages() {
            match (target.partner_of(message), message.direction) {
                // A request may accept more, and a response may send less.
                (Some((_, theirs)), graph::Direction::Request) => self.ask(ours, theirs),
                (Some((_, theirs)), graph::Direction::Response) => self.ask(theirs, ours),
                (None, _) => self.report(source.alone("has", message, is_relied_on(message))),
            }
        }
        for (message, _) in target.messages() {
            let known = source.partner_of(message).map(|(known, _)| known);
            let is_demanded = message.direction == graph::Direction::Request && message.required;
            // Parameters that both versions have are required one by one, in their schema.
            if is_demanded && known.is_none_or(|it| !it.required && is_relied_on(it)) {
                self.report(target.alone("requires", message, true));
            } else if known.is_none() {
                self.report(target.alone("has", message, false));
            }
        }
    }
}

fn modules(side: Side, schema: &Schema) -> impl Iterator<Item = ModuleVersion<'_>> + Clone {
    schema.modules.iter().map(move |module| ModuleVersion {
        side,
        schema,
        module,
    })
}

impl<'s> ModuleVersion<'s> {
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

    fn operations(self) -> impl Iterator<Item = OperationVersion<'s>> {
        let all = self.root().operations.iter().zip(&self.module.messages);
        all.map(move |(operation, entries)| OperationVersion {
            owner: self,
            operation,
            entries,
        })
    }
}

impl<'s> OperationVersion<'s> {
    fn messages(self) -> impl Iterator<Item = (&'s Message, Version<'s>)> {
        let versions = self.entries.iter().map(move |it| self.owner.version(it));
        self.operation.messages.iter().zip(versions)
    }

    /// Its message of the same name as one of the other version.
    fn partner_of(self, other: &Message) -> Option<(&'s Message, Version<'s>)> {
        self.messages().find(|(it, _)| it.name == other.name)
    }

    /// The finding for an operation that the other version lacks.
    fn unpaired(self) -> Finding {
        let version = self.owner.side.name();
        let name = &self.operation.name;
        let sentence = format!("only the {version} version has the operation `{name}`");
        self.finding(Verdict::Breaking, "", sentence)
    }

    /// The finding that only this version has or requires a message, as `verb` says.
    fn alone(self, verb: &str, message: &Message, breaks: bool) -> Finding {
        let version = self.owner.side.name();
        let name = &self.operation.name;
        let subject = format!("{verb} `{}`", message.name);
        let sentence = format!("only the {version} version of `{name}` {subject}");
        self.finding(Verdict::breaking_if(breaks), &subject, sentence)
    }

    /// `subject` tells the finding from others about the same operation.
    fn finding(self, verdict: Verdict, subject: &str, sentence: String) -> Finding {
        let Self {
            owner, operation, ..
        } = self;
        let version = owner.side.name();
        let identity = [
            "operation",
            version,
            &owner.module.name,
            &operation.key,
            subject,
        ];
        let place = Place {
            side: owner.side,
            schema: owner.schema,
            pointer: String::new(),
            span: operation.span,
        };
        let id = id(Axis::Documents, &identity);
        Finding::new(id, Axis::Documents, verdict, place, sentence)
    }
}

/// Whether callers notice when a message is gone: a body that they send, or the answer to a
/// success. Parameters that nobody reads do no harm, and neither does an error that never comes.
fn is_relied_on(message: &Message) -> bool {
    message.name.starts_with("request") || message.name.starts_with("response 2")
}
