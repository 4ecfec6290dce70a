//! Pairs the operations of two descriptions, and the parts of each.
//!
//! The users of the *source* version must not notice the other one. It is a break to remove what
//! they use, and for the version that receives a message to refuse what the other sends.

mod access;
mod bodies;
mod parameters;
mod responses;

use foldhash::HashMap;
use schemabind_model::graph::operation::Api;
use schemabind_model::graph::{Direction, Field, NodeId, Operation, Origin};

use super::plan::{Carrier, ModuleVersion, Plan, Question};
use super::unread::Meaning::{Addition, Harmless, Offer, Unknown};
use super::unread::{Meanings, Owner};
use super::version::Version;
use super::wording::exchanged;
use super::{Finding, Verdict};
use crate::encoding::Side;
use crate::schema::Entry;

/// What the version of the specification and the dialect mean for schemas is judged in those.
const DESCRIPTION: &Meanings = &[
    ("openapi", Harmless),
    ("swagger", Harmless),
    ("jsonSchemaDialect", Harmless),
];

/// The fields of an operation and of its parts. An `operationId` counts on the api axis.
const PARTS: &Meanings = &[
    ("deprecated", Harmless),
    ("operationId", Harmless),
    // This is unread only where it has no effect, as in a path.
    ("required", Harmless),
    ("allowEmptyValue", Offer),
    ("links", Addition),
];

/// One operation in one version.
#[derive(Clone, Copy)]
struct OperationVersion<'s> {
    owner: ModuleVersion<'s>,
    operation: &'s Operation,
    /// The entry of each of its messages.
    entries: &'s [Entry],
}

/// An operation that both versions have. Every pair in it has the old version first.
struct Operations<'p, 's> {
    plan: &'p mut Plan<'s>,
    versions: [OperationVersion<'s>; 2],
    source: Side,
}

/// The request or a response, in both versions.
#[derive(Clone)]
struct Message {
    /// What the model calls it, such as `response 200`.
    names: [String; 2],
    /// The version that sends it to the other.
    sender: Side,
    carrier: Carrier,
}

impl<'s> Plan<'s> {
    pub fn add_operations(&mut self, source: ModuleVersion<'s>, target: Option<ModuleVersion<'s>>) {
        let [ours, theirs] = [Some(source), target].map(|module| {
            let mut by_key = HashMap::<_, Vec<_>>::default();
            for it in module.into_iter().flat_map(operations) {
                by_key.entry(&it.operation.key).or_default().push(it);
            }
            by_key
        });
        for one in operations(source) {
            let Some(other) = theirs.get(&one.operation.key).map(|all| one.partner(all)) else {
                self.report(one.unpaired(Verdict::Breaking));
                continue;
            };
            self.shared_operations += 1;
            let mut both = Operations {
                plan: self,
                versions: source.side.pair(one, other),
                source: source.side,
            };
            both.compare();
        }
        let Some(target) = target else { return };
        for added in operations(target).filter(|it| !ours.contains_key(&it.operation.key)) {
            self.report(added.unpaired(Verdict::Compatible));
        }
        let modules = source.beside(target);
        let apis = modules.map(|it| it.root().api.as_ref().filter(|_| it.module.is_whole));
        if let [Some(old), Some(new)] = apis {
            self.add_api(modules, [old, new]);
        }
    }

