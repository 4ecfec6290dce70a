//! Rewrites a 2020-12 schema for typify, which reads a part of draft 7. The result never accepts
//! less, apart from the overlap of `oneOf` branches, which typify does not check.

use heck::ToPascalCase;
use schemabind_model::maps::HashSet;
use serde_json::{Map, Value};

/// How much is left out. The less, the closer the types are to those that a user already has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// What typify never handles.
    Conditions,
    /// Also what narrows a value without giving it a shape.
    Constraints,
    /// Also what typify would have to merge with its neighbours.
    Merges,
}

const CONDITIONS: &str = "if then else dependentRequired dependentSchemas contains minContains \
    maxContains unevaluatedItems unevaluatedProperties description examples \
    deprecated readOnly writeOnly";
const CONSTRAINTS: &str = "not default minimum maximum exclusiveMinimum exclusiveMaximum multipleOf \
    minLength maxLength pattern minProperties maxProperties propertyNames";
const LISTS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

pub(super) fn simplify(schema: &mut Value, level: Level) {
    let Value::Object(keywords) = schema else {
        return;
    };
    drop_all(keywords, CONDITIONS.split(' '));
    // Loosening what stands under `not` would tighten the whole.
    if keywords.get("not").is_some_and(|not| !is_flat(not)) {
        keywords.remove("not");
    }
    if level >= Level::Constraints {
        drop_constraints(keywords);
    }
    if level >= Level::Merges {
        keep_one_shape(keywords);
    }
    // Draft 7 writes a tuple as a list under `items`.
    if let Some(prefix) = keywords.remove("prefixItems")
        && let Some(rest) = keywords.insert("items".to_owned(), prefix)
    {
        keywords.insert("additionalItems".to_owned(), rest);
    }
    for (keyword, value) in keywords.iter_mut() {
        for subschema in subschemas(keyword, value) {
            simplify(subschema, level);
            // Titles name types, and may repeat.
            if let (Level::Merges, Value::Object(inner)) = (level, subschema) {
                inner.remove("title");
            }
        }
    }
    // A part of which nothing is left is not worth a merge.
    if let Some(Value::Array(parts)) = keywords.get_mut("allOf") {
        parts.retain(|part| *part != true && part.as_object().is_none_or(|part| !part.is_empty()));
        if parts.is_empty() {
            keywords.remove("allOf");
        }
    }
}

/// Drops what narrows a value, but keeps the formats and lists of values that give typify a type.
fn drop_constraints(keywords: &mut Map<String, Value>) {
    drop_all(keywords, CONSTRAINTS.split(' '));
    if keywords
        .get("type")
        .is_none_or(|kind| kind != "string" && kind != "integer")
    {
        keywords.remove("format");
    }
    if keywords
        .get("enum")
        .is_some_and(|values| !names_variants(values))
    {
        keywords.remove("enum");
    }
    if keywords.remove("prefixItems").is_some() {
        keywords.remove("items");
    }
}

fn drop_all<'k>(keywords: &mut Map<String, Value>, unwanted: impl IntoIterator<Item = &'k str>) {
    for keyword in unwanted {
        keywords.remove(keyword);
    }
}

/// Whether a schema has only keywords that hold no subschema and that typify can negate.
fn is_flat(schema: &Value) -> bool {
    let flat =
        |keyword: &String| matches!(keyword.as_str(), "type" | "enum" | "const" | "required");
    schema
        .as_object()
        .is_some_and(|keywords| keywords.keys().all(flat))
}

/// Whether the values of an `enum` are strings that stay apart as the names of variants.
fn names_variants(values: &Value) -> bool {
    let mut names = HashSet::default();
    let mut values = values.as_array().into_iter().flatten();
    values.all(|value| {
        value
            .as_str()
            .is_some_and(|text| names.insert(text.to_pascal_case()))
    })
}

/// Keeps the properties, or else one reference, union or part.
fn keep_one_shape(keywords: &mut Map<String, Value>) {
    if keywords.remove("patternProperties").is_some() {
        keywords.remove("additionalProperties");
    }
    let shapes = ["properties", "$ref", "oneOf", "anyOf", "allOf"];
    match shapes
        .into_iter()
        .find(|shape| keywords.contains_key(*shape))
    {
        Some("properties") => drop_all(keywords, LISTS.into_iter().chain(["$ref"])),
        Some(shape) => keywords.retain(|keyword, _| keyword == shape || keyword == "title"),
        None => {}
    }
    if let Some(Value::Array(parts)) = keywords.get_mut("allOf") {
        parts.truncate(1);
    }
    if let Some(branches) = keywords.remove("anyOf") {
        keywords.insert("oneOf".to_owned(), branches);
    }
}

fn subschemas<'v>(keyword: &str, value: &'v mut Value) -> Vec<&'v mut Value> {
    match (keyword, value) {
        ("properties" | "patternProperties", Value::Object(named)) => named.values_mut().collect(),
        ("allOf" | "anyOf" | "oneOf" | "items", Value::Array(list)) => list.iter_mut().collect(),
        ("items" | "additionalItems" | "additionalProperties" | "propertyNames", one) => vec![one],
        _ => Vec::new(),
    }
}
