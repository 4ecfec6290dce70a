//! Chooses the fields of each operation's request, and the variants of its response.

mod bodies;
pub(crate) mod files;
mod statuses;

use schemabind_model::facts::Facts;
use schemabind_model::graph::operation::{
    self as model, Content, Location, Parameter, Status, Syntax, path_pieces,
};
use schemabind_model::graph::{Edge, Graph, Kinds, NodeId};
use schemabind_model::maps::HashSet;
use schemabind_model::report::{Diagnostic, Report};

use super::modules::Modules;
use super::shaper::Shaper;
use super::types::operation::{Answer, Carrier, Operation, Part, Place};
use super::types::{Field, Ty};
use crate::names::{Namespace, field_names, rank, snake};

/// The router under axum panics on a path with more captures.
const MOST_PATH_PARAMETERS: usize = 25;

/// The operations that the settings ask types for, each with the position of its root.
fn described<'g>(
    graph: &'g Graph,
    modules: &Modules,
) -> impl Iterator<Item = (usize, &'g model::Operation)> {
    let roots = graph.roots.iter().enumerate();
    let roots = roots.filter(|(_, root)| modules.schemas()[root.schema].options.reading.operations);
    roots.flat_map(|(position, root)| {
        root.operations
            .iter()
            .map(move |operation| (position, operation))
    })
}

/// The types of those operations. One that cannot have any gets a warning.
pub(super) fn shape(
    facts: &Facts,
    modules: &Modules,
    shaper: &mut Shaper,
    report: &mut Report,
) -> Vec<Operation> {
    let definitions = facts
        .graph
        .roots
        .iter()
        .flat_map(|root| root.definitions.iter().copied())
        .collect();
    let mut parts = Parts {
        facts,
        shaper,
        definitions,
    };
    let mut found = Vec::new();
    for (module, described) in described(facts.graph, modules) {
        let mut warn = |message| report.push(Diagnostic::warning(described.origin.span, message));
        if let Some(cause) = obstacle(described) {
            warn(format!(
                "`{}` gets no request or response type, since {cause}",
                described.name
            ));
            continue;
        }
        let bodies = described
            .responses
            .iter()
            .map(|it| &it.body)
            .chain([&described.body]);
        if let Some(media) = bodies
            .flat_map(|body| &body.media)
            .find(|it| !bodies::is_media_type(it))
        {
            warn(format!(
                "`{}` is no media type, so it counts as `*/*`",
                media.media_type
            ));
        }
        found.push(Operation {
            module,
            name: String::new(),
            request: parts.request(described),
            responses: parts.responses(described),
            described: described.clone(),
        });
    }
    for siblings in found.chunk_by_mut(|a, b| a.module == b.module) {
        let claim = |it: &Operation| {
            (
                (rank(&it.described.stem), it.described.name.clone()),
                field_names(&it.described.stem),
            )
        };
        let claims: Vec<_> = siblings.iter().map(claim).collect();
        for (operation, name) in siblings
            .iter_mut()
            .zip(Namespace::default().claim_all(&claims))
        {
            operation.name = name;
        }
    }
    found
}

/// Why HTTP cannot carry an operation as it is described, if it cannot.
fn obstacle(operation: &model::Operation) -> Option<String> {
    let of_responses = operation.responses.iter().flat_map(|it| &it.headers);
    let mut parameters = operation.parameters.iter().chain(of_responses);
    if let Some(header) =
        parameters.find(|it| it.location == Location::Header && !is_token(&it.name))
    {
        return Some(format!("`{}` cannot be the name of a header", header.name));
    }
    let path = operation.path.as_deref().unwrap_or("/");
    let pieces = path_pieces(path);
    let names: Vec<_> = pieces.iter().filter_map(|(_, name)| *name).collect();
    let has_stray_brace = pieces.iter().any(|(text, name)| {
        text.contains(['{', '}']) || name.is_some_and(|name| name.contains(['{', '/', '?', '#']))
    });
    let causes = [
        (
            !is_token(&operation.method),
            "that cannot be the name of a method",
        ),
        (!path.starts_with('/'), "its path does not start with `/`"),
        (
            has_stray_brace,
            "the braces in its path do not pair up around names",
        ),
        (
            path.split_once(['?', '#'])
                .is_some_and(|(_, rest)| rest.contains('{')),
            "a path parameter stands after its path",
        ),
        (
            HashSet::from_iter(&names).len() < names.len(),
            "a parameter stands twice in its path",
        ),
        (
            names.len() > MOST_PATH_PARAMETERS,
            "its path has more than 25 parameters",
        ),
    ];
    causes
        .into_iter()
        .find_map(|(holds, cause)| holds.then(|| cause.to_owned()))
}

/// Whether `text` is a token of RFC 9110, as the names of methods and headers are.
fn is_token(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}

struct Parts<'p, 'g> {
    facts: &'p Facts<'p>,
    shaper: &'p mut Shaper<'g>,
    definitions: HashSet<NodeId>,
}

