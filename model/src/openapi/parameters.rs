//! Parameters: those in one location become the properties of one object.

use std::sync::Arc;

use super::description::{Call, Description, Object};
use crate::graph::{Draft, Kinds, Message, Node, NodeId, Place};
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

/// Parameters by their location and name.
type Parameters = IndexMap<(String, String), Object>;

impl Description<'_> {
    /// The messages that an operation's parameters make.
    pub(super) fn parameters(&mut self, call: &Call) -> Vec<Message> {
        let all = self.list_parameters(call);
        let located = |location: &str| -> Vec<_> {
            let here = all.iter().filter(|((found, _), _)| found == location);
            here.map(|((_, name), parameter)| (name.as_str(), parameter))
                .collect()
        };
        let mut messages = Vec::new();
        let query_name = self.free_name(format!("{} Query", call.stem), "Parameters");
        // OpenAPI 3.2 can describe the whole query by one schema.
        if let Some((_, whole)) = located("querystring").first() {
            let node = self
                .bodies(whole, &query_name)
                .first()
                .map(|(_, node)| *node);
            messages.extend(
                node.map(|node| message(call, "query", node, whole.json.is_set("required"))),
            );
        }
        messages.extend(self.object(call, "query", &located("query"), Some(query_name)));
        if self.is_swagger {
            if let Some((_, body)) = located("body").first() {
                messages.extend(self.request_from(call, body));
            }
            let form_name = self.free_name(format!("{} Request", call.stem), "Body");
            messages.extend(self.object(call, "request", &located("formData"), Some(form_name)));
        }
        if self.all_parameters {
            messages.extend(self.object(call, "headers", &located("header"), None));
            messages.extend(self.object(call, "cookies", &located("cookie"), None));
            for (name, parameter) in located("path") {
                // A path parameter is known by its position, since its name is never sent.
                let before = call.path.split_once(&format!("{{{name}}}"));
                let position = before.map_or(0, |(before, _)| before.matches('{').count()) + 1;
                let node = self.parameter(parameter);
                messages.push(message(
                    call,
                    &format!("path parameter {position}"),
                    node,
                    true,
                ));
            }
        }
        messages
    }

    /// The parameters of the path item, and then those of the operation, which replace them.
    fn list_parameters(&mut self, call: &Call) -> Parameters {
        let mut all = Parameters::default();
        for list in [&call.path_item, &call.operation]
            .iter()
            .filter_map(|holder| holder.get("parameters"))
        {
            for (position, json) in list.json.items().iter().enumerate() {
                let written = Object {
                    place: list.place.child(&position.to_string()),
                    json: json.clone(),
                };
                let Some(parameter) = self.resolve(&written) else {
                    continue;
                };
                let Some((location, name)) =
                    parameter.json.text("in").zip(parameter.json.text("name"))
                else {
                    let message = "a parameter without `in` and `name` as strings is left out";
                    self.resolver
                        .report(Diagnostic::warning(parameter.json.span, message));
                    continue;
                };
                let name = if location == "header" {
                    name.to_ascii_lowercase()
                } else {
                    name.to_owned()
                };
                if location == "header"
                    && !self.is_swagger
                    && IGNORED_HEADERS.contains(&name.as_str())
                {
                    continue;
                }
                all.insert((location.to_owned(), name), parameter.clone());
            }
        }
        all
    }

    /// The object that holds `parameters`, if there are any. With a name, it gets a type.
    fn object(
        &mut self,
        call: &Call,
        label: &str,
        parameters: &[(&str, &Object)],
        name: Option<String>,
    ) -> Option<Message> {
        let span = parameters.first()?.1.json.span;
        let about = text(span, format!("The {label} parameters of `{}`.", call.label));
        let description = Member {
            key_span: span,
            value: about,
        };
        let value = JsonValue::Object(IndexMap::from_iter([(
            "description".to_owned(),
            description,
        )]));
        let mut node = Node::new(
            call.operation.place.child(label),
            Arc::new(Json { span, value }),
            Draft::V2020,
        );
        node.kinds = Kinds::OBJECT;
        node.annotations.from_text = true;
        node.annotations.name.clone_from(&name);
        for (name, parameter) in parameters {
            if label == "query" && self.spread(parameter, &mut node) {
                continue;
            }
            let schema = self.parameter(parameter);
            self.resolver.nodes()[schema.0].annotations.delimiter =
                delimiter(&parameter.json, self.is_swagger);
            node.properties.insert((*name).to_owned(), schema);
            if parameter.json.is_set("required") {
                node.required.push((*name).to_owned());
            }
        }
        node.required = IndexSet::from_iter(node.required).into_iter().collect();
        let required = !node.required.is_empty();
        let id = node.add_to(self.resolver.nodes());
        self.definitions.extend(name.map(|_| id));
        Some(message(call, label, id, required))
    }

    /// By default, the members of an object stand in the query under their own names. If
    /// `parameter` is such an object, adds them to `query` and returns true.
    fn spread(&mut self, parameter: &Object, query: &mut Node) -> bool {
        let is_form = parameter
            .json
            .text("style")
            .is_none_or(|style| style == "form");
        let explodes = parameter
            .json
            .get("explode")
            .is_none_or(|flag| flag.as_bool() != Some(false));
        let schema = parameter
            .get("schema")
            .and_then(|schema| self.try_resolve(&schema).ok());
        let is_object = |schema: &Object| {
            schema.json.get("properties").is_some() || schema.json.text("type") == Some("object")
        };
        let Some(schema) = schema.filter(|schema| is_form && explodes && is_object(schema)) else {
            return false;
        };
        let is_required = parameter.json.is_set("required");
        let required = schema
            .json
            .get("required")
            .map_or(&[][..], |names| names.items());
        if schema.json.get("additionalProperties").is_none() && (is_required || required.is_empty())
        {
            query.all_of.push(self.parameter(parameter));
        } else {
            // As a whole, it would judge the other parameters too, or make an optional one required.
            for (name, property) in schema.table("properties") {
                let id = self.resolver.schema(property.place, property.json);
                query.properties.entry(name).or_insert(id);
            }
        }
        let names = required.iter().filter_map(|name| name.as_str());
        query
            .required
            .extend(names.filter(|_| is_required).map(str::to_owned));
        true
    }

    /// The node for the value of a parameter.
    fn parameter(&mut self, parameter: &Object) -> NodeId {
        let schema = match parameter.get("schema") {
            // The parameter's description documents the field.
            Some(Object { place, json }) => {
                let about = parameter
                    .json
                    .as_object()
                    .and_then(|members| members.get_key_value("description"));
                let about = about.filter(|_| json.get("description").is_none());
                let json = json.edited(|keywords| {
                    keywords.extend(about.map(|(key, member)| (key.clone(), member.clone())))
                });
                Object { place, json }
            }
            None if self.is_swagger => Object {
                place: parameter.place.clone(),
                json: parameter
                    .json
                    .edited(|keys| keys.retain(|key, _| !NOT_SCHEMA.contains(&key.as_str()))),
            },
            // With `content`, the value is a document in a syntax of its own, sent as text.
            None => return self.string(&parameter.place, &parameter.json),
        };
        let Some(name) = self
            .names
            .get(&parameter.place)
            .cloned()
            .filter(|_| needs_own_type(&schema.json))
        else {
            return self.resolver.schema(schema.place, schema.json);
        };
        // A component is referred to, so that all operations share its type under its own name.
        let target = self.named(&schema, name);
        let nodes = self.resolver.nodes();
        let mut reference = nodes[target.0].derived("$ref");
        reference.source = schema
            .json
            .edited(|keywords| keywords.retain(|key, _| key == "description"));
        reference.references.push(target);
        reference.add_to(nodes)
    }

    fn string(&mut self, place: &Place, parameter: &Json) -> NodeId {
        let source = parameter.edited(|keys| keys.retain(|key, _| key == "description"));
        let mut node = Node::new(place.clone(), source, Draft::V2020);
        node.kinds = Kinds::STRING;
        node.add_to(self.resolver.nodes())
    }
}

