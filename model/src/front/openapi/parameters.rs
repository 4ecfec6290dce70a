//! Parameters: those in one location become the properties of one object.

use std::sync::Arc;

use super::bodies::media_of;
use super::description::Description;
use super::object::Object;
use super::operations::Endpoint;
use super::slips::Sort;
use crate::graph::operation::{
    Content, Encoding, Location, Media, Parameter, Style, Syntax, path_pieces,
};
use crate::graph::{Draft, Kinds, Message, Node, NodeId, Operation, Origin, TextStyle};
use crate::load::{Json, JsonValue, Member};
use crate::maps::{IndexMap, IndexSet};
use crate::report::{Diagnostic, Span};

/// The keys of a Swagger 2.0 parameter that are not those of its schema.
const NOT_SCHEMA: [&str; 5] = [
    "name",
    "in",
    "required",
    "allowEmptyValue",
    "collectionFormat",
];

/// OpenAPI 3 describes these elsewhere, and says to ignore a parameter for one of them.
const IGNORED_HEADERS: [&str; 3] = ["accept", "content-type", "authorization"];

/// The values of `in`.
const SWAGGER_LOCATIONS: [&str; 5] = ["query", "header", "path", "formData", "body"];
const LOCATIONS: [&str; 5] = ["query", "header", "path", "cookie", "querystring"];

const FORM: &str = "application/x-www-form-urlencoded";

/// The parameters in one location, by their names.
type Parameters = IndexMap<String, Object>;

