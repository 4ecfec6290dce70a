//! The bodies of requests and responses.

use super::description::{Call, Description, Object};
use crate::graph::{Direction, Message, NodeId};
use crate::load::Json;

/// How a media type carries a value. The better way comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Syntax {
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
fn syntax(media_type: &str) -> Option<Syntax> {
    Some(match media_type {
        "application/json" => Syntax::Json,
        "*/*" | "application/*" => Syntax::Any,
        "application/x-www-form-urlencoded" => Syntax::Form,
        "text/event-stream"
        | "application/jsonl"
        | "application/x-ndjson"
        | "application/ndjson" => Syntax::Stream,
        _ if media_type.ends_with("json-seq") => Syntax::Stream,
        _ if media_type.ends_with("json") => Syntax::OtherJson,
        _ if media_type.starts_with("multipart/") => Syntax::Multipart,
        _ => return None,
    })
}

/// One schema of a body.
struct Content {
    syntax: Syntax,
    media_type: String,
    schema: Object,
    /// The name of the component that its media type object is.
    name: Option<String>,
}

impl Description<'_> {
    pub(super) fn request(&mut self, call: &Call) -> Vec<Message> {
        let body = call
            .operation
            .get("requestBody")
            .and_then(|body| self.resolve(&body));
        body.map(|body| self.request_from(call, &body))
            .unwrap_or_default()
    }

    /// The messages of a request body, or of the body parameter of Swagger 2.0.
    pub(super) fn request_from(&mut self, call: &Call, body: &Object) -> Vec<Message> {
        let name = self.free_name(format!("{} Request", call.stem), "Body");
        messages(
            self.bodies(body, &name),
            "request",
            call.request,
            body.json.is_set("required"),
        )
    }

    pub(super) fn responses(&mut self, call: &Call) -> Vec<Message> {
        let mut responses = call.operation.table("responses");
        responses.retain(|(status, _)| !status.starts_with("x-"));
        // In order of status, so that reordering the file renames nothing.
        responses.sort_by(|(a, _), (b, _)| a.cmp(b));
        let mut found = Vec::new();
        let mut has_success = false;
        for (status, response) in responses {
            let Some(response) = self.resolve(&response) else {
                continue;
            };
            let is_first_success = status.starts_with('2') && !has_success;
            let suffix = if is_first_success { "" } else { &status };
            let name = self.free_name(format!("{} Response {suffix}", call.stem), "Body");
            let bodies = self.bodies(&response, name.trim_end());
            has_success |= is_first_success && !bodies.is_empty();
            let label = format!("response {}", status.to_lowercase());
            found.extend(messages(bodies, &label, call.request.reversed(), true));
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
        for content in self.contents(body) {
            // Descriptions often repeat one schema for every media type.
            let value = content.schema.json.to_value();
            if seen.contains(&value) {
                continue;
            }
            seen.push(value);
            let subtype = content.media_type.rsplit('/').next().unwrap_or_default();
            let own = if found.is_empty() {
                name.clone()
            } else {
                format!("{name} {subtype}")
            };
            let id = self.body(&content, content.name.clone().unwrap_or(own));
            found.push((content.media_type, id));
        }
        found
    }

    fn contents(&mut self, body: &Object) -> Vec<Content> {
        // Swagger 2.0 has one schema for all media types, and a media type may itself be a component.
        if let Some(schema) = body.get("schema").or(body.get("itemSchema")) {
            let is_file = schema.json.text("type") == Some("file");
            let content = Content {
                syntax: Syntax::Json,
                media_type: String::new(),
                schema,
                name: None,
            };
            return Vec::from_iter(Some(content).filter(|_| !is_file));
        }
        let mut contents = Vec::new();
        for (key, media) in body.table("content") {
            let media_type = key
                .split(';')
                .next()
                .unwrap_or_default()
                .trim()
                .to_ascii_lowercase();
            let Some(syntax) = syntax(&media_type) else {
                continue;
            };
            let Some(media) = self.resolve(&media) else {
                continue;
            };
            let name = self.names.get(&media.place).cloned();
            let schema = media.get("itemSchema").or(media.get("schema"));
            contents.extend(schema.map(|schema| Content {
                syntax,
                media_type,
                schema,
                name,
            }));
        }
        contents.sort_by(|a, b| (a.syntax, &a.media_type).cmp(&(b.syntax, &b.media_type)));
        contents
    }

    fn body(&mut self, content: &Content, name: String) -> NodeId {
        let Object { place, json } = &content.schema;
        let adds_nothing = |(key, _): (&str, _)| {
            matches!(
                key,
                "$ref" | "description" | "summary" | "title" | "example" | "examples"
            )
        };
        if json.get("$ref").is_some() && json.entries().all(adds_nothing) {
            let reference = self.resolver.schema(place.clone(), json.clone());
            // A schema in another file need not be among the components, but its body needs a type.
            if let Ok(target) = self.try_resolve(&content.schema)
                && !self.is_defined_here(&target.place)
            {
                let id = self.resolver.schema(target.place, target.json);
                self.definitions.insert(id);
            }
            return reference;
        }
        let id = self.named(&content.schema, name);
        self.resolver.nodes()[id.0].annotations.from_text |=
            content.syntax == Syntax::Form && is_flat(json);
        self.definitions.insert(id);
        id
    }
}

/// Whether a schema is an object whose properties are all scalars, or lists of them.
fn is_flat(schema: &Json) -> bool {
    let is_scalar = |schema: &Json| {
        matches!(
            schema.text("type"),
            Some("string" | "integer" | "number" | "boolean")
        )
    };
    schema.get("properties").is_some_and(|properties| {
        properties
            .entries()
            .all(|(_, property)| is_scalar(property.get("items").unwrap_or(property)))
    })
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
