//! Bodies: their media types, and how the properties of a form are written.

use schemabind_model::graph::operation::{Content, Encoding, Media, Serialization, Syntax};
use schemabind_model::graph::{Edge, Kinds, Node, NodeId};

use super::{Message, Operations, paired, pointed_at};
use crate::compare::Verdict;
use crate::compare::version::Version;
use crate::compare::wording::exchanged;
use crate::encoding::Side;

impl<'s> Operations<'_, 's> {
    pub(super) fn request_body(&mut self, request: &Message) {
        const PART: &str = "the request body";
        let bodies = self.operations().map(|it| &it.body);
        let required = bodies.map(|it| it.required && !it.media.is_empty());
        let target = self.source.other();
        // The fields of a form in Swagger 2.0 are required one by one, in its schema.
        let is_of_parameters = |side: Side| {
            let graph = &self.versions[side].owner.schema.graph;
            let mut nodes = bodies[side].media.iter().filter_map(|it| it.node);
            nodes.any(|id| graph[id].annotations.holds_parameters)
        };
        let is_in_schema = Side::BOTH.into_iter().all(is_of_parameters);
        let is_demanded =
            request.sender == self.source && required[target] && !required[self.source];
        match bodies.map(|it| it.origin.as_ref().filter(|_| !it.media.is_empty())) {
            _ if is_in_schema => {}
            origins if is_demanded => {
                let now = ["optional", "required"][target];
                let sentence = format!("{PART} became {now}");
                if let Some(at) = origins[target] {
                    self.report(
                        Verdict::Breaking,
                        target,
                        at,
                        "requires `request`",
                        sentence,
                    );
                }
                if origins[self.source].is_none() {
                    return;
                }
            }
            [Some(_), Some(new)] => self.required(request, PART, required, new),
            _ => {}
        }
        self.body(request, PART, bodies);
    }

    pub(super) fn body(&mut self, message: &Message, part: &str, bodies: [&'s Content; 2]) {
        let is_relied_on = message.carrier.is_relied_on;
        if is_relied_on && let [Some(old), Some(new)] = bodies.map(|it| it.origin.as_ref()) {
            self.unread(part, [old, new]);
        }
        let lists = bodies.map(|it| it.media.iter().collect());
        let (mut pairs, alone) = paired(lists, |it: &Media| normal_form(&it.media_type));
        let mut lost = alone[self.source].clone();
        for &sent in &alone[message.sender] {
            let ranges = bodies[message.sender.other()].media.iter();
            let ranges = ranges.filter(|it| covers(&it.media_type, &sent.media_type));
            if let Some(range) = ranges.max_by_key(|it| it.essence().len()) {
                let pair = message.sender.pair(sent, range);
                lost.retain(|it| it.media_type != pair[self.source].media_type);
                pairs.push(pair);
            }
        }
        // The same value in another syntax still has the same readers.
        if let (false, [old], [new]) = (
            lost.is_empty(),
            &alone[Side::Old][..],
            &alone[Side::New][..],
        ) && old.syntax.max(new.syntax) < Syntax::Text
            && let schemas @ [Some(_), Some(_)] = self.schemas(message, [old, new])
        {
            self.ask(message, part, schemas, [&old.origin, &new.origin]);
        }
        if is_relied_on {
            self.media_types(message, part, &alone, &lost);
        }
        for pair in pairs {
            self.media(message, part, pair);
        }
    }

    /// Reports the media types that are `alone` in each version. Those that are `lost` break.
    fn media_types(
        &mut self,
        message: &Message,
        part: &str,
        alone: &[Vec<&Media>; 2],
        lost: &[&Media],
    ) {
        let side = if lost.is_empty() {
            pointed_at(alone)
        } else {
            self.source
        };
        let Some(first) = alone[side].first() else {
            return;
        };
        let names =
            (alone.each_ref()).map(|all| all.iter().map(|it| it.media_type.clone()).collect());
        let sentence = format!("in {part}, {}", exchanged("media type", &names));
        // Where a whole message is gone, the id names that.
        let [ours, theirs] = [self.source, self.source.other()].map(|it| self.versions[it]);
        let messages = lost
            .iter()
            .filter_map(|it| ours.message(&message.names[side], Some(it.node?)));
        let mut gone = messages.filter(|(name, _)| theirs.message(name, None).is_none());
        let change = match gone.next() {
            Some((name, _)) => format!("has `{name}`"),
            None => format!("{} as {}", message.names[side], names[side].join(" ")),
        };
        let verdict = Verdict::breaking_if(!lost.is_empty());
        self.report(verdict, side, &first.origin, &change, sentence);
    }

    fn schemas(&self, message: &Message, pair: [&Media; 2]) -> [Option<(&'s str, Version<'s>)>; 2] {
        Side::BOTH.map(|it| self.versions[it].message(&message.names[it], Some(pair[it].node?)))
    }

    fn media(&mut self, message: &Message, owner: &str, pair: [&'s Media; 2]) {
        let part = format!("`{}` of {owner}", pair[Side::New].media_type);
        let origins = pair.map(|it| &it.origin);
        let schemas = self.schemas(message, pair);
        let is_paired = schemas.iter().all(Option::is_some);
        if is_paired && pair[Side::Old].is_sequence != pair[Side::New].is_sequence {
            let [old, new] = pair.map(|it| {
                if it.is_sequence {
                    "itemSchema"
                } else {
                    "schema"
                }
            });
            let sentence = format!("in {part}, `{old}` was replaced by `{new}`");
            let change = format!("{part} {new}");
            return self.report(
                Verdict::Breaking,
                Side::New,
                origins[Side::New],
                &change,
                sentence,
            );
        }
        let sent = pair[message.sender];
        let mut message = message.clone();
        message.carrier.is_text = sent.syntax >= Syntax::Text
            || sent.syntax == Syntax::Form
                && sent.encodings.iter().all(|it| it.media_type.is_none());
        if is_paired || message.carrier.is_relied_on {
            self.unread(&part, origins);
            self.ask(&message, &part, schemas, origins);
        }

        let lists = pair.map(|it| it.encodings.iter().collect());
        let (pairs, [removed, added]) = paired(lists, |it: &Encoding| it.name.clone());
        let all = (pairs.into_iter().map(|pair| pair.map(Some)))
            .chain(removed.into_iter().map(|it| [Some(it), None]))
            .chain(added.into_iter().map(|it| [None, Some(it)]));
        for encodings in all {
            let Some(any) = encodings[Side::New].or(encodings[Side::Old]) else {
                continue;
            };
            let nodes = schemas.map(|it| it?.1.property(&any.name));
            // A property that comes or goes takes its encoding along.
            if nodes[Side::Old].is_some() == nodes[Side::New].is_some() {
                let part = format!("the property `{}` in {owner}", any.name);
                self.encoding(&message, &part, pair, encodings, nodes);
            }
        }
    }

    /// Compares how one property of a form is written. `nodes` are its schemas.
    fn encoding(
        &mut self,
        message: &Message,
        part: &str,
        media: [&Media; 2],
        encodings: [Option<&Encoding>; 2],
        nodes: [Option<NodeId>; 2],
    ) {
        let fields = encodings.map(|it| it.map_or(&[][..], |it| &it.origin.unread));
        self.plan.add_unread(self.owner(part), fields, super::PARTS);
        let at = encodings[Side::New].map_or(&media[Side::New].origin, |it| &it.origin);
        let styles = encodings.map(|it| it.and_then(|it| it.serialization));
        let styles = styles.map(|it| it.unwrap_or(Serialization::FORM));
        self.style(message, part, styles, nodes[message.sender], at);

        let written = encodings.map(|it| it?.media_type.as_deref());
        let lists = Side::BOTH.map(|side| {
            let list = written[side].unwrap_or_else(|| self.usual_media_type(side, nodes[side]));
            let mut list: Vec<_> = list.split(',').map(normal_form).collect();
            list.sort_unstable();
            list
        });
        if written != [None, None] && lists[Side::Old] != lists[Side::New] {
            let accepted = &lists[message.sender.other()];
            let is_read = |sent: &String| accepted.iter().any(|it| it == sent || covers(it, sent));
            let verdict = Verdict::breaking_if(!lists[message.sender].iter().all(is_read));
            let [old, new] = lists.map(|it| it.join(", "));
            let sentence = format!("the media type of {part} changed from `{old}` to `{new}`");
            self.report(
                verdict,
                Side::New,
                at,
                &format!("{part} {old} {new}"),
                sentence,
            );
        }
    }

    /// The media type of a property without a `contentType`. That of a list is that of its items.
    fn usual_media_type(&self, side: Side, node: Option<NodeId>) -> &'static str {
        let graph = &self.versions[side].owner.schema.graph;
        let nodes = graph.following(node, |it| it.describes_holder() || it == Edge::Items);
        let is_file = |node: &Node| {
            matches!(node.text("format"), Some("binary" | "byte"))
                || node.text("contentEncoding").is_some()
        };
        let kinds = graph.named_kinds(&nodes);
        if [Kinds::ANY, Kinds::ARRAY].contains(&kinds)
            || nodes.iter().any(|id| is_file(&graph[*id]))
        {
            "application/octet-stream"
        } else if kinds.meets(Kinds::OBJECT) {
            "application/json"
        } else {
            "text/plain"
        }
    }
}

/// A media type without what makes no difference: letter case, spaces, and the usual `charset`.
pub fn normal_form(media_type: &str) -> String {
    let text = media_type.to_ascii_lowercase().replace([' ', '"'], "");
    let parts = text
        .split(';')
        .filter(|it| !matches!(*it, "" | "charset=utf-8"));
    Vec::from_iter(parts).join(";")
}

/// Whether `range`, such as `image/*`, stands for `media_type` among others.
fn covers(range: &str, media_type: &str) -> bool {
    let range = normal_form(range);
    let start = range.strip_suffix('*').filter(|it| it.ends_with('/'));
    range == "*/*" || start.is_some_and(|start| normal_form(media_type).starts_with(start))
}
