//! `schemars::JsonSchema` for generated types, and for the types that appear in their fields.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value as Json;

use crate::{Map, Maybe, Value};

/// How a reference to another generated definition starts.
const REFERENCE: &str = "schemabind:";

/// A definition's name in references, and the way to get a generator's reference to it.
type Referred = (&'static str, fn(&mut SchemaGenerator) -> Schema);

/// The schema in `text`. The generator names and places all that it refers to, so it can stand
/// among the user's other schemas.
pub fn linked_schema(generator: &mut SchemaGenerator, text: &str, referred: &[Referred]) -> Schema {
    let mut json = serde_json::from_str(text).unwrap_or_default();
    link(&mut json, generator, referred);
    Schema::try_from(json).unwrap_or_default()
}

fn link(json: &mut Json, generator: &mut SchemaGenerator, referred: &[Referred]) {
    match json {
        Json::Array(items) => items
            .iter_mut()
            .for_each(|item| link(item, generator, referred)),
        Json::Object(keywords) => {
            keywords
                .values_mut()
                .for_each(|value| link(value, generator, referred));
            let name = keywords
                .get("$ref")
                .and_then(|it| it.as_str()?.strip_prefix(REFERENCE));
            let Some((_, subschema)) = referred.iter().find(|(known, _)| Some(*known) == name)
            else {
                return;
            };
            keywords.remove("$ref");
            // A generator that inlines subschemas gives a whole schema in place of a reference.
            match subschema(generator).to_value() {
                target if keywords.is_empty() => *json = target,
                Json::Object(target) if target.keys().eq(["$ref"]) => keywords.extend(target),
                target => match keywords.get_mut("allOf") {
                    Some(Json::Array(all)) => all.push(target),
                    _ => drop(keywords.insert("allOf".to_owned(), vec![target].into())),
                },
            }
        }
        _ => {}
    }
}

/// Gives a type the schema of a standard type that has the same JSON form.
macro_rules! like {
    ($(<$parameter:ident>)? for $type:ty => $model:ty) => {
        impl$(<$parameter: JsonSchema>)? JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }
            fn schema_name() -> Cow<'static, str> {
                <$model>::schema_name()
            }
            fn schema_id() -> Cow<'static, str> {
                <$model>::schema_id()
            }
            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                <$model>::json_schema(generator)
            }
        }
    };
}

like!(for Value => Json);
like!(<T> for Maybe<T> => Option<T>);
like!(<T> for Map<T> => std::collections::BTreeMap<String, T>);