impl Parts<'_, '_> {
    fn request(&mut self, operation: &model::Operation) -> Vec<Part> {
        let parameters = operation
            .parameters
            .iter()
            .filter(|it| it.location != Location::Query);
        let mut parts: Vec<_> = parameters.map(|it| self.parameter(it)).collect();
        if let Some(media) = &operation.query {
            let is_json = media.syntax.is_json();
            // Where there are no pairs, there is an empty object. JSON has no such way to be absent.
            let required = !is_json
                || operation
                    .messages
                    .iter()
                    .any(|it| it.name == "query" && it.required);
            let parameters = operation
                .parameters
                .iter()
                .filter(|it| it.location == Location::Query);
            let place = Place::Query {
                is_json,
                parameters: parameters.cloned().collect(),
            };
            parts.push(self.part("query", media.node, required, place));
        }
        parts.extend(self.body(&operation.body));
        name_fields(&mut parts, &[]);
        parts
    }

    fn responses(&mut self, operation: &model::Operation) -> Vec<Answer> {
        let answer = |response: &model::Response| {
            let mut parts: Vec<_> = response
                .headers
                .iter()
                .map(|it| self.parameter(it))
                .collect();
            // HTTP allows no body here, whatever the description says.
            let is_empty = operation.method == "HEAD"
                || matches!(
                    response.status,
                    Status::Code(100..200 | 204 | 205 | 304) | Status::Class(1)
                );
            parts.extend((!is_empty).then(|| self.body(&response.body)).flatten());
            let mut answer = Answer {
                name: statuses::variant_name(response.status),
                status: response.status,
                description: response.source.text("description").map(str::to_owned),
                parts,
            };
            let taken = Vec::from_iter(answer.holds_status().then_some("status"));
            name_fields(&mut answer.parts, &taken);
            answer
        };
        let mut answers: Vec<_> = operation.responses.iter().map(answer).collect();
        // From OpenAPI 3.1 on, an operation need not say how it is answered.
        if answers.is_empty() {
            answers.push(Answer {
                name: "Default".to_owned(),
                status: Status::Default,
                description: None,
                parts: Vec::new(),
            });
        }
        answers
    }

    fn parameter(&mut self, parameter: &Parameter) -> Part {
        let mut part = self.part(
            &parameter.name,
            parameter.node,
            parameter.required,
            Place::Parameter(parameter.clone()),
        );
        if parameter.node.is_none() {
            part.field.ty = Ty::String;
        }
        part
    }

    fn body(&mut self, body: &Content) -> Option<Part> {
        let media = bodies::readable(self.facts, body);
        let (best, carrier) = media.first()?;
        let (node, syntax, carrier) = (best.node, best.syntax, *carrier);
        let mut part = self.part(
            "body",
            node.filter(|_| carrier.is_typed()),
            body.required,
            Place::Body(media),
        );
        if carrier == Carrier::Text {
            // The schema of XML or of a stream is about what the text means, which we do not read.
            let is_scalar =
                |id: &NodeId| !self.facts.possible(*id).meets(Kinds::OBJECT | Kinds::ARRAY);
            let is_plain = syntax == Syntax::Any
                || matches!(&part.place, Place::Body(all) if all.iter().all(|(it, _)| it.essence() == "text/plain"));
            part.node = node.filter(|id| {
                is_scalar(id)
                    && (is_plain || self.facts.possible(*id) == Kinds::STRING)
                    && syntax != Syntax::Stream
            });
            part.field.ty = Ty::String;
        }
        Some(part)
    }

    /// A part with the type of `node`, or with any value.
    fn part(&mut self, key: &str, node: Option<NodeId>, required: bool, place: Place) -> Part {
        let node = node.map(|node| {
            if matches!(place, Place::Parameter(_)) {
                node
            } else {
                self.referred(node)
            }
        });
        let field = node
            .and_then(|node| self.shaper.field_of(node))
            .unwrap_or_else(|| Field::of(Ty::Any));
        let field = Field {
            key: key.to_owned(),
            required,
            ..field
        };
        Part { field, node, place }
    }

    /// A body that only refers to a schema is no definition, and has the type of that schema.
    fn referred(&self, mut node: NodeId) -> NodeId {
        while !self.definitions.contains(&node)
            && let written = &self.facts.graph[node]
            && let [(Edge::Reference, target)] = written.edges().as_slice()
            && written.constrained_kinds().is_empty()
        {
            node = *target;
        }
        node
    }
}

/// `query` and `body` keep their names. Where others clash, each takes in its location.
fn name_fields(parts: &mut [Part], taken: &[&str]) {
    let mut namespace = Namespace::default();
    for name in taken {
        namespace.take(name);
    }
    let claim = |part: &Part| {
        let key = &part.field.key;
        let Place::Parameter(parameter) = &part.place else {
            return (None, vec![key.clone()]);
        };
        let located = snake(&format!("{key} {:?}", parameter.location));
        (
            Some((parameter.location, rank(key))),
            [vec![snake(key), located], field_names(key)].concat(),
        )
    };
    let claims: Vec<_> = parts.iter().map(claim).collect();
    for (part, name) in parts.iter_mut().zip(namespace.claim_all(&claims)) {
        part.field.key.clone_from(&name);
        part.field.name = name;
    }
}