impl Description<'_> {
    /// Adds the parameters of an operation, and the messages that they make.
    pub(super) fn add_parameters(&mut self, endpoint: &Endpoint, operation: &mut Operation) {
        let mut by_location = self.list_parameters(endpoint);
        let mut located = |location: &str| by_location.swap_remove(location).unwrap_or_default();
        self.add_query(
            endpoint,
            &located("query"),
            &located("querystring"),
            operation,
        );
        // Swagger 2.0 has the body of a request among its parameters.
        if let Some((_, body)) = located("body").first() {
            self.add_request_from(endpoint, body, operation);
        }
        self.add_form(endpoint, &located("formData"), operation);
        for (key, label, location) in [
            ("header", "headers", Location::Header),
            ("cookie", "cookies", Location::Cookie),
        ] {
            let (parameters, holder) = self.group(endpoint, label, &located(key), location);
            operation.parameters.extend(parameters);
            operation
                .messages
                .extend(holder.map(|holder| self.message(endpoint, label, holder)));
        }
        self.add_path(endpoint, located("path"), operation);
        operation
            .parameters
            .sort_by_key(|parameter| parameter.location);
        // The object of a location may have only the text of a parameter with `content`.
        let documents = operation
            .parameters
            .iter()
            .filter(|it| it.media_type.is_some());
        let messages = documents.filter_map(|it| {
            let name = format!("parameter {}", it.key());
            Some(endpoint.message(&name, it.node?, it.required))
        });
        operation
            .messages
            .extend(messages.filter(|_| self.all_parameters));
    }

    fn add_query(
        &mut self,
        endpoint: &Endpoint,
        parameters: &Parameters,
        whole: &Parameters,
        operation: &mut Operation,
    ) {
        let name = self.free_name(format!("{} Query", endpoint.stem), "Parameters");
        // OpenAPI 3.2 can describe the whole query by one schema.
        for whole in whole.values() {
            let json = whole.json.edited(|keys| drop(keys.shift_remove("name")));
            let place = whole.place.clone();
            self.leave_out("querystring", &Object { place, json });
        }
        if let Some((_, whole)) = whole.first()
            && let Some(media) = self.bodies(whole, &name, &[]).media.into_iter().next()
            && let Some(node) = media.node.filter(|_| media.syntax < Syntax::Text)
        {
            operation
                .messages
                .push(endpoint.message("query", node, whole.json.is_set("required")));
            operation.query = Some(media);
        }
        let (parameters, holder) = self.group(endpoint, "query", parameters, Location::Query);
        operation.parameters.extend(parameters);
        if let Some(holder) = holder {
            self.define(holder, name);
            operation
                .messages
                .push(self.message(endpoint, "query", holder));
            operation.query = Some(Media {
                node: Some(holder),
                ..media_of(FORM, endpoint.operation.position())
            });
        }
    }

    /// Adds the body that the `formData` parameters of Swagger 2.0 make.
    fn add_form(&mut self, endpoint: &Endpoint, written: &Parameters, operation: &mut Operation) {
        let (fields, Some(holder)) = self.group(endpoint, "request", written, Location::Query)
        else {
            return;
        };
        self.define(holder, self.request_name(endpoint));
        let message = self.message(endpoint, "request", holder);
        let has_file = fields
            .iter()
            .any(|field| field.source.text("type") == Some("file"));
        let media_of = |media_type: &str| media_of(media_type, endpoint.operation.position());
        let mut media: Vec<_> = self
            .inherited_texts(endpoint, "consumes")
            .iter()
            .map(|it| media_of(it))
            .collect();
        media.retain(|it| {
            it.syntax == Syntax::Multipart || (it.syntax == Syntax::Form && !has_file)
        });
        if media.is_empty() {
            media.push(media_of(if has_file {
                "multipart/form-data"
            } else {
                FORM
            }));
        }
        media.sort_by_key(|it| it.syntax);
        let encoding = |field: &Parameter| Encoding {
            name: field.name.clone(),
            media_type: None,
            serialization: Some(field.serialization),
            origin: field.origin.clone(),
        };
        for media in &mut media {
            media.node = Some(holder);
            media.encodings = fields.iter().map(encoding).collect();
        }
        operation.body = Content {
            required: message.required,
            media,
            origin: Some(endpoint.operation.position()),
        };
        operation.messages.push(message);
    }

    fn add_path(&mut self, endpoint: &Endpoint, written: Parameters, operation: &mut Operation) {
        let (mut declared, holder) = self.group(endpoint, "path", &written, Location::Path);
        operation.holders.extend(holder);
        for parameter in &declared {
            // A path parameter is known by its position, since its name is never sent.
            let before = endpoint.path.split_once(&format!("{{{}}}", parameter.name));
            let position = before.map_or(0, |(before, _)| before.matches('{').count()) + 1;
            let name = format!("path parameter {position}");
            let value =
                holder.map(|holder| self.resolver.nodes()[holder.0].properties[&parameter.name]);
            operation
                .messages
                .extend(value.map(|node| endpoint.message(&name, node, true)));
        }
        let pieces = path_pieces(operation.path.as_deref().unwrap_or_default());
        let names: IndexSet<_> = pieces.into_iter().filter_map(|(_, name)| name).collect();
        for name in names {
            let known = declared.iter().position(|parameter| parameter.name == name);
            operation.parameters.push(match known {
                Some(position) => Parameter {
                    required: true,
                    ..declared.remove(position)
                },
                None => self.undeclared(endpoint, name),
            });
        }
        for unused in declared {
            let message = format!(
                "`{}` has no `{{{}}}`, so this parameter is left out",
                endpoint.label, unused.name
            );
            self.warn_if_typed(unused.source.span, message);
            self.leave_out(
                &format!("parameters/{}", unused.name),
                &written[&unused.name],
            );
        }
    }

    /// The parameter for a name in a path that nothing describes.
    fn undeclared(&mut self, endpoint: &Endpoint, name: &str) -> Parameter {
        let span = endpoint.operation.json.span;
        let message = format!("the path parameter `{name}` is not declared, so it is any string");
        self.warn_if_typed(span, message);
        let source = described(span, format!("The `{{{name}}}` of the path."));
        Parameter {
            name: name.to_owned(),
            location: Location::Path,
            required: true,
            serialization: self.serialization(&source, Location::Path),
            media_type: None,
            node: None,
            source,
            origin: endpoint.operation.position(),
        }
    }

    /// The headers of the response `label`. Their holder and their messages are added to `operation`.
    pub(super) fn response_headers(
        &mut self,
        endpoint: &Endpoint,
        label: &str,
        response: &Object,
        operation: &mut Operation,
    ) -> Vec<Parameter> {
        let mut written = Parameters::default();
        for (name, header) in response.table("headers") {
            // Unless it is needed, a fault in a header is no error.
            let header = if self.reads_all() {
                self.resolve(&header, Sort::Parameter)
            } else {
                self.target(&header)
            };
            let Some(header) = header else { continue };
            // The specification says to ignore this one.
            if name.eq_ignore_ascii_case("content-type") {
                self.leave_out(&format!("{label}/headers/content-type"), &header);
            } else {
                written.insert(name.to_ascii_lowercase(), header);
            }
        }
        let (headers, holder) =
            self.group(endpoint, "response headers", &written, Location::Header);
        operation.holders.extend(holder);
        for header in &headers {
            operation.messages.extend(header.node.map(|node| Message {
                name: format!("{label} header {}", header.key()),
                direction: endpoint.direction.reversed(),
                node,
                required: header.required,
            }));
        }
        headers
    }

    /// For each location, the parameters of the path item, and those of the operation, which replace them.
    fn list_parameters(&mut self, endpoint: &Endpoint) -> IndexMap<String, Parameters> {
        let mut all: IndexMap<_, Parameters> = IndexMap::default();
        let holders = [endpoint.path_item, &endpoint.operation];
        for written in holders.iter().flat_map(|holder| holder.list("parameters")) {
            let Some(parameter) = self.resolve(&written, Sort::Parameter) else {
                continue;
            };
            if let Some((location, name)) = self.identify(&parameter.json) {
                all.entry(location).or_default().insert(name, parameter);
            } else {
                let name = parameter.json.text("name").unwrap_or_default();
                self.leave_out(&format!("parameters/{}", name.to_lowercase()), &parameter);
            }
        }
        all
    }

    /// The location and the name of a parameter, unless it is to be left out.
    fn identify(&mut self, parameter: &Json) -> Option<(String, String)> {
        let Some((location, name)) = parameter.text("in").zip(parameter.text("name")) else {
            let message = "a parameter without `in` and `name` as strings is left out";
            self.resolver
                .report(Diagnostic::warning(parameter.span, message));
            return None;
        };
        let known = if self.is_swagger {
            SWAGGER_LOCATIONS
        } else {
            LOCATIONS
        };
        if !known.contains(&location) {
            let message = format!("a parameter in `{location}` is left out");
            let help = format!("this version of OpenAPI has `{}`", known.join("`, `"));
            self.resolver
                .report(Diagnostic::warning(parameter.span, message).help(help));
            return None;
        }
        if location != "header" {
            return Some((location.to_owned(), name.to_owned()));
        }
        // The name of a header has no letter case.
        let name = name.to_ascii_lowercase();
        let is_ignored = !self.is_swagger && IGNORED_HEADERS.contains(&name.as_str());
        (!is_ignored).then(|| (location.to_owned(), name))
    }

    /// The parameters in one location. If their schemas are read, also the object that has them as its properties.
    fn group(
        &mut self,
        endpoint: &Endpoint,
        label: &str,
        written: &Parameters,
        location: Location,
    ) -> (Vec<Parameter>, Option<NodeId>) {
        let mut parameters = Vec::new();
        for (key, object) in written {
            parameters.push(Parameter {
                name: object.json.text("name").unwrap_or(key).to_owned(),
                location,
                required: object.json.is_set("required"),
                serialization: self.serialization(&object.json, location),
                media_type: object
                    .table("content")
                    .into_iter()
                    .next()
                    .map(|(key, _)| key),
                node: None,
                source: object.json.clone(),
                origin: self.parameter_origin(object, location),
            });
        }
        let is_read = location == Location::Query || self.reads_all();
        let Some(first) = parameters.first().filter(|_| is_read) else {
            return (parameters, None);
        };
        let source = described(
            first.source.span,
            format!("The {label} parameters of `{}`.", endpoint.label),
        );
        let mut holder = Node::new(endpoint.operation.place.child(label), source, Draft::V2020);
        holder.kinds = Kinds::OBJECT;
        holder.annotations.from_text = true;
        holder.annotations.holds_parameters = true;
        holder.annotations.name = Some(endpoint.stem.clone());
        for ((key, object), parameter) in written.iter().zip(&mut parameters) {
            let style = parameter.serialization;
            let spreads = label == "query" && style.style == Style::Form && style.explode;
            match spreads.then(|| self.object_parts(object)).flatten() {
                Some(parts) => {
                    self.add_members(&mut holder, object, &parts);
                    // Beside the query, the object would take over the names of the types inside it.
                    parameter.node = self.all_parameters.then(|| self.parameter(object));
                }
                None => self.add_property(&mut holder, key, object, parameter),
            }
        }
        // The other members of one object parameter must not be mistaken for those of another.
        holder.additional_properties = holder
            .additional_properties
            .filter(|_| holder.all_of.is_empty());
        // A member of an object parameter may have the name of another parameter.
        holder.required = IndexSet::from_iter(holder.required).into_iter().collect();
        (parameters, Some(holder.add_to(self.resolver.nodes())))
    }

    fn parameter_origin(&mut self, parameter: &Object, location: Location) -> Origin {
        let mut read = self.style_keys(&parameter.json, location);
        read.extend(["name", "in", "schema"]);
        read.extend((location != Location::Path).then_some("required"));
        // Only one media type is allowed.
        let content = parameter.table("content");
        let media = content.first().filter(|_| content.len() == 1);
        read.extend(media.map(|_| "content"));
        let mut origin = parameter.origin(&read);
        if let Some(media) = media.and_then(|(_, media)| self.target(media)) {
            origin.unread.extend(media.origin(&["schema"]).unread);
        }
        // In Swagger 2.0, the other keys are those of its schema.
        if self.is_swagger && parameter.get("schema").is_none() {
            origin.unread.retain(|it| NOT_SCHEMA.contains(&&*it.name));
        }
        origin
    }

    /// Gives the object `holder` a type.
    fn define(&mut self, holder: NodeId, name: String) {
        self.resolver.nodes()[holder.0].annotations.name = Some(name);
        self.definitions.insert(holder);
    }

    /// The message `label`, whose schema is the object `holder`.
    fn message(&mut self, endpoint: &Endpoint, label: &str, holder: NodeId) -> Message {
        let is_required = !self.resolver.nodes()[holder.0].required.is_empty();
        endpoint.message(label, holder, is_required)
    }

    fn add_property(
        &mut self,
        holder: &mut Node,
        key: &str,
        object: &Object,
        parameter: &mut Parameter,
    ) {
        let syntax = parameter.media_type.as_deref().map(Syntax::of);
        let content = self
            .content_schema(object)
            .map(|schema| schema.node(self.resolver));
        let is_json = self.types_operations && syntax.is_some_and(Syntax::is_json);
        // Without types for operations, and in a syntax such as XML, a value with `content` stays text.
        let is_plain = self.types_operations
            && parameter
                .media_type
                .as_ref()
                .is_some_and(|it| it.starts_with("text/plain"));
        let node = content
            .filter(|_| is_json || is_plain)
            .unwrap_or_else(|| self.parameter(object));
        let style = if is_json {
            TextStyle::Json
        } else {
            parameter.serialization.text_style()
        };
        if is_json && content.is_none() {
            self.resolver.nodes()[node.0].kinds = Kinds::ANY;
        }
        let annotations = &mut self.resolver.nodes()[node.0].annotations;
        annotations.text_style = Some(style).filter(|style| *style != TextStyle::Exploded);
        parameter.node = content.filter(|_| self.all_parameters).or(Some(node));
        holder.properties.insert(key.to_owned(), node);
        if parameter.required {
            holder.required.push(key.to_owned());
        }
    }

    /// The schema under the `content` of a parameter, if such schemas are read.
    fn content_schema(&mut self, parameter: &Object) -> Option<Object> {
        let (_, media) = parameter
            .table("content")
            .into_iter()
            .next()
            .filter(|_| self.reads_all())?;
        self.resolve(&media, Sort::MediaType)?.get("schema")
    }

    /// The node for the value of a parameter.
    pub(super) fn parameter(&mut self, parameter: &Object) -> NodeId {
        let Some(schema) = self.schema_of(parameter) else {
            // With `content`, the value is a document in a syntax of its own, sent as text.
            let source = only_description(&parameter.json);
            let mut text = Node::new(parameter.place.clone(), source, Draft::V2020);
            text.kinds = Kinds::STRING;
            return text.add_to(self.resolver.nodes());
        };
        let name = self.names.get(&parameter.place).cloned();
        let Some(name) = name.filter(|_| needs_own_type(&schema.json)) else {
            return schema.node(self.resolver);
        };
        // A component is referred to, so that all operations share its type under its own name.
        let target = self.named(&schema, name);
        let nodes = self.resolver.nodes();
        let mut reference = nodes[target.0].derived("$ref");
        reference.source = only_description(&schema.json);
        reference.references.push(target);
        reference.add_to(nodes)
    }

    /// The schema of a parameter, with the parameter's description unless it has its own.
    fn schema_of(&mut self, parameter: &Object) -> Option<Object> {
        if let Some(Object { place, json }) = parameter.get("schema") {
            let description = parameter.json.as_object()?.get("description");
            let json = json.edited(|keywords| {
                if let Some(description) = description {
                    keywords
                        .entry("description".to_owned())
                        .or_insert(description.clone());
                }
            });
            return Some(Object { place, json });
        }
        if !self.is_swagger {
            let written_type = parameter.json.get("type")?;
            let message = "a parameter has its `type` under `schema` in this version; this one is read as in Swagger 2.0";
            self.resolver
                .report(Diagnostic::warning(written_type.span, message));
        }
        // In Swagger 2.0, the keywords stand in the parameter itself.
        Some(Object {
            place: parameter.place.clone(),
            json: parameter
                .json
                .edited(|keys| keys.retain(|key, _| !NOT_SCHEMA.contains(&key.as_str()))),
        })
    }
}

impl Endpoint<'_> {
    /// A message that travels with the request.
    fn message(&self, name: &str, node: NodeId, required: bool) -> Message {
        Message {
            name: name.to_owned(),
            direction: self.direction,
            node,
            required,
        }
    }
}

/// Whether a schema gives more than a plain string, number or list of those.
fn needs_own_type(schema: &Json) -> bool {
    let schema = schema.get("items").map_or(schema, |items| items);
    ["enum", "properties", "oneOf", "anyOf"]
        .iter()
        .any(|keyword| schema.get(keyword).is_some())
}

fn only_description(json: &Json) -> Arc<Json> {
    json.edited(|keys| keys.retain(|key, _| key == "description"))
}

/// The source for a node that nobody wrote: `{"description": text}`.
fn described(span: Span, text: String) -> Arc<Json> {
    let json = |value| Arc::new(Json { span, value });
    let description = Member {
        key_span: span,
        value: json(JsonValue::String(text)),
    };
    let keywords = IndexMap::from_iter([("description".to_owned(), description)]);
    json(JsonValue::Object(keywords))
}
