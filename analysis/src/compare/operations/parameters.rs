//! Parameters: which ones there are, and how each is written.

use schemabind_model::graph::operation::{Location, Parameter, Serialization, Style};
use schemabind_model::graph::{Kinds, NodeId, Origin};

use super::{Message, Operations, paired, pointed_at};
use crate::compare::Verdict;
use crate::compare::wording::exchanged;
use crate::encoding::Side;

/// Each location whose parameters make one object, with the name of its message and its noun.
const LOCATIONS: [(Location, &str, &str); 3] = [
    (Location::Query, "query", "query parameter"),
    (Location::Header, "headers", "header"),
    (Location::Cookie, "cookies", "cookie"),
];

impl<'s> Operations<'_, 's> {
    pub(super) fn parameters(&mut self, request: &Message) {
        let operations = self.operations();
        let located = |location| {
            let is_there = |it: &&Parameter| it.location == location;
            operations.map(|it| Vec::from_iter(it.parameters.iter().filter(is_there)))
        };
        let mut text = request.clone();
        text.carrier.is_text = true;
        for (location, name, noun) in LOCATIONS {
            let (pairs, alone) = paired(located(location), Parameter::key);
            for pair in pairs {
                let part = format!("the {noun} `{}`", pair[Side::New].name);
                self.parameter(request, &part, pair);
                if pair.iter().all(|it| it.media_type.is_some()) {
                    self.value(request, &part, ["parameter"; 2].map(str::to_owned), pair);
                }
            }
            self.group(&text, name, noun, alone);
        }
        // A path parameter is known by its position, since its name is never sent.
        let [old, new] = located(Location::Path);
        for pair in old.into_iter().zip(new).map(<[_; 2]>::from) {
            let part = format!("the path parameter `{}`", pair[Side::New].name);
            let name = |it: &Parameter| {
                it.media_type
                    .as_ref()
                    .map_or("path parameter", |_| "parameter")
            };
            self.parameter(request, &part, pair);
            self.value(request, &part, pair.map(|it| name(it).to_owned()), pair);
        }
    }

    /// Compares the objects that hold the parameters of one location, as the message `name`.
    fn group(
        &mut self,
        message: &Message,
        name: &str,
        noun: &str,
        mut alone: [Vec<&Parameter>; 2],
    ) {
        let holders = self.versions.map(|it| it.message(name, None));
        // Where the members of an object stand under their own names, the schemas tell what changed.
        if let [Some((_, old)), Some((_, new))] = holders {
            for side in Side::BOTH {
                let [ours, theirs] = [side, side.other()].map(|it| [old, new][it]);
                let is_own = |key: &String| {
                    ours.schema.graph[ours.entry.node]
                        .properties
                        .contains_key(key)
                };
                alone[side].retain(|it| is_own(&it.key()) && theirs.property(&it.key()).is_none());
            }
        }
        let mut findings = Vec::new();
        let mut exchanges = exchanges(alone);
        // The first demands in a location are one finding, whose id names only the location.
        let is_first_demand = |exchange: &[Vec<&Parameter>; 2]| {
            holders[self.source].is_none()
                && message.sender == self.source
                && exchange[self.source.other()].iter().any(|it| it.required)
        };
        let demands = exchanges.extract_if(.., |it| is_first_demand(it));
        let demands = demands.reduce(|a, b| Side::BOTH.map(|it| [&a[it][..], &b[it]].concat()));
        for exchange in exchanges.into_iter().chain(demands) {
            let (verdict, side, first) = self.weigh(message, &exchange);
            let each = |name: fn(&Parameter) -> String| {
                (exchange.each_ref()).map(|all| Vec::from_iter(all.iter().map(|it| name(it))))
            };
            let keys = each(Parameter::key).concat();
            let is_demand = exchange[Side::Old].is_empty() && first.required;
            let noun = format!("{}{noun}", if is_demand { "required " } else { "" });
            let sentence = exchanged(&noun, &each(|it| it.name.clone()));
            let change = if is_first_demand(&exchange) {
                format!("requires `{name}`")
            } else {
                format!("{name} {}", keys.join(" "))
            };
            findings.push((
                keys,
                self.finding(verdict, side, &first.origin, &change, sentence),
            ));
        }
        let origins = self.operations().map(|it| &it.origin);
        if holders.iter().all(Option::is_some)
            && let Some(question) = self.ask(message, noun, holders, origins)
        {
            question.parameters = findings;
        } else {
            (self.plan.findings).extend(findings.into_iter().map(|(_, finding)| finding));
        }
    }

    /// The verdict on one of [`exchanges`], and the version and the parameter to point at.
    pub(super) fn weigh<'p>(
        &self,
        message: &Message,
        exchange: &[Vec<&'p Parameter>; 2],
    ) -> (Verdict, Side, &'p Parameter) {
        let is_demanded = exchange[message.sender.other()]
            .iter()
            .any(|it| it.required);
        let breaks = is_demanded || !exchange[self.source].is_empty();
        let side = pointed_at(exchange);
        (Verdict::breaking_if(breaks), side, exchange[side][0])
    }

    /// Compares all of a parameter or a header but its schema and whether it is required.
    pub(super) fn parameter(&mut self, message: &Message, part: &str, pair: [&Parameter; 2]) {
        let origins = pair.map(|it| &it.origin);
        self.unread(part, origins);
        let media_types = pair.map(|it| it.media_type.as_deref().map(super::bodies::normal_form));
        if media_types == [None, None] {
            let node = pair[message.sender].node;
            let styles = pair.map(|it| it.serialization);
            self.style(message, part, styles, node, origins[Side::New]);
        } else if media_types[Side::Old] != media_types[Side::New] {
            let [old, new] =
                media_types.map(|it| it.map_or("a style".into(), |it| format!("`{it}`")));
            let sentence = format!("{part} is now written in {new}, and no longer in {old}");
            let change = format!("{part} {old} {new}");
            self.report(
                Verdict::Breaking,
                Side::New,
                origins[Side::New],
                &change,
                sentence,
            );
        }
    }

    /// Compares the schemas of a parameter or a header, whose messages start with `names`.
    pub(super) fn value(
        &mut self,
        message: &Message,
        part: &str,
        names: [String; 2],
        pair: [&Parameter; 2],
    ) {
        let schemas =
            Side::BOTH.map(|it| self.versions[it].message(&names[it], Some(pair[it].node?)));
        let mut message = message.clone();
        message.carrier.is_text = pair[message.sender].media_type.is_none();
        self.ask(&message, part, schemas, pair.map(|it| &it.origin));
    }

    /// Compares how `part` is written. `node` is its schema in the version that sends it.
    pub(super) fn style(
        &mut self,
        message: &Message,
        part: &str,
        styles: [Serialization; 2],
        node: Option<NodeId>,
        at: &Origin,
    ) {
        if styles[Side::Old] == styles[Side::New] {
            return;
        }
        let graph = &self.versions[message.sender].owner.schema.graph;
        let kinds = graph.named_kinds(&graph.describing(node));
        let [sent, read] = [message.sender, message.sender.other()].map(|it| styles[it]);
        let breaks = on_the_wire(sent, kinds) != on_the_wire(read, kinds)
            || sent.allow_reserved && !read.allow_reserved;
        let [old, new] = styles.map(described);
        let sentence = format!("the style of {part} changed from {old} to {new}");
        let change = format!("{part} {old} {new}");
        self.report(
            Verdict::breaking_if(breaks),
            Side::New,
            at,
            &change,
            sentence,
        );
    }
}

