//! Parameters: those in one location become the properties of one object.

use std::sync::Arc;

use super::description::Description;
use super::object::Object;
use super::operations::Endpoint;
use super::query::delimiter;
use super::slips::Sort;
use crate::graph::{Draft, Kinds, Message, Node, NodeId, TextStyle};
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

/// The parameters in one location, by their names.
type Parameters = IndexMap<String, Object>;

impl Description<'_> {
    /// The messages that an operation's parameters make.
    pub(super) fn parameters(&mut self, endpoint: &Endpoint) -> Vec<Message> {
        let mut by_location = self.list_parameters(endpoint);
        let mut located = |location: &str| by_location.swap_remove(location).unwrap_or_default();
        let mut messages = Vec::new();
        let query_name = self.free_name(format!("{} Query", endpoint.stem), "Parameters");
        // OpenAPI 3.2 can describe the whole query by one schema.
        if let Some((_, whole)) = located("querystring").first()
            && let Some((_, node)) = self.bodies(whole, &query_name).first()
        {
            messages.push(endpoint.message("query", *node, whole.json.is_set("required")));
        }
        messages.extend(self.object(endpoint, "query", &located("query"), Some(query_name)));
        // Swagger 2.0 has the body of a request among its parameters.
        if let Some((_, body)) = located("body").first() {
            messages.extend(self.request_from(endpoint, body));
        }
        let form_name = Some(self.request_name(endpoint));
        messages.extend(self.object(endpoint, "request", &located("formData"), form_name));
        if self.all_parameters {
            messages.extend(self.object(endpoint, "headers", &located("header"), None));
            messages.extend(self.object(endpoint, "cookies", &located("cookie"), None));
            for (name, parameter) in located("path") {
                messages.push(self.path_parameter(endpoint, &name, &parameter));
            }
        }
        messages
    }

    /// For each location, the parameters of the path item, and those of the operation, which replace them.
    fn list_parameters(&mut self, endpoint: &Endpoint) -> IndexMap<String, Parameters> {
        let mut all: IndexMap<_, Parameters> = IndexMap::default();
        let holders = [endpoint.path_item, &endpoint.operation];
        for written in holders.iter().flat_map(|holder| holder.list("parameters")) {
            if let Some(parameter) = self.resolve(&written, Sort::Parameter)
                && let Some((location, name)) = self.identify(&parameter.json)
            {
                all.entry(location).or_default().insert(name, parameter);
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

    /// A path parameter is known by its position, since its name is never sent.
    fn path_parameter(&mut self, endpoint: &Endpoint, name: &str, parameter: &Object) -> Message {
        let before = endpoint.path.split_once(&format!("{{{name}}}"));
        let position = before.map_or(0, |(before, _)| before.matches('{').count()) + 1;
        let node = self.parameter(parameter);
        endpoint.message(&format!("path parameter {position}"), node, true)
    }

    /// The message `label`, whose schema is an object of `parameters`, if there are any.
    /// With a `name`, that object gets a type.
    fn object(
        &mut self,
        endpoint: &Endpoint,
        label: &str,
        parameters: &Parameters,
        name: Option<String>,
    ) -> Option<Message> {
        let span = parameters.first()?.1.json.span;
        let source = described(
            span,
            format!("The {label} parameters of `{}`.", endpoint.label),
        );
        let mut node = Node::new(endpoint.operation.place.child(label), source, Draft::V2020);
        node.kinds = Kinds::OBJECT;
        node.annotations.from_text = true;
        node.annotations.holds_parameters = true;
        node.annotations.name.clone_from(&name);
        for (key, parameter) in parameters {
            match (label == "query")
                .then(|| self.exploded_object(parameter))
                .flatten()
            {
                Some(parts) => self.add_members(&mut node, parameter, &parts),
                None => self.add_property(&mut node, key, parameter),
            }
        }
        // The other members of one object parameter must not be mistaken for those of another.
        node.additional_properties = node
            .additional_properties
            .filter(|_| node.all_of.is_empty());
        // A member of an object parameter may have the name of another parameter.
        node.required = IndexSet::from_iter(node.required).into_iter().collect();
        let is_required = !node.required.is_empty();
        let id = node.add_to(self.resolver.nodes());
        self.definitions.extend(name.map(|_| id));
        Some(endpoint.message(label, id, is_required))
    }

    fn add_property(&mut self, object: &mut Node, key: &str, parameter: &Object) {
        let schema = self.parameter(parameter);
        let annotations = &mut self.resolver.nodes()[schema.0].annotations;
        annotations.text_style =
            delimiter(&parameter.json, self.is_swagger).map(TextStyle::Delimited);
        object.properties.insert(key.to_owned(), schema);
        if parameter.json.is_set("required") {
            object.required.push(key.to_owned());
        }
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
