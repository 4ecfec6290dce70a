//! Warns of mistakes in a description that would otherwise cost a type or a check in silence.
//!
//! Only the keys that we read are looked at. What else is wrong with a description is for a linter.

use super::object::is_extension;
use super::outline::METHODS;
use crate::load::{Json, JsonValue};
use crate::report::{Diagnostic, closest};

/// The sorts of object that lead to schemas.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    /// The whole of a description in Swagger 2.0, which has its tables at the top.
    SwaggerRoot,
    Root,
    Components,
    PathItem,
    Operation,
    Callback,
    Parameter,
    /// A request body or a response.
    Body,
    MediaType,
}

/// What a key must hold.
#[derive(Clone, Copy)]
enum Wanted {
    Object,
    List,
    Flag,
    /// It is judged where it is read.
    Anything,
}

impl Sort {
    fn keys(self) -> Vec<(&'static str, Wanted)> {
        let holding =
            |wanted, keys: &[&'static str]| Vec::from_iter(keys.iter().map(|key| (*key, wanted)));
        let objects = |keys| holding(Wanted::Object, keys);
        let others = |keys| holding(Wanted::Anything, keys);
        let parameters = holding(Wanted::List, &["parameters"]);
        match self {
            Self::SwaggerRoot => objects(&["paths", "definitions", "responses", "parameters"]),
            Self::Root => objects(&["paths", "webhooks", "components"]),
            Self::Components => objects(&["schemas", "requestBodies", "responses", "parameters"]),
            Self::PathItem => [
                parameters,
                others(&METHODS),
                objects(&["additionalOperations"]),
            ]
            .concat(),
            Self::Operation => [
                parameters,
                others(&["operationId", "requestBody"]),
                objects(&["responses", "callbacks"]),
            ]
            .concat(),
            Self::Callback => Vec::new(),
            Self::Parameter => [
                holding(Wanted::Flag, &["required", "explode"]),
                others(&["schema", "style"]),
            ]
            .concat(),
            Self::Body => [
                holding(Wanted::Flag, &["required"]),
                objects(&["content"]),
                others(&["schema"]),
            ]
            .concat(),
            Self::MediaType => others(&["schema", "itemSchema"]),
        }
    }
}

impl Wanted {
    /// What `json` should have been, if it is something else. Null is how YAML writes "nothing".
    fn missed_by(self, json: &Json) -> Option<&'static str> {
        match (self, &json.value) {
            (_, JsonValue::Null)
            | (Self::Anything, _)
            | (Self::Object, JsonValue::Object(_))
            | (Self::List, JsonValue::Array(_))
            | (Self::Flag, JsonValue::Bool(_)) => None,
            (Self::Object, _) => Some("an object"),
            (Self::List, _) => Some("a list"),
            (Self::Flag, _) => Some("true or false"),
        }
    }
}

/// The warnings for one object of a description.
pub(super) fn warnings(object: &Json, sort: Sort) -> Vec<Diagnostic> {
    if Wanted::Object.missed_by(object).is_some() {
        return vec![Diagnostic::style(
            object.span,
            "this is not an object and has no effect",
        )];
    }
    let keys = sort.keys();
    let mut warnings = Vec::new();
    for (key, member) in object.as_object().into_iter().flatten() {
        let warning = |message| Diagnostic::style(member.key_span, message);
        let known = keys.iter().map(|(known, _)| *known);
        if let Some((_, wanted)) = keys.iter().find(|(known, _)| known == key) {
            let missed = wanted.missed_by(&member.value);
            warnings.extend(
                missed.map(|what| warning(format!("`{key}` is not {what} and has no effect"))),
            );
        } else if let Some(meant) = closest(key, known).filter(|_| !is_extension(key)) {
            warnings.push(warning(format!("`{key}` has no effect here")).suggest(key, [meant]));
        } else if let Some(help) = misplaced(sort, key) {
            warnings.push(warning(format!("`{key}` has no effect here")).help(help));
        }
    }
    warnings
}

/// Where the content of a key belongs, if the key is that of another sort of object or version.
fn misplaced(sort: Sort, key: &str) -> Option<&'static str> {
    Some(match (sort, key) {
        (Sort::MediaType, "type" | "properties") => "put it under `schema`",
        (Sort::Root, "definitions") => {
            "only what is referred to gets a type; OpenAPI 3 has its schemas in `components`"
        }
        (Sort::SwaggerRoot, "components") => {
            "only what is referred to gets a type; Swagger 2.0 has its schemas in `definitions`"
        }
        _ => return None,
    })
}
