//! Tables that are written as one `$ref`, as in `schemas: {$ref: schemas/index.yaml}`.
//!
//! The specification does not allow that, but bundlers do, and many descriptions are split so.
//! Such a table is rewritten with one `$ref` for each entry, which the specification does allow.

use std::sync::Arc;

use percent_encoding::percent_decode_str;
use schemabind_core::pointer::pointer_to;

use super::outline::version;
use crate::front::Load;
use crate::load::{Json, JsonValue, Member};
use crate::maps::IndexMap;
use crate::report::{Diagnostic, Span};

/// `components` comes before the tables inside it, which are only there once it is rewritten.
const TABLES: [&str; 13] = [
    "/paths",
    "/webhooks",
    "/definitions",
    "/parameters",
    "/responses",
    "/components",
    "/components/schemas",
    "/components/parameters",
    "/components/requestBodies",
    "/components/responses",
    "/components/mediaTypes",
    "/components/callbacks",
    "/components/pathItems",
];

/// A longer chain of tables, each of which refers to the next, is taken for a cycle.
const LONGEST_CHAIN: usize = 16;

/// Rewrites each such table of `tree`, if that is a description.
pub(crate) fn expand_tables(tree: &mut Arc<Json>, load: &mut Load) -> Result<(), Diagnostic> {
    if version(tree).is_none() {
        return Ok(());
    }
    for pointer in TABLES {
        let mut links = 0;
        while let Some(reference) = tree.at(pointer).and_then(|table| reference_in(table)) {
            links += 1;
            if links > LONGEST_CHAIN {
                let message = "this reference leads back to itself";
                return Err(Diagnostic::error(reference.1, message));
            }
            let entries = entries_behind(reference, tree, load)?;
            let table = Arc::make_mut(tree).at_mut(pointer);
            if let Some(JsonValue::Object(own)) = table.map(|it| &mut it.value) {
                // What is written beside the reference wins.
                own.shift_remove("$ref");
                for (name, entry) in entries {
                    own.entry(name).or_insert(entry);
                }
            }
        }
    }
    Ok(())
}

fn reference_in(object: &Json) -> Option<(&str, Span)> {
    let reference = object.get("$ref")?;
    Some((reference.as_str()?, reference.span))
}

/// The entries of the table that a reference of `description` leads to, each as a reference.
fn entries_behind(
    (reference, span): (&str, Span),
    description: &Arc<Json>,
    load: &mut Load,
) -> Result<IndexMap<String, Member>, Diagnostic> {
    let (file, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    let tree = match file {
        "" => description.clone(),
        _ => load(file, span)?,
    };
    let table = tree.at(&percent_decode_str(fragment).decode_utf8_lossy());
    let mut entries = table
        .and_then(|it| it.as_object())
        .cloned()
        .ok_or_else(|| {
            Diagnostic::error(
                span,
                format!("the reference `{reference}` leads to no object"),
            )
        })?;
    for (name, Member { value, .. }) in &mut entries {
        *value = match (value.as_str(), reference_in(value)) {
            // The table is itself a reference, which the caller follows next.
            (Some(next), _) if name == "$ref" => string(rebased(next, file), value.span),
            // An index that only lists files is passed over, so that each schema has one name.
            (_, Some((target, span))) if value.entries().count() == 1 => {
                referring_to(rebased(target, file), span)
            }
            _ if value.as_object().is_some() => {
                let pointer = pointer_to(fragment, &name.replace('%', "%25"));
                referring_to(format!("{file}#{pointer}"), value.span)
            }
            _ => continue,
        };
    }
    Ok(entries)
}

/// A `reference` that is written in `file`, as the description would write it.
fn rebased(reference: &str, file: &str) -> String {
    let address = reference.split('#').next().unwrap_or_default();
    let prefix = match file.rfind('/') {
        _ if address.is_empty() => file,
        Some(slash) if !address.starts_with('/') && !address.contains(':') => &file[..=slash],
        _ => "",
    };
    format!("{prefix}{reference}")
}

fn referring_to(reference: String, span: Span) -> Arc<Json> {
    let member = Member {
        key_span: span,
        value: string(reference, span),
    };
    let value = JsonValue::Object(IndexMap::from_iter([("$ref".to_owned(), member)]));
    Arc::new(Json { span, value })
}

fn string(text: String, span: Span) -> Arc<Json> {
    let value = JsonValue::String(text);
    Arc::new(Json { span, value })
}
