//! The bodies of requests and responses.

use super::description::Description;
use super::object::{Object, is_extension};
use super::operations::Endpoint;
use super::slips::Sort;
use crate::graph::{Direction, Message, NodeId};

/// How a media type carries a value. The schema of the first in this order gets the body's plain name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Encoding {
    Json,
    /// Such as `application/problem+json`.
    OtherJson,
    /// `*/*`.
    Any,
    Form,
    Multipart,
    /// A sequence of values, such as JSON Lines or server-sent events.
    Stream,
}

/// `None` for text, XML and binary data, which get no types.
fn encoding(media_type: &str) -> Option<Encoding> {
    Some(match media_type {
        "application/json" => Encoding::Json,
        "*/*" | "application/*" => Encoding::Any,
        "application/x-www-form-urlencoded" => Encoding::Form,
        "text/event-stream"
        | "application/jsonl"
        | "application/x-ndjson"
        | "application/ndjson" => Encoding::Stream,
        _ if media_type.ends_with("json-seq") => Encoding::Stream,
        _ if media_type.ends_with("json") => Encoding::OtherJson,
        _ if media_type.starts_with("multipart/") => Encoding::Multipart,
        _ => return None,
    })
}

/// One media type of a body, with its schema.
struct Media {
    encoding: Encoding,
    media_type: String,
    schema: Object,
    /// The name of the component that its media type object is.
    name: Option<String>,
}

impl Description<'_> {
    pub(super) fn request(&mut self, endpoint: &Endpoint) -> Vec<Message> {
        let body = endpoint
            .operation
            .get("requestBody")
            .and_then(|body| self.resolve(&body, Sort::Body));
        body.map(|body| self.request_from(endpoint, &body))
            .unwrap_or_default()
    }

    /// The messages of a request body, or of the body parameter of Swagger 2.0.
    pub(super) fn request_from(&mut self, endpoint: &Endpoint, body: &Object) -> Vec<Message> {
        let name = self.request_name(endpoint);
        messages(
            self.bodies(body, &name),
            "request",
            endpoint.direction,
            body.json.is_set("required"),
        )
    }

    pub(super) fn request_name(&self, endpoint: &Endpoint) -> String {
        self.free_name(format!("{} Request", endpoint.stem), "Body")
    }

    pub(super) fn responses(&mut self, endpoint: &Endpoint) -> Vec<Message> {
        let mut responses = endpoint.operation.table("responses");
        responses.retain(|(status, _)| !is_extension(status));
        // In order of status, so that reordering the file renames nothing.
        responses.sort_by(|(a, _), (b, _)| a.cmp(b));
        let mut found = Vec::new();
        let mut has_success = false;
        for (status, response) in responses {
            let Some(response) = self.resolve(&response, Sort::Body) else {
                continue;
            };
            let is_first_success = status.starts_with('2') && !has_success;
            let name = if is_first_success {
                format!("{} Response", endpoint.stem)
            } else {
                format!("{} Response {status}", endpoint.stem)
            };
            let bodies = self.bodies(&response, &self.free_name(name, "Body"));
            has_success |= is_first_success && !bodies.is_empty();
            let label = format!("response {}", status.to_lowercase());
            found.extend(messages(
                bodies,
                &label,
                endpoint.direction.reversed(),
                true,
            ));
        }
        found
    }

    /// The nodes of a body, with their media types, best first. An inline schema becomes a
    /// definition: under the key of its component, or else under `name`.
    pub(super) fn bodies(&mut self, body: &Object, name: &str) -> Vec<(String, NodeId)> {
        let name = self
            .names
            .get(&body.place)
            .map_or(name, String::as_str)
            .to_owned();
        let mut found: Vec<(String, NodeId)> = Vec::new();
        let mut seen = Vec::new();
        for media in self.media(body) {
            // Descriptions often repeat one schema for every media type.
            let value = media.schema.json.to_value();
            if let Some(first) = seen.iter().position(|known| *known == value) {
                self.note_form(&media, found[first].1);
                continue;
            }
            seen.push(value);
            let subtype = media.media_type.rsplit('/').next().unwrap_or_default();
            let own = if found.is_empty() {
                name.clone()
            } else {
                // In a name, `+` would be spelled out.
                format!("{name} {}", subtype.replace('+', " "))
            };
            let id = self.body(&media, media.name.clone().unwrap_or(own));
            self.note_form(&media, id);
            found.push((media.media_type, id));
        }
        found
    }

    /// The media types of a body that get a type, best first.
    fn media(&mut self, body: &Object) -> Vec<Media> {
        // Swagger 2.0 has one schema for all media types, and a media type may itself be a component.
        if let Some(schema) = body.get("schema").or(body.get("itemSchema")) {
            let is_file = schema.json.text("type") == Some("file");
            let media = Media {
                encoding: Encoding::Json,
                media_type: String::new(),
                schema,
                name: None,
            };
            return if is_file { Vec::new() } else { vec![media] };
        }
        let mut found = Vec::new();
        for (key, media) in body.table("content") {
            // Parameters such as `charset` make no difference.
            let essence = key.split(';').next().unwrap_or_default();
            let media_type = essence.trim().to_ascii_lowercase();
            let Some(encoding) = encoding(&media_type) else {
                continue;
            };
            let Some(media) = self.resolve(&media, Sort::MediaType) else {
                continue;
            };
            let name = self.names.get(&media.place).cloned();
            let schema = media.get("itemSchema").or(media.get("schema"));
            found.extend(schema.map(|schema| Media {
                encoding,
                media_type,
                schema,
                name,
            }));
        }
        found.sort_by(|a, b| (a.encoding, &a.media_type).cmp(&(b.encoding, &b.media_type)));
        found
    }

    /// The node for the schema of one media type. Unless it only refers to another, it is called `name`.
    fn body(&mut self, media: &Media, name: String) -> NodeId {
        let schema = &media.schema;
        if schema.only_refers() {
            let reference = schema.node(self.resolver);
            // A schema in another file need not be among the components, but its body needs a type.
            if let Ok(target) = schema.resolved(self.resolver)
                && target.place.document != self.document
            {
                self.definitions.insert(target.node(self.resolver));
            }
            return reference;
        }
        let id = self.named(schema, name);
        self.definitions.insert(id);
        id
    }

    /// Lets the type of a body read text if `media` is a form, also where that is a component.
    fn note_form(&mut self, media: &Media, mut body: NodeId) {
        if media.encoding != Encoding::Form {
            return;
        }
        if media.schema.only_refers()
            && let Ok(target) = media.schema.resolved(self.resolver)
        {
            body = target.node(self.resolver);
        }
        self.resolver.nodes()[body.0].annotations.from_text = true;
    }
}

/// The first body is the message `label`. Others add their media type to that.
fn messages(
    bodies: Vec<(String, NodeId)>,
    label: &str,
    direction: Direction,
    required: bool,
) -> Vec<Message> {
    let message = |(position, (media_type, node))| Message {
        name: if position == 0 {
            label.to_owned()
        } else {
            format!("{label} as {media_type}")
        },
        direction,
        node,
        required: required && position == 0,
    };
    bodies.into_iter().enumerate().map(message).collect()
}