/// Splits the parameters that only one version has into single changes. One that is gone and one
/// that is new are one change, if there is no other.
pub fn exchanges(alone: [Vec<&Parameter>; 2]) -> Vec<[Vec<&Parameter>; 2]> {
    if alone.iter().all(|all| all.len() == 1) {
        return vec![alone];
    }
    let [removed, added] = alone;
    let removed = removed.into_iter().map(|it| [vec![it], Vec::new()]);
    let added = added.into_iter().map(|it| [Vec::new(), vec![it]]);
    removed.chain(added).collect()
}

/// The style and `explode`, as far as they change the text of values of these `kinds`.
fn on_the_wire(Serialization { style, explode, .. }: Serialization, kinds: Kinds) -> (Style, bool) {
    let is_compound = kinds.meets(Kinds::ARRAY | Kinds::OBJECT);
    match style {
        Style::Label | Style::Matrix | Style::Cookie => (style, explode && is_compound),
        _ if !is_compound => (Style::Form, false),
        Style::DeepObject => (style, true),
        Style::Simple => (style, explode && kinds.meets(Kinds::OBJECT)),
        _ if explode => (Style::Form, true),
        _ => (style, false),
    }
}

fn described(serialization: Serialization) -> String {
    let style = match serialization.style {
        Style::Simple => "simple",
        Style::Label => "label",
        Style::Matrix => "matrix",
        Style::Form => "form",
        Style::Cookie => "cookie",
        Style::SpaceDelimited => "spaceDelimited",
        Style::PipeDelimited => "pipeDelimited",
        Style::TabDelimited => "tsv",
        Style::DeepObject => "deepObject",
    };
    let reserved = if serialization.allow_reserved {
        ", allowReserved: true"
    } else {
        ""
    };
    format!("`{style}, explode: {}{reserved}`", serialization.explode)
}
