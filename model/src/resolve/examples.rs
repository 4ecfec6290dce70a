//! Finds the examples that a file gives for a subschema.

use std::sync::Arc;

use super::uri;
use crate::dialect::Dialect;
use crate::graph::Place;
use crate::load::Json;

/// The examples of `schema`, which stands at `place` in `file`.
pub(super) fn of(
    schema: &Json,
    place: &Place,
    file: &Arc<Json>,
    dialect: Dialect,
) -> Vec<Arc<Json>> {
    let listed = schema.get("examples").into_iter().flat_map(|it| it.items());
    let mut examples: Vec<_> = schema
        .get("example")
        .into_iter()
        .chain(listed)
        .cloned()
        .collect();
    if dialect.flavor.is_openapi() && place.pointer.ends_with("/schema") {
        examples.extend(beside(place, file).into_iter().flatten());
    }
    examples
}

/// Those of the media type, parameter or response whose schema is at `place`.
fn beside(place: &Place, file: &Arc<Json>) -> Option<Vec<Arc<Json>>> {
    let holder = place.parent()?;
    let is_in = |table: &str| {
        holder
            .parent()
            .is_some_and(|it| it.key().is_some_and(|key| key == table))
    };
    // An example in XML or in a form is a text, and `schema` may also be the name of a property.
    let is_json = holder
        .key()
        .is_some_and(|key| key.contains("json") || key == "*/*");
    if (is_in("content") && !is_json) || holder.key()? == "properties" {
        return None;
    }
    let holder = file.at(&holder.pointer)?;
    let named = holder
        .get("examples")
        .into_iter()
        .flat_map(|it| it.entries());
    let values = named.filter_map(|(name, example)| {
        // Swagger 2.0 lists the values themselves, by media type.
        if file.get("swagger").is_some() {
            return name.contains("json").then_some(example);
        }
        let example = match example.text("$ref") {
            Some(reference) => file.at(&uri::decode(reference.strip_prefix('#')?))?,
            None => example,
        };
        example.get("dataValue").or(example.get("value"))
    });
    Some(
        holder
            .get("example")
            .into_iter()
            .chain(values)
            .cloned()
            .collect(),
    )
}