/// Whether a schema gives more than a plain string, number or list of those.
fn needs_own_type(schema: &Json) -> bool {
    let schema = schema.get("items").map_or(schema, |items| items);
    ["enum", "properties", "oneOf", "anyOf"]
        .iter()
        .any(|keyword| schema.get(keyword).is_some())
}

/// What stands between the items of a list. Without one, the key is repeated for each item.
fn delimiter(parameter: &Json, is_swagger: bool) -> Option<char> {
    let style = if is_swagger {
        let is_list = parameter.text("type") == Some("array");
        is_list.then(|| parameter.text("collectionFormat").unwrap_or("csv"))?
    } else {
        let style = parameter.text("style").unwrap_or("form");
        let explodes = parameter.get("explode").and_then(|flag| flag.as_bool());
        (!explodes.unwrap_or(style == "form")).then_some(style)?
    };
    match style {
        "csv" | "form" => Some(','),
        "ssv" | "spaceDelimited" => Some(' '),
        "pipes" | "pipeDelimited" => Some('|'),
        "tsv" => Some('\t'),
        _ => None,
    }
}

fn text(span: Span, text: String) -> Arc<Json> {
    Arc::new(Json {
        span,
        value: JsonValue::String(text),
    })
}

fn message(call: &Call, name: &str, node: NodeId, required: bool) -> Message {
    Message {
        name: name.to_owned(),
        direction: call.request,
        node,
        required,
    }
}
