//! The bodies of requests and responses.

use super::description::Description;
use super::object::{Object, is_extension};
use super::operations::Endpoint;
use super::slips::Sort;
use crate::graph::operation::{Content, Encoding, Location, Media, Response, Status, Syntax};
use crate::graph::{Direction, Message, NodeId, Operation, Origin};
use crate::maps::HashSet;

/// What a body comes to.
#[derive(Default)]
pub(super) struct Bodies {
    pub media: Vec<Media>,
    /// Each different schema that gets a type, with its first media type.
    typed: Vec<(String, NodeId)>,
}

/// One media type of a body, before its schema has a node.
struct Written {
    media: Media,
    schema: Option<Object>,
    /// The name of the component that its media type object is.
    name: Option<String>,
}

impl Description<'_> {
    pub(super) fn add_request(&mut self, endpoint: &Endpoint, operation: &mut Operation) {
        let body = endpoint.operation.get("requestBody");
        if let Some(body) = body.and_then(|body| self.resolve(&body, Sort::Body)) {
            self.add_request_from(endpoint, &body, operation);
        }
    }

    /// Adds a request body, or the body parameter of Swagger 2.0.
    pub(super) fn add_request_from(
        &mut self,
        endpoint: &Endpoint,
        body: &Object,
        operation: &mut Operation,
    ) {
        let name = self.request_name(endpoint);
        let required = body.json.is_set("required");
        let bodies = self.bodies(body, &name, &self.inherited_texts(endpoint, "consumes"));
        let messages = bodies.messages("request", endpoint.direction, required);
        operation.messages.extend(messages);
        operation.body = Content {
            required,
            media: bodies.media,
            // Only Swagger 2.0 has the last two, and never sends that name.
            origin: Some(self.body_origin(body, &["required", "in", "name"])),
        };
    }

    pub(super) fn request_name(&self, endpoint: &Endpoint) -> String {
        self.free_name(format!("{} Request", endpoint.stem), "Body")
    }

    pub(super) fn add_responses(&mut self, endpoint: &Endpoint, operation: &mut Operation) {
        let mut responses = endpoint.operation.table("responses");
        responses.retain(|(status, _)| !is_extension(status));
        // In order of status, so that reordering the file renames nothing.
        responses.sort_by(|(a, _), (b, _)| a.cmp(b));
        let produces = self.inherited_texts(endpoint, "produces");
        let mut has_success = false;
        for (key, written) in responses {
            let Some(response) = self.resolve(&written, Sort::Body) else {
                continue;
            };
            let is_first_success = key.starts_with('2') && !has_success;
            let name = if is_first_success {
                format!("{} Response", endpoint.stem)
            } else {
                format!("{} Response {key}", endpoint.stem)
            };
            let bodies = self.bodies(&response, &self.free_name(name, "Body"), &produces);
            has_success |= is_first_success && !bodies.typed.is_empty();
            let label = format!("response {}", key.to_lowercase());
            let direction = endpoint.direction.reversed();
            (operation.messages).extend(bodies.messages(&label, direction, true));
            let Some(status) = Status::of(&key) else {
                self.warn_if_typed(
                    written.json.span,
                    format!("`{key}` is no status, so this response is left out"),
                );
                self.leave_out(&format!("responses/{key}"), &response);
                continue;
            };
            let headers = self.response_headers(endpoint, &label, &response, operation);
            operation.responses.push(Response {
                status,
                headers,
                body: Content {
                    required: true,
                    media: bodies.media,
                    origin: Some(self.body_origin(&response, &["headers"])),
                },
                source: response.json,
            });
        }
        // `4XX` and `4xx` are one range.
        operation.responses.sort_by_key(|response| response.status);
        operation.responses.dedup_by_key(|response| response.status);
    }

    /// The media types of a body, best first. Swagger 2.0 lists them elsewhere, as `swagger_types`.
    ///
    /// An inline schema becomes a definition: under the key of its component, or else under `name`.
    pub(super) fn bodies(&mut self, body: &Object, name: &str, swagger_types: &[String]) -> Bodies {
        let name = self
            .names
            .get(&body.place)
            .map_or(name, String::as_str)
            .to_owned();
        let has_one_schema = body.get("schema").is_some() || body.get("itemSchema").is_some();
        let mut found = Bodies::default();
        let mut seen = Vec::new();
        for Written {
            mut media,
            schema,
            name: own_name,
        } in self.media(body, swagger_types)
        {
            let Some(schema) = schema else {
                found.media.push(media);
                continue;
            };
            if media.syntax >= Syntax::Text && !has_one_schema {
                media.node = self.reads_all().then(|| schema.node(self.resolver));
                found.media.push(media);
                continue;
            }
            // Descriptions often repeat one schema for every media type.
            let value = schema.json.to_value();
            let position = seen
                .iter()
                .position(|known| *known == value)
                .unwrap_or_else(|| {
                    let essence = media.essence();
                    let subtype = essence.rsplit('/').next().unwrap_or_default();
                    // In a name, `+` would be spelled out.
                    let further = format!("{name} {}", subtype.replace('+', " "));
                    let name = if seen.is_empty() {
                        name.clone()
                    } else {
                        further
                    };
                    found
                        .typed
                        .push((essence, self.body(&schema, own_name.unwrap_or(name))));
                    seen.push(value);
                    seen.len() - 1
                });
            let node = found.typed[position].1;
            if media.syntax == Syntax::Form {
                self.read_from_text(&schema, node);
            }
            media.node = Some(node);
            found.media.push(media);
        }
        found
    }

    /// The media types of a body, best first.
    fn media(&mut self, body: &Object, swagger_types: &[String]) -> Vec<Written> {
        let mut found = Vec::new();
        // Swagger 2.0 has one schema for all media types, and a media type may itself be a component.
        if let Some(schema) = body.get("schema").or(body.get("itemSchema")) {
            let is_file = schema.json.text("type") == Some("file");
            let usual = [if is_file {
                "application/octet-stream"
            } else {
                "application/json"
            }
            .to_owned()];
            for media_type in if swagger_types.is_empty() {
                &usual
            } else {
                swagger_types
            } {
                let mut media = media_of(media_type, body.position());
                media.syntax = if is_file {
                    Syntax::Binary
                } else {
                    media.syntax
                };
                let schema = (!is_file).then(|| schema.clone());
                found.push(Written {
                    media,
                    schema,
                    name: None,
                });
            }
        }
        let content = if found.is_empty() {
            body.table("content")
        } else {
            Vec::new()
        };
        for (key, written) in content {
            // Unless it is needed, a fault in a media type without a type is no error.
            let is_needed = Syntax::of(&key) < Syntax::Text || self.reads_all();
            let object = if is_needed {
                self.resolve(&written, Sort::MediaType)
            } else {
                Some(written)
            };
            let Some(object) = object else { continue };
            let of_item = object.get("itemSchema");
            let read = of_item.as_ref().map_or("schema", |_| "itemSchema");
            let mut media = media_of(&key, object.origin(&[read, "encoding"]));
            media.is_sequence = of_item.is_some();
            let encodings = object.table("encoding").into_iter();
            media.encodings = encodings
                .map(|(name, it)| self.encoding(name, &it))
                .collect();
            found.push(Written {
                media,
                schema: object.get(read),
                name: self.names.get(&object.place).cloned(),
            });
        }
        // Among the media types that have no type, the author's order stays.
        found.sort_by_cached_key(|Written { media, .. }| {
            (
                media.syntax,
                (media.syntax < Syntax::Text).then(|| media.essence()),
            )
        });
        found
    }

    fn encoding(&mut self, name: String, written: &Object) -> Encoding {
        let has_style = ["style", "explode", "allowReserved"]
            .iter()
            .any(|key| written.get(key).is_some());
        let mut read = self.style_keys(&written.json, Location::Query);
        read.push("contentType");
        Encoding {
            name,
            origin: written.origin(&read),
            media_type: written.json.text("contentType").map(str::to_owned),
            serialization: has_style.then(|| self.serialization(&written.json, Location::Query)),
        }
    }

    /// The node for the schema of one media type. Unless it only refers to another, it is called `name`.
    fn body(&mut self, schema: &Object, name: String) -> NodeId {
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

    /// Lets the type of the form `node` read text, also where that is a component.
    fn read_from_text(&mut self, schema: &Object, mut node: NodeId) {
        if schema.only_refers()
            && let Ok(target) = schema.resolved(self.resolver)
        {
            node = target.node(self.resolver);
        }
        self.resolver.nodes()[node.0].annotations.from_text = true;
    }
}

/// A media type that has no schema yet.
pub(super) fn media_of(media_type: &str, origin: Origin) -> Media {
    Media {
        media_type: media_type.to_owned(),
        syntax: Syntax::of(media_type),
        node: None,
        is_sequence: false,
        encodings: Vec::new(),
        origin,
    }
}

impl Bodies {
    /// The first body with a type is the message `label`. Others add their media type to that.
    fn messages(&self, label: &str, direction: Direction, required: bool) -> Vec<Message> {
        let typed: HashSet<_> = self.typed.iter().map(|(_, node)| *node).collect();
        let all = self
            .media
            .iter()
            .filter_map(|it| Some((it.essence(), it.node?)));
        let untyped = all.filter(|(_, node)| !typed.contains(node));
        let message = |(position, (media_type, node))| {
            let is_first = position == 0 && !typed.is_empty();
            Message {
                name: if is_first {
                    label.to_owned()
                } else {
                    format!("{label} as {media_type}")
                },
                direction,
                node,
                required: required && is_first,
            }
        };
        let bodies = self.typed.iter().cloned().chain(untyped);
        bodies.enumerate().map(message).collect()
    }
}
