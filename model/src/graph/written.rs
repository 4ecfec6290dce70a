//! What only the source of a node tells. Later stages ask here, and need not know its spellings.

use std::sync::Arc;

use super::origin::counts;
use super::{Field, Kinds, Node, NumberFormat};
use crate::Value;
use crate::dialect::keywords;
use crate::load::{Json, pointer_to};
use crate::maps::HashSet;

/// The keywords, apart from any with "description" in its name, that are only for people.
const PROSE: [&str; 6] = [
    "$comment",
    "example",
    "examples",
    "externalDocs",
    "x-example",
    "x-examples",
];

/// The keywords that count through a node's edges, under names that an edge does not have.
const OTHER_SPELLINGS: [&str; 3] = ["additionalItems", "$defs", "definitions"];

/// The keywords of JSON Schema and OpenAPI that say something of a value, but need not judge it.
const ANNOTATIONS: [&str; 9] = [
    "contentEncoding",
    "contentMediaType",
    "contentSchema",
    "default",
    "deprecated",
    "discriminator",
    "format",
    "readOnly",
    "writeOnly",
];

/// The keywords that name the items of `enum`, and those that describe them.
const NAMES: [&str; 2] = ["x-enum-varnames", "x-enumNames"];
const DESCRIPTIONS: [&str; 2] = ["x-enum-descriptions", "x-enumDescriptions"];

/// Its items are values, or objects with a `value`.
pub(crate) const EXTENSIBLE_ENUM: &str = "x-extensible-enum";
const MS_ENUM: &str = "x-ms-enum";

/// Whether a keyword says something of single items of `enum`.
pub(crate) fn is_about_items(keyword: &str) -> bool {
    NAMES.contains(&keyword)
        || DESCRIPTIONS.contains(&keyword)
        || [EXTENSIBLE_ENUM, MS_ENUM].contains(&keyword)
}

impl Node {
    /// `title`, or the name that `x-ms-enum` gives.
    pub fn title(&self) -> Option<&str> {
        self.text("title")
            .or_else(|| self.source.get(MS_ENUM)?.text("name"))
    }

    /// The name that an extension gives to the item at `position` in `enum`.
    pub fn item_name(&self, position: usize) -> Option<&str> {
        self.about_item(position, NAMES, "name")
    }

    /// The description that an extension gives to the item at `position` in `enum`.
    pub fn item_description(&self, position: usize) -> Option<&str> {
        self.about_item(position, DESCRIPTIONS, "description")
    }

    /// The text for an item in one of `tables`, by position or by value, or else under `key` in an object about it.
    fn about_item(&self, position: usize, tables: [&str; 2], key: &str) -> Option<&str> {
        let value = self.allowed.as_ref()?.get(position)?;
        let in_table = tables.iter().find_map(|keyword| {
            let table = self.source.get(keyword)?;
            let by_value = || {
                table.get(
                    &value
                        .as_str()
                        .map_or_else(|| value.to_string(), str::to_owned),
                )
            };
            table.items().get(position).or_else(by_value)?.as_str()
        });
        let in_object = || {
            let list = self.source.get(MS_ENUM).and_then(|it| it.get("values"));
            let objects = list.or(self.source.get(EXTENSIBLE_ENUM))?.items();
            let is_about_it =
                |it: &&Arc<Json>| it.get("value").is_some_and(|it| it.to_value() == *value);
            // They nearly always have the order of `enum`, which may be long.
            let object = objects.get(position).filter(is_about_it);
            object
                .or_else(|| objects.iter().find(is_about_it))?
                .text(key)
        };
        in_table.or_else(in_object).filter(|text| !text.is_empty())
    }

    /// The text of an annotation such as `title` or `description`.
    pub fn text(&self, keyword: &str) -> Option<&str> {
        self.source.text(keyword)
    }

    /// `default`, whether or not the node accepts it.
    pub fn default(&self) -> Option<Value> {
        Some(self.source.get("default")?.to_value())
    }

    /// Its annotations and its unknown keywords, apart from documentation.
    pub fn annotations_as_written(&self) -> impl Iterator<Item = Field> {
        let is_asserted = self.format.is_some()
            || matches!(self.annotations.number, Some(NumberFormat::Integer { .. }));
        let is_annotation = move |keyword: &str| match keyword {
            "format" => !is_asserted,
            _ => ANNOTATIONS.contains(&keyword) || !keywords().any(|known| known == keyword),
        };
        (self.source.entries())
            .filter(move |(keyword, value)| is_annotation(keyword) && counts(keyword, value))
            .map(|(key, value)| Field::new(key, pointer_to(&self.place.pointer, key), value))
    }

    /// Whether it is written as `true` or `{}`, and has gained no restriction since.
    pub fn is_blank(&self) -> bool {
        let is_open = self.kinds == Kinds::ANY && self.is_bare() && self.edges().next().is_none();
        is_open && self.source.entries().next().is_none()
    }

    /// Its keywords, known or not, with their values as JSON, in the order of their names.
    /// Prose and subschemas are left out.
    pub fn written_keywords(&self) -> Vec<(&str, String)> {
        let edges = self.edges().map(|(edge, _)| edge.keyword());
        let left_out: HashSet<_> = edges.chain(OTHER_SPELLINGS).chain(PROSE).collect();
        let mut keywords = Vec::new();
        for (keyword, value) in self.source.entries() {
            if !left_out.contains(keyword) && !keyword.to_ascii_lowercase().contains("description")
            {
                keywords.push((keyword, value.to_value().to_string()));
            }
        }
        keywords.sort_unstable();
        keywords
    }
}