    fn add_api(&mut self, modules: [ModuleVersion<'s>; 2], apis: [&Api; 2]) {
        let owner = Owner {
            modules,
            key: "",
            label: None,
            part: "",
        };
        self.add_unread(owner, apis.map(|it| &*it.origin.unread), DESCRIPTION);
        // A component that an operation uses in either version has been judged there.
        let mut is_used = HashMap::<_, bool>::default();
        for (component, is) in apis.iter().flat_map(|it| &it.components) {
            *is_used.entry(&component.name).or_default() |= is;
        }
        let unused = apis.map(|api| {
            let all = api.components.iter().map(|(component, _)| component);
            Vec::from_iter(all.filter(|it| !is_used[&it.name]).cloned())
        });
        let part = "the components that no operation uses";
        let fields = unused.each_ref().map(Vec::as_slice);
        // Another file may still refer to one, and only a whole new one cannot matter to that.
        let meanings = [("*/*/*", Unknown), ("*/*", Addition)];
        self.add_unread(Owner { part, ..owner }, fields, &meanings);
    }
}

fn operations(owner: ModuleVersion<'_>) -> impl Iterator<Item = OperationVersion<'_>> {
    let all = owner.root().operations.iter().zip(&owner.module.messages);
    all.map(move |(operation, entries)| OperationVersion {
        owner,
        operation,
        entries,
    })
}

impl<'s> OperationVersion<'s> {
    /// Its partner among those of the same key, of which there is at least one. Paths may differ
    /// in the names of their parameters alone, and callbacks in their URLs.
    fn partner(self, all: &[Self]) -> Self {
        let address = |it: &Self| Some((&it.operation.name, &it.operation.servers.first()?.url));
        let same_address = all.iter().find(|it| address(it) == address(&self));
        let same_name = || (all.iter()).find(|it| it.operation.name == self.operation.name);
        *same_address.or_else(same_name).unwrap_or(&all[0])
    }

    /// The finding for an operation that the other version lacks.
    fn unpaired(self, verdict: Verdict) -> Finding {
        let Operation {
            name, key, origin, ..
        } = self.operation;
        let mut names = [Vec::new(), Vec::new()];
        names[self.owner.side].push(name.clone());
        let place = (&*origin.pointer, origin.span);
        (self.owner).finding(verdict, place, [key, ""], exchanged("operation", &names))
    }

    /// The name and the entry of its message `name`. With a `node`, it is the message of that
    /// schema, whose name may go on after a space.
    fn message(self, name: &str, node: Option<NodeId>) -> Option<(&'s str, Version<'s>)> {
        let mut all = self.operation.messages.iter().zip(self.entries);
        let (message, entry) = all.find(|(it, _)| match (node, it.name.strip_prefix(name)) {
            (Some(node), Some(rest)) => {
                it.node == node && (rest.is_empty() || rest.starts_with(' '))
            }
            (None, Some(rest)) => rest.is_empty(),
            (_, None) => false,
        })?;
        Some((&message.name, self.owner.version(entry)))
    }
}

impl<'s> Operations<'_, 's> {
    fn compare(&mut self) {
        let operations = self.operations();
        let request = self.message(["request"; 2].map(str::to_owned), true);
        self.unread("", operations.map(|it| &it.origin));
        self.security(request.sender);
        self.servers();
        self.parameters(&request);
        self.request_body(&request);
        self.responses();
    }

    fn operations(&self) -> [&'s Operation; 2] {
        self.versions.map(|it| it.operation)
    }

    fn message(&self, names: [String; 2], is_request: bool) -> Message {
        // In a webhook or a callback, it is the API that sends the request.
        let users_call = self.operations()[self.source].direction == Direction::Request;
        Message {
            names,
            sender: if users_call == is_request {
                self.source
            } else {
                self.source.other()
            },
            carrier: Carrier {
                noun: if is_request { "request" } else { "response" },
                is_text: false,
                is_relied_on: true,
            },
        }
    }

    /// Asks whether the receiver of a message accepts all that its sender may send. The schema of
    /// `part` is missing where any value is allowed.
    fn ask(
        &mut self,
        message: &Message,
        part: &str,
        schemas: [Option<(&str, Version<'s>)>; 2],
        origins: [&Origin; 2],
    ) -> Option<&mut Question<'s>> {
        let receiver = message.sender.other();
        if let [Some((_, from)), Some((_, to))] = [message.sender, receiver].map(|it| schemas[it]) {
            let question = self.plan.ask(from, to);
            question.carrier = Some(message.carrier);
            return Some(question);
        }
        let (name, only) = schemas.into_iter().flatten().next()?;
        let side = only.side;
        let is_any = only.demands_nothing() || message.carrier.is_text && only.is_any_string();
        let verdict = Verdict::breaking_if(side == receiver && !is_any);
        let change = format!("{} `{name}`", self.verb(side));
        let has = ["no longer has", "now has"][side];
        self.report(
            verdict,
            side,
            origins[side],
            &change,
            format!("{part} {has} a schema"),
        );
        None
    }

    /// What ids say of a message that only the version `side` has.
    fn verb(&self, side: Side) -> &'static str {
        if side == self.source {
            "has"
        } else {
            "requires"
        }
    }

    /// A finding at `origin` in the version `side`. `change` tells it from others about the operation.
    fn finding(
        &self,
        verdict: Verdict,
        side: Side,
        origin: &Origin,
        change: &str,
        message: String,
    ) -> Finding {
        let OperationVersion {
            owner, operation, ..
        } = self.versions[side];
        let place = (&*origin.pointer, origin.span);
        Finding {
            schema: Some(self.operations()[Side::New].name.clone()),
            direction: self.plan.direction,
            ..owner.finding(verdict, place, [&operation.key, change], message)
        }
    }

    fn report(&mut self, verdict: Verdict, side: Side, at: &Origin, change: &str, message: String) {
        let finding = self.finding(verdict, side, at, change, message);
        self.plan.report(finding);
    }

    /// Reports that `part` is required in just one version, if it is.
    fn required(&mut self, message: &Message, part: &str, required: [bool; 2], at: &Origin) {
        if required[Side::Old] != required[Side::New] {
            let verdict = Verdict::breaking_if(!required[message.sender]);
            let now = if required[Side::New] {
                "required"
            } else {
                "optional"
            };
            let sentence = format!("{part} became {now}");
            self.report(verdict, Side::New, at, &format!("{part} {now}"), sentence);
        }
    }

    fn owner<'o>(&self, part: &'o str) -> Owner<'o, 's>
    where
        's: 'o,
    {
        let operation = self.operations()[Side::New];
        Owner {
            modules: self.versions.map(|it| it.owner),
            key: &operation.key,
            label: Some(&operation.name),
            part,
        }
    }

    /// Compares what the model has not read of `part`.
    fn unread(&mut self, part: &str, origins: [&Origin; 2]) {
        let fields: [&[Field]; 2] = origins.map(|it| &*it.unread);
        self.plan.add_unread(self.owner(part), fields, PARTS);
    }
}

/// The items of two lists that have the same key, and for each list those that have no partner.
fn paired<T, K: std::hash::Hash + Eq>(
    lists: [Vec<&T>; 2],
    key: impl Fn(&T) -> K,
) -> (Vec<[&T; 2]>, [Vec<&T>; 2]) {
    let [old, new] = lists.each_ref().map(|list| {
        // Of two items with one key, the first counts.
        HashMap::from_iter(list.iter().rev().map(|it| (key(it), *it)))
    });
    let pairs = lists[Side::Old].iter();
    let pairs = pairs.filter_map(|it| Some([*it, *new.get(&key(it))?]));
    let alone = Side::BOTH.map(|side| {
        let others = [&new, &old][side];
        Vec::from_iter(
            lists[side]
                .iter()
                .copied()
                .filter(|it| !others.contains_key(&key(it))),
        )
    });
    (pairs.collect(), alone)
}

/// The version at which a finding about `alone` points: the new one, if that has any of them.
fn pointed_at<T>(alone: &[Vec<T>; 2]) -> Side {
    if alone[Side::New].is_empty() {
        Side::Old
    } else {
        Side::New
    }
}
