//! What a file says beyond the fields of the model, so that a comparison can miss nothing.

use std::sync::Arc;

use crate::load::{Json, JsonValue, pointer_to};
use crate::report::Span;

/// The keys that are only for people, apart from any with "description" in its name.
const DOCUMENTATION: [&str; 17] = [
    "$comment",
    "bearerFormat",
    "defaultSnippets",
    "deprecationMessage",
    "deprecationWarning",
    "doNotSuggest",
    "enumNames",
    "enumTitles",
    "errorMessage",
    "example",
    "examples",
    "externalDocs",
    "info",
    "patternErrorMessage",
    "summary",
    "tags",
    "title",
];

/// The flags that are false unless they are written.
const OFF_BY_DEFAULT: [&str; 12] = [
    "allowEmptyValue",
    "allowReserved",
    "attribute",
    "deprecated",
    "nullable",
    "preserveUnknownFields",
    "readOnly",
    "required",
    "served",
    "storage",
    "wrapped",
    "writeOnly",
];

/// The keys under which an author chooses the names, so that `title` there is no documentation.
const TABLES: [&str; 9] = [
    "annotations",
    "encoding",
    "headers",
    "labels",
    "links",
    "mapping",
    "parameters",
    "properties",
    "variables",
];

/// Where an object stands, and what the model has not read of it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Origin {
    /// The JSON Pointer from the root of its file.
    pub pointer: String,
    /// Where it was written.
    pub span: Span,
    /// Its other fields, without documentation and without those that state a default.
    pub unread: Vec<Field>,
}

/// One value that the model holds as it was written.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Field {
    /// Its key, or the keys that lead to it, joined by slashes.
    pub name: String,
    /// The JSON Pointer from the root of its file.
    pub pointer: String,
    /// Its value, without documentation at any depth.
    pub value: Arc<Json>,
}

#[cfg_attr(
    not(any(feature = "openapi", feature = "kubernetes")),
    allow(dead_code)
)]
impl Origin {
    /// The origin of `object`. `is_read` tells which of its keys the model has in another form.
    pub(crate) fn new(pointer: &str, object: &Json, is_read: impl Fn(&str, &Json) -> bool) -> Self {
        let entries = object.entries();
        let unread = entries.filter(|(key, value)| counts(key, value) && !is_read(key, value));
        let field = |(key, value)| Field::new(key, pointer_to(pointer, key), value);
        Self {
            pointer: pointer.to_owned(),
            span: object.span,
            unread: unread.map(field).collect(),
        }
    }
}

impl Origin {
    /// The value of an unread field.
    pub fn get(&self, name: &str) -> Option<&Arc<Json>> {
        Some(&self.unread.iter().find(|it| it.name == name)?.value)
    }
}

impl Field {
    pub(crate) fn new(name: &str, pointer: String, value: &Arc<Json>) -> Self {
        Self {
            name: name.to_owned(),
            pointer,
            value: essentials(name, value),
        }
    }
}

/// Whether a key says anything to a program: it is no documentation, no extension of another tool,
/// and does not state its default.
pub(super) fn counts(key: &str, value: &Json) -> bool {
    let is_default = match &value.value {
        JsonValue::Null => key != "default",
        JsonValue::Bool(false) => OFF_BY_DEFAULT.contains(&key) || key.starts_with("x-"),
        JsonValue::String(text) => matches!(
            (key, text.as_str()),
            ("x-kubernetes-list-type", "atomic") | ("x-kubernetes-map-type", "granular")
        ),
        JsonValue::Object(members) => members.is_empty() && (key == "xml" || TABLES.contains(&key)),
        _ => false,
    };
    let is_foreign = key.starts_with("x-") && !key.starts_with("x-kubernetes-");
    let is_prose = DOCUMENTATION.contains(&key) || key.to_lowercase().contains("description");
    !is_default && !is_foreign && !is_prose
}

/// The `value` of `key`, with only those keys in it that [count](counts).
fn essentials(key: &str, value: &Arc<Json>) -> Arc<Json> {
    let mut copy = Json::clone(value);
    match &mut copy.value {
        _ if matches!(key, "default" | "enum" | "const") => {}
        JsonValue::Array(items) => items.iter_mut().for_each(|it| *it = essentials("", it)),
        // The value of each scope is its description.
        JsonValue::Object(scopes) if key == "scopes" => {
            for scope in scopes.values_mut() {
                Arc::make_mut(&mut scope.value).value = JsonValue::Bool(true);
            }
        }
        JsonValue::Object(members) => {
            let is_table = TABLES.contains(&key);
            members.retain(|key, member| is_table || counts(key, &member.value));
            for (key, member) in members {
                member.value = essentials(if is_table { "" } else { key }, &member.value);
            }
        }
        _ => {}
    }
    Arc::new(copy)
}
