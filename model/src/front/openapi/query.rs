//! How lists and objects stand in a query: `style`, `explode` and `collectionFormat`.

use super::description::Description;
use super::object::Object;
use crate::graph::Node;
use crate::load::Json;

impl Description<'_> {
    /// The schema of a parameter whose members stand in the query under their own names, as those
    /// of an object do by default.
    pub(super) fn exploded_object(&mut self, parameter: &Object) -> Option<Object> {
        if style(&parameter.json) != "form" || !explodes(&parameter.json) {
            return None;
        }
        let mut schema = parameter.get("schema")?.resolved(self.resolver).ok()?;
        // Before 3.1, a reference can have a description only inside an `allOf`.
        if let [only] = &schema.list("allOf")[..]
            && schema.json.get("properties").is_none()
        {
            schema = only.resolved(self.resolver).ok()?;
        }
        let is_object =
            schema.json.get("properties").is_some() || schema.json.text("type") == Some("object");
        is_object.then_some(schema)
    }

    /// Adds the members of such a parameter to the object of the whole query.
    pub(super) fn add_members(&mut self, query: &mut Node, parameter: &Object, schema: &Object) {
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
                let id = property.node(self.resolver);
                query.properties.entry(name).or_insert(id);
            }
        }
        if is_required {
            let names = required.iter().filter_map(|name| name.as_str());
            query.required.extend(names.map(str::to_owned));
        }
    }
}

/// What stands between the items of a list. Without one, the key is repeated for each item.
pub(super) fn delimiter(parameter: &Json, is_swagger: bool) -> Option<char> {
    let style = if is_swagger {
        let is_list = parameter.text("type") == Some("array");
        is_list.then(|| parameter.text("collectionFormat").unwrap_or("csv"))?
    } else {
        (!explodes(parameter)).then(|| style(parameter))?
    };
    match style {
        "csv" | "form" => Some(','),
        "ssv" | "spaceDelimited" => Some(' '),
        "pipes" | "pipeDelimited" => Some('|'),
        "tsv" => Some('\t'),
        _ => None,
    }
}

fn style(parameter: &Json) -> &str {
    parameter.text("style").unwrap_or("form")
}

/// Whether each item or member gets a key of its own. Only the style `form` does that by default.
fn explodes(parameter: &Json) -> bool {
    let written = parameter.get("explode").and_then(|flag| flag.as_bool());
    written.unwrap_or(style(parameter) == "form")
}
